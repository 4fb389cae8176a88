// A rollout: the best moves of a position, each played to the end many times.

import { insist } from '../common/daemon.js';
import { dialog } from '../common/dialog.js';
import { counted, field, figure, fill, grid, h, percent, row, select, signed } from '../common/dom.js';
import { moveText } from '../record/wording.js';

const GAMES = [324, 1296, 5184];
const CANDIDATES = 3;

/** @param {object} place the position, as a request names it @param {string[]} [searchmoves] the best ones, if absent */
export function rolloutDialog(place, searchmoves) {
  const [state, bar, table] = [
    h('p', { class: 'muted', role: 'status' }),
    h('progress', { 'aria-label': 'Rollout' }),
    h('div', { class: 'rollout' }),
  ];
  const length = select(
    GAMES.map((games) => [String(games), figure(games)]),
    String(GAMES[0]),
    { onchange: () => run() },
  );
  let stopper = new AbortController();

  /** @param {Analysis} analysis */
  function show({ lines = [], games = 0 }) {
    const entry = (/** @type {Line} */ { move, score, standard_error: error, probabilities }) =>
      row([
        moveText(move),
        signed(score, 3),
        error !== undefined && `± ${error.toFixed(3)}`,
        probabilities && percent(probabilities.win),
      ]);
    bar.value = games / Number(length.value);
    state.textContent = games
      ? `${games < Number(length.value) ? 'So far' : 'Done:'} ${counted(games, 'game')} for each move.`
      : 'Choosing the moves…';
    if (games) fill(table, grid(['Move', 'Points', 'Standard error', 'Wins'], lines.map(entry)));
  }

  async function run() {
    stopper.abort();
    const { signal } = (stopper = new AbortController());
    show({});
    const threads = Math.min(navigator.hardwareConcurrency, 8);
    const request = {
      ...place,
      rollout: Number(length.value),
      multipv: searchmoves?.length ?? CANDIDATES,
      searchmoves,
      options: { threads },
    };
    const result = await insist('go', request, { signal, info: show });
    if (signal.aborted) return;
    show(result);
    if (!result.games) state.textContent = 'There is nothing to choose here.';
  }

  dialog('Rollout', [field('Games', length), state, bar, table]).addEventListener('close', () => stopper.abort());
  void run();
}
