// The user's files, in and out.

import { button, h } from './dom.js';

/** In base64, this much still fits one line of the protocol. */
const MAX_BYTES = 12_000_000;
const CHUNK_BYTES = 1 << 15;

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} label @param {(file: File) => unknown} take */
export function fileButton(label, take) {
  const input = h('input', { type: 'file', hidden: true });
  input.addEventListener('change', (event) => {
    event.stopPropagation();
    const file = input.files?.[0];
    input.value = '';
    if (file) take(file);
  });
  return [button(label, () => input.click()), input];
}

/**
 * Takes a file that is dropped anywhere, which the browser would open in place of the page. An open dialog has the say.
 * @param {(file: File) => unknown} take
 */
export function acceptDrops(take) {
  addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  addEventListener('drop', async (event) => {
    const files = event.dataTransfer?.files;
    if (!files?.length) return;
    event.preventDefault();
    if (files.length > 1) throw new Error('Drop one file at a time.');
    const dialog = document.querySelector('dialog:last-of-type');
    if (!dialog) return void take(files[0]);
    const input = dialog.querySelector('input[type=file]');
    if (!input) return;
    Object.assign(input, { files });
    for (const type of ['input', 'change']) input.dispatchEvent(new Event(type, { bubbles: true }));
  });
}

/** The daemon gets the bytes, since it knows the old encodings. @param {File} file */
export async function base64(file) {
  if (file.size > MAX_BYTES)
    throw new Error(`The file ${file.name} has over ${MAX_BYTES / 1e6} MB. Split it, and import the parts.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  let text = '';
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
    text += String.fromCharCode(...bytes.subarray(at, at + CHUNK_BYTES));
  return btoa(text);
}
