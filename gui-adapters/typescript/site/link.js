// Takes the place of the page's `common/link.js` in the static site, where the engine runs in the browser.

import { messageOf } from '../dist/errors.js';
import { compile } from '../dist/wasm/files.js';
import { Pair } from '../dist/wasm/pair.js';
import { startThread } from '../dist/wasm/thread.js';

/** An engine of its own, behind as much of a WebSocket as the page uses. */
class EngineSocket {
  /** @type {number} */
  readyState = WebSocket.CONNECTING;
  /** @type {(() => void) | undefined} */
  onopen;
  /** @type {((event: { data: string }) => void) | undefined} */
  onmessage;
  /** @type {(() => void) | undefined} */
  onclose;
  /** @type {Pair | undefined} */
  #pair;

  constructor() {
    this.#open().catch((error) => this.#lose(messageOf(error)));
  }

  /** @param {string} line */
  send(line) {
    this.#pair?.send(line);
  }

  close() {
    this.readyState = WebSocket.CLOSED;
    void this.#pair?.close();
    this.onclose?.();
  }

  async #open() {
    const module = await compile();
    if (this.readyState === WebSocket.CLOSED) return;
    this.#pair = new Pair(module, { line: (data) => this.onmessage?.({ data }), lost: (cause) => this.#lose(cause) });
    this.readyState = WebSocket.OPEN;
    this.onopen?.();
  }

  /** @param {string} cause */
  #lose(cause) {
    const banner = document.getElementById('offline');
    if (banner) banner.textContent = `Nothing is lost, and the page tries again, but ${cause}`;
    this.close();
  }
}

export const openSocket = () => new EngineSocket();

/**
 * @param {'settings/read' | 'settings/write'} route @param {Blob | string} body
 * @returns {Promise<Response>}
 */
export async function post(route, body) {
  const [module, parcel] = await Promise.all([compile(), new Blob([body]).arrayBuffer()]);
  return new Promise((resolve, reject) => {
    const thread = startThread(module, {
      line: (line) => (thread.terminate(), resolve(new Response(line))),
      lost: (cause) => (thread.terminate(), reject(new Error(cause))),
    });
    const entry = route === 'settings/read' ? 'read_settings' : 'write_settings';
    thread.postMessage({ entry, parcel: new Uint8Array(parcel) });
  });
}
