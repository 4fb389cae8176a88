// The buttons beside the board. Each keeps its place, and is greyed out while it cannot be used.

import { call } from '../common/daemon.js';
import { button, enable, h, refill, toggle } from '../common/dom.js';
import { notify } from '../common/notices.js';
import { detailsDialog } from '../dialogs/details.js';
import { editorDialog } from '../dialogs/editor.js';
import { helpDialog } from '../dialogs/help.js';
import { newGameDialog } from '../dialogs/new-game.js';
import { profilesDialog } from '../dialogs/profiles.js';
import { resignDialog } from '../dialogs/resign.js';
import { rulesDialog } from '../dialogs/rules.js';
import { entryOf } from '../library/entry.js';
import { exportDialog } from '../library/exporting.js';
import { importDialog } from '../library/importing.js';
import { save } from '../library/library.js';
import { prefer, preferences } from '../library/preferences.js';
import { moveText } from '../record/wording.js';
import { analyse, isAnalysed } from '../review/job.js';
import { canTakeBack, isDemo, swapSides, takeBack } from './play.js';
import { other } from './players.js';
import { status } from './status.js';

/**
 * @import { Session } from './session.js'
 * @import { enginePanel } from './engine.js'
 */

const HINT_MS = 700;

/** @param {Session} session @param {ReturnType<typeof enginePanel>} engine @param {(move: string) => unknown} showHint */
export function controlPanels(session, engine, showHint) {
  const { record, info } = session;
  const { game } = record;

  async function hint() {
    const { signal } = session;
    engine.stop();
    await session.enter([]);
    const { bestmove } = await call('go', { ...session.place(), movetime: HINT_MS }, { signal });
    if (signal.aborted || !bestmove) return;
    showHint(bestmove);
    notify(`Hint: ${moveText(bestmove)}`);
    session.display.draw();
    engine.restart();
  }

  function pause() {
    if (record.play) record.play.paused = !record.play.paused;
    void session.refresh();
  }

  function turnBoard() {
    record.bottom = other(record.bottom);
    save(record);
    session.display.draw();
  }

  function analyseAll() {
    if (session.isProblem && record.games.length === 1) engine.choose({ analysing: true });
    else analyse(record);
    session.review(session.at);
  }

  const playFromHere = () => newGameDialog(session, { origin: session.origin });
  const modes = {
    play: button('Play', () => (record.play ? session.resumePlay() : playFromHere())),
    review: button('Review', () => session.review(session.at)),
  };
  const tools = {
    hint: button('Hint', hint),
    pause: button('Pause', pause),
    back: button('Take back', () => takeBack(session)),
    resign: button('Resign', () => resignDialog(session)),
    branch: button('Play from here', playFromHere),
    analyse: button('Analyse', analyseAll),
  };
  const swap = button('Swap sides', () => swapSides(session));
  const [headline, detail, choices] = [
    h('h2'),
    h('p', { class: 'muted' }),
    h('div', { class: 'buttons even choices' }),
  ];

  function draw() {
    const { isPlaying, hand, outcome, shown } = session;
    const [now, demo] = [status(session), isPlaying && isDemo(session)];
    Object.assign(headline, { textContent: now.headline, title: now.headline, className: now.tone ?? '' });
    Object.assign(detail, { textContent: now.detail ?? '', title: now.detail ?? '' });
    refill(choices, now.choices);
    modes.play.ariaPressed = String(isPlaying);
    modes.review.ariaPressed = String(!isPlaying);
    const hadFocus = Object.values(tools).find((tool) => tool === document.activeElement);
    Object.assign(tools.pause, { hidden: !demo, textContent: record.play?.paused ? 'Go on' : 'Pause' });
    tools.hint.hidden = demo;
    tools.back.hidden = !isPlaying;
    tools.branch.hidden = isPlaying;
    tools.resign.hidden = !isPlaying || Boolean(outcome);
    tools.analyse.hidden = !tools.resign.hidden;
    if (hadFocus?.hidden) choices.focus({ preventScroll: true });
    enable(tools.hint, hand);
    enable(tools.pause, !outcome);
    enable(tools.back, canTakeBack(session));
    enable(tools.resign, !demo);
    enable(tools.branch, shown && !shown.outcome);
    enable(tools.analyse, isPlaying || (!record.review?.running && !isAnalysed(record)));
    dice.hidden = !session.hasDice || !isPlaying;
    enable(swap, isPlaying && !outcome);
  }

  choices.tabIndex = -1;
  const top = h(
    'div',
    { class: 'modes' },
    h('div', { class: 'tabs' }, modes.play, modes.review),
    button('New game', () => newGameDialog(session), { class: 'primary' }),
  );
  const menu = h(
    'div',
    { class: 'menu' },
    swap,
    button('Turn board', turnBoard),
    button('Details', () => detailsDialog(session)),
    button('Rule set', () => rulesDialog(session)),
    button('Bot profiles', () => profilesDialog(game)),
    button('Edit position', () => editorDialog(session)),
    button('Import', () => importDialog(game)),
    button('Export', () => exportDialog(info, [structuredClone(record)], entryOf(record).title, session.shown)),
    button('How to play', () => helpDialog(game, session.game.rules)),
  );
  const dice = h('section', { class: 'card more' }, [
    toggle('Keep the dice when taking back', preferences(game).keepDice, (keepDice) => prefer(game, { keepDice })),
    toggle('Enter stones automatically', preferences(game).autoEnter, (autoEnter) => {
      prefer(game, { autoEnter });
      void session.refresh();
    }),
  ]);
  return {
    main: h(
      'section',
      { class: 'card status' },
      h('div', { 'aria-live': 'polite' }, headline, detail),
      choices,
      h('div', { class: 'tools' }, Object.values(tools)),
      top,
    ),
    menu,
    dice,
    draw,
  };
}
