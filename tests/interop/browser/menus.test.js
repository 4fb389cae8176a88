import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  click,
  downloaded,
  drop,
  goTo,
  headline,
  importText,
  move,
  movesOf,
  myTurn,
  newGame,
  ownDaemon,
  pageTest,
  press,
  reach,
  scratchFile,
  see,
  settled,
  submit,
  toNewRecord,
  upload,
} from './support.js';

const run = (...args) => execFileSync(process.env.SPIELWERK, args, { encoding: 'utf8', input: 'quit\n' });

pageTest('a game outlasts a reload and the daemon, which may ask for a token', async (page, open, t) => {
  const daemon = await ownDaemon(t);
  await open('checkers', daemon);
  await move(page, '9', '13');
  await reach(page, 2);
  const moves = await movesOf(page);
  await page.evaluate(() => sessionStorage.setItem('spielwerk.token', 'of an earlier daemon'));
  await page.reload();
  await reach(page, 2);
  await daemon.restart(() => see(page, 'The daemon is not answering'), '--token', 'sesame');
  await page.getByLabel('Token', { exact: true }).waitFor();
  assert.equal(await page.locator('.problem').textContent(), '');
  await page.keyboard.type('barley\n');
  await see(page, 'That is not the right token.');
  await page.keyboard.type('sesame');
  const socket = page.waitForEvent('websocket');
  const shown = socket.then((it) => it.waitForEvent('framereceived', ({ payload }) => payload.includes('"history"')));
  await press(page, 'Connect');
  await shown;
  await settled(page);
  assert.ok(await page.locator('#offline').isHidden());
  assert.deepEqual(await movesOf(page), moves);
  await press(page, 'Hint');
  await see(page, /^Hint: \d/);
});

pageTest('Rule set shows the rules of the game, and reads the files of the command line', async (page, open, t) => {
  await open('checkers');
  await importText(page, '[GameType "21,B,6,6,N1,0"]\n1. 4-7 *');
  await press(page, 'Rule set');
  const size = (label) => page.locator('option:checked', { hasText: label }).waitFor({ state: 'attached' });
  await size(/^6 × 6/);
  await upload(page, 'other.toml', 'game = "duell"');
  await see(page, 'is for duell, not for checkers');
  await upload(page, 'profile.toml', 'bot = "classic"');
  await see(page, 'not a rule set');
  await size(/^6 × 6/);
  await drop(page, await scratchFile(t, 'big.toml', '\ufefforder = 5\r\n'));
  await size('10 × 10');
  const rules = await downloaded(page, 'Save file');
  assert.equal(JSON.parse(run('perft', 'checkers', '1', '--json', '--rules', rules.path)).nodes, 9);
  await newGame(page, 'Two players', null, 'New game with these rules');
  assert.equal(await page.locator('[data-spot]').count(), 50);
});

pageTest('a profile’s file has its time, and a value that equals the default', async (page, open) => {
  await open('checkers');
  await press(page, 'Bot profiles');
  await page.locator('[name=level]').fill('10');
  await page.locator('[name=movetime]').fill('250');
  const profile = await downloaded(page, 'Save file');
  assert.match(profile.text, /bot = "spielwerk"\nmovetime = 250\nlevel = 10/);
  run('play', 'checkers', '--profile', profile.path);
  await press(page, 'Defaults');
  await page.locator('[name=level][value=""]').waitFor();
  await upload(page, profile.name, profile.text);
  await page.locator('[name=movetime][value="250"]').waitFor();
  await submit(page, 'Keep');

  await newGame(page, 'One player', () => page.getByRole('combobox', { name: 'White' }).selectOption('profile:0'));
  const socket = page.waitForEvent('websocket');
  await page.reload();
  const search = (await socket).waitForEvent('framesent', ({ payload }) => payload.includes('"go"'));
  await move(page, '9', '13');
  const { options, movetime } = JSON.parse((await search).payload);
  assert.deepEqual([options.level, movetime], [10, 250]);
});

pageTest('refusals are in the words of the page', async (page, open) => {
  await open('puff');
  await press(page, 'New game');
  await page.getByLabel('Who starts').selectOption('white');
  await page.getByText('More rules').click();
  await page.getByLabel('General pasch').last().check();
  await press(page, 'Start');
  await see(page, '“General pasch” needs “Who starts: The higher throw”');
  await submit(page, 'Cancel');
  await goTo(page, 'Duell');
  await page.getByLabel('Type a move').fill('a8-a3');
  await page.keyboard.press('Enter');
  await see(page, /^a8-a3 is not legal/);
});

pageTest('the editor refuses an impossible position, and opens a possible one', async (page, open) => {
  await open('checkers');
  await myTurn(page);
  await press(page, 'Edit position');
  await click(page, '18', 'open');
  await see(page, 'Black has 13 pieces');
  await press(page, 'Clear');
  await click(page, '15', 'open');
  await page.getByLabel('Colour').selectOption('white');
  await click(page, '18', 'open');
  await toNewRecord(page, () => press(page, 'Open this position'));
  await newGame(page, 'One player', null, 'Play');
  await move(page, '15', '22');
  await headline(page, 'Black wins');
});

pageTest('a demo plays by itself, stays paused, and can be taken over', async (page, open) => {
  await open('puff');
  await newGame(page, 'Demo');
  await page.locator('.moves button').nth(6).waitFor();
  await press(page, 'Pause');
  await headline(page, 'Paused');
  const moves = await movesOf(page);
  await page.reload();
  await headline(page, 'Paused');
  assert.deepEqual(await movesOf(page), moves);
  await press(page, 'Review');
  await newGame(page, 'One player', null, 'Play from here');
  await myTurn(page);
});
