// The user's files, in and out.

import { button, h } from './dom.js';

const MAX_MIB = 8;

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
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

/** @param {HTMLElement} element @param {(file: File) => unknown} take */
export function acceptDrops(element, take) {
  element.addEventListener('dragover', (event) => event.preventDefault());
  element.addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  });
}

/** The daemon gets the bytes, since it knows the old encodings. @param {File} file */
export async function base64(file) {
  if (file.size > MAX_MIB << 20) throw new Error(`The file ${file.name} has over ${MAX_MIB} MiB.`);
  return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''));
}
