// An engine that cannot be reached or goes away gives an error that names the cause, and never a hang.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { pathToFileURL } from 'node:url';
import { connect, spawn } from 'spielwerk';
import { BINARY, hasBegun, serve, TRANSPORTS } from './support.js';

const lost = (message: RegExp): object => ({ name: 'ConnectionError', message });

function scratch(t: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), 'spielwerk-'));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

test('a child that does not start, or is no daemon', async (t) => {
  const other = join(scratch(t), 'other');
  await assert.rejects(spawn(other), lost(/cannot start .*ENOENT/));
  await assert.rejects(spawn(BINARY, ['--max-hash', 'much']), lost(/has ended with status 2/));
  writeFileSync(other, '#!/bin/sh\necho Welcome\n', { mode: 0o755 });
  await assert.rejects(spawn(other), lost(/not the Spielwerk protocol: Welcome/));
});

test('a daemon that wants a token, and then dies', async (t) => {
  const { address, kill } = await serve(t, '--token', 'open sesame, please');
  await assert.rejects(connect(address), { code: 'unauthorized' });
  const search = (await connect(address, { token: 'open sesame, please' })).start('go', { game: 'duell', depth: 99 });
  await hasBegun(search);
  await kill();
  await assert.rejects(search.result(), lost(/the connection to ws:.* has ended/));
  await assert.rejects(connect(address), lost(/cannot connect to .*ECONNREFUSED/));
});

test('an address may be typed or pasted', async (t) => {
  const { address } = await serve(t);
  for (const form of [address.replace('http://', ''), `${address}/#checkers`]) {
    const engine = await connect(form);
    assert.equal(engine.greeting.name, 'spielwerk');
    await engine.close();
  }
  await assert.rejects(connect('ftp://127.0.0.1'), lost(/is no address like/));
});

test('a file of the WebAssembly engine matters only to the game that needs it', async (t) => {
  const copy = scratch(t);
  cpSync('node_modules/spielwerk', copy, { recursive: true });
  for (const name of readdirSync(join(copy, 'dist/engine')).filter((name) => !/^checkers\.|\.wasm$/.test(name))) {
    truncateSync(join(copy, 'dist/engine', name), 10);
  }
  const { open }: typeof import('spielwerk/wasm') = await import(pathToFileURL(join(copy, 'dist/wasm/index.js')).href);
  const engine = await open();
  assert.equal((await engine.call('go', { game: 'checkers', depth: 12 })).depth, 12);
  await assert.rejects(engine.call('go', { game: 'duell' }), lost(/cannot load duell.weights .* 10 bytes instead of/));
});

test('WebAssembly neither offers nor plays a match', async (t) => {
  const engine = await TRANSPORTS.wasm(t);
  assert.ok(engine.greeting.commands.includes('go') && !engine.greeting.commands.includes('match'));
  await assert.rejects(
    engine.call('match', { game: 'duell', bots: ['random', 'classic'] }),
    /needs the spielwerk binary/,
  );
});

test('a program ends once it has closed its engines', () => {
  const program = `import { spawn } from 'spielwerk'; import { open } from 'spielwerk/wasm';
    for (const engine of [await open(), await spawn(process.env.SPIELWERK)]) {
      engine.start('go', { game: 'duell', depth: 99 });
      console.log((await engine.call('hello')).name);
      await engine.close();
    }`;
  const printed = execFileSync(process.execPath, ['--input-type=module', '--eval', program], { encoding: 'utf8' });
  assert.equal(printed, 'spielwerk\nspielwerk\n');
});
