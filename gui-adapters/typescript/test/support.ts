// tests/interop/npm.sh runs these tests in a fresh folder, against the packed package. SPIELWERK names the binary.

import assert from 'node:assert/strict';
import { spawn as spawnProcess } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { TestContext } from 'node:test';
import { type Client, connect, spawn } from 'spielwerk';
import { open } from 'spielwerk/wasm';

export const BINARY = process.env.SPIELWERK ?? assert.fail('SPIELWERK must name the binary');

/** Starts `spielwerk web` for this test. */
export async function serve(
  t: TestContext,
  ...flags: string[]
): Promise<{ address: string; kill(): Promise<unknown> }> {
  const daemon = spawnProcess(BINARY, ['web', '--port', '0', ...flags], { stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(daemon, 'exit');
  const kill = (): Promise<unknown> => (daemon.kill('SIGKILL'), exited);
  t.after(kill);
  for await (const line of createInterface(daemon.stderr)) {
    const address = line.match(/^listening on (.*)/)?.[1];
    if (address) return { address, kill };
  }
  assert.fail('the daemon did not start');
}

async function closing(t: TestContext, opening: Promise<Client>): Promise<Client> {
  const client = await opening;
  t.after(() => client.close());
  return client;
}

/** Each gives a client that is closed after the test. */
export const TRANSPORTS = {
  child: (t: TestContext) => closing(t, spawn(BINARY)),
  socket: async (t: TestContext) => closing(t, connect((await serve(t)).address)),
  wasm: (t: TestContext) => closing(t, open()),
};

/** Waits until a job has reported something, and leaves it running. */
export const hasBegun = (job: AsyncIterable<unknown>): Promise<unknown> => job[Symbol.asyncIterator]().next();
