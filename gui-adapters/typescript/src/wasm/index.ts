// The engine as WebAssembly, in browsers and in Node.

import { Client } from '../client.js';
import { compile } from './files.js';
import { Pair } from './pair.js';

export type { CallOptions, Client, Fields, Info, Result } from '../client.js';
export { ConnectionError, SpielwerkError } from '../errors.js';
export type * from '../generated/protocol.js';
export type { Job } from '../job.js';

/** Starts an engine in workers of this program. It needs no daemon, and loads a game's weights when it needs them. */
export async function open(): Promise<Client> {
  const module = await compile();
  return Client.greet((listener) => new Pair(module, listener));
}
