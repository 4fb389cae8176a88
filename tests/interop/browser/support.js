// Starting the daemon and the browser. PAGE_FOLDER serves the page from disk, to try a change without a rebuild.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, before, test } from 'node:test';
import { chromium } from 'playwright-core';

/** Only ever reached by a hang. */
const PATIENCE_MS = 60_000;
const QUIET = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];

export async function startDaemon(...args) {
  const env = { ...process.env, SPIELWERK_TOKEN: '' };
  const port = args.includes('--port') ? [] : ['--port', '0'];
  const child = spawn(process.env.SPIELWERK, ['web', ...port, ...args], { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  for await (const line of createInterface(child.stderr)) {
    const url = line.match(/^listening on (.*)/)?.[1];
    if (url) return { url, stop: () => (child.kill('SIGKILL'), exited) };
  }
  throw new Error('the daemon did not start');
}

let browser, shared;
before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: QUIET });
  shared = await startDaemon();
});
after(() => Promise.all([browser?.close(), shared?.stop()]));

/** A test with a fresh browser profile, in which any error of the page fails. */
export function pageTest(name, body, options = {}) {
  test(name, async (t) => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      reducedMotion: 'reduce',
      ...options,
    });
    t.after(() => context.close());
    context.setDefaultTimeout(PATIENCE_MS);
    const [page, errors, folder] = [await context.newPage(), [], process.env.PAGE_FOLDER];
    context.on('weberror', (failure) => errors.push(failure.error().stack));
    if (folder)
      await context.route(/\.(js|css)$/, (route) =>
        route.fulfill({ path: folder + new URL(route.request().url()).pathname }),
      );
    await body(page, (hash, daemon = shared) => page.goto(`${daemon.url}/#${hash}`), t);
    assert.deepEqual(errors, []);
  });
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).last().click();
export const spot = (page, name) => page.locator(`[data-spot="${name}"]`).last();
export const see = (page, text) => page.getByText(text).first().waitFor();
export const myTurn = (page) => page.locator('[data-turn=human]').waitFor();
export const movesOf = (page) => page.locator('.moves button').allTextContents();

/** Waits for that ply, and so many steps of the next. */
export const reach = (page, ply, steps = 0) => page.locator(`[data-progress="${ply}.${steps}"]`).waitFor();

export async function submit(page, name) {
  await press(page, name);
  await page.waitForFunction(() => !document.querySelector('dialog, [aria-busy]'));
}

export async function newGame(page, mode) {
  await press(page, 'New game');
  await press(page, mode);
  await submit(page, 'Start');
}

export async function importText(page, text) {
  await press(page, 'Import');
  await page.getByLabel('Record or position').fill(text);
  await submit(page, 'Import');
}

/** Clicks in the middle, as a person would, whatever part of the drawing lies on top. */
export async function click(page, name, kind) {
  const target = `.${kind}[data-spot="${name}"]`;
  const centre = await page.waitForFunction((selector) => {
    const found = document.querySelector(selector);
    const box = (found?.querySelector('.chip') ?? found?.querySelector('.glow'))?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
  }, target);
  await page.mouse.click(...(await centre.jsonValue()));
}

export async function move(page, from, to) {
  await click(page, from, 'board :is(.source, .selected)');
  await click(page, to, 'target');
}

/** Waits for a choice, and clicks the first that is offered. Says whether there was one, or the game is over. */
export async function step(page) {
  const ready = await page.waitForFunction(() => {
    const game = document.querySelector('.game:not([aria-busy])');
    const from = game?.querySelector('[data-spot]:is(.source, .selected)')?.dataset.spot;
    const word = game?.querySelector('.status button')?.textContent;
    return game && (game.dataset.turn === 'over' || from || word) && { from, word, ...game.dataset };
  });
  const { from, word, turn, progress } = await ready.jsonValue();
  if (turn === 'over') return false;
  if (from) {
    await click(page, from, 'board :is(.source, .selected)');
    await click(page, await page.evaluate(() => document.querySelector('.target[data-spot]').dataset.spot), 'target');
  } else await press(page, word);
  await page.waitForFunction((old) => document.querySelector('.game').dataset.progress !== old, progress);
  return true;
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  return {
    name: download.suggestedFilename(),
    path: await download.path(),
    text: await readFile(await download.path(), 'utf8'),
  };
}

export const upload = (page, name, content) =>
  page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });

/** Drags a file from outside the browser, and lets it go in a corner of the window. */
export async function drop(page, path) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await browser.send('Input.dispatchDragEvent', { type, x: 5, y: 5, data });
}

export async function scratchFile(t, name, content) {
  const folder = await mkdtemp(join(tmpdir(), 'spielwerk-'));
  t.after(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, name), content);
  return join(folder, name);
}
