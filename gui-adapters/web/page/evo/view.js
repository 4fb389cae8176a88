// EVO's page: the tournament, and the three jobs that work on it.

import { insist } from '../common/daemon.js';
import { button, counted, fill, h, select } from '../common/dom.js';
import { download } from '../common/files.js';
import { explain } from '../common/notices.js';
import { evolutionPlot, lineupTable, showStandings } from './results.js';
import { sheetPanel } from './sheet.js';

const FORMATS = ['aus', 'tab', 'htm'];
const SURVIVORS = 5;
const WAITING = 'Waiting for the daemon. This starts again when it is back, and gives the same result.';

/** @typedef {(draw?: (info: Progress) => void) => Parameters<typeof insist>[2]} Watch */

/** @param {string} label @param {HTMLElement} control */
const small = (label, control) => h('label', { class: 'small-field' }, label, control);

/** @param {{ reason: string }} result */
const stopped = ({ reason }) => (reason === 'stopped' ? 'Stopped early. ' : '');

/** Chosen here and not by the daemon, so that a lost job can be repeated. */
const freshSeed = () => Math.floor(Math.random() * 1e9);

/** @returns {View} */
export function evoView() {
  const sheet = sheetPanel();
  const jobs = new Set(/** @type {AbortController[]} */ ([]));

  /**
   * @param {string} title @param {string} action @param {string} about @param {Child} controls
   * @param {(output: HTMLElement, watch: Watch) => Promise<string>} work gives a closing line
   */
  function jobCard(title, action, about, controls, work) {
    const [output, note, bar] = [
      h('div'),
      h('p', { class: 'muted', role: 'status' }, about),
      h('progress', { hidden: true }),
    ];
    let job = new AbortController();
    const [start, stop] = [
      h('button', { class: 'primary' }, action),
      button('Stop', () => job.abort(), { hidden: true }),
    ];
    const setRunning = (/** @type {boolean} */ running) => {
      start.hidden = running;
      stop.hidden = bar.hidden = !running;
      bar.value = 0;
    };
    /** @type {Watch} */
    const watch = (draw) => {
      let frame = 0;
      const { signal } = job;
      const info = (/** @type {Progress} */ progress) => {
        bar.value = progress.progress ?? 0;
        cancelAnimationFrame(frame);
        frame = requestAnimationFrame(() => bar.hidden || draw?.(progress));
      };
      return { signal, info, waiting: (isWaiting) => (note.textContent = isWaiting ? WAITING : about) };
    };
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      if (start.hidden) return;
      jobs.add((job = new AbortController()));
      setRunning(true);
      note.textContent = about;
      note.textContent = await work(output, watch).catch((error) => (job.signal.aborted ? 'Stopped.' : explain(error)));
      jobs.delete(job);
      setRunning(false);
    };
    const form = h(
      'form',
      { class: 'heading', onsubmit },
      h('h2', {}, title),
      h('div', { class: 'buttons' }, controls, start, stop),
    );
    return h('section', { class: 'card job', 'aria-label': title }, form, note, bar, output);
  }

  const seed = h('input', { type: 'number', min: 0, placeholder: 'any' });
  const language = select(
    [
      ['en', 'English'],
      ['de', 'Deutsch'],
    ],
    'en',
  );
  const run = jobCard(
    'Standings',
    'Play',
    'Every club meets every other, round after round.',
    [small('Seed', seed), small('Files', language)],
    async (output, watch) => {
      const [name, standings, files] = [sheet.name(), h('div', { class: 'standings' }), h('div', { class: 'buttons' })];
      fill(output, standings, files);
      const fields = {
        ...sheet.request(),
        seed: seed.value ? seed.valueAsNumber : freshSeed(),
        formats: FORMATS,
        language: language.value,
        title: name,
      };
      const result = await insist(
        'evo.run',
        fields,
        watch(({ table }) => table?.length && showStandings(standings, table)),
      );
      showStandings(standings, result.table ?? []);
      fill(
        files,
        Object.entries(result.files ?? {}).map(([format, text]) =>
          button(`Download .${format.toUpperCase()}`, () => download(`${name}.${format.toUpperCase()}`, text)),
        ),
      );
      return `${stopped(result)}After ${counted(result.rounds ?? 0, 'round')}, with seed ${result.seed}.`;
    },
  );

  const best = jobCard(
    'Best line-up',
    'Search',
    'Tries every legal line-up against these clubs.',
    null,
    async (output, watch) => {
      const result = await insist('evo.best', { ...sheet.request(), top: SURVIVORS }, watch());
      fill(output, lineupTable(result.lineups, 'Points a round', sheet.add));
      return `${stopped(result)}The most expected points against these clubs.`;
    },
  );

  const length = h('input', { type: 'number', min: 1, required: true, value: 200 });
  const evolve = jobCard(
    'Evolution',
    'Evolve',
    'Line-ups play, the weakest drop out, and mutants take their places.',
    small('Generations', length),
    async (output, watch) => {
      const [generations, seen] = [length.valueAsNumber, /** @type {Generation[]} */ ([])];
      const draw = (/** @type {Progress} */ { generation, leader }) => {
        if (!generation || !leader) return;
        if (generation <= (seen.at(-1)?.generation ?? 0)) seen.length = 0;
        seen.push({ generation, leader });
        fill(output, evolutionPlot(seen, generations));
      };
      const result = await insist('evo.evolve', { ...sheet.request(), generations, seed: freshSeed() }, watch(draw));
      fill(
        output,
        evolutionPlot(result.history, generations),
        lineupTable(result.survivors.slice(0, SURVIVORS), 'Points a match', sheet.add),
      );
      return `${stopped(result)}After ${counted(result.history.length, 'generation')}, with seed ${result.seed}.`;
    },
  );

  const element = h('div', { class: 'evo' }, sheet.element, h('div', { class: 'jobs' }, run, best, evolve));
  return {
    element,
    open: sheet.open,
    follow: sheet.reload,
    resume: () => void sheet.check(),
    leave: () => jobs.forEach((job) => job.abort()),
  };
}
