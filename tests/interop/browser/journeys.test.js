// Whole journeys, which browser.sh makes in Firefox too.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  assertFits,
  click,
  doubleClick,
  downloaded,
  exported,
  goTo,
  headline,
  importText,
  IS_FIREFOX,
  move,
  movesOf,
  myTurn,
  newGame,
  ownDaemon,
  pageTest,
  PHONE,
  playersOf,
  press,
  reach,
  retype,
  scratchFile,
  see,
  settled,
  sideLinesOf,
  step,
  submit,
  toNewRecord,
  type,
} from './support.js';

/** White's last move gives a man away for nothing. */
// The review runs on a clock, so the marked move must be bad at any depth: 18-14 gives a man away.
const BLUNDER =
  '[Event "Club night"]\n[Date "1999.04.01"]\n[Black "Ada"]\n[White "Bea"]\n1. 11-15 {Old Faithful} 23-19 2. 8-11 22-18 3. 15x22 25x18 4. 9-13 18-14 5. 10x17 21x14 6. 6-10 19-15 7. 10x17 *';

pageTest('a match is played, outlasts a reload, and GNU Backgammon reads its export', async (page, open, t) => {
  await open('backgammon');
  await newGame(page, 'One player', async () => {
    await page.getByLabel('White’s name').fill('Ann');
    await page.getByLabel('Level').selectOption('easy');
    await retype(page.getByLabel('Match length'), '3');
    assert.ok(await page.getByLabel('Doubling cube').isChecked());
  });
  await myTurn(page);
  await press(page, 'Resign');
  await submit(page, 'Resign');
  await see(page, '1 of 3 points');
  await page.reload();
  for (let isOver = false; !isOver; isOver = (await page.locator('.status h2').textContent()).includes('the match')) {
    await press(page, 'Next game');
    await page.locator('.game:not([data-turn=over])').waitFor();
    // Firefox is slow to drive, so there a game is given up after some moves.
    for (let left = IS_FIREFOX ? 8 : Infinity; await step(page); left--) {
      if (left > 0) continue;
      await page.locator('.game:not([data-turn=other])').waitFor();
      if (await page.locator('[data-turn=over]').count()) break;
      await press(page, 'Resign');
      await page.getByLabel('Give up').selectOption('A gammon');
      await submit(page, 'Resign');
    }
  }
  const games = await page.getByLabel('Game of the match').locator('option').count();
  const [black, white] = (await page.locator('.tally').allTextContents()).map((text) => parseInt(text));
  const { name, text } = await exported(page);
  assert.equal(name, 'Ann – spielwerk easy.mat');
  const input = `import mat "${await scratchFile(t, 'match.mat', text)}"\nshow score\n`;
  const said = execFileSync(process.env.GNUBG, ['--tty', '--quiet', '--no-rc'], {
    input,
    encoding: 'utf8',
    stdio: 'pipe',
  });
  assert.ok(games >= 2);
  assert.ok(said.includes(`(after ${games} games) is: Ann ${white}, spielwerk easy ${black} (match to 3 points`), said);
  await goTo(page, 'Library');
  await page.locator('.entries li', { hasText: `Ann – spielwerk easy${white}–${black}` }).waitFor();
});

pageTest('a game is imported, analysed, learnt from and played on, and stays as it was', async (page, open) => {
  await open('checkers');
  await importText(page, BLUNDER);
  assert.deepEqual(await playersOf(page), ['Bea', 'Ada']);
  const moves = await movesOf(page);
  assert.equal(moves.length, 13);
  await see(page, 'Old Faithful');
  await doubleClick(page, 'Analyse');
  await page.reload();
  await see(page, /^Average loss/);

  const mistakes = page.getByRole('region', { name: 'White’s mistakes' });
  await mistakes.getByRole('button', { name: /18-14\?/ }).click();
  await headline(page, /18-14 is a (mistake|blunder)/);
  assert.equal(await page.locator('.arrow.better').count(), 1);
  const [, best] = (await page.locator('.status p').textContent()).match(
    /^Best was (\S+): [+−]\d\.\d\d instead of −\d\.\d\d\.$/,
  );
  await press(page, 'Try that move again');
  await headline(page, 'Find White’s best move');
  assert.equal(await page.locator('.arrow').count(), 0);
  await type(page, '18-14');
  await headline(page, 'There is a better move');
  await press(page, 'Try again');
  await reach(page, 7);
  await type(page, best);
  await headline(page, 'That is the best move');
  assert.equal((await sideLinesOf(page)).length, 1);

  const graph = page.getByRole('slider');
  await graph.click({ position: { x: (await graph.boundingBox()).width * (2 / 13), y: 60 } });
  await reach(page, 2);
  await toNewRecord(page, async () => {
    await doubleClick(page, 'Play from here');
    await press(page, 'Start');
  });
  await move(page, '9', '14');
  await reach(page, 2);
  assert.doesNotMatch((await exported(page)).text, /Ada|Bea|1999/);

  await toNewRecord(page, () => page.goBack());
  assert.deepEqual(
    (await movesOf(page)).map((text) => text.replace(/[?!]/g, '')),
    moves,
  );
  await doubleClick(page, 'Export');
  await page.getByLabel('With the analysis').check();
  await page.waitForFunction(() => document.querySelector('dialog textarea').value.includes('Best was'));
  assert.equal(await page.locator('dialog').count(), 1);
  const { text } = await downloaded(page, 'Download');
  assert.match(text, /\[White "Bea"\][^]*\{ ?Old Faithful ?\}[^]*18-14\?/);
});

pageTest('a game is played, reviewed and found again with the keyboard alone', async (page, open) => {
  const focused = () =>
    page.evaluate(() => document.activeElement.getAttribute('aria-label') ?? document.activeElement.textContent);
  async function tabTo(name, key = 'Tab') {
    for (let presses = 0; !(await focused()).match(name); presses++) {
      assert.ok(presses < 60, `${key} does not reach ${name}`);
      await page.keyboard.press(key);
    }
  }
  await open('checkers');
  await myTurn(page);
  await tabTo(/^9, black man$/);
  await page.keyboard.press('Enter');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');
  await reach(page, 2);
  await tabTo(/^Review$/);
  await page.keyboard.press('Enter');
  await page.locator('[data-mode=review]').waitFor();
  await page.keyboard.press('ArrowLeft');
  await reach(page, 1);
  await tabTo(/^Play$/, 'Shift+Tab');
  await page.keyboard.press('Enter');
  await reach(page, 2);
  assert.equal(await focused(), 'Play');
  const moves = await movesOf(page);
  await tabTo(/^Library$/, 'Shift+Tab');
  await page.keyboard.press('Enter');
  await page.locator('.entries a').waitFor();
  await tabTo(/^spielwerk medium – Human/);
  await page.keyboard.press('Enter');
  await reach(page, 2);
  assert.deepEqual(await movesOf(page), moves);
});

pageTest(
  'on a phone, Duell is played and analysed, and every view fits',
  async (page, open) => {
    await open('duell');
    await importText(page, 'W:We1=K,c3=23:Be8=K');
    await newGame(page, 'Two players', () => assertFits(page), 'Play from here');
    await click(page, 'c3', 'source');
    assert.ok((await page.locator('[data-spot=c3-c5] .chip').boundingBox()).width >= 28);
    await click(page, 'c3-c4-d4', 'target');
    await press(page, 'Via d3: 3 up');
    await reach(page, 1);
    await move(page, 'e8', 'e8-d8');
    await reach(page, 2);
    assert.deepEqual(await movesOf(page), ['c3-d3-d4', 'e8-d8']);
    const places = () =>
      Promise.all(
        ['One back', 'New game', 'Hint'].map((name) =>
          page.getByRole('button', { name }).evaluate((button) => [button.offsetLeft, button.offsetTop]),
        ),
      );
    const before = await places();
    await press(page, 'One back');
    await reach(page, 1);
    await press(page, 'Analyse');
    await see(page, /^Average loss/);
    assert.deepEqual(await places(), before);
    for (const name of ['Duell', 'Checkers', 'Puff', 'Backgammon', 'EVO', 'Library']) {
      await goTo(page, name);
      await assertFits(page);
    }
  },
  PHONE,
);

pageTest('an EVO job outlasts another tab, a reload and a daemon that is restarted', async (page, open, t) => {
  const daemon = await ownDaemon(t);
  const card = page.getByRole('region', { name: 'Evolution' });
  await open('evo', daemon);
  await card.getByLabel('Seed').fill('7');
  await retype(page.getByLabel('Generations'), '100000');
  await doubleClick(page, 'Evolve');
  await card.locator('.plot circle').first().waitFor();
  await goTo(page, 'Checkers');
  await move(page, '9', '13');
  await reach(page, 2);
  await goTo(page, 'EVO');
  await card.locator('.plot circle').first().waitFor();
  await page.reload();
  await card.locator('.plot circle').first().waitFor();
  await daemon.restart(async () => {
    await see(page, 'Waiting for the daemon');
    await page.getByLabel('Name of club 1').fill('Renamed meanwhile');
  });
  await card.getByText('Line-ups play').waitFor();
  await card.getByRole('button', { name: 'Stop' }).click();
  await see(page, /^Stopped early.*with seed 7\./);
  await page.reload();
  await see(page, /^Stopped early.*with seed 7\./);
  await card.getByText('Out of date').waitFor();
  await press(page, 'Bring them back');
  await card.getByText('Out of date').waitFor({ state: 'hidden' });
  await press(page, 'Undo');
  await settled(page);
  assert.equal(await page.getByLabel('Name of club 1').inputValue(), 'Renamed meanwhile');
});
