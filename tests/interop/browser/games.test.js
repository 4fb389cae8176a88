import assert from 'node:assert/strict';
import {
  click,
  doubleClick,
  headline,
  move,
  movesOf,
  myTurn,
  newGame,
  pageTest,
  playFrom,
  press,
  reach,
  see,
  sideLinesOf,
  spot,
  step,
  submit,
} from './support.js';

pageTest('a double jump is clicked leg by leg, and pieces move by dragging and by keys', async (page, open) => {
  await open('checkers');
  await playFrom(page, 'B:W18,26,32:B1,15');
  await spot(page, '2')
    .and(page.getByLabel('2', { exact: true }))
    .waitFor();
  await move(page, '15', '22');
  await reach(page, 0, 1);
  await click(page, '31', 'target');
  await reach(page, 1);
  await spot(page, '32').dragTo(spot(page, '28'));
  await reach(page, 2);
  await spot(page, '1').press('Enter');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');
  await reach(page, 3);
  assert.match((await movesOf(page)).join(), /^15x22x31,32-28,1-[56]$/);
});

pageTest('Duell previews both routes to a square, and a captured king ends it', async (page, open) => {
  await open('duell');
  await newGame(page, 'Two players');
  await move(page, 'i1', 'i1-i5-h5');
  await move(page, 'a8', 'a8-a7-e7');
  await reach(page, 2);
  await page.getByLabel('Live analysis').check();
  await page.getByLabel('Analysing bot').selectOption('classic');
  await see(page, /Static evaluation: .?\d/);
  await page.locator('.lines li').nth(2).waitFor();
  await see(page, 'undefended enemy die that a die reaches');
  await page.getByLabel('Live analysis').uncheck();

  await playFrom(page, 'W:We1=K,c3=23:Be8=K');
  await reach(page, 0);
  await click(page, 'c3', 'source');
  const faces = await Promise.all(
    ['c3-c4-d4', 'c3-d3-d4'].map((route) => spot(page, route).getAttribute('aria-label')),
  );
  assert.deepEqual(faces, ['c3-c4-d4, leaving 6 up', 'c3-d3-d4, leaving 3 up']);
  await click(page, 'c3-d3-d4', 'target');
  await reach(page, 1);
  assert.deepEqual(await movesOf(page), ['c3-d3-d4']);

  await playFrom(page, 'W:We1=K,e3=53:Be8=K');
  await reach(page, 0);
  await move(page, 'e3', 'e3xe8');
  await see(page, 'White wins');
});

pageTest('Puff shows the dice in order, the underside and a blocked die, and enters by itself', async (page, open) => {
  await open('puff');
  await playFrom(page, 'W:Wbar=15:Bbar=13,5=2:dice=52');
  await page.getByLabel('point 20, 2 black').waitFor();
  await see(page, 'Dice: 2, 5');
  await move(page, 'bar-white', '23');
  await see(page, 'White is blocked, and cannot play the 5.');

  await playFrom(page, 'W:Wbar=15:Bbar=15:dice=11');
  await see(page, 'A double: 1, 1');
  await move(page, 'bar-white', '24');
  await reach(page, 0, 1);
  await move(page, 'bar-white', '24');
  await see(page, 'underside: 6, 6');
  await page.getByLabel('Enter stones automatically').check();
  await page.locator('.moves').getByText('bar/19 bar/19').first().waitFor();
});

pageTest('taking back keeps the dice, and loaded dice are labelled', async (page, open) => {
  await open('backgammon');
  await playFrom(page, 'W:W24=2,13=5,8=3,6=5:B24=2,13=5,8=3,6=5:dice=31');
  await reach(page, 0);
  const throws = new Set();
  for (let round = 0; round < 3; round++) {
    await move(page, '8', '5');
    await reach(page, 0, 1);
    await move(page, '6', '5');
    await reach(page, 2);
    throws.add((await movesOf(page))[1]);
    await press(page, 'Take back');
    await reach(page, 0);
  }
  assert.equal(throws.size, 1);

  assert.equal((await sideLinesOf(page)).length, 1, 'what was taken back is kept');

  await newGame(page, 'One player', () => page.getByLabel('Level').selectOption('loaded'));
  await page.locator('.player').first().getByText('Loaded dice').waitFor();
  await myTurn(page);
});

pageTest('taking back can throw anew', async (page, open) => {
  await open('backgammon');
  await playFrom(page, 'W:W24=2,13=5,8=3,6=5:B24=2,13=5,8=3,6=5');
  await page.getByLabel('Keep the dice when taking back').uncheck();
  const throws = new Set();
  // Twelve throws are all alike less than once in 10^13 runs.
  for (let round = 0; round < 12 && throws.size < 2; round++) {
    await myTurn(page);
    throws.add((await movesOf(page)).join());
    while ((await movesOf(page)).length < 2) await step(page);
    await reach(page, 3);
    await press(page, 'Take back');
    await reach(page, 1);
  }
  assert.equal(throws.size, 2);
});

for (const game of ['checkers', 'duell', 'puff', 'backgammon']) {
  pageTest(`either side can start in ${game}`, async (page, open) => {
    await open(game);
    for (const color of ['White', 'Black']) {
      await newGame(page, 'Two players', async () => {
        await page.getByLabel('Who starts').selectOption(color.toLowerCase());
        if (game === 'backgammon') await see(page, 'A .mat file cannot hold this game');
      });
      await myTurn(page);
      assert.equal(await page.locator('.status h2').textContent(), `${color} to move`);
    }
  });
}

pageTest(
  'a match goes on after a dropped cube and a resignation, and a double click counts once',
  async (page, open) => {
    await open('backgammon');
    await playFrom(page, 'W:W24=2,13=5,8=3,6=5:B24=2,13=5,8=3,6=5:cube=1:match=5,0,0');
    await doubleClick(page, 'Double');
    await headline(page, 'Black is doubled');
    await doubleClick(page, 'Drop');
    await headline(page, 'White wins');
    await doubleClick(page, 'Next game');
    await myTurn(page);
    await see(page, '1 of 5 points');
    await press(page, 'Resign');
    await page.getByLabel('Give up').selectOption('3');
    await submit(page, 'Resign');
    await see(page, /[34] of 5 points/);
    await press(page, 'Next game');
    await myTurn(page);
    await see(page, /[34] of 5 points/);
    assert.equal(await page.getByLabel('Game of the match').locator('option').count(), 3);
  },
);
