// A game's page: the board between its players, and the panels beside it.

import { Surface } from '../boards/surface.js';
import { call } from '../common/daemon.js';
import { button, fill, h, toggle, words } from '../common/dom.js';
import { notify } from '../common/notices.js';
import { editorDialog } from '../dialogs/editor.js';
import { helpDialog } from '../dialogs/help.js';
import { newGameDialog, resignDialog } from '../dialogs/players.js';
import { profilesDialog } from '../dialogs/profiles.js';
import { exportDialog, importDialog } from '../dialogs/records.js';
import { rulesDialog } from '../dialogs/rules.js';
import { canTakeBack, review, swapSides, takeBack } from './actions.js';
import { analysisPanel } from './analysis.js';
import { historyPanel } from './history.js';
import { other } from './players.js';
import { playerStrip, status } from './status.js';
import { Table } from './table.js';

const HINT_MS = 700;

/** @param {GameInfo} info @returns {View} */
export function gameView(info) {
  const table = new Table(info, { busy, draw, settled, thought: (found, bot) => analysis.show(found, bot) });
  const { saved, board } = table;
  const surface = new Surface({
    pick: (spot) => moveTo(spot) ?? choose(spot),
    drop: (spot) => moveTo(spot) ?? shortcut(spot),
    cancel: () => choose(null),
  });
  const [history, analysis] = [historyPanel(table), analysisPanel(table)];
  const [top, bottom, headline] = [
    h('div', { class: 'player' }),
    h('div', { class: 'player' }),
    h('div', { class: 'status' }),
  ];
  /** @type {string[][]} */
  let hinted = [];

  /** @param {string} spot */
  function moveTo(spot) {
    const { hand } = table;
    const steps = hand?.offered ?? [];
    const step = steps.find(({ to }) => to === spot);
    return hand && step && table.enter([...hand.entered, step.text]);
  }

  /** A stone that is taken further than one die goes. @param {string} spot */
  function shortcut(spot) {
    const { hand, shown } = table;
    const text = hand?.selected && shown && board.shortcut?.(hand.selected, spot, shown.side);
    return hand && text && table.enter([...hand.entered, text]);
  }

  /** @param {string | null} spot */
  function choose(spot) {
    const { hand } = table;
    if (!hand) return;
    const isSource = hand.steps.some(({ from }) => from === spot);
    if (spot && !isSource && hand.selected && board.shortcut) return void shortcut(spot);
    hand.select(isSource ? spot : null);
    draw();
  }

  async function hint() {
    const { signal, shown } = table;
    analysis.stop();
    await table.enter([], false);
    const { bestmove } = await call('go', { ...table.place(), movetime: HINT_MS }, { signal });
    if (signal.aborted || !bestmove || !shown) return;
    hinted = board.paths(bestmove, shown.side);
    notify(`Hint: ${words(bestmove)}`);
    draw();
    analysis.restart();
  }

  /** @param {Partial<Saved>} choice */
  function prefer(choice) {
    Object.assign(saved, choice);
    table.save();
    draw();
  }

  function pause() {
    table.paused = !table.paused;
    return table.refresh();
  }

  const buttons = {
    hint: button('Hint', hint),
    pause: button('Pause', pause),
    back: button('Take back', () => takeBack(table)),
    resign: button('Resign', () => resignDialog(table)),
  };

  /** The paths of the last move, which throws may have followed. */
  function lastPaths() {
    const ply = table.states.findLastIndex(({ turn }, at) => at < table.ply && turn !== 'chance');
    return ply < 0 ? [] : board.paths(saved.record.moves[ply], table.states[ply].side);
  }

  /** What is drawn is out of date. */
  function busy() {
    element.setAttribute('aria-busy', 'true');
  }

  function draw() {
    element.removeAttribute('aria-busy');
    const { shown, hand } = table;
    const isDemo = !table.isHuman('white') && !table.isHuman('black');
    fill(headline, status(table));
    element.dataset.turn = hand ? 'human' : table.outcome ? 'over' : 'other';
    element.dataset.progress = `${table.ply}.${hand?.entered.length ?? 0}`;
    Object.assign(buttons.hint, { disabled: !hand, hidden: isDemo });
    Object.assign(buttons.pause, { textContent: table.paused ? 'Go on' : 'Pause', hidden: !isDemo });
    // The review's buttons take this row's place, so that the steppers below stay under the pointer.
    main.hidden = table.reviewed !== null && !table.failure;
    buttons.back.disabled = !canTakeBack(table);
    buttons.resign.disabled = isDemo || Boolean(saved.record.outcome ?? table.states.at(-1)?.outcome);
    if (!shown) return;
    const drawing = board.draw({
      board: hand?.board ?? shown.board,
      state: shown,
      bottom: saved.bottom,
      steps: hand?.offered ?? [],
    });
    surface.show(drawing, { spots: hand?.marks() ?? {}, last: hand?.entered.length ? [] : lastPaths(), hint: hinted });
    element.style.setProperty('--aspect', String(drawing.size[0] / drawing.size[1]));
    fill(top, playerStrip(table, shown, other(saved.bottom)));
    fill(bottom, playerStrip(table, shown, saved.bottom));
  }

  /** @param {boolean} animate */
  function settled(animate) {
    hinted = [];
    draw();
    if (animate && table.states[table.ply - 1]?.turn !== 'chance') surface.animate(lastPaths());
    history.draw();
    analysis.restart();
  }

  /** @param {KeyboardEvent} event */
  function onKey({ key, target, defaultPrevented, altKey }) {
    const isBusy =
      defaultPrevented || altKey || (target instanceof Element && target.closest('input, select, textarea, dialog'));
    if (!isBusy && (key === 'ArrowLeft' || key === 'ArrowRight'))
      void review(table, table.ply + (key === 'ArrowLeft' ? -1 : 1));
  }

  const menu = h(
    'div',
    { class: 'menu' },
    button('Swap sides', () => swapSides(table)),
    button('Turn board', () => prefer({ bottom: other(saved.bottom) })),
    buttons.resign,
    button('Rule set', () => rulesDialog(table)),
    button('Bot profiles', () => profilesDialog(table)),
    button('Edit position', () => editorDialog(table)),
    button('Import', () => importDialog(table)),
    button('Export', () => exportDialog(table)),
    button('How to play', () => helpDialog(info.name)),
  );
  const diceChoices = info.rules.some(({ name }) => name === 'loaded') && [
    toggle('Keep the dice when taking back', saved.keepDice, (keepDice) => prefer({ keepDice })),
    toggle('Enter stones automatically', saved.autoEnter, (autoEnter) => {
      saved.autoEnter = autoEnter;
      return table.refresh();
    }),
  ];
  const main = h(
    'div',
    { class: 'buttons even' },
    button('New game', () => newGameDialog(table), { class: 'primary' }),
    buttons.hint,
    buttons.pause,
    buttons.back,
  );
  const element = h(
    'div',
    { class: `game ${info.name}` },
    h('div', { class: 'stage' }, top, surface.element, bottom),
    h(
      'aside',
      {},
      h('section', { class: 'card' }, headline, main),
      history.element,
      h('section', { class: 'card' }, menu, diceChoices),
      analysis.element,
    ),
  );
  addEventListener('keydown', onKey);

  return {
    element,
    open: (file) => importDialog(table, file),
    resume: () => void table.refresh(),
    leave() {
      table.close();
      removeEventListener('keydown', onKey);
    },
  };
}
