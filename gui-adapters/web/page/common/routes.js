// The page's addresses: `#checkers`, `#checkers/ID` for one record, and `#library`, or `#library/SEARCH`.

import { capital } from './dom.js';

/** @param {string} page */
export const titleOf = (page) => (page === 'evo' ? 'EVO' : capital(page));

/** @param {string} page @param {string} [detail] */
export const address = (page, detail) => (detail ? `#${page}/${encodeURIComponent(detail)}` : `#${page}`);

export function whereabouts() {
  const [page, detail = ''] = location.hash.slice(1).split('/');
  try {
    return { page, detail: decodeURIComponent(detail) };
  } catch {
    return { page, detail };
  }
}

/** @param {string} page @param {string} [detail] */
export function visit(page, detail) {
  if (location.hash === address(page, detail)) dispatchEvent(new HashChangeEvent('hashchange'));
  else location.hash = address(page, detail);
}

/** Makes the address name what is shown, without a step in the browser's history. @param {string} page @param {string} [detail] */
export function settle(page, detail) {
  if (location.hash !== address(page, detail)) history.replaceState(null, '', address(page, detail));
}
