// A worker with an instance of the module, in a browser or in Node.

import type { Listener } from '../transport.js';
import type { Call } from './instance.js';
import type { Message } from './worker.js';

export interface Thread {
  postMessage(call: Call): void;
  terminate(): unknown;
}

export function startThread(module: WebAssembly.Module, listener: Listener): Thread {
  const receive = (message: Message): void =>
    typeof message === 'string' ? listener.line(message) : listener.lost(`the engine has failed: ${message.failure}`);
  // A browser gives no message if it cannot fetch the script.
  const crash = ({ message }: { message?: string }): void =>
    receive({ failure: message || 'its worker did not start' });
  let worker;
  if (typeof Worker === 'undefined') {
    const threads = process.getBuiltinModule('node:worker_threads');
    // The program's own flags, such as `--input-type`, are not for this script.
    worker = new threads.Worker(new URL('./worker.js', import.meta.url), { execArgv: [] });
    worker.on('message', receive).on('error', crash);
  } else {
    // Bundlers look for this very form.
    worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<Message>) => receive(data);
    worker.onerror = crash;
  }
  worker.postMessage(module);
  return worker;
}
