// Each game is clicked from its start to its end against a bot. The rules end it, whatever the bot and the dice do.

import assert from 'node:assert/strict';
import { movesOf, pageTest, press, see, spot, step, submit } from './support.js';

async function playToTheEnd(page) {
  await press(page, 'New game');
  await page.getByLabel('Level').selectOption('easy');
  await submit(page, 'Start');
  while (await step(page));
  assert.match(await page.locator('.status h2').textContent(), /wins|A draw/);
  const moves = await movesOf(page);
  await page.reload();
  await see(page, /wins|A draw/);
  assert.deepEqual(await movesOf(page), moves);
}

pageTest('checkers of order 3 is played from start to end', async (page, open) => {
  await open('checkers');
  await press(page, 'Rule set');
  await page.locator('[name=order]').fill('3');
  await submit(page, 'Start a new game');
  await spot(page, '19').waitFor({ state: 'detached' });
  await playToTheEnd(page);
});

for (const game of ['duell', 'puff', 'backgammon']) {
  pageTest(`${game} is played from start to end`, async (page, open) => {
    await open(game);
    await playToTheEnd(page);
  });
}
