// Every game, match and tournament that the browser keeps. A record is open in one tab at a time.

import { find } from '../common/dom.js';
import { abandonJobs } from '../common/jobs.js';
import { readEntries, readRecords, write } from './database.js';
import { entryOf } from './entry.js';

/** So many records are stored between two looks at the user's input. */
const BATCH = 100;

/** The records that this tab has opened. Views and jobs change these very objects. @type {Map<string, AnyRecord>} */
const held = new Map();
const otherTabs = new BroadcastChannel('spielwerk');

/** Ids sort by their age. */
export const freshId = () => `${Date.now().toString(36)}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;

/** @param {AnyRecord[]} records */
const put = (records) =>
  write((entries, whole) => {
    for (const record of records) {
      entries.put(entryOf(record));
      whole.put(record);
    }
  });

/** @template T @param {T[]} items @param {(batch: T[], done: number) => Promise<unknown>} work */
async function inBatches(items, work) {
  for (let at = 0; at < items.length; at += BATCH) await work(items.slice(at, at + BATCH), at);
}

/** @param {string} id */
function release(id) {
  held.delete(id);
  abandonJobs(id);
}

/** Stores an open record as it is now. @param {AnyRecord} record */
export function save(record) {
  if (held.get(record.id) !== record) return;
  put([record]).then(
    () => (find('#unsaved').hidden = true),
    () => (find('#unsaved').hidden = false),
  );
}

/** Notes that a person has changed the record. @param {AnyRecord} record */
export function touch(record) {
  record.changed = Date.now();
  delete record.untouched;
}

/** Adds a record, and opens it. @template {AnyRecord} R @param {R} record */
export function add(record) {
  held.set(record.id, record);
  save(record);
  return record;
}

/** @param {AnyRecord[]} records @param {(done: number) => unknown} [progress] */
export const addAll = (records, progress) =>
  inBatches(records, (batch, done) => {
    progress?.(done);
    return put(batch);
  });

/** Takes a record over from any other tab that has it open. @param {string} id */
export async function open(id) {
  otherTabs.postMessage([id]);
  const [stored] = held.has(id) ? [] : await readRecords([id]).catch(() => []);
  if (stored && !held.has(id)) held.set(id, stored);
  return held.get(id);
}

/** The newest first, and a file's games in their order. */
export async function list() {
  const entries = (await readEntries()).filter(({ untouched }) => !untouched);
  return entries.sort((one, other) => other.changed - one.changed);
}

/** @param {string[]} ids */
export async function read(ids) {
  /** @type {AnyRecord[]} */
  const records = [];
  await inBatches(ids, async (batch) => records.push(...(await readRecords(batch)).flatMap((record) => record ?? [])));
  return records;
}

/** @param {{ id: string }[]} records */
function releaseEverywhere(records) {
  const ids = records.map(({ id }) => id);
  ids.forEach(release);
  otherTabs.postMessage(ids);
}

/** Moves records to the bin, or out of it. @param {Entry[]} entries @param {boolean} binned */
export function bin(entries, binned) {
  releaseEverywhere(entries);
  entries.forEach((entry) => (entry.binned = binned));
  return inBatches(entries, (batch) => write((store) => batch.forEach((entry) => store.put(entry))));
}

/** Deletes records for good. @param {{ id: string }[]} records */
export function destroy(records) {
  releaseEverywhere(records);
  return inBatches(records, (batch) =>
    write((...stores) => batch.forEach(({ id }) => stores.forEach((store) => store.delete(id)))),
  );
}

/** Drops a record that the page made and nobody used, once another takes its place. @param {string} id @param {string} successor */
export async function discardIfUntouched(id, successor) {
  if (id !== successor && held.get(id)?.untouched) await destroy([{ id }]);
}

/** @param {(id: string) => unknown} lost hears of each open record that another tab takes over */
export function watchOtherTabs(lost) {
  otherTabs.onmessage = (/** @type {MessageEvent<string[]>} */ { data }) => {
    for (const id of data.filter((id) => held.has(id))) {
      release(id);
      lost(id);
    }
  };
}
