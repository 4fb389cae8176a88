// The static site in the folder SITE and the WebAssembly engine in it, with no daemon. npm.sh runs this.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import {
  downloaded,
  goTo,
  importText,
  IS_FIREFOX,
  move,
  myTurn,
  newGame,
  pageTest,
  press,
  reach,
  see,
  submit,
  upload,
} from './support.js';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
const MAX_DOWNLOAD = 3_000_000;

/** As plain a host as any: the site lies in a subfolder, and `.wasm` has no type. `sent` has each file that it gave. */
async function staticHost(t, headers = {}) {
  const host = { sent: new Map(), lacks: /^$/ };
  const server = createServer(async (request, response) => {
    const name = request.url.replace(/^\/games\//, '') || 'index.html';
    const bytes = !host.lacks.test(name) && (await readFile(join(process.env.SITE, name)).catch(() => null));
    if (!bytes) return response.writeHead(404).end();
    host.sent.set(name, bytes);
    response.writeHead(200, { 'Content-Type': TYPES[extname(name)] ?? 'application/octet-stream', ...headers });
    response.end(bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => (server.close(), server.closeAllConnections()));
  return Object.assign(host, { url: `http://127.0.0.1:${server.address().port}/games` });
}

for (const [name, headers] of Object.entries({ 'without shared memory': {}, 'with shared memory': ISOLATION })) {
  pageTest(`searches are stopped and hit ${name}`, async (page, open, t) => {
    await open('library', await staticHost(t, headers));
    const found = await page.evaluate(`(async () => {
      const engine = await (await import(new URL('dist/wasm/index.js', location.href))).open();
      const search = engine.start('go', { game: 'checkers', infinite: true });
      let moves;
      for await (const { depth } of search) {
        moves = (await engine.call('moves', { game: 'checkers' })).moves.length;
        if (depth >= 12) break;
      }
      const { reason, depth } = await search.result();
      const pondering = engine.call('go', { game: 'duell', ponder: true, depth: 2 });
      const early = await Promise.race([pondering, new Promise((resolve) => setTimeout(resolve, 300, 'waits'))]);
      await engine.call('ponderhit');
      return [crossOriginIsolated, moves, reason, depth >= 12, early, (await pondering).reason];
    })()`);
    assert.deepEqual(found, [headers === ISOLATION, 7, 'stopped', true, 'waits', 'depth']);
  });
}

for (const game of IS_FIREFOX ? ['checkers'] : ['checkers', 'duell', 'puff', 'backgammon']) {
  pageTest(`${game} downloads under 3 MB for its first moves`, async (page, open, t) => {
    const host = await staticHost(t);
    await open(game, host);
    await newGame(page, 'Demo');
    // Of four moves, throws apart, one at least is a decision of the bot with the net.
    await page
      .locator('.moves .turn button', { hasText: /\d[-x/]\w|\w\/\d/ })
      .nth(3)
      .waitFor();
    const names = [...host.sent.keys()].filter((name) => /\.(weights|tables|rows)$/.test(name));
    assert.match(names.join(), new RegExp(`^dist/engine/${game}\\.\\w+\\.weights$`));
    const bytes = [...host.sent.values()].reduce((sum, file) => sum + gzipSync(file).length, 0);
    t.diagnostic(`${bytes} bytes with gzip`);
    assert.ok(bytes < MAX_DOWNLOAD, `${bytes} bytes`);
  });
}

// Firefox is slow to drive, and reports the errors that the page has handled.
const chromiumTest = IS_FIREFOX ? () => {} : pageTest;

chromiumTest('a game goes on when its weights can be loaded again', async (page, open, t) => {
  const host = Object.assign(await staticHost(t), { lacks: /\.weights$/ });
  await open('checkers', host);
  await myTurn(page);
  await move(page, '11', '15');
  await see(page, /cannot load checkers.weights from .* status 404/);
  host.lacks = /^$/;
  await reach(page, 2);
});

chromiumTest('a record is analysed, a profile saved and loaded, and a tournament played', async (page, open, t) => {
  await open('checkers', await staticHost(t));
  await press(page, 'Bot profiles');
  await upload(page, 'slow.toml', 'game = "checkers"\nbot = "spielwerk"\nmovetime = 250\n');
  await page.locator('[name=movetime][value="250"]').waitFor();
  assert.match((await downloaded(page, 'Save file')).text, /^version = 1\n[^]*movetime = 250/);
  await submit(page, 'Keep');

  await importText(page, '1. 11-15 23-19 2. 8-11 22-18 3. 15x22 25x18 4. 9-13 18-14 5. 10x17 21x14 6. 6-10 19-15 *');
  await press(page, 'Analyse');
  await page.locator('.moves', { hasText: '?' }).waitFor();

  await goTo(page, 'EVO');
  await press(page, 'Play');
  await see(page, /After [\d,]+ rounds, with seed/);
});
