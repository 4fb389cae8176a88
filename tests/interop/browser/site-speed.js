// How long a large site takes in Chromium. Usage: node site-speed.js SEASON, with the season of the benchmark `site`.

import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

const VISITS = {
  standings: ['index.html', 'tbody tr'],
  crosstable: ['site/crosstable.html', '.cross a'],
  'an entry with its games': ['site/entry-50.html', '.games a'],
  "an entry's forfeits": ['site/entry-50.html#result=forfeit', '.games a'],
  "a pairing's games": ['site/games.html#bot=3&opponent=70', '.games a'],
  'a game by its number': ['site/games.html#game=54321', '.board g'],
};

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  args: ['--disable-gpu', '--disable-background-networking', '--disable-component-update'],
});
for (const [name, [path, awaited]] of Object.entries(VISITS)) {
  const [page, times, files] = [await browser.newPage(), [], new Set()];
  page.on('request', (request) => request.url().startsWith('file:') && files.add(fileURLToPath(request.url())));
  for (let run = 0; run < 5; run++) {
    await page.goto('about:blank');
    await page.goto(`file://${resolve(process.argv[2])}/${path}`);
    const shown = await page.waitForFunction((it) => document.querySelector(it) && performance.now(), awaited);
    times.push(await shown.jsonValue());
  }
  const bytes = [...files].reduce((sum, file) => sum + statSync(file).size, 0);
  console.log(`${name}: ${times.sort((one, other) => one - other)[2].toFixed(0)} ms, ${(bytes / 1000).toFixed(0)} kB`);
  await page.close();
}
await browser.close();
