// The board of Puff and backgammon. The side at the bottom has its home at the lower right, and the points its numbers.

import { svg } from '../common/dom.js';
import { at, box, disc, frame, label, piece, pips, spot } from './shapes.js';

const CELL = 50;
const MARGIN = 26;
const FIELD = 570;
const STONE = 23;
const STACK = 5;
const [BAR_X, TRAY_X, MIDDLE] = [MARGIN + 6.5 * CELL, MARGIN + 13.5 * CELL + 12, MARGIN + FIELD / 2];
/** @type {Point} */
const SIZE = [TRAY_X + CELL / 2 + 12, FIELD + 2 * MARGIN];
/** @type {Color[]} */
const COLORS = ['white', 'black'];

/** @typedef {{ name: string, title: string, x: number, upper: boolean, color: Color, count: number, number?: number }} Pile */

/** @param {boolean} upper @param {number} distance from that edge of the field */
const inward = (upper, distance) => (upper ? MARGIN + distance : MARGIN + FIELD - distance);

/** @param {Pile} pile @param {number} height counted from 1 @returns {Point} */
const seat = ({ x, upper }, height) => [
  x,
  inward(upper, (2 * Math.min(Math.max(height, 1), STACK) - 1) * (STONE + 0.5)),
];

/** @param {PuffBoard} board @param {Color} bottom @returns {Pile[]} */
function piles({ points, bar, off }, bottom) {
  const onPoints = points.map((stack, index) => {
    const number = bottom === 'white' ? index + 1 : 24 - index;
    const column = number > 12 ? number - 13 : 12 - number;
    const x = MARGIN + (column + (column < 6 ? 0.5 : 1.5)) * CELL;
    return {
      name: String(index + 1),
      title: `point ${number}`,
      number,
      x,
      upper: number > 12,
      color: COLORS[Number(stack < 0)],
      count: Math.abs(stack),
    };
  });
  // Stones wait on the half where they enter, and leave on the other.
  const beside = COLORS.flatMap((color) => [
    { name: `bar-${color}`, title: 'bar', x: BAR_X, upper: color === bottom, color, count: bar[color] },
    { name: `off-${color}`, title: 'off', x: TRAY_X, upper: color !== bottom, color, count: off[color] },
  ]);
  return [...onPoints, ...beside];
}

/** @param {Pile} pile */
function ground(pile) {
  const { name, title, x, upper, color, count, number } = pile;
  const [length, sign] = [STACK * CELL - 4, upper ? 1 : -1];
  const y = inward(upper, length / 2);
  const shape = number
    ? [
        svg('path', {
          class: number % 2 ? 'rust' : 'dark',
          d: `M${-CELL / 2} ${(-sign * length) / 2}h${CELL}L0 ${(sign * length) / 2}z`,
        }),
        label('edge', [0, (-sign * (length + MARGIN)) / 2], number),
      ]
    : title === 'off' && box('tray', CELL, length, 5);
  const landing = seat(pile, title === 'off' ? STACK : count + 1)[1] - y;
  return spot(
    name,
    count ? `${title}, ${count} ${color}` : title,
    [x, y],
    shape,
    box('glow', CELL, length, 5),
    svg('circle', { class: 'dot', r: 11, cy: landing }),
  );
}

/** @param {Pile} pile */
function stones(pile) {
  const { name, title, x, upper, color, count } = pile;
  if (title === 'off') {
    return Array.from({ length: count }, (_, index) =>
      piece(color, null, [x, inward(upper, 10 + 13 * index)], box('body', 42, 11, 3)),
    );
  }
  return Array.from({ length: Math.min(count, STACK) }, (_, index) => {
    const isTop = index + 1 === Math.min(count, STACK);
    return piece(
      color,
      isTop ? name : null,
      seat(pile, index + 1),
      disc(STONE),
      isTop && count > STACK && label('count', [0, 0], count),
    );
  });
}

/** Those that are left, in playing order. @param {PuffBoard} board @param {State} state */
function dice({ dice: faces }, { side }) {
  const centre = (/** @type {number} */ index) => MARGIN + 10 * CELL + (index - (faces.length - 1) / 2) * 56;
  const drawn = faces.map(
    (face, index) =>
      side &&
      piece(
        side,
        null,
        [centre(index), MIDDLE],
        at([0, 2.5], box('shadow', 46, 46, 9)),
        box('body', 46, 46, 9),
        pips(face, 12),
      ),
  );
  return faces.length > 0 && svg('g', { role: 'img', 'aria-label': `dice ${faces.join(' ')}` }, drawn);
}

/** @param {PuffBoard} board @param {Scene} scene @returns {Drawing} */
export function drawPuff(board, { state, bottom }) {
  const all = piles(board, bottom);
  const { cube } = state;
  const cubeY = cube?.owner ? inward(cube.owner !== bottom, 222) : MIDDLE;
  return {
    size: SIZE,
    ground: [
      frame(SIZE),
      [3, 10].map((column) => at([MARGIN + column * CELL, MIDDLE], box('light', 6 * CELL, FIELD, 3))),
      all.map(ground),
    ],
    pieces: [
      all.map(stones),
      dice(board, state),
      cube && at([TRAY_X, cubeY], box('home', 42, 42, 7), label('cube', [0, 0], cube.value)),
    ],
    locate(name) {
      const pile = all.find((other) => other.name === name) ?? all[0];
      return seat(pile, pile.count);
    },
  };
}
