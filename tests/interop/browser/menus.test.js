import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import {
  click,
  downloaded,
  drop,
  move,
  movesOf,
  myTurn,
  newGame,
  pageTest,
  press,
  reach,
  scratchFile,
  see,
  startDaemon,
  submit,
  upload,
} from './support.js';

pageTest('a game outlasts a reload and the daemon, which may ask for a token', async (page, open, t) => {
  let daemon = await startDaemon();
  t.after(() => daemon.stop());
  await open('checkers', daemon);
  await move(page, '9', '13');
  await reach(page, 2);
  const moves = await movesOf(page);
  await page.reload();
  await reach(page, 2);
  await daemon.stop();
  await see(page, 'The daemon is not answering');
  daemon = await startDaemon('--port', new URL(daemon.url).port, '--token', 'sesame');
  await page.getByLabel('Token', { exact: true }).fill('barley');
  await page.keyboard.press('Enter');
  await see(page, 'That is not the right token.');
  await page.keyboard.type('sesame');
  const socket = page.waitForEvent('websocket');
  const shown = socket.then((it) => it.waitForEvent('framereceived', ({ payload }) => payload.includes('"history"')));
  await press(page, 'Connect');
  await shown;
  await page.locator('.game:not([aria-busy])').waitFor();
  assert.ok(await page.locator('#offline').isHidden());
  assert.deepEqual(await movesOf(page), moves);
  await press(page, 'Hint');
  await see(page, /^Hint: \d/);
});

pageTest('a game is reviewed, swapped, resigned, exported and imported', async (page, open) => {
  await open('checkers');
  await move(page, '9', '13');
  await reach(page, 2);
  const stepper = () => page.getByLabel('One back').boundingBox();
  const place = await stepper();
  await press(page, 'To the start');
  await see(page, 'Ply 0 of 2');
  assert.deepEqual(await stepper(), place);
  await page.keyboard.press('ArrowRight');
  await see(page, 'Ply 1 of 2');
  await press(page, 'Back to the game');
  await press(page, 'Swap sides');
  await reach(page, 3);
  await press(page, 'Resign');
  await submit(page, 'Resign');
  await see(page, 'Black wins');
  const moves = await movesOf(page);
  await press(page, 'Export');
  const { text } = await downloaded(page, 'Download .pdn');
  await submit(page, 'Close');
  await newGame(page, 'Two players');
  await reach(page, 0);
  await press(page, 'Import');
  await upload(page, 'game.pdn', text.replace('Human', '<img src=x>'));
  await page.locator('option', { hasText: '<img src=x>' }).waitFor({ state: 'attached' });
  await submit(page, 'Import');
  await see(page, 'Black wins');
  assert.deepEqual(await movesOf(page), moves);
});

pageTest('a dropped file goes to the open dialog, or else is imported', async (page, open, t) => {
  await open('checkers');
  await newGame(page, 'Two players');
  await drop(page, await scratchFile(t, 'game.pdn', '[Black "Ada"]\n1. 11-15 23-19 *'));
  await page.locator('option', { hasText: 'Ada' }).waitFor({ state: 'attached' });
  await drop(page, await scratchFile(t, 'other.pdn', '1. 9-18 *\n\n[Black "Bea"]\n1. 9-13 22-18 *'));
  await page.locator('option', { hasText: '2. White – Bea' }).waitFor({ state: 'attached' });
  await submit(page, 'Import');
  assert.deepEqual(await movesOf(page), ['9-13', '22-18']);
  await press(page, 'Rule set');
  await page.getByRole('dialog', { name: 'Rule set' }).waitFor();
  await drop(page, await scratchFile(t, 'big.toml', 'order = 5'));
  await page.locator('[name=order][value="5"]').waitFor();
});

pageTest('two tabs take turns at a game, and neither loses a move', async (page, open) => {
  await open('checkers');
  await newGame(page, 'Two players');
  const second = await page.context().newPage();
  await second.goto(page.url());
  await move(second, '9', '13');
  await see(page, 'This game goes on in another tab');
  await press(page, 'Continue here');
  await move(page, '22', '18');
  await press(second, 'Continue here');
  await reach(second, 2);
  assert.deepEqual(await movesOf(second), ['9-13', '22-18']);
});

pageTest('rule sets and profiles are the files of the command line', async (page, open) => {
  await open('checkers');
  await press(page, 'Rule set');
  await upload(page, 'other.toml', 'game = "duell"');
  await see(page, 'is for duell, not for checkers');
  await upload(page, 'big.toml', '\ufefforder = 5\r\n');
  await page.locator('[name=order][value="5"]').waitFor();
  const rules = await downloaded(page, 'Save file');
  const run = (...args) => execFileSync(process.env.SPIELWERK, args, { encoding: 'utf8', input: 'quit\n' });
  assert.equal(JSON.parse(run('perft', 'checkers', '1', '--json', '--rules', rules.path)).nodes, 9);
  await submit(page, 'Cancel');

  await press(page, 'Bot profiles');
  await press(page, 'Profile 2');
  await page.locator('[name=kings]').fill('3.5');
  const profile = await downloaded(page, 'Save file');
  assert.match(profile.text, /bot = "classic"\nkings = 3.5/);
  run('play', 'checkers', '--profile', profile.path);
  await press(page, 'Defaults');
  await page.locator('[name=kings][value="2"]').waitFor();
  await upload(page, profile.name, profile.text);
  await page.locator('[name=kings][value="3.5"]').waitFor();
  await submit(page, 'Keep');
});

pageTest('the editor refuses an impossible position, and plays a possible one', async (page, open) => {
  await open('checkers');
  await myTurn(page);
  await press(page, 'Edit position');
  await click(page, '18', 'open');
  await see(page, 'Black has 13 pieces');
  await press(page, 'Clear');
  await click(page, '15', 'open');
  await page.getByLabel('Colour').selectOption('white');
  await click(page, '18', 'open');
  await submit(page, 'Play from here');
  await move(page, '15', '22');
  await see(page, 'Black wins');
});

pageTest('a demo plays by itself, and pauses', async (page, open) => {
  await open('puff');
  await newGame(page, 'Demo');
  await page.locator('.moves button').nth(6).waitFor();
  await press(page, 'Pause');
  await see(page, 'Paused');
});

pageTest(
  'what the first release stored opens, and every view fits a phone',
  async (page, open) => {
    const stored = JSON.parse(readFileSync(new URL('stored-1.json', import.meta.url)));
    await page.addInitScript(
      (all) => Object.entries(all).forEach(([key, value]) => (localStorage[key] ??= JSON.stringify(value))),
      stored,
    );
    for (const game of ['checkers', 'puff', 'backgammon', 'evo', 'duell']) {
      await open(game);
      await page.locator(game === 'evo' ? '[value=South]' : `.${game} .board svg`).waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, game);
    }
    await see(page, 'Profile 2 (classic)');
    assert.deepEqual(await movesOf(page), ['c3-c5', 'e8-d8']);
    await page.locator('[data-spot=e1]').tap();
    await page.locator('[data-spot=e1-e2] .chip').tap();
    await reach(page, 4);
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true },
);
