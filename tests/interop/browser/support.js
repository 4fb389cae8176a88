// Starting the daemon and the browser, which is Firefox if BROWSER says so and else Chromium.
// PAGE_FOLDER serves the page from disk, to try a change without a rebuild.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, before, test } from 'node:test';
import { chromium, firefox } from 'playwright-core';

/** Only ever reached by a hang. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
const DOUBLE_CLICK_MS = 400;
const QUIET = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];
const FIREFOX_PREFERENCES = {
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'ui.prefersReducedMotion': 1,
};
export const IS_FIREFOX = process.env.BROWSER === 'firefox';
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

export async function startDaemon(...args) {
  const env = { ...process.env, SPIELWERK_TOKEN: '' };
  const port = args.includes('--port') ? [] : ['--port', '0'];
  const child = spawn(process.env.SPIELWERK, ['web', ...port, ...args], { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  for await (const line of createInterface(child.stderr)) {
    const url = line.match(/^listening on (.*)/)?.[1];
    if (url) return { url, stop: (signal = 'SIGKILL') => (child.kill(signal), exited) };
  }
  throw new Error('the daemon did not start');
}

/** A daemon of the test's own. `restart` ends it with SIGTERM, does `meanwhile`, and starts another on its port. */
export async function ownDaemon(t) {
  let daemon = await startDaemon();
  t.after(() => daemon.stop());
  async function restart(meanwhile, ...args) {
    await daemon.stop('SIGTERM');
    await meanwhile();
    daemon = await startDaemon('--port', new URL(daemon.url).port, ...args);
  }
  return { url: daemon.url, restart };
}

// This channel drives an ordinary Firefox over WebDriver BiDi. After 1.64, Playwright needs a newer one than the ESR.
const launch = () =>
  IS_FIREFOX
    ? firefox.launch({
        channel: 'moz-firefox',
        executablePath: process.env.FIREFOX,
        firefoxUserPrefs: FIREFOX_PREFERENCES,
        downloadsPath: downloads,
      })
    : chromium.launch({ executablePath: process.env.CHROMIUM, args: QUIET });

let browser, shared, downloads;
before(async () => {
  downloads = await mkdtemp(join(tmpdir(), 'spielwerk-'));
  browser = await launch();
  shared = await startDaemon();
});
after(async () => {
  await Promise.all([browser?.close(), shared?.stop()]);
  await rm(downloads, { recursive: true });
});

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

let lastPress = '';

/** Finds a button. If the last one was in the same place, it waits, as two presses would make a double click. */
async function aimAt(page, name) {
  const target = page.getByRole('button', { name, exact: true }).last();
  const { x, y, width } = (await target.boundingBox()) ?? {};
  const place = [x + width / 2, y].map((pixels) => Math.round(pixels / 20)).join();
  if (place === lastPress) await page.waitForTimeout(DOUBLE_CLICK_MS);
  lastPress = place;
  return target;
}

export const press = async (page, name) => (await aimAt(page, name)).click();

/** In Firefox, `fill` adds to the number that is there. */
export async function retype(field, text) {
  await field.press('Control+a');
  await field.pressSequentially(text);
}

export const spot = (page, name) => page.locator(`[data-spot="${name}"]`).last();
export const see = (page, text) => page.getByText(text).first().waitFor();
export const myTurn = (page) => page.locator('[data-turn=human]').waitFor();
export const movesOf = (page) => page.locator('.moves .turn button').allTextContents();
export const sideLinesOf = (page) => page.locator('.moves > .side').allInnerTexts();
export const headline = (page, text) => page.locator('.status h2', { hasText: text }).waitFor();
export const playersOf = (page) => page.locator('.player strong').allTextContents();
export const settled = (page) => page.waitForFunction(() => !document.querySelector('dialog, [aria-busy]'));
export const goTo = async (page, name) => {
  await page.getByRole('link', { name, exact: true }).click();
  await page.locator(`nav [aria-current]:text-is("${name}")`).waitFor();
  await settled(page);
};

/** Two presses at one place, as a person makes them: the page has time to change between them. */
export async function doubleClick(page, name) {
  const target = await aimAt(page, name);
  await target.click({ trial: true });
  if (IS_FIREFOX) return target.dblclick();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await page.waitForTimeout(150);
  }
}

export async function assertFits(page) {
  const widths = await page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll('dialog .body, dialog.viewer')].map(
      (box) => box.scrollWidth - box.clientWidth,
    ),
  );
  assert.equal(Math.max(...widths), 0, `${page.url()} is wider than the screen`);
}

/** Waits for that ply, and so many steps of the next. */
export const reach = (page, ply, steps = 0) => page.locator(`[data-progress="${ply}.${steps}"]`).waitFor();

export async function submit(page, name) {
  await press(page, name);
  await settled(page);
}

/** Does something that opens another record. */
export async function toNewRecord(page, act) {
  const before = await page.waitForFunction(
    () => !document.querySelector('[aria-busy]') && document.querySelector('main > div, main > section'),
  );
  await act();
  await page.waitForFunction((old) => !old.isConnected, before);
  await settled(page);
}

/** `choose` fills in more of the dialog. */
export const newGame = (page, mode, choose, opener = 'New game') =>
  toNewRecord(page, async () => {
    await press(page, opener);
    await press(page, mode);
    await choose?.();
    await press(page, 'Start');
  });

export const importText = (page, text) =>
  toNewRecord(page, async () => {
    await press(page, 'Import');
    await page.getByLabel('Record or position').fill(text);
    await press(page, 'Import');
  });

/** Two people play on from a position. */
export async function playFrom(page, position) {
  await importText(page, position);
  await newGame(page, 'Two players', null, 'Play from here');
}

export async function type(page, text) {
  const before = await page.locator('.game').getAttribute('data-progress');
  await page.getByLabel('Type a move').fill(text);
  await page.keyboard.press('Enter');
  await page.waitForFunction((old) => document.querySelector('.game').dataset.progress !== old, before);
}

export async function exported(page) {
  await press(page, 'Export');
  const file = await downloaded(page, 'Download');
  await submit(page, 'Close');
  return file;
}

/** Clicks in the middle, as a person would, whatever part of the drawing lies on top. */
export async function click(page, name, kind) {
  const target = `.${kind}[data-spot="${name}"]`;
  const centre = await page.waitForFunction((selector) => {
    const found = document.querySelector(selector);
    found?.closest('.board').scrollIntoView({ block: 'nearest' });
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
    const word = game?.querySelector('.choices button')?.textContent;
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

/** Firefox saves a file that the page has made, but does not tell Playwright. */
async function savedByFirefox(page, label) {
  await press(page, label);
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await page.waitForTimeout(100)) {
    const [name, ...others] = await readdir(downloads);
    const text = name && !name.endsWith('.part') && !others.length && (await readFile(join(downloads, name), 'utf8'));
    if (!text) continue;
    await rm(join(downloads, name));
    return { name, text };
  }
  throw new Error(`${label} has saved no file`);
}

export async function downloaded(page, name) {
  if (IS_FIREFOX) return savedByFirefox(page, name);
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  return {
    name: download.suggestedFilename(),
    path: await download.path(),
    text: await readFile(await download.path(), 'utf8'),
  };
}

export const upload = (page, name, content) =>
  page
    .locator('input[type=file]')
    .last()
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });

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
