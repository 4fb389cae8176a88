// The list's filter and the open game are in the address, so that they can be linked to and outlast a reload.

/** @typedef {Record<string, string | number | null>} Changes An empty value or null removes its field. */

export const address = () => new URLSearchParams(location.hash.slice(1));

/** @param {Changes} changes */
export function linkTo(changes) {
  const fields = address();
  for (const [name, value] of Object.entries(changes)) {
    if (value === null || value === '') fields.delete(name);
    else fields.set(name, String(value));
  }
  return `#${fields}`;
}

/** Changes the address without a step in the history. @param {Changes} changes */
export const amend = (changes) => history.replaceState(null, '', linkTo(changes));
