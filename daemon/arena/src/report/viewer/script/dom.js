// Elements and words. Children are nodes or plain text, so that a name never becomes markup.

export const SVG = 'http://www.w3.org/2000/svg';
export const SIDES = ['White', 'Black'];

/** @typedef {Record<string, string | number | ((event: any) => void)>} Attributes A function listens to the event of that name. */

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {(Node | string)[]} children */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else element.setAttribute(name, String(value));
  }
  for (const child of children) element.append(child);
  return element;
}

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export const html = (tag, attributes = {}, children = []) => filled(document.createElement(tag), attributes, children);

/** @template {keyof SVGElementTagNameMap} T @param {T} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export const svg = (tag, attributes = {}, children = []) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

/** @param {string} label @param {Node | string} face @param {() => void} click */
export const button = (label, face, click) => html('button', { 'aria-label': label, title: label, click }, [face]);

/** @param {string} outline A path in a square of 16. */
export const icon = (outline) => svg('svg', { viewBox: '0 0 16 16', class: 'icon' }, [svg('path', { d: outline })]);

/** @param {number} number */
export const counted = (number) => number.toLocaleString('en');

/** @param {string} reason */
export const inWords = (reason) => reason.replaceAll('_', ' ');

/** @param {number} points White's. */
export const resultText = (points) => (points > 0 ? `${points}–0` : points < 0 ? `0–${-points}` : '½–½');

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
