import assert from 'node:assert/strict';
import {
  downloaded,
  exported,
  goTo,
  headline,
  importText,
  move,
  movesOf,
  newGame,
  pageTest,
  playersOf,
  press,
  reach,
  see,
  sideLinesOf,
  submit,
  toNewRecord,
  type,
} from './support.js';

const MATCH = `3 point match

 Game 1
 Ann : 0                            Bob : 0
  1) 31: 6/3 6/5                    66: 24/18 24/18 13/7 13/7
  2)  Doubles => 2                   Drops
      Wins 1 point

 Game 2
 Ann : 1                            Bob : 0
  1) 42: 8/4 6/4                    31: 8/5 6/5
`;

pageTest('side lines, comments and marks are kept beside the main line, and can be undone', async (page, open) => {
  await open('checkers');
  await importText(page, '11-15 23-19 8-11');
  await press(page, 'To the end');
  await reach(page, 3);
  await type(page, '22-17');
  await press(page, 'Main line');
  await reach(page, 3);
  await page.keyboard.press('ArrowLeft');
  await reach(page, 2);
  await type(page, '9-14');
  await page.getByLabel('Comment').fill('<b>Sharper</b>');
  await page.getByLabel('Mark').selectOption('!?');
  await press(page, 'Delete line');
  await reach(page, 2);
  assert.equal((await sideLinesOf(page)).length, 1);
  await press(page, 'Undo');
  await reach(page, 3);
  await press(page, 'Details');
  await page.getByLabel('Event', { exact: true }).fill('Study');
  await submit(page, 'Keep');
  await page.reload();
  await reach(page, 3);
  assert.deepEqual(await movesOf(page), ['11-15', '23-19', '8-11']);
  const { text } = await exported(page);
  assert.match(
    text.replace(/\s+/g, ' '),
    /Event "Study".*8-11 \( ?2\. 9-14!\? \{ ?<b>Sharper<\/b> ?\} ?\) \( ?2\. 8-11 22-17 ?\)/,
  );
  await importText(page, text);
  assert.equal((await sideLinesOf(page)).length, 2);
});

pageTest('a problem opens ready to solve, on its own board', async (page, open) => {
  await open('checkers');
  await newGame(page, 'Two players', () => page.getByLabel('Board size').selectOption('10 × 10'));
  await importText(page, '[FEN "B:W18,19,26,32:B1,15"]\n[Result "1-0"]\n1-0');
  assert.equal(await page.locator('[data-spot]').count(), 32);
  await headline(page, 'Black to move');
  await see(page, 'The record says: Black wins');
  await type(page, '15x24');
  await headline(page, 'There is a better move');
  await press(page, 'Solution');
  await page.locator('.moves [aria-current]', { hasText: '15x22x31' }).waitFor();
  assert.deepEqual(await movesOf(page), []);
  assert.match((await exported(page)).text, /\(15x24\)/);
});

pageTest('a match is reviewed with its cube, luck, ratings and a rollout', async (page, open) => {
  await open('puff');
  await importText(page, MATCH);
  assert.match(page.url(), /#backgammon/);
  await press(page, 'Analyse');
  await see(page, /Match: PR \d/);
  await page
    .locator('.moves .throw small', { hasText: /^\+0\.\d\d$/ })
    .first()
    .waitFor();
  await page
    .locator('.report')
    .getByRole('button', { name: /Double\?/ })
    .click();
  await headline(page, 'White’s cube blunder');
  assert.deepEqual(await page.locator('.cube-table td:first-child').allTextContents(), [
    'No double',
    'Double, take',
    'Double, pass',
  ]);
  await see(page, 'Right: No double, take');
  await press(page, 'To the end');
  await headline(page, /cube blunder/);
  await page.getByLabel('Game of the match').selectOption({ index: 1 });
  await see(page, '1 of 3 points');
  await press(page, 'To the end');
  await reach(page, 5);
  assert.deepEqual(await playersOf(page), ['Bob', 'Ann']);
  assert.match((await exported(page)).text, /Game 1[^]*Drops[^]*Game 2/);

  await importText(page, 'W:W6=1,5=1,2=1:B2=2,1=1:dice=21');
  await page.getByLabel('Live analysis').check();
  await press(page, 'Roll out');
  await see(page, 'Done: 324 games');
  await page.locator('.rollout td', { hasText: /^± / }).first().waitFor();
});

pageTest('a pasted ID waits to be analysed, whoever is to act', async (page, open) => {
  await open('backgammon');
  for (const [text, side] of [
    ['XGID=-b----E-C---eE---c-e----B-:0:0:-1:00:0:0:0:0:10\n\nX:Player 1   O:Player 2\nScore is X:0 O:0.', 'Black'],
    ['GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n                 Match ID   : cAkAAAAAAAAA', 'White'],
  ]) {
    await importText(page, text);
    await headline(page, `${side} to move`);
    await page.getByLabel('Live analysis').check();
    await see(page, `${side}’s cube`);
    await see(page, 'Right: No double, take');
    assert.deepEqual([...(await movesOf(page)), ...(await sideLinesOf(page))], []);
  }
});

pageTest('a resigned game keeps its winner, and swapping sides begins a new record', async (page, open) => {
  await open('checkers');
  await move(page, '9', '13');
  await reach(page, 2);
  await toNewRecord(page, () => press(page, 'Swap sides'));
  await reach(page, 1);
  await press(page, 'Resign');
  await submit(page, 'Resign');
  await headline(page, 'Black wins');
  assert.ok(await page.getByRole('button', { name: 'Swap sides' }).isDisabled());
  const { text } = await exported(page);
  for (const tag of ['White "Human"', 'Black "spielwerk medium"', 'Result "1-0"']) assert.ok(text.includes(tag), text);
  await goTo(page, 'Library');
  assert.deepEqual(await page.locator('.entries .result').allTextContents(), ['Black won', 'Unfinished']);
  await press(page, 'Export these');
  assert.equal((await downloaded(page, 'Download')).text.match(/\[Result/g).length, 2);
});
