// Compiling the engine, and asking it what it speaks.

import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** @import { Greeting, Schema } from './types.js' */

const TARGET = 'wasm32-unknown-unknown';

/** Gives the paths of the module, and of the folder with the tables that the engine's build script has solved. */
export function compileEngine() {
  const rustc = spawnSync('rustc', ['--print', 'target-libdir', '--target', TARGET], { encoding: 'utf8' });
  if (rustc.status !== 0 || !existsSync(rustc.stdout.trim())) {
    console.error(`error: the package needs Rust with its WebAssembly target: rustup target add ${TARGET}`);
    process.exit(1);
  }
  // These would take the place of the flags in `.cargo/config.toml`.
  const env = { ...process.env, RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined };
  const command = `build --locked --package spielwerk-wasm --profile wasm --target ${TARGET}`.split(' ');
  const output = execFileSync('cargo', [...command, '--message-format=json-render-diagnostics'], {
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
    maxBuffer: Infinity,
  });
  /** @type {{ package_id?: string, out_dir?: string, filenames?: string[] }[]} */
  const messages = output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const module = messages.flatMap(({ filenames = [] }) => filenames).find((name) => name.endsWith('.wasm'));
  const built = messages.find(({ package_id, out_dir }) => out_dir && package_id?.includes('#spielwerk-engine@'));
  if (!module || !built?.out_dir) throw new Error('cargo has not named the files that it built');
  return { module, built: built.out_dir };
}

/**
 * The protocol's schema, and the result of `hello`. The package's own host cannot be used, as it needs these types.
 * @param {string} path the module's
 * @returns {{ schema: Schema, greeting: Greeting }}
 */
export function describe(path) {
  const hello = Buffer.from('{"cmd":"hello"}');
  /** @type {[Schema?, Greeting?]} */
  const results = [];
  const bytes = (/** @type {number} */ start, /** @type {number} */ length) =>
    Buffer.from(/** @type {WebAssembly.Memory} */ (exports.memory).buffer, start, length);
  /** @type {Record<string, (start: number, length: number) => unknown>} */
  const host = {
    copy_parcel: (start) => hello.copy(bytes(start, hello.length)),
    reply: (start, length) => results.push(JSON.parse(bytes(start, length).toString()).result),
  };
  const spielwerk = new Proxy(host, { get: (_, name) => host[String(name)] ?? (() => 0) });
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path)), { spielwerk });
  /** @type {() => void} */ (exports.schema)();
  /** @type {(length: number) => void} */ (exports.request)(hello.length);
  const [schema, greeting] = results;
  if (!schema || !greeting) throw new Error('the engine does not describe itself');
  return { schema, greeting };
}
