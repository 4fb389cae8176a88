// A league's site: served while the league runs, and as static files.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { FIXTURES, listed, opened, plyOf, scratchFolder, spielwerk } from './arena.js';
import { PHONE, assertFits, pageTest, see } from './support.js';

const CARELESS = '<b>#%&';
const follow = (page, name) => page.getByRole('link', { name, exact: true }).first().click();

/** A folder with `entries`, a way to add one, and the flags of a league of them. */
function newLeague(t, game) {
  const folder = scratchFolder(t);
  const [entries, out] = [join(folder, 'entries'), join(folder, 'season')];
  process.env.XDG_CACHE_HOME = join(folder, 'cache');
  function enter(name, file, text) {
    mkdirSync(join(entries, name), { recursive: true });
    writeFileSync(join(entries, name, file), text, { mode: 0o755 });
  }
  return { out, enter, flags: ['league', game, '--entries', entries, '--out', out] };
}

function checkersLeague(t) {
  const { out, enter, flags } = newLeague(t, 'checkers');
  const script = readFileSync(`${FIXTURES}arena-bot.sh`, 'utf8');
  const enterBot = (name, fault = '') => enter(name, 'bot', script.replace('\n', `\nset -- ${fault}\n`));
  enterBot('ann');
  enterBot(CARELESS, 'illegal_move');
  enter('empty', 'notes.txt', 'soon');
  return { out, enterBot, flags: [...flags, '--bot', 'classic', '--depth', '3', '--games', '2', '--seed', '1'] };
}

async function serve(t, flags) {
  const child = spawn(process.env.SPIELWERK, [...flags, '--serve', '0'], { stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  const stop = () => (child.kill('SIGKILL'), exited);
  t.after(stop);
  for await (const line of createInterface(child.stderr)) {
    const url = line.match(/^listening on (.*)/)?.[1];
    if (url) return (child.stderr.resume(), { url, stop });
  }
  throw new Error('the league did not start');
}

/** The path goes out as it is written, which `fetch` does not allow. */
const statusOf = (url, options) =>
  new Promise((resolve, reject) =>
    get(url, options, (reply) => resolve(reply.resume().statusCode)).on('error', reject),
  );

pageTest('the served site follows a running league, and gives away nothing else', async (page, _, t) => {
  const { out, enterBot, flags } = checkersLeague(t);
  const { url, stop } = await serve(t, [...flags, '--watch', '--settle', '100']);
  assert.match(url, /^http:\/\/127\.0\.0\.1:/);
  await page.goto(url);
  const games = await page.context().newPage();
  await games.goto(`${url}/site/games.html`);
  enterBot('late');
  await see(page, '4 entries, 12 games');
  await page.getByRole('row', { name: /^empty / }).waitFor();
  await games.locator('.games li').nth(11).waitFor();
  await games.locator('.games a').first().click();
  await opened(games, 12);

  writeFileSync(join(out, 'notes.html'), 'private');
  for (const path of ['/season.db', '/notes.html', '/site/../notes.html', '/site/%2e%2e/notes.html', '/site/'])
    assert.equal(await statusOf(url, { path }), 404, path);
  assert.equal(await statusOf(url, { method: 'POST' }), 405);
  assert.equal(await statusOf(url, { headers: { host: 'elsewhere.example' } }), 403);
  await stop();
});

pageTest(
  'the static site leads from the standings to each version, forfeit and game, on a phone',
  async (page, _, t) => {
    const { out, enterBot, flags } = checkersLeague(t);
    spielwerk(flags);
    enterBot(CARELESS);
    const { standings } = JSON.parse(spielwerk([...flags, '--json', '--publish-logs']));
    await page.goto(`file://${out}/index.html`);
    const names = standings.map(({ name }) => name);
    assert.deepEqual(await page.locator('table').first().locator('th a').allTextContents(), names);
    assert.deepEqual(await page.locator('.legend li').allTextContents(), names);
    await assertFits(page);

    await follow(page, CARELESS);
    assert.equal(await page.locator('h1').textContent(), CARELESS);
    assert.equal((await listed(page)).length, 8);
    await page.getByRole('columnheader', { name: 'Peak memory' }).waitFor();
    await assertFits(page);
    const forfeits = page.getByRole('row', { name: /^v1 / }).locator('[href$=forfeit]');
    const count = Number(await forfeits.textContent());
    await forfeits.click();
    await page.locator('[name=result] :checked', { hasText: 'Its forfeits' }).waitFor({ state: 'attached' });
    const causes = (await listed(page)).map((line) => line[4].split(' · ')[0]);
    assert.deepEqual(causes, Array(count).fill(`${CARELESS} v1 forfeits: illegal move`));
    await follow(page, 'Log');
    await see(page, 'started');

    await follow(page, 'Forfeits');
    assert.equal((await listed(page)).length, count);
    await page.locator('.games a').first().tap();
    await page.locator('dialog').getByText('1-32 is not legal').waitFor();
    assert.equal(await plyOf(page), await page.locator('.moves button').count());
    await assertFits(page);
    await page.getByRole('button', { name: 'Close' }).tap();

    await follow(page, 'Crosstable');
    await assertFits(page);
    await page
      .getByRole('row', { name: /^classic/ })
      .getByRole('link')
      .first()
      .click();
    const lines = await listed(page);
    assert.ok(lines.length >= 2 && lines.every((line) => line.includes('classic')), String(lines));
  },
  PHONE,
);

pageTest(
  'an EVO season shows its table and each round',
  async (page, _, t) => {
    const { out, enter, flags } = newLeague(t, 'evo');
    enter('wall', 'lineup.txt', '10-10-30-10-10');
    enter('engine room', 'lineup.txt', '10-10-10-30-10');
    const { standings } = JSON.parse(spielwerk([...flags, '--rounds', '2', '--games', '100', '--json']));
    await page.goto(`file://${out}/index.html`);
    const first = await page.locator('tbody tr').first().textContent();
    assert.ok(first.includes(standings[0].name + standings[0].points.join(' : ')), first);
    await assertFits(page);
    await follow(page, '1');
    await follow(page, 'wall');
    await page.getByRole('heading', { name: 'Rounds' }).waitFor();
    assert.equal(await page.getByRole('cell', { name: '10-10-30-10-10' }).count(), 2);
    await assertFits(page);
  },
  PHONE,
);
