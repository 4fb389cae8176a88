// One WebSocket to the daemon. It runs one job at a time.

import { openSocket } from './link.js';

/** @typedef {{ code: string, message: string, field?: string, line?: number }} Failure */
/** @typedef {{ resolve(result: unknown): void, reject(error: Error): void, info?(progress: Progress): void }} Waiting */
/** @typedef {{ signal?: AbortSignal, info?(progress: Progress): void }} Watch the signal stops a job, which still gives a result */

/** The daemon has answered with an error. */
export class Refusal extends Error {
  /** @param {Failure} failure */
  constructor({ code, message, field, line }) {
    super(line ? `Line ${line}: ${message}` : message);
    this.code = code;
    this.field = field;
  }
}

export class Offline extends Error {
  message = 'The daemon is not answering.';
}

export class Connection {
  #socket = openSocket();
  /** @type {Map<number, Waiting>} */
  #waiting = new Map();
  #lastId = 0;

  /** @param {string | undefined} token */
  constructor(token) {
    const socket = this.#socket;
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    /** @type {Promise<void>} */
    this.closed = new Promise((resolve) => {
      socket.onclose = () => {
        this.#waiting.forEach(({ reject }) => reject(new Offline()));
        resolve();
      };
    });
    const opened = new Promise((resolve) => (socket.onopen = resolve));
    this.greeting = Promise.race([opened, this.closed]).then(() => this.call('hello', { token }));
  }

  close() {
    this.#socket.close();
  }

  /**
   * Requests that are made without an `await` between them follow each other directly.
   * @template {keyof Results} C
   * @param {C} cmd @param {object} fields @param {Watch} watch
   * @returns {Promise<Results[C]>}
   */
  async call(cmd, fields = {}, { signal, info } = {}) {
    const [id, socket] = [++this.#lastId, this.#socket];
    const stop = () =>
      socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify({ id: 0, cmd: 'stop', target: id }));
    signal?.throwIfAborted();
    if (socket.readyState !== WebSocket.OPEN) throw new Offline();
    const result = await new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject, info: (progress) => signal?.aborted || info?.(progress) });
      socket.send(JSON.stringify({ id, cmd, ...fields }));
      signal?.addEventListener('abort', stop);
    }).finally(() => signal?.removeEventListener('abort', stop));
    // A daemon that shuts down stops its jobs. What they have by then is not what was asked for.
    if (result.reason === 'stopped' && !signal?.aborted) throw new Offline();
    return result;
  }

  /** @param {{ id: number | null, info?: Progress, result?: unknown, error?: Failure }} reply */
  #receive({ id, info, result, error }) {
    // A line that the daemon could not read has no id, and the newest request is the likeliest one.
    const key = id ?? this.#lastId;
    const request = this.#waiting.get(key);
    if (info) return request?.info?.(info);
    this.#waiting.delete(key);
    if (error) request?.reject(new Refusal(error));
    else request?.resolve(result);
  }
}
