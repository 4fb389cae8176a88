// Messages, in the words of the page.

import { Offline } from './connection.js';
import { dialog } from './dialog.js';
import { find, h } from './dom.js';
import { choiceLabel, labelOf } from './options.js';

/** A longer message needs more time than a notice gives. */
const NOTICE_CHARS = 120;

/** @param {string} text @param {string} kind a colour, or `error` */
export function notify(text, kind = '') {
  const notice = h('p', { class: `notice ${kind}` }, text);
  find('#notices').replaceChildren(notice);
  setTimeout(() => notice.remove(), kind === 'error' ? 8000 : 3500);
}

/** The daemon names options and clubs as a request does, and the page as its forms do. @param {unknown} error */
export function explain(error) {
  return (error instanceof Error ? error.message : String(error))
    .replace(
      /`([a-z][a-z_]*)(?:: (\w+))?`/g,
      (_, name, value) => `“${labelOf(name)}${value ? `: ${choiceLabel(name, value)}` : ''}”`,
    )
    .replace(/`([^`\n]*)`/g, '“$1”')
    .replace(
      /(?:at )?clubs\[(\d+)\](?:\.\w+)?/g,
      (place, index) => `${place.startsWith('at ') ? 'of ' : ''}club ${Number(index) + 1}`,
    )
    .replace(/^[a-z](?=[a-z']*[ ,])/, (letter) => letter.toUpperCase());
}

/** Shows an error where the user is looking. Work that was called off is none. @param {unknown} error */
export function complain(error) {
  if (error instanceof DOMException && error.name === 'AbortError') return;
  const [message, inDialog] = [explain(error), document.querySelector('dialog[open]:last-of-type .problem')];
  if (inDialog) inDialog.textContent = message;
  else if (message.length > NOTICE_CHARS || message.includes('\n')) {
    const [first, ...rest] = message.split('\n');
    dialog('That did not work', [h('p', {}, first), rest.length > 0 && h('pre', {}, rest.join('\n'))]);
  } else if (!(error instanceof Offline)) notify(message, 'error');
}
