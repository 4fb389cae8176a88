// A match's report, opened as a file.

import assert from 'node:assert/strict';
import { copyFileSync, existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { FIXTURES, listed, opened, plyOf, scratchFolder, spielwerk } from './arena.js';
import { PHONE, assertFits, pageTest, see } from './support.js';

function play(t, flags, ...more) {
  const out = scratchFolder(t);
  spielwerk(['match', ...flags.split(' '), ...more, '--seed', '1', '--out', out]);
  return read(out);
}

function read(out) {
  const [{ plan }, ...pairs] = readFileSync(join(out, 'journal.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);
  return { out, url: `file://${out}/report.html`, plan, contests: pairs.flatMap((pair) => pair.contests) };
}

/** Steps through the open game, and holds each board against the daemon's own picture of that position. */
async function assertBoards(page, { game, rules }, { position, moves }) {
  const request = (_, id) =>
    JSON.stringify({ id, cmd: 'show', game, rules, position, moves: moves.slice(0, id), svg: true });
  const replies = spielwerk([], ['', ...moves].map(request).join('\n'))
    .trim()
    .split('\n')
    .map(JSON.parse);
  const pictures = replies.sort((one, other) => one.id - other.id).map((reply) => reply.result.svg);
  const boards = await page.evaluate((pictures) => {
    const parsed = (picture) => new DOMParser().parseFromString(picture, 'image/svg+xml');
    const described = (groups) =>
      [...groups]
        .map((group) => {
          const shapes = [...group.querySelectorAll(':not(g)')];
          return group.getAttribute('transform') + shapes.map((shape) => new XMLSerializer().serializeToString(shape));
        })
        .sort();
    return pictures.map((picture, ply) => {
      document
        .querySelector('dialog')
        .dispatchEvent(new KeyboardEvent('keydown', { key: ply ? 'ArrowRight' : 'Home' }));
      // Until the end, a player's move keeps the lettering that the player saw.
      const isMove = document.querySelector('.moves [aria-current]:not(.mover-2)') && ply + 1 < pictures.length;
      const expected = [
        ...parsed(picture).querySelectorAll('g:not([transform="translate(0 0)"])'),
        ...parsed(pictures[isMove ? ply - 1 : ply]).querySelectorAll('g[transform="translate(0 0)"]'),
      ];
      return [described(document.querySelectorAll('.board > g:not(.gone)')).join(), described(expected).join()];
    });
  }, pictures);
  assert.equal(boards.length, moves.length + 1);
  boards.forEach(([shown, expected], ply) => assert.equal(shown, expected, `${game}, ply ${ply}`));
  assert.deepEqual(await page.locator('.moves button').allTextContents(), moves);
}

pageTest('every ply of every game is the position that the rules give', async (page, _, t) => {
  for (const game of [
    'checkers --rule order=5',
    'duell',
    'puff',
    'backgammon --rule match_length=7 --rule cube=true',
  ]) {
    const { url, plan, contests } = play(t, `${game} --bot classic --bot classic --depth 1 --games 2`);
    const games = contests[1].games;
    await page.goto(`${url}#game=2`);
    await opened(page, 2);
    if (game.includes('match_length')) {
      await page.getByLabel('Game of the match').selectOption({ index: games.length - 1 });
      await see(page, games.at(-1).moves.at(-1));
    }
    await assertBoards(page, plan, games.at(-1));
  }
});

pageTest('a game is replayed by keyboard, with its opening and both curves', async (page, _, t) => {
  const { out, url, contests } = play(t, 'checkers --bot classic --bot spielwerk --depth 2 --games 4');
  const { moves, opening, thoughts } = contests[2].games[0];
  assert.ok(!existsSync(join(out, 'replays')), 'a short match is one file');
  await page.goto(url);
  assert.deepEqual(await page.locator('.plot').locator('.y-title, .x-title, li').allTextContents(), [
    'Elo, with its 95 % interval',
    'Games',
    'classic',
  ]);
  await page.getByRole('columnheader', { name: 'Nodes a second' }).waitFor();
  await page.locator('.games a').nth(2).press('Enter');
  await opened(page, 3);
  for (let ply = 0; ply <= opening; ply++) await page.keyboard.press('ArrowRight');
  const status = await page.locator('.status').textContent();
  assert.ok(status.includes(moves[opening]) && status.includes(`depth ${thoughts[0].depth}`), status);
  assert.equal(await page.locator('.moves button:has(~ small)').count(), opening);
  const points = await page
    .locator('dialog polyline')
    .evaluateAll((curves) => curves.map(({ points }) => points.length));
  assert.equal(points[0] + points[1], thoughts.filter((thought) => 'score' in thought).length);
  assert.ok(Math.min(...points) > 0);

  await page.keyboard.press('End');
  await page.keyboard.press('ArrowLeft');
  await page.waitForURL(`**/*ply=${moves.length - 1}`);
  await page.reload();
  await opened(page, 3);
  assert.equal(await plyOf(page), moves.length - 1);
  await page.keyboard.press(' ');
  assert.equal(await plyOf(page), moves.length);
  await page.keyboard.press('n');
  await opened(page, 4);
  await page.keyboard.press('Escape');
  await page.waitForURL((address) => !address.hash.includes('game'));
});

pageTest(
  'a forfeit shows its cause and position on a phone, and names stay text',
  async (page, _, t) => {
    const name = '</script><b>&amp;';
    const broken = `exec:sh '${FIXTURES}arena-bot.sh' illegal_move,name=${name}`;
    const { url, plan, contests } = play(t, 'checkers --bot random --bot classic --depth 1 --games 2 --bot', broken);
    const forfeits = contests.filter((contest) => contest.forfeit);
    await page.goto(url);
    await page.getByLabel('Result').selectOption('forfeit');
    const lines = await listed(page);
    assert.deepEqual([lines.length, forfeits.length], [4, 4]);
    assert.ok(
      lines[0][4].startsWith(`${name} forfeits: illegal move`) && lines[0][5].includes(forfeits[0].forfeit.detail),
    );
    await assertFits(page);

    await page.locator('.games a').first().tap();
    const { position, moves } = forfeits[0].games[0];
    const last = JSON.parse(spielwerk([], JSON.stringify({ id: 1, cmd: 'show', game: plan.game, position, moves })));
    assert.equal(await page.locator('dialog code').textContent(), last.result.position);
    assert.equal(await page.locator('dialog .verdict strong').textContent(), `${name} forfeits: illegal move`);
    assert.equal(await plyOf(page), moves.length);
    await page.locator('.board').tap({ position: { x: 20, y: 100 } });
    assert.equal(await plyOf(page), moves.length - 1);
    await assertFits(page);
    await page.goBack();
    await page.locator('dialog').waitFor({ state: 'hidden' });
  },
  PHONE,
);

pageTest('every game of a long, resumed match is reached', async (page, _, t) => {
  const flags = 'checkers --rule order=3 --bot random --bot random,name=other --bot random,name=third --games';
  const { out } = play(t, flags, '50');
  spielwerk(['match', ...flags.split(' '), '350', '--out', out]);
  const { url, plan, contests } = read(out);
  await page.goto(url);
  await page.getByLabel('Order').selectOption('newest');
  await listed(page);
  await page.getByRole('button', { name: 'More games' }).click();
  const numbers = (await listed(page)).map(([number]) => Number(number.replace(',', '')));
  assert.deepEqual(
    numbers,
    Array.from({ length: 125 }, (_, index) => 1050 - index),
  );
  for (const number of [100, 151, 1050]) {
    await page.goto(`${url}#game=${number}`);
    await opened(page, number.toLocaleString('en'));
    await assertBoards(page, plan, contests[number - 1].games[0]);
  }
  await page.keyboard.press('Escape');

  await page.locator('.cross a').first().click();
  await page.getByLabel('Opponent').waitFor();
  await page.getByLabel('Result').selectOption('lost');
  const chosen = (name) => page.locator(`[name=${name}] :checked`).textContent();
  const [loser, winner, lines] = [await chosen('bot'), await chosen('opponent'), await listed(page)];
  const sides = lines.map(([, white, result, black]) => ({ '1–0': [white, black], '0–1': [black, white] })[result]);
  assert.deepEqual(sides, Array(25).fill([winner, loser]));

  renameSync(join(out, 'replays'), join(out, 'elsewhere'));
  await page.getByLabel('Game number').fill('500');
  await page.keyboard.press('Enter');
  await see(page, 'Cannot read replays/films.4.js');
});

pageTest('a journal of version 1 is replayed without thoughts', async (page, _, t) => {
  const out = scratchFolder(t);
  copyFileSync(`${FIXTURES}journal-1.jsonl`, join(out, 'journal.jsonl'));
  spielwerk(['report', out]);
  const { url, plan, contests } = read(out);
  await page.goto(`${url}#game=4`);
  await see(page, 'No scores were recorded');
  await assertBoards(page, plan, contests[3].games[0]);
});
