// What outlasts a reload.

import { notify } from './notices.js';

const VERSION = 1;
const PREFIX = 'spielwerk.';
let warned = false;

/**
 * @template {object} T
 * @param {string} name @param {T} defaults for whatever is not stored
 * @returns {T}
 */
export function load(name, defaults) {
  try {
    const stored = JSON.parse(localStorage.getItem(PREFIX + name) ?? '{}');
    return stored.version === VERSION ? { ...defaults, ...stored.data } : defaults;
  } catch {
    return defaults;
  }
}

/** @param {string} name @param {object} data */
export function store(name, data) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify({ version: VERSION, data }));
  } catch {
    if (!warned) notify('The browser refuses to store this, so it will not outlast a reload.', 'error');
    warned = true;
  }
}

/** @param {(name: string) => unknown} changed hears of what other tabs store */
export function watchOtherTabs(changed) {
  addEventListener('storage', ({ key }) => key?.startsWith(PREFIX) && changed(key.slice(PREFIX.length)));
}
