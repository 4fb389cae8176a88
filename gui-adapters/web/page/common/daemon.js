// The connection to the daemon. The page keeps every game itself, so a new connection is as good as the old one.

const RETRY_MS = 1000;
const TOKEN_KEY = 'spielwerk.token';

/** @typedef {{ code: string, message: string, field?: string, line?: number }} Fault */
/** @typedef {{ resolve(result: unknown): void, reject(error: Error): void, info?(progress: Progress): void }} Waiting */

/** The daemon has answered with an error. */
export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor({ code, message, field, line }) {
    super(line ? `Line ${line}: ${message}` : message);
    this.code = code;
    this.field = field;
  }
}

export class Offline extends Error {
  message = 'The daemon is not answering.';
}

/** @type {WebSocket | null} */
let socket = null;
/** @type {Map<number, Waiting>} */
const waiting = new Map();
/** @type {Greeting} */
let offer = { games: [], bots: [] };
let lastId = 0;
const connection = new EventTarget();

export const greeting = () => offer;

/** @param {string} token */
export const useToken = (token) => sessionStorage.setItem(TOKEN_KEY, token);

/** @param {{ online(): void, offline(): void, unauthorized(wasTried: boolean): void }} events */
export function connect(events) {
  const opened = new WebSocket(new URL('ws', location.href).href.replace(/^http/, 'ws'));
  socket = opened;
  opened.onmessage = ({ data }) => receive(JSON.parse(data));
  opened.onclose = () => {
    waiting.forEach(({ reject }) => reject(new Offline()));
    waiting.clear();
    events.offline();
    setTimeout(connect, RETRY_MS, events);
  };
  opened.onopen = async () => {
    const token = sessionStorage.getItem(TOKEN_KEY) ?? undefined;
    try {
      offer = await call('hello', { token });
    } catch (error) {
      if (error instanceof Refusal && error.code === 'unauthorized') {
        opened.onclose = null;
        events.unauthorized(token !== undefined);
      }
      return opened.close();
    }
    events.online();
    connection.dispatchEvent(new Event('online'));
  };
}

/** @param {{ id: number | null, info?: Progress, result?: unknown, error?: Fault }} reply */
function receive({ id, info, result, error }) {
  // A line that the daemon could not read has no id, and the newest request is the likeliest one.
  const key = id ?? lastId;
  const request = waiting.get(key);
  if (info) return request?.info?.(info);
  waiting.delete(key);
  if (error) request?.reject(new Refusal(error));
  else request?.resolve(result);
}

/**
 * Requests that are made without an `await` between them follow each other directly.
 * @template {keyof Results} C
 * @param {C} cmd @param {object} fields
 * @param {{ signal?: AbortSignal, info?(progress: Progress): void }} job the signal stops it, and it still gives a result
 * @returns {Promise<Results[C]>}
 */
export function call(cmd, fields = {}, { signal, info } = {}) {
  const [id, line] = [++lastId, socket];
  const stop = () =>
    line?.readyState === WebSocket.OPEN && line.send(JSON.stringify({ id: 0, cmd: 'stop', target: id }));
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    if (line?.readyState !== WebSocket.OPEN) throw new Offline();
    waiting.set(id, { resolve, reject, info: (progress) => signal?.aborted || info?.(progress) });
    line.send(JSON.stringify({ id, cmd, ...fields }));
    signal?.addEventListener('abort', stop);
  }).finally(() => signal?.removeEventListener('abort', stop));
}

/**
 * Like `call`, but a job that is lost with the connection is asked for again on the next one.
 * @template {keyof Results} C
 * @param {C} cmd @param {object} fields
 * @param {{ signal: AbortSignal, info(progress: Progress): void, waiting(isWaiting: boolean): void }} job
 * @returns {Promise<Results[C]>}
 */
export async function insist(cmd, fields, job) {
  for (;;) {
    try {
      return await call(cmd, fields, job);
    } catch (error) {
      if (!(error instanceof Offline)) throw error;
    }
    job.signal.throwIfAborted();
    job.waiting(true);
    await new Promise((resolve) => {
      connection.addEventListener('online', resolve, { once: true, signal: job.signal });
      job.signal.addEventListener('abort', resolve);
    });
    job.waiting(false);
  }
}

/** @param {string} route @param {BodyInit} body */
async function post(route, body) {
  const token = sessionStorage.getItem(TOKEN_KEY);
  const bytes = String.fromCharCode(...new TextEncoder().encode(token ?? ''));
  const response = await fetch(route, {
    method: 'POST',
    body,
    headers: token ? { Authorization: `Bearer ${bytes}` } : {},
  }).catch(() => Promise.reject(new Offline()));
  const { result, error } = await response.json();
  if (error) throw new Refusal(error);
  return result;
}

/** @param {Blob} file @returns {Promise<SettingsFile>} */
export const readSettings = (file) => post('settings/read', file);

/** @param {SettingsFile} settings @returns {Promise<{ text: string }>} */
export const writeSettings = (settings) => post('settings/write', JSON.stringify(settings));
