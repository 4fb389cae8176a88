// The browser's IndexedDB. `records` holds each record whole, and `entries` the little that the library lists of it.

/** The version of all that the page stores. Version 1 was one game of each kind in `localStorage`. */
export const VERSION = 2;

/** @type {Promise<IDBDatabase> | undefined} */
let opening;
/** @type {IDBDatabase | undefined} */
let database;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open('spielwerk', VERSION);
  request.onupgradeneeded = () => {
    for (const name of ['entries', 'records']) request.result.createObjectStore(name, { keyPath: 'id' });
  };
  return (database = await answer(request));
}

const opened = () => (opening ??= open());

/** Makes all the changes or none. @param {(entries: IDBObjectStore, records: IDBObjectStore) => void} change */
export async function write(change) {
  // Without an `await`, the change is on its way even if the page is left in the same moment.
  const transaction = (database ?? (await opened())).transaction(['entries', 'records'], 'readwrite');
  change(transaction.objectStore('entries'), transaction.objectStore('records'));
  transaction.commit();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @returns {Promise<Entry[]>} */
export const readEntries = async () => answer((await opened()).transaction('entries').objectStore('entries').getAll());

/** @param {string[]} ids @returns {Promise<(AnyRecord | undefined)[]>} */
export async function readRecords(ids) {
  const records = (await opened()).transaction('records').objectStore('records');
  return Promise.all(ids.map((id) => answer(records.get(id))));
}
