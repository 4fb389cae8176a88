// One kind of job on a tournament. Its request is stored before it starts, so that it can be asked for again.

import { button, enable, fill, h, refill } from '../common/dom.js';
import { jobOf, runJob } from '../common/jobs.js';
import { explain } from '../common/notices.js';
import { save, touch } from '../library/library.js';

const WAITING = 'Waiting for the daemon. This starts again when it is back, and gives the same result.';

/**
 * @template {EvoCommand} C
 * @typedef {object} Kind
 * @property {C} cmd
 * @property {string} title
 * @property {string} action
 * @property {string} about
 * @property {Child} [controls]
 * @property {() => EvoJob['fields']} fields
 * @property {(output: HTMLElement, progress: Progress, job: EvoJob) => unknown} [showProgress]
 * @property {(output: HTMLElement, result: Results[C], job: EvoJob) => unknown} showResult
 * @property {(result: Results[C]) => string} summary
 */

/**
 * @template {EvoCommand} C
 * @param {EvoRecord} record @param {{ requireFit(): void, restore(tournament: Tournament): void }} sheet @param {Kind<C>} kind
 */
export function jobCard(record, sheet, kind) {
  const [{ cmd, title }, jobs] = [kind, record.jobs[kind.cmd]];
  const [output, note, bar] = [
    h('div', { class: 'output' }),
    h('p', { class: 'muted', role: 'status' }),
    h('progress', { 'aria-label': title }),
  ];
  const [start, stop] = [
    h('button', { class: 'primary' }, kind.action),
    button('Stop', () => jobOf(record.id, cmd)?.stopper.abort()),
  ];
  /** @type {HTMLSelectElement} */
  const earlier = h('select', {
    'aria-label': `${title}: earlier results`,
    onchange: () => choose(jobs.toReversed()[earlier.selectedIndex]),
  });
  const stale = h(
    'p',
    { class: 'warnings stale' },
    'Out of date: the clubs or rules have changed since. ',
    button('Bring them back', () => chosen && sheet.restore(chosen.tournament), { class: 'link' }),
  );
  let chosen = jobs.at(-1);
  /** The progress or result that `output` shows. @type {unknown} */
  let drawn = null;
  let failure = '';

  /** @param {EvoJob} job */
  function summary({ result }) {
    const done = /** @type {Results[C] | undefined} */ (result);
    return done ? `${done.reason === 'stopped' ? 'Stopped early. ' : ''}${kind.summary(done)}` : kind.about;
  }

  /** @param {EvoJob | undefined} job */
  function choose(job) {
    chosen = job;
    draw();
  }

  /** @param {EvoJob} job */
  async function run(job) {
    const ended = (/** @type {Results[C] | null} */ result) => {
      if (result) job.result = result;
      else jobs.pop();
      save(record);
    };
    await runJob(record.id, cmd, { ...job.tournament, ...job.fields }, { ended }).catch(
      (error) => (failure = error.name === 'AbortError' ? 'Stopped.' : explain(error)),
    );
    draw();
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (jobOf(record.id, cmd)) return undefined;
    // A rejected promise reaches the page's own handler, where a thrown error would not.
    return Promise.resolve().then(() => {
      sheet.requireFit();
      [failure, chosen] = ['', { tournament: structuredClone(record.tournament), fields: kind.fields() }];
      jobs.push(chosen);
      touch(record);
      save(record);
      return run(chosen);
    });
  }

  function draw() {
    const running = jobOf(record.id, cmd);
    if (running || !chosen || !jobs.includes(chosen)) chosen = jobs.at(-1);
    enable(start, !running);
    enable(stop, running);
    bar.classList.toggle('idle', !running);
    bar.value = running?.progress.progress ?? 0;
    note.textContent = running?.waiting ? WAITING : failure || (chosen ? summary(chosen) : kind.about);
    const isStale = chosen !== undefined && JSON.stringify(chosen.tournament) !== JSON.stringify(record.tournament);
    stale.hidden = !isStale;
    output.classList.toggle('outdated', isStale);
    earlier.hidden = jobs.length < 2 || running !== undefined;
    const latest = running?.progress ?? chosen?.result;
    if (latest === drawn) return;
    drawn = latest;
    if (!chosen) fill(output);
    else if (running) kind.showProgress?.(output, running.progress, chosen);
    else {
      if (chosen.result) kind.showResult(output, /** @type {Results[C]} */ (chosen.result), chosen);
      refill(
        earlier,
        jobs.map((job, at) => h('option', { selected: job === chosen }, `${at + 1}. ${summary(job)}`)).reverse(),
      );
    }
  }

  if (chosen && !chosen.result && !jobOf(record.id, cmd)) void run(chosen);
  const form = h(
    'form',
    { class: 'heading', onsubmit },
    h('h2', {}, title),
    h('div', { class: 'buttons' }, kind.controls, start, stop),
  );
  return {
    element: h('section', { class: 'card job', 'aria-label': title }, form, note, bar, stale, output, earlier),
    draw,
  };
}
