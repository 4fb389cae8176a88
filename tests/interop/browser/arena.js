// What the tests of a match's report and of a league's site share.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const FIXTURES = new URL('../../fixtures/', import.meta.url).pathname;

export const spielwerk = (args, input) =>
  execFileSync(process.env.SPIELWERK, args, { input, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 });

export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), 'spielwerk-'));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** The lines of the list of games, once it has stopped looking. */
export async function listed(page) {
  await page.locator('#games:not([aria-busy]) .filter').waitFor();
  return page
    .locator('.games a')
    .evaluateAll((lines) => lines.map((line) => [...line.children].map((cell) => cell.textContent)));
}

export const opened = (page, number) => page.getByRole('heading', { name: `Game ${number}`, exact: true }).waitFor();
export const plyOf = (page) => page.getByLabel('Ply', { exact: true }).inputValue().then(Number);
