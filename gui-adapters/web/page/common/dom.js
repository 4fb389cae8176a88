// Building elements. Strings only ever become text nodes, so no name from a file or a bot is read as markup.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element @param {Child[]} children
 */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  const add = (/** @type {Child} */ child) => {
    if (Array.isArray(child)) child.forEach(add);
    else if (child || child === 0) fragment.append(child instanceof Node ? child : String(child));
  };
  add(children);
  element.replaceChildren(fragment);
  return element;
}

/**
 * Like `fill`, but the focus stays: on the control of the same name, or else on `element`.
 * @param {HTMLElement} element @param {Child[]} children
 */
export function refill(element, ...children) {
  const nameOf = (/** @type {Element} */ control) => control.getAttribute('aria-label') ?? control.textContent;
  const focused = document.activeElement;
  const name = focused && element.contains(focused) ? nameOf(focused) : undefined;
  fill(element, children);
  if (name === undefined) return;
  element.tabIndex = -1;
  const controls = /** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll('a, button, input, select'));
  ([...controls].find((control) => nameOf(control) === name) ?? element).focus({ preventScroll: true });
}

/** Unlike a `disabled` one, such a button keeps the focus. @param {HTMLElement} control @param {unknown} isEnabled */
export const enable = (control, isEnabled) => control.setAttribute('aria-disabled', String(!isEnabled));

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function')
      element.addEventListener(name.slice('on'.length), /** @type {EventListener} */ (value));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? '' : String(value));
  }
  return fill(element, children);
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} attributes @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag @param {Attributes} attributes @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** Passes over calls while the last one is still at work. @param {() => unknown} act */
export function oneAtATime(act) {
  let isAtWork = false;
  return async () => {
    if (isAtWork) return;
    isAtWork = true;
    try {
      await act();
    } finally {
      isAtWork = false;
    }
  };
}

/** @param {Child} label @param {() => unknown} act @param {Attributes} attributes */
export const button = (label, act, attributes = {}) =>
  h('button', { type: 'button', onclick: oneAtATime(act), ...attributes }, label);

/** @param {string} label @param {HTMLElement} control @param {string} [about] */
export const field = (label, control, about) =>
  h('label', { class: 'field' }, h('span', {}, label, about && h('small', {}, about)), control);

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} change */
export function toggle(label, checked, change) {
  const box = h('input', { type: 'checkbox', checked });
  box.addEventListener('change', () => change(box.checked));
  return h('label', { class: 'toggle' }, box, label);
}

/** @param {string[][]} choices each a value and its label @param {string} chosen @param {Attributes} attributes */
export const select = (choices, chosen, attributes = {}) =>
  h(
    'select',
    attributes,
    choices.map(([value, label]) => h('option', { value, selected: value === chosen }, label ?? value)),
  );

/** @param {Child[]} heads @param {Child} rows */
export const grid = (heads, rows) =>
  h(
    'div',
    { class: 'scroll' },
    h(
      'table',
      {},
      h(
        'thead',
        {},
        h(
          'tr',
          {},
          heads.map((head) => h('th', {}, head)),
        ),
      ),
      h('tbody', {}, rows),
    ),
  );

/** @param {Child[]} cells */
export const row = (cells) =>
  h(
    'tr',
    {},
    cells.map((cell) => h('td', {}, cell)),
  );

/** @param {string} name such as `no_moves` */
export const words = (name) => name.replaceAll('_', ' ');

/** @param {string} name */
export const capital = (name) => name.charAt(0).toUpperCase() + words(name.slice(1));

/** @param {number} value @param {number} decimals the most */
export const figure = (value, decimals = 0) => value.toLocaleString('en', { maximumFractionDigits: decimals });

/** @param {number} value @param {number} decimals */
export function signed(value, decimals) {
  const digits = Math.abs(value).toFixed(decimals);
  return `${value < 0 && Number(digits) > 0 ? '−' : '+'}${digits}`;
}

/** @param {number} share from 0 to 1 */
export const percent = (share) => `${(100 * share).toFixed(1)} %`;

/** @param {number} count @param {string} one @param {string} many */
export const counted = (count, one, many = `${one}s`) => `${figure(count)} ${count === 1 ? one : many}`;

/** @param {Element} element @param {Keyframe[]} frames @param {number} duration */
export function glide(element, frames, duration) {
  if (!matchMedia('(prefers-reduced-motion: reduce)').matches)
    element.animate(frames, { duration, easing: 'ease-in-out' });
}
