// Puff and backgammon as text. A spot is a point in White's numbering, or `bar-` or `off-` and a colour.

import { drawPuff } from './puff-drawing.js';

/** @param {unknown} board */
export const stonesOf = (board) => /** @type {PuffBoard} */ (board);

/** Turns White's numbering into a side's own, and back. @param {string | number} point @param {Color | null} side */
const renumber = (point, side) => String(side === 'black' ? 25 - Number(point) : point);

/** @param {string} spot @param {Color | null} side */
const pointName = (spot, side) => (/^\d/.test(spot) ? renumber(spot, side) : spot.split('-')[0]);

/** @type {Board} */
export const puff = {
  draw: (scene) => drawPuff(stonesOf(scene.board), scene),
  paths: (move, side) =>
    [...move.matchAll(/(\w+)\/(\w+)/g)].map(([, ...ends]) =>
      ends.map((end) => (/^\d/.test(end) ? renumber(end, side) : `${end}-${side}`)),
    ),
  join: (steps) => steps.join(' '),
  shortcut: (from, to, side) => (to.startsWith('bar') ? null : `${pointName(from, side)}/${pointName(to, side)}`),
  brushes: ['stone'],
  paint(board, spot, color, brush) {
    const { points, bar, off } = stonesOf(board);
    const [place, owner] = /** @type {[string, Color]} */ (spot.split('-'));
    if (owner) {
      const [to, from] = (place === 'bar') === Boolean(brush) ? [bar, off] : [off, bar];
      if (from[owner] === 0) return;
      from[owner] -= 1;
      to[owner] += 1;
      return;
    }
    const [index, sign] = [Number(spot) - 1, color === 'white' ? 1 : -1];
    const source = [off, bar].find((pile) => pile[color] > 0);
    if (points[index] !== 0 && (!brush || points[index] * sign < 0)) {
      off[points[index] > 0 ? 'white' : 'black'] += 1;
      points[index] -= Math.sign(points[index]);
    } else if (brush && source) {
      source[color] -= 1;
      points[index] += sign;
    }
  },
  clear(board) {
    const { points, bar, off } = stonesOf(board);
    for (const stack of points) off[stack > 0 ? 'white' : 'black'] += Math.abs(stack);
    points.fill(0);
    Object.assign(off, { white: off.white + bar.white, black: off.black + bar.black });
    Object.assign(bar, { white: 0, black: 0 });
  },
  list(board, color) {
    const { points, bar } = stonesOf(board);
    const own = points.map(
      (stack, index) => /** @type {const} */ ([renumber(index + 1, color), color === 'white' ? stack : -stack]),
    );
    return [/** @type {const} */ (['bar', bar[color]]), ...own]
      .filter(([, count]) => count > 0)
      .map((stack) => stack.join('='));
  },
};
