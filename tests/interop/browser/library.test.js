import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import {
  downloaded,
  drop,
  goTo,
  headline,
  move,
  movesOf,
  newGame,
  ownDaemon,
  pageTest,
  playersOf,
  press,
  reach,
  scratchFile,
  see,
  sideLinesOf,
  submit,
  upload,
} from './support.js';

const fixture = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url)));
const titles = (page) => page.locator('.entries .title').allTextContents();

/** Puts this into the browser's storage, as an earlier visit would have. */
async function preload(page, open, { localStorage: keys, indexedDB: stores }) {
  await open('library');
  await see(page, 'are kept here');
  await page.evaluate(
    async ([keys, stores]) => {
      for (const [key, value] of Object.entries(keys)) localStorage[key] = JSON.stringify(value);
      if (!stores) return;
      const { target } = await new Promise((resolve) => (indexedDB.open('spielwerk', 2).onsuccess = resolve));
      const transaction = target.result.transaction(Object.keys(stores), 'readwrite');
      for (const [name, rows] of Object.entries(stores)) rows.forEach((row) => transaction.objectStore(name).put(row));
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    },
    [keys, stores],
  );
  await page.reload();
  await page.locator('.entries a').first().waitFor();
}

pageTest('what version 1 stored is carried over, once', async (page, open) => {
  await preload(page, open, { localStorage: fixture('stored-1.json') });
  await page.reload();
  await see(page, '2 records');
  assert.deepEqual((await titles(page)).sort(), ['CUP', 'Human – Profile 2 (classic)']);
  await goTo(page, 'EVO');
  await page.locator('[value=South]').waitFor();
  await goTo(page, 'Duell');
  assert.deepEqual(await movesOf(page), ['c3-c5', 'e8-d8']);
  await move(page, 'e1', 'e1-e2');
  await reach(page, 4);
  await press(page, 'Bot profiles');
  await press(page, 'Profile 2');
  await page.locator('[name=a][value="9"]').waitFor();
});

pageTest('what version 2 stored opens whole', async (page, open) => {
  await preload(page, open, fixture('stored-2.json'));
  assert.deepEqual(await titles(page), ['LEAGUE', 'Ann – spielwerk easy', 'Bea – Ada']);
  await goTo(page, 'Checkers');
  assert.deepEqual(await playersOf(page), ['Bea', 'Ada']);
  await see(page, 'Old Faithful');
  await see(page, /^Average loss/);
  assert.equal((await sideLinesOf(page)).length, 1);
  await goTo(page, 'Backgammon');
  await see(page, '1 of 3 points');
  await page.locator('[data-mode=play][data-turn=human]').waitFor();
  await goTo(page, 'EVO');
  await see(page, /with seed 7\./);
});

pageTest(
  'a file of 20,000 games is listed, searched, exported, thrown away and brought back',
  async (page, open, t) => {
    const game = (_, at) =>
      `[Event "Open ${at % 100}"]\n[Date "2001.02.03"]\n[Black "Jörg ${at}"]\n[White "<img src=x>"]\n1. 11-15 23-19 2. 8-11 22-17 1/2-1/2\n`;
    page.setDefaultTimeout(180_000);
    await open('duell');
    await reach(page, 0);
    await drop(
      page,
      await scratchFile(t, 'many.pdn', `1. 9-18 *\n\n${Array.from({ length: 20_000 }, game).join('\n')}`),
    );
    await see(page, 'Imported 20,000 games');
    await see(page, /^Line 1: .*9-18/);
    await submit(page, 'Close');
    await see(page, '1–50 of 20,000');
    assert.equal(
      await page.locator('.entries a').first().innerText(),
      '<img src=x> – Jörg 0\nDraw\nOpen 0\n2001-02-03\nCheckers, 4 plies',
    );
    await page.getByLabel('Search').fill('JORG 1999');
    await see(page, '12 records');
    await press(page, 'Export these');
    assert.equal((await downloaded(page, 'Download')).text.match(/Jörg/g).length, 12);
    await submit(page, 'Close');
    await press(page, 'Delete these');
    await see(page, 'Nothing fits');
    await page.reload();
    await page.getByLabel('Show').selectOption('bin');
    await press(page, 'Restore <img src=x> – Jörg 19999');
    await see(page, '11 records');
    await press(page, 'Delete for good');
    await submit(page, 'Delete for good');
    await page.getByLabel('Show').selectOption('checkers');
    await page.locator('.entries a').click();
    await reach(page, 0);
    assert.deepEqual(await playersOf(page), ['<img src=x>', 'Jörg 19999']);
  },
);

pageTest('a file that is chosen while the daemon is away is read when it is back', async (page, open, t) => {
  const daemon = await ownDaemon(t);
  await open('checkers', daemon);
  await reach(page, 0);
  await daemon.restart(async () => {
    await press(page, 'Import');
    await upload(page, 'game.pdn', '[Black "Ada"]\n1. 11-15 23-19 *');
    await see(page, 'Waiting for the daemon');
  });
  await page.locator('.player', { hasText: 'Ada' }).waitFor();
});

pageTest('two tabs take turns at a game, and neither loses a move', async (page, open) => {
  await open('checkers');
  await newGame(page, 'Two players');
  const second = await page.context().newPage();
  await second.goto(page.url());
  await move(second, '9', '13');
  await reach(second, 1);
  await see(page, 'This is open in another tab');
  await press(page, 'Continue here');
  await move(page, '22', '18');
  await reach(page, 2);
  await press(second, 'Continue here');
  await reach(second, 2);
  assert.deepEqual(await movesOf(second), ['9-13', '22-18']);
});

pageTest('a browser that stores nothing says so, and still plays', async (page, open) => {
  await page.addInitScript(
    () =>
      (indexedDB.open = () => {
        throw new DOMException('refused', 'SecurityError');
      }),
  );
  await open('checkers');
  await move(page, '9', '13');
  await reach(page, 2);
  await headline(page, 'Black to move');
  await see(page, 'The browser refuses to store your games');
});
