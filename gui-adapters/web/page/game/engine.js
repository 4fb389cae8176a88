// Live analysis of the position: the best lines as they are found, the cube, and the evaluation's terms.

import { call } from '../common/daemon.js';
import { button, capital, counted, enable, fill, h, percent, refill, select, toggle } from '../common/dom.js';
import { explain } from '../common/notices.js';
import { prefer, preferences } from '../library/preferences.js';
import { moveText } from '../record/wording.js';
import { cubeTable } from '../review/dice.js';
import { rolloutDialog } from '../review/rollout.js';
import { scoreText } from '../review/verdicts.js';
import { thinker } from './autoplay.js';
import { botsOf, DEFAULT_BOT, optionsOf } from './players.js';
import { termTables } from './terms.js';

/** @import { Session } from './session.js' */

const LINES = 3;
/** A forgotten tab must not keep a core busy. */
const MOST_MS = 30_000;

/** @param {Session} session */
export function enginePanel(session) {
  const { game } = session.record;
  const [lines, cube, terms] = [h('div', { class: 'lines' }), h('div'), h('div', { class: 'terms' })];
  const analyst = select(
    botsOf(game).map(({ name }) => [name]),
    preferences(game).analyst,
    { 'aria-label': 'Analysing bot', onchange: () => choose({ analyst: analyst.value }) },
  );
  const switchOn = toggle('Live analysis', preferences(game).analysing, (analysing) => choose({ analysing }));
  const rollout = button('Roll out', () => rolloutDialog(session.place()), { hidden: !session.hasDice });
  const body = h('div', {}, lines, cube, rollout, terms);
  let search = new AbortController();

  /** @param {Partial<Preferences>} choice */
  function choose(choice) {
    prefer(game, choice);
    restart();
  }

  /** @param {Analysis} analysis @param {string} bot */
  function show({ lines: best, depth, nodes = 0 }, bot) {
    if (!best?.length || body.hidden) return;
    const { at, isPlaying, shown } = session;
    const unit = botsOf(game).find(({ name }) => name === bot)?.units[game];
    const entry = (/** @type {Line} */ line) => {
      const text = [h('strong', {}, moveText(line.move)), ' ', line.pv.slice(1).map(moveText).join(' ')];
      // Lines are drawn anew many times a second, which a whole click would not outlast.
      const add = () => session.showLine(at, line.pv);
      const onpointerdown = (/** @type {PointerEvent} */ event) =>
        event.pointerType === 'mouse' && event.button === 0 && add();
      return h(
        'li',
        {},
        h('b', {}, capital(scoreText(line.score, line.mate_plies, session.hasDice))),
        isPlaying
          ? h('span', {}, text)
          : button(text, add, {
              onpointerdown,
              title: 'Add as a side line',
              'aria-label': `Add ${moveText(line.move)} as a side line`,
            }),
        line.probabilities && h('small', { title: 'The chance to win' }, percent(line.probabilities.win)),
      );
    };
    const caption = [
      `For ${capital(shown?.side ?? '')}${unit && unit !== 'none' ? `, in ${unit}` : ''}`,
      depth && `depth ${depth}`,
      counted(nodes, 'node'),
    ];
    refill(lines, h('ol', {}, best.map(entry)), h('small', {}, caption.filter(Boolean).join(' · ')));
  }

  async function run() {
    const [signal, bot, { shown, hand }] = [AbortSignal.any([search.signal, session.signal]), analyst.value, session];
    const request = { ...session.place(), bot };
    const evaluation = await call('eval', request).then(
      (found) => termTables(found, optionsOf(game, bot)),
      (error) => h('small', {}, explain(error)),
    );
    signal.throwIfAborted();
    fill(terms, evaluation);
    // A connection runs one job at a time, and the player's search comes first.
    if (!shown || thinker(session) || shown.turn !== shown.side || (session.isPlaying && session.outcome)) return;
    if (bot === DEFAULT_BOT && hand?.words.some((word) => word === 'double' || word === 'take')) {
      const position = shown.position.replace(':double=offered', '');
      const doubler = position === shown.position ? position : (position[0] === 'W' ? 'B' : 'W') + position.slice(1);
      const { games } = await call('analyse', { game, rules: shown.rules, position: doubler }, { signal });
      signal.throwIfAborted();
      const found = games[0].problem?.cube;
      if (found) {
        lines.hidden = true;
        return void fill(cube, cubeTable(found, doubler[0] === 'W' ? 'white' : 'black'));
      }
    }
    const result = await call(
      'go',
      { ...request, multipv: LINES, movetime: MOST_MS },
      { signal, info: (info) => show(info, bot) },
    );
    if (!signal.aborted) show(result, bot);
  }

  function restart() {
    const { shown, trial } = session;
    const { analysing } = preferences(game);
    search.abort();
    search = new AbortController();
    Object.assign(switchOn.control ?? {}, { checked: analysing });
    analyst.hidden = !analysing;
    // The lines would give the answer away, and hold up the judging of it.
    body.hidden = !analysing || trial !== null;
    lines.hidden = shown?.turn !== shown?.side;
    enable(rollout, shown && shown.turn === shown.side);
    refill(lines);
    fill(cube);
    if (!body.hidden) void run();
  }

  return {
    element: h('section', { class: 'card analysis' }, h('div', { class: 'heading' }, switchOn, analyst), body),
    show,
    restart,
    choose,
    stop: () => search.abort(),
  };
}
