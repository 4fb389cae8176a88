// EVO's page: the tournament, and the three jobs that work on it.

import { button, counted, fill, h, select } from '../common/dom.js';
import { download } from '../common/files.js';
import { watchJobs } from '../common/jobs.js';
import { jobCard } from './job-card.js';
import { evolutionPlot, lineupTable, showStandings } from './results.js';
import { sheetPanel } from './sheet.js';

/** @import { Kind } from './job-card.js' */

const FORMATS = ['aus', 'tab', 'htm'];
const SURVIVORS = 5;
const FALLING = 'A dot is a new leader. The line can fall, because the leader’s opponents get stronger too.';

/** The generations that each running evolution has reported. @type {WeakMap<EvoJob, Generation[]>} */
const histories = new WeakMap();

/** @param {string} label @param {HTMLElement} control */
const small = (label, control) => h('label', { class: 'small-field' }, label, control);

function seedField() {
  const input = h('input', { type: 'number', min: 0, max: Number.MAX_SAFE_INTEGER, placeholder: 'any', class: 'seed' });
  // It is chosen here and not by the daemon, so that a lost job can be repeated.
  return {
    element: small('Seed', input),
    read: () => (input.value ? input.valueAsNumber : Math.floor(Math.random() * 1e9)),
  };
}

/** @param {EvoRecord} record @returns {Kind<'evo.run'>} */
function standings(record) {
  const [seed, table, files] = [seedField(), h('div', { class: 'standings' }), h('div', { class: 'buttons' })];
  const language = select(
    [
      ['en', 'English'],
      ['de', 'Deutsch'],
    ],
    'en',
  );
  /** @param {HTMLElement} output @param {Standings} found @param {EvoJob} job */
  function show(output, found, { fields }) {
    if (!table.isConnected) fill(output, table, files);
    if (found.table?.length) showStandings(table, found.table);
    else fill(table);
    fill(
      files,
      Object.entries(found.files ?? {}).map(([format, text]) =>
        button(`Download .${format.toUpperCase()}`, () => download(`${fields.title}.${format.toUpperCase()}`, text)),
      ),
    );
  }
  return {
    cmd: 'evo.run',
    title: 'Standings',
    action: 'Play',
    about: 'Every club meets every other, round after round.',
    controls: [seed.element, small('Files', language)],
    fields: () => ({ seed: seed.read(), formats: FORMATS, language: language.value, title: record.name || 'LEAGUE' }),
    showProgress: show,
    showResult: show,
    summary: ({ rounds = 0, seed }) => `After ${counted(rounds, 'round')}, with seed ${seed}.`,
  };
}

/** @param {(lineup: number[]) => unknown} add @returns {Kind<'evo.best'>} */
const bestLineup = (add) => ({
  cmd: 'evo.best',
  title: 'Best line-up',
  action: 'Search',
  about: 'Tries every legal line-up against these clubs.',
  fields: () => ({ top: SURVIVORS }),
  showProgress: (output) => fill(output),
  showResult: (output, { lineups }) => fill(output, lineupTable(lineups, 'Points a round', add)),
  summary: () => 'The most expected points against these clubs.',
});

/** @param {(lineup: number[]) => unknown} add @returns {Kind<'evo.evolve'>} */
function evolution(add) {
  const [seed, length] = [seedField(), h('input', { type: 'number', min: 1, required: true, value: 200 })];
  return {
    cmd: 'evo.evolve',
    title: 'Evolution',
    action: 'Evolve',
    about: 'Line-ups play, the weakest drop out, and mutants take their places.',
    controls: [seed.element, small('Generations', length)],
    fields: () => ({ generations: length.valueAsNumber, seed: seed.read() }),
    showProgress(output, { generation = 0, leader }, job) {
      const seen = (histories.get(job) ?? []).filter((earlier) => earlier.generation < generation);
      histories.set(job, leader ? [...seen, { generation, leader }] : seen);
      fill(output, evolutionPlot(histories.get(job) ?? [], job.fields.generations ?? 1));
    },
    showResult: (output, { history, survivors }, { fields }) =>
      fill(
        output,
        evolutionPlot(history, fields.generations ?? 1),
        h('small', {}, FALLING),
        lineupTable(survivors.slice(0, SURVIVORS), 'Points a match', add),
      ),
    summary: ({ history, seed }) => `After ${counted(history.length, 'generation')}, with seed ${seed}.`,
  };
}

/** @param {EvoRecord} record @returns {View} */
export function evoView(record) {
  const draw = () => cards.forEach((card) => card.draw());
  const sheet = sheetPanel(record, draw);
  const cards = [
    jobCard(record, sheet, standings(record)),
    jobCard(record, sheet, bestLineup(sheet.add)),
    jobCard(record, sheet, evolution(sheet.add)),
  ];
  return {
    element: h(
      'div',
      { class: 'evo' },
      sheet.element,
      h(
        'div',
        { class: 'jobs' },
        cards.map(({ element }) => element),
      ),
    ),
    resume() {
      draw();
      void sheet.check();
    },
    leave: watchJobs(draw),
  };
}
