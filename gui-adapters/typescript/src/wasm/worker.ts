// A worker's script. Its first message is the module, and each further one a call.

import { messageOf } from '../errors.js';
import { checkFlags } from './flag.js';
import { type Call, Instance } from './instance.js';

/** A reply's line, or why no more will come. */
export type Message = string | { failure: string };

const port =
  'WorkerGlobalScope' in globalThis ? globalThis : process.getBuiltinModule('node:worker_threads').parentPort;
const { addEventListener, postMessage } = port as Pick<Worker, 'addEventListener' | 'postMessage'>;
const post = (message: Message): void => postMessage.call(port, message);

let instance: Instance | undefined;
let hasFailed = false;

addEventListener.call(port, 'message', (event) => {
  const data = (event as MessageEvent<WebAssembly.Module | Call>).data;
  try {
    if (hasFailed) return;
    if (instance) return instance.call(data as Call);
    checkFlags();
    instance = new Instance(data, post);
  } catch (error) {
    hasFailed = true;
    post({ failure: messageOf(error) });
  }
});
