// Writes the web page as a static site, with the engine from `dist` in place of a daemon. Usage: site.js FOLDER

import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** The daemon sends the like as a header, which a static host would not. */
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:; base-uri 'none'; form-action 'none'";

/** @param {string} message @returns {never} */
function refuse(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

const given = process.argv[2] ?? refuse('name the folder for the site: npm run site -- FOLDER');
// npm runs this in the package's folder, wherever it was called.
const out = resolve(process.env.INIT_CWD ?? '.', given);
if (existsSync(out) && readdirSync(out).length > 0 && !existsSync(join(out, 'dist/wasm/pair.js'))) {
  refuse(`${out} holds something else than this site; name a new or empty folder`);
}

process.chdir(join(import.meta.dirname, '..'));
const filter = (/** @type {string} */ path) => !/\.(d\.ts|json)$/.test(path);
cpSync('../web/page', out, { recursive: true, filter });
cpSync('dist', join(out, 'dist'), { recursive: true, filter });
cpSync('site/link.js', join(out, 'common/link.js'));
const index = join(out, 'index.html');
const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`;
writeFileSync(index, readFileSync(index, 'utf8').replace('<title>', `${policy}\n    <title>`));
console.log(`The site is in ${out}. Any web server can serve it as it is.`);
