// A double click or a held key counts once, whatever the first press has brought under the pointer.

const CONTROLS = 'a, button, summary, label, select, [type=checkbox]';
/** Not every browser counts clicks or taps, so two presses that are this close are a double click too. */
const DOUBLE = { ms: 350, pixels: 4 };

/** @type {MouseEvent | null} */
let previous = null;
/** The control that the first of the presses hit. @type {Element | null} */
let first = null;
let isSecond = false;

/** @param {Event} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest(CONTROLS) : null);

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Only check boxes, fields and buttons with `data-repeats` may be pressed again at once. @param {Element} control */
const mayRepeat = (control) =>
  control.matches(':not(a, button), [data-repeats]') && (first?.contains(control) || control.contains(first));

/** @param {MouseEvent} event */
function onMouseDown(event) {
  const control = controlOf(event);
  const isClose =
    previous !== null &&
    event.timeStamp - previous.timeStamp < DOUBLE.ms &&
    Math.hypot(event.clientX - previous.clientX, event.clientY - previous.clientY) < DOUBLE.pixels;
  [previous, isSecond] = [event, event.detail > 1 || isClose];
  if (!isSecond) first = control;
  else if (control && !mayRepeat(control)) swallow(event);
}

/** @param {MouseEvent} event its `detail` is 0 if a key or a script has made it */
function onClick(event) {
  const control = controlOf(event);
  if (control && (control.ariaDisabled === 'true' || (event.detail > 0 && isSecond && !mayRepeat(control))))
    swallow(event);
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const repeats = event.target instanceof Element && event.target.matches('textarea, [data-repeats]');
  if (event.repeat && event.key === 'Enter' && !repeats) swallow(event);
}

export function guardClicks() {
  addEventListener('mousedown', onMouseDown, true);
  addEventListener('click', onClick, true);
  addEventListener('keydown', onKeyDown, true);
}
