// The best lines as they are found, and the evaluation's terms.

import { call } from '../common/daemon.js';
import { capital, counted, figure, fill, h, select, toggle } from '../common/dom.js';
import { explain } from '../common/notices.js';
import { botsOf } from './players.js';
import { termTables } from './terms.js';

/** @import { Table } from './table.js' */

const LINES = 3;
/** A forgotten tab must not keep a core busy. */
const MOST_MS = 30_000;

/** @param {Line} line */
function scoreText({ score, mate_plies: plies }) {
  if (plies !== undefined) return `${plies > 0 ? 'Win' : 'Loss'} in ${Math.abs(plies)}`;
  return `${score < 0 ? '−' : '+'}${Math.abs(score).toFixed(Math.abs(score) < 100 ? 2 : 0)}`;
}

/** @param {Table} table */
export function analysisPanel(table) {
  const { saved, game } = table;
  const [lines, terms] = [h('div', { class: 'lines' }), h('div', { class: 'terms' })];
  const analyst = select(
    botsOf(game).map(({ name }) => [name]),
    saved.analyst,
    { 'aria-label': 'Analysing bot', onchange: () => choose({ analyst: analyst.value }) },
  );
  let search = new AbortController();

  /** @param {Partial<Saved>} choice */
  function choose(choice) {
    Object.assign(saved, choice);
    table.save();
    restart();
  }

  /** @param {Analysis} analysis @param {string} bot */
  function show({ lines: best, depth, nodes = 0 }, bot) {
    if (!best?.length || !saved.analysing) return;
    const unit = botsOf(game).find(({ name }) => name === bot)?.units[game];
    const entry = (/** @type {Line} */ line) =>
      h(
        'li',
        {},
        h('b', {}, scoreText(line)),
        h('span', {}, h('strong', {}, line.move), ' ', line.pv.slice(1).join(' ')),
        line.probabilities && h('small', {}, `${figure(100 * line.probabilities.win, 1)} %`),
      );
    const caption = `For ${capital(table.shown?.side ?? '')}, in ${unit} · depth ${depth} · ${counted(nodes, 'node')}`;
    fill(lines, h('ol', {}, best.map(entry)), h('small', {}, caption));
  }

  async function run() {
    const [signal, request] = [
      AbortSignal.any([search.signal, table.signal]),
      { ...table.place(), bot: analyst.value },
    ];
    const evaluation = await call('eval', request).then(termTables, (error) => h('small', {}, explain(error)));
    signal.throwIfAborted();
    fill(terms, evaluation);
    // A connection runs one job at a time, and the player's search comes first.
    if (table.bot || table.shown?.turn !== table.shown?.side || table.outcome) return;
    const result = await call(
      'go',
      { ...request, multipv: LINES, movetime: MOST_MS },
      { signal, info: (info) => show(info, request.bot) },
    );
    if (!signal.aborted) show(result, request.bot);
  }

  function restart() {
    search.abort();
    search = new AbortController();
    lines.hidden = terms.hidden = analyst.hidden = !saved.analysing;
    fill(lines);
    if (saved.analysing) void run();
  }

  const head = h(
    'div',
    { class: 'heading' },
    toggle('Live analysis', saved.analysing, (analysing) => choose({ analysing })),
    analyst,
  );
  return {
    element: h('section', { class: 'card analysis' }, head, lines, terms),
    show,
    restart,
    stop: () => search.abort(),
  };
}
