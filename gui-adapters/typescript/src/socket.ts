// A daemon behind a WebSocket.

import { Client } from './client.js';
import { ConnectionError } from './errors.js';
import type { Listener, Transport } from './transport.js';

/**
 * Connects to `spielwerk web`, in a browser or in Node.
 *
 * @param address what that has printed, such as `http://127.0.0.1:7071`, or the socket's own URL
 */
export async function connect(address: string | URL, { token }: { token?: string } = {}): Promise<Client> {
  const url = socketUrl(String(address));
  // Node has its own only from version 22 on.
  const Socket = globalThis.WebSocket ?? (await import('ws')).default;
  return Client.greet((listener) => socketTransport(new Socket(url), listener), token);
}

function socketUrl(address: string): URL {
  const text = address.includes('://') ? address.replace(/^http/, 'ws') : `ws://${address}`;
  if (!/^wss?:/.test(text) || !URL.canParse(text)) {
    throw new ConnectionError(`${address} is no address like http://127.0.0.1:7071`);
  }
  const url = new URL(text);
  url.hash = '';
  if (url.pathname === '/') url.pathname = '/ws';
  return url;
}

function socketTransport(socket: WebSocket, listener: Listener): Transport {
  let early: string[] | undefined = [];
  socket.onopen = () => {
    early?.forEach((line) => socket.send(line));
    early = undefined;
  };
  socket.onmessage = ({ data }) => listener.line(String(data));
  socket.onerror = socket.onclose = (event: Event) => {
    // Browsers do not tell why.
    const cause =
      'message' in event && event.message
        ? `: ${event.message as string}`
        : '; does it run, and does its --allow-origin name this page?';
    listener.lost(early ? `cannot connect to ${socket.url}${cause}` : `the connection to ${socket.url} has ended`);
  };
  return {
    send: (line) => void (early ? early.push(line) : socket.send(line)),
    close: () => Promise.resolve(socket.close()),
  };
}
