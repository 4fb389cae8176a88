// A daemon as a child process. Node's modules are looked up late, so that a bundle for browsers needs none.

import { Client } from './client.js';
import { ConnectionError } from './errors.js';
import type { Listener, Transport } from './transport.js';

/** How long a daemon may take to end by itself. */
const PATIENCE_MS = 5000;

/**
 * Starts a daemon of your own, in Node.
 *
 * @param binary its path, or its name on the PATH
 * @param args flags of `spielwerk serve`, such as `['--plugin', path]`
 */
export async function spawn(binary = 'spielwerk', args: readonly string[] = []): Promise<Client> {
  if (!globalThis.process?.getBuiltinModule) {
    throw new ConnectionError('`spawn` needs Node 20.16 or later; in a browser, use `connect` or `spielwerk/wasm`');
  }
  return Client.greet((listener) => childTransport(binary, args, listener));
}

function childTransport(binary: string, args: readonly string[], listener: Listener): Transport {
  const child = process
    .getBuiltinModule('node:child_process')
    .spawn(binary, ['serve', ...args], { stdio: ['pipe', 'pipe', 'inherit'], windowsHide: true });
  // Not `readline`, which in some versions also splits at U+2028.
  let unfinished = '';
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    const lines = text.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    lines.forEach((line) => listener.line(line));
  });
  // A write fails only because the daemon has ended, which `close` reports with its status.
  child.stdin.on('error', () => undefined);
  child.on('error', (error) => listener.lost(`cannot start ${binary}: ${error.message}`));
  child.on('close', (status, signal) => listener.lost(`${binary} has ended with ${signal ?? `status ${status}`}`));
  const ended = new Promise((resolve) => child.on('exit', resolve).on('error', resolve));
  return {
    send: (line) => void child.stdin.write(`${line}\n`),
    async close() {
      // At the end of its input alone, the daemon would finish its bounded jobs.
      child.stdin.end('{"cmd":"stop"}\n');
      const timer = setTimeout(() => child.kill('SIGKILL'), PATIENCE_MS);
      await ended;
      clearTimeout(timer);
    },
  };
}
