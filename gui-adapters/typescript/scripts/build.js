// Builds `dist`: the engine, the files that it loads, and the JavaScript with types from that very engine.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join, parse } from 'node:path';
import { compileEngine, describe } from './engine.js';
import { typesOf } from './types.js';

process.chdir(join(import.meta.dirname, '..'));
const { module, built } = compileEngine();
for (const folder of ['dist', 'src/generated']) rmSync(folder, { recursive: true, force: true });
for (const folder of ['dist/engine', 'src/generated']) mkdirSync(folder, { recursive: true });

/**
 * Puts a file into the package. Its name there has a checksum, so that no cache mixes two releases.
 * @param {string} path
 */
function ship(path) {
  const [bytes, { name, ext }] = [readFileSync(path), parse(path)];
  const file = `${name}.${createHash('sha256').update(bytes).digest('hex').slice(0, 10)}${ext}`;
  writeFileSync(join('dist/engine', file), bytes);
  // Bundlers look for this very form, and copy the file.
  return { url: `new URL('../engine/${file}', import.meta.url)`, bytes: bytes.length };
}

const shipped = ['../../daemon/engine/weights', built]
  .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
  .map((path) => ({ name: basename(path), ...ship(path) }));
const files = `export const MODULE = ${ship(module).url};
export const SHIPPED: Record<string, { url: URL; bytes: number }> = {
${shipped.map(({ name, url, bytes }) => `  '${name}': { url: ${url}, bytes: ${bytes} },`).join('\n')}
};
`;
const { schema, greeting } = describe(module);
const note = '// Written by `npm run build`.\n\n';
writeFileSync('src/generated/files.ts', note + files);
writeFileSync('src/generated/protocol.ts', note + typesOf(structuredClone(schema), greeting));
writeFileSync('dist/schema.json', JSON.stringify(schema));
for (const licence of ['LICENSE-APACHE', 'LICENSE-MIT']) copyFileSync(join('../..', licence), join('dist', licence));
// Standard output belongs to `npm pack`, which prints the package's name there.
execFileSync(process.execPath, [createRequire(import.meta.url).resolve('typescript/bin/tsc')], { stdio: [0, 2, 2] });
