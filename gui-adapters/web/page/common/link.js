// The ways to the daemon that served this page. The static site has another file in this one's place.

/** @returns {Socket} */
export const openSocket = () => new WebSocket(new URL('ws', location.href).href.replace(/^http/, 'ws'));

/**
 * @param {'settings/read' | 'settings/write'} route @param {Blob | string} body @param {string} [token]
 * @returns {Promise<Response>}
 */
export function post(route, body, token = '') {
  const bytes = String.fromCharCode(...new TextEncoder().encode(token));
  return fetch(route, { method: 'POST', body, headers: bytes ? { Authorization: `Bearer ${bytes}` } : {} });
}
