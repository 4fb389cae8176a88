// A game is clicked from its start to its end against a bot. The rules end it, whatever the bot and the dice do.

import assert from 'node:assert/strict';
import { movesOf, newGame, pageTest, see, step } from './support.js';

async function playToTheEnd(page, choose) {
  await newGame(page, 'One player', async () => {
    await page.getByLabel('Level').selectOption('easy');
    await choose?.();
  });
  while (await step(page));
  assert.match(await page.locator('.status h2').textContent(), /wins|A draw/);
  const moves = await movesOf(page);
  await page.reload();
  await see(page, /wins|A draw/);
  assert.deepEqual(await movesOf(page), moves);
}

pageTest('checkers of order 3 is played from start to end', async (page, open) => {
  await open('checkers');
  await playToTheEnd(page, () => page.getByLabel('Board size').selectOption('6 × 6'));
  assert.equal(await page.locator('[data-spot]').count(), 18);
});

for (const game of ['duell', 'puff']) {
  pageTest(`${game} is played from start to end`, async (page, open) => {
    await open(game);
    await playToTheEnd(page);
  });
}
