// The daemon. The page keeps every game itself, so a new connection is as good as the old one.

import { Connection, Offline, Refusal } from './connection.js';
import { post } from './link.js';

/** @import { Watch } from './connection.js' */

const RETRY_MS = 1000;
const TOKEN_KEY = 'spielwerk.token';

/** For quick requests, and for searches that end when the position changes. @type {Connection} */
let main;
/** @type {Greeting} */
let offer;

const token = () => sessionStorage.getItem(TOKEN_KEY) ?? undefined;
const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));
const isUnauthorized = (/** @type {unknown} */ error) => error instanceof Refusal && error.code === 'unauthorized';

export const greeting = () => offer;

/** @param {string} text */
export const useToken = (text) => sessionStorage.setItem(TOKEN_KEY, text);

/** Keeps the page connected. @param {{ online(): void, offline(): void, unauthorized(): Promise<unknown> }} events */
export async function stayConnected(events) {
  for (;;) {
    main = new Connection(token());
    try {
      offer = await main.greeting;
      events.online();
      await main.closed;
    } catch (error) {
      main.close();
      if (isUnauthorized(error)) {
        await events.unauthorized();
        continue;
      }
    }
    events.offline();
    await pause();
  }
}

/** @type {Connection['call']} */
export const call = (cmd, fields, watch) => main.call(cmd, fields, watch);

/**
 * Makes a request on a connection of its own, so that it holds up no other, and asks again until a daemon answers.
 * @template {keyof Results} C
 * @param {C} cmd @param {object} fields @param {Watch & { waiting?(isWaiting: boolean): void }} watch
 * @returns {Promise<Results[C]>}
 */
export async function insist(cmd, fields, watch = {}) {
  for (;;) {
    const connection = new Connection(token());
    try {
      await connection.greeting;
      watch.waiting?.(false);
      return await connection.call(cmd, fields, watch);
    } catch (error) {
      if (!(error instanceof Offline || isUnauthorized(error))) throw error;
    } finally {
      connection.close();
    }
    watch.signal?.throwIfAborted();
    watch.waiting?.(true);
    await pause();
  }
}

/** @param {Parameters<typeof post>[0]} route @param {Blob | string} body */
async function ask(route, body) {
  const response = await post(route, body, token()).catch(() => Promise.reject(new Offline()));
  const { result, error } = await response.json();
  if (error) throw new Refusal(error);
  return result;
}

/** @param {Blob} file @returns {Promise<SettingsFile>} */
export const readSettings = (file) => ask('settings/read', file);

/** @param {SettingsFile} settings @returns {Promise<{ text: string }>} */
export const writeSettings = (settings) => ask('settings/write', JSON.stringify(settings));
