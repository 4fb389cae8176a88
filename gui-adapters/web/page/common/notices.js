// Short messages that go away by themselves.

import { Offline } from './daemon.js';
import { find, h } from './dom.js';

/** @param {string} text @param {string} kind a colour, or `error` */
export function notify(text, kind = '') {
  const notice = h('p', { class: `notice ${kind}` }, text);
  find('#notices').replaceChildren(notice);
  setTimeout(() => notice.remove(), kind === 'error' ? 8000 : 2500);
}

/** @param {unknown} error */
export function explain(error) {
  const message = error instanceof Error ? error.message : String(error);
  return message.charAt(0).toUpperCase() + message.slice(1);
}

/** Shows an error where the user is looking. Work that was called off is none. @param {unknown} error */
export function complain(error) {
  if (error instanceof DOMException && error.name === 'AbortError') return;
  const inDialog = document.querySelector('dialog[open]:last-of-type .problem');
  if (inDialog) inDialog.textContent = explain(error);
  else if (!(error instanceof Offline)) notify(explain(error), 'error');
}
