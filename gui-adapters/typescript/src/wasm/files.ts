// Getting the module, the weights and the tables: from the disk in Node, and else from where this script came.

import { ConnectionError, messageOf } from '../errors.js';
import { MODULE, SHIPPED } from '../generated/files.js';

const isOnDisk = (url: URL): boolean => url.protocol === 'file:' && 'process' in globalThis;

let compiled: Promise<WebAssembly.Module> | undefined;

/** The module, which all engines of a program share. */
export function compile(): Promise<WebAssembly.Module> {
  return (compiled ??= download(MODULE).catch((error: unknown) => {
    compiled = undefined;
    // Before version 8, Vite's development server moves a package's scripts away from its other files.
    const advice = MODULE.href.includes('/.vite/') ? "; give Vite `optimizeDeps: { exclude: ['spielwerk'] }`" : '';
    const message = `cannot load the engine from ${MODULE.href}: ${messageOf(error)}${advice}`;
    throw new ConnectionError(message, { cause: error });
  }));
}

async function download(url: URL): Promise<WebAssembly.Module> {
  if (isOnDisk(url)) return WebAssembly.compile(await process.getBuiltinModule('node:fs/promises').readFile(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status}`);
  // Compiling during the download needs this type, which not every server knows.
  if (response.headers.get('content-type') === 'application/wasm') return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** A file of weights or tables. The engine asks in the middle of its work, so this blocks, as only a worker may. */
export function load(name: string): Uint8Array {
  const file = SHIPPED[name];
  if (!file) throw new Error(`the package lacks ${name}`);
  try {
    const bytes = isOnDisk(file.url) ? process.getBuiltinModule('node:fs').readFileSync(file.url) : get(file.url.href);
    if (bytes.length !== file.bytes) throw new Error(`it has ${bytes.length} bytes instead of ${file.bytes}`);
    return bytes;
  } catch (error) {
    throw new Error(`cannot load ${name} from ${file.url.href}: ${messageOf(error)}`, { cause: error });
  }
}

export function get(url: string): Uint8Array {
  const request = new XMLHttpRequest();
  request.open('GET', url, false);
  request.responseType = 'arraybuffer';
  request.send();
  if (request.status >= 400) throw new Error(`status ${request.status}`);
  return new Uint8Array(request.response as ArrayBuffer);
}
