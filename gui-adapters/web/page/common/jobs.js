// Long jobs that belong to a record. They go on while another part of the page is shown.

import { insist } from './daemon.js';

/** @typedef {{ id: string, stopper: AbortController, progress: Progress, waiting: boolean, abandoned: boolean }} Job */

/** @type {Map<string, Job>} */
const jobs = new Map();
/** @type {Set<() => void>} */
const watchers = new Set();
let frame = 0;

/** Tells the watchers, once a frame at most. */
export function announce() {
  frame ||= requestAnimationFrame(() => {
    frame = 0;
    watchers.forEach((watcher) => watcher());
  });
}

/** @param {() => void} watcher hears of any job's progress @returns {() => void} ends the watch */
export function watchJobs(watcher) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

/** @param {string} id a record's @param {keyof Results} cmd */
export const jobOf = (id, cmd) => jobs.get(`${id} ${cmd}`);

/**
 * @template {keyof Results} C
 * @param {string} id @param {C} cmd @param {object} fields
 * @param {{ info?(progress: Progress): void, ended(result: Results[C] | null): void }} events
 *   `ended` gets null if the job was refused, or stopped before it began
 */
export async function runJob(id, cmd, fields, events) {
  /** @type {Job} */
  const job = { id, stopper: new AbortController(), progress: {}, waiting: false, abandoned: false };
  const update = (/** @type {Partial<Job>} */ change) => {
    Object.assign(job, change);
    announce();
  };
  const info = (/** @type {Progress} */ progress) => {
    events.info?.(progress);
    update({ progress });
  };
  jobs.set(`${id} ${cmd}`, job);
  announce();
  /** @type {Results[C] | null} */
  let result = null;
  try {
    result = await insist(cmd, fields, { signal: job.stopper.signal, info, waiting: (waiting) => update({ waiting }) });
  } finally {
    if (!job.abandoned) {
      jobs.delete(`${id} ${cmd}`);
      events.ended(result);
      announce();
    }
  }
}

/** Leaves a record's jobs to the tab that has taken it over. @param {string} id */
export function abandonJobs(id) {
  for (const [key, job] of jobs) {
    if (job.id !== id) continue;
    job.abandoned = true;
    job.stopper.abort();
    jobs.delete(key);
  }
}
