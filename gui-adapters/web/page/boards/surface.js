// Puts a drawing on the page, and turns clicks, drags and keys into the names of spots.

import { fill, glide, h, svg } from '../common/dom.js';
import { trail } from './shapes.js';

const DRAG_PIXELS = 6;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Marks
 * @property {Record<string, string>} spots the class of each spot that takes input
 * @property {string[][]} [last] the paths of the move before
 * @property {Partial<Record<'hint' | 'better' | 'worse', string[][]>>} [arrows]
 */

/** @param {EventTarget | null} target */
const spotOf = (target) =>
  target instanceof Element ? target.closest('[data-spot]')?.getAttribute('data-spot') : null;

export class Surface {
  element = h('div', { class: 'board', role: 'group', 'aria-label': 'Board', tabindex: -1 });
  /** @type {Drawing | null} */
  #drawing = null;
  /** @type {{ spot: string, x: number, y: number, moved: boolean, again: boolean } | null} */
  #press = null;

  /** @param {{ pick(spot: string): unknown, drop?(spot: string): unknown, cancel(spot?: string): unknown }} input */
  constructor(input) {
    const { element } = this;
    element.addEventListener('pointerdown', (event) => {
      const spot = spotOf(event.target);
      if (!spot || event.button !== 0) return;
      element.setPointerCapture(event.pointerId);
      const again = element.querySelector(`.selected[data-spot="${spot}"]`) !== null;
      this.#press = { spot, x: event.clientX, y: event.clientY, moved: false, again };
      input.pick(spot);
    });
    element.addEventListener('pointermove', (event) => this.#drag(event));
    element.addEventListener('pointercancel', () => this.#release());
    element.addEventListener('pointerup', (event) => {
      const [press, spot] = [this.#release(), spotOf(document.elementFromPoint(event.clientX, event.clientY))];
      if (press?.moved && spot && spot !== press.spot) input.drop?.(spot);
      else if (press?.again && !press.moved) input.cancel();
    });
    element.addEventListener('contextmenu', (event) => {
      event.preventDefault();
      input.cancel(spotOf(event.target) ?? undefined);
    });
    element.addEventListener('keydown', (event) => {
      const spot = spotOf(event.target);
      if (event.key === 'Escape') return void input.cancel();
      if (spot && (event.key === 'Enter' || event.key === ' ')) input.pick(spot);
      else if (spot && event.key === 'Delete') input.cancel(spot);
      else if (spot && event.key in ARROWS) this.#focusToward(/** @type {Element} */ (event.target), ARROWS[event.key]);
      else return;
      event.preventDefault();
    });
  }

  /** @param {Drawing} drawing @param {Marks} marks */
  show(drawing, { spots, last = [], arrows = {} }) {
    const { size, ground, pieces, above, locate } = (this.#drawing = drawing);
    const [focused, hadFocus] = [spotOf(document.activeElement), this.element.contains(document.activeElement)];
    const trails = (/** @type {string} */ kind, /** @type {string[][]} */ paths) =>
      paths.map((path) => trail(kind, path.map(locate)));
    const tips = Object.keys(arrows).map((kind) =>
      svg(
        'marker',
        { id: `${kind}-tip`, viewBox: '0 0 10 10', refX: 6, refY: 5, markerWidth: 3, markerHeight: 3, orient: 'auto' },
        svg('path', { d: 'M0 0L10 5L0 10z' }),
      ),
    );
    const passive = (/** @type {Child} */ children) => svg('g', { class: 'passive' }, children);
    fill(
      this.element,
      svg(
        'svg',
        { viewBox: `0 0 ${size.join(' ')}` },
        tips,
        ground,
        passive([trails('last', last), pieces]),
        above,
        passive(Object.entries(arrows).map(([kind, paths]) => trails(`arrow ${kind}`, paths))),
      ),
    );
    this.element.style.setProperty('--aspect', String(size[0] / size[1]));

    for (const element of this.element.querySelectorAll('[data-spot], [data-piece]')) {
      const kind = spots[element.getAttribute('data-spot') ?? element.getAttribute('data-piece') ?? ''];
      if (kind) element.classList.add(kind);
      if (kind && element.hasAttribute('data-spot'))
        Object.entries({ role: 'button', tabindex: '0' }).forEach((pair) => element.setAttribute(...pair));
    }
    const active = this.#active();
    const byKeyboard = hadFocus && !this.#press && document.documentElement.dataset.input === 'keys';
    if (hadFocus)
      ((byKeyboard && (active.find((element) => spotOf(element) === focused) ?? active[0])) || this.element).focus({
        preventScroll: true,
      });
  }

  /** Lets the pieces that have moved travel their paths. @param {string[][]} paths */
  animate(paths) {
    for (const path of paths) {
      const points = path.map((spot) => this.#drawing?.locate(spot) ?? [0, 0]);
      const [[endX, endY], piece] = [points[points.length - 1], this.#piece(path[path.length - 1])];
      if (piece)
        glide(
          piece,
          points.map(([x, y]) => ({ transform: `translate(${x - endX}px, ${y - endY}px)` })),
          120 + 140 * path.length,
        );
    }
  }

  /** Brings a piece to the front. @param {string} spot */
  #piece(spot) {
    const piece = /** @type {SVGElement | null} */ (this.element.querySelector(`[data-piece="${spot}"]`));
    piece?.closest('.passive')?.append(piece.parentNode ?? '');
    return piece;
  }

  #active() {
    return [.../** @type {NodeListOf<SVGElement>} */ (this.element.querySelectorAll('[role=button]'))];
  }

  /** @param {PointerEvent} event */
  #drag({ clientX, clientY }) {
    const press = this.#press;
    if (!press || !this.#drawing || !this.element.querySelector(`.selected[data-piece="${press.spot}"]`)) return;
    press.moved ||= Math.hypot(clientX - press.x, clientY - press.y) > DRAG_PIXELS;
    if (!press.moved) return;
    const { left, top, width } = this.element.getBoundingClientRect();
    const [scale, [x, y]] = [this.#drawing.size[0] / width, this.#drawing.locate(press.spot)];
    this.#piece(press.spot)?.setAttribute(
      'transform',
      `translate(${(clientX - left) * scale - x} ${(clientY - top) * scale - y})`,
    );
  }

  #release() {
    const press = this.#press;
    this.#press = null;
    if (press?.moved) this.#piece(press.spot)?.removeAttribute('transform');
    return press;
  }

  /** @param {Element} from @param {Point} direction */
  #focusToward(from, [dx, dy]) {
    const centre = (/** @type {Element} */ spot) => {
      const { x, y, width, height } = (spot.querySelector('.chip') ?? spot).getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    };
    const [x, y] = centre(from);
    const ahead = this.#active().flatMap((element) => {
      const [right, down] = [centre(element)[0] - x, centre(element)[1] - y];
      const [along, across] = [right * dx + down * dy, Math.abs(right * dy + down * dx)];
      return along > 1 ? { element, distance: along + 2 * across } : [];
    });
    ahead.sort((one, other) => one.distance - other.distance)[0]?.element.focus();
  }
}

// Only someone who uses the keyboard wants the focus kept on a spot when the board is drawn anew.
addEventListener('keydown', () => (document.documentElement.dataset.input = 'keys'), true);
addEventListener('pointerdown', () => (document.documentElement.dataset.input = 'pointer'), true);
