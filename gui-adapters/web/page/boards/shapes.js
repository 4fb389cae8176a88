// What several boards draw.

import { svg } from '../common/dom.js';

/** For each face, its pips on a grid of three by three. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {Point} centre @param {Child[]} children */
export const at = ([x, y], ...children) => svg('g', { transform: `translate(${x} ${y})` }, children);

/** @param {string} kind @param {number} width @param {number} height @param {number} rx */
export const box = (kind, width, height = width, rx = 0) =>
  svg('rect', { class: kind, x: -width / 2, y: -height / 2, width, height, rx });

/** @param {string} kind @param {Point} centre @param {Child} text */
export const label = (kind, [x, y], text) => svg('text', { class: kind, x, y }, text);

/** @param {number} face @param {number} gap from one pip to the next */
export const pips = (face, gap) =>
  PIPS[face].map((pip) =>
    svg('circle', { class: 'ink', cx: ((pip % 3) - 1) * gap, cy: (Math.floor(pip / 3) - 1) * gap, r: gap * 0.36 }),
  );

/** @param {number} scale */
export const crown = (scale) =>
  svg('path', {
    class: 'crown',
    d: 'M-9 7l-2.500-13 6.500 5.500 5-9 5 9 6.500-5.500-2.500 13z',
    transform: `scale(${scale})`,
  });

/** @param {number} r */
export const disc = (r) => [
  svg('circle', { class: 'shadow', r, cy: 2.5 }),
  svg('circle', { class: 'body', r }),
  svg('circle', { class: 'groove', r: r * 0.68 }),
];

/** @param {Color} color @param {string | null} spot where it can be picked up @param {Point} centre @param {Child[]} children */
export const piece = (color, spot, centre, ...children) =>
  at(centre, svg('g', { class: `piece ${color}`, 'data-piece': spot }, children));

/** @param {string} name @param {string} description for a screen reader @param {Point} centre @param {Child[]} children */
export const spot = (name, description, [x, y], ...children) =>
  svg('g', { 'data-spot': name, 'aria-label': description, transform: `translate(${x} ${y})` }, children);

/** @param {string} kind @param {Point[]} points */
export const trail = (kind, points) => svg('polyline', { class: kind, points: points.join(' ') });

/** @param {Point} size */
export const frame = ([width, height]) => svg('rect', { class: 'frame', width, height, rx: 12 });
