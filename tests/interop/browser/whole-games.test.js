// A game is clicked to its end against a bot. The rules end it, whatever the bot and the dice do.

import assert from 'node:assert/strict';
import { importText, movesOf, newGame, pageTest, see, step } from './support.js';

async function playToTheEnd(page, choose, opener) {
  await newGame(
    page,
    'One player',
    async () => {
      await page.getByLabel('Level').selectOption('easy');
      await choose?.();
    },
    opener,
  );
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

pageTest('Russian draughts is played from start to end, with White and named squares', async (page, open) => {
  await open('checkers');
  await playToTheEnd(page, async () => {
    await page.getByLabel('Variant').selectOption('russian');
    await page.getByLabel('White’s name').waitFor();
  });
  assert.match((await movesOf(page))[0], /[aceg]3-[bdfh]4/);
  assert.equal(await page.locator('[data-spot=a1]').count(), 1);
});

pageTest('Duell is played from start to end', async (page, open) => {
  await open('duell');
  await playToTheEnd(page);
});

// From its start, Puff takes hundreds of clicks.
pageTest('the last stones of Puff are brought home and off', async (page, open) => {
  await open('puff');
  await importText(page, 'W:W20=1,9=1,4=2:B15=1,6=2,2=1');
  await playToTheEnd(page, null, 'Play from here');
});
