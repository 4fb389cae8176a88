import { svg } from '../common/dom.js';
import { at, box, crown, disc, frame, label, piece, spot } from './shapes.js';

const CELL = 64;
const MARGIN = 16;

/** Black's men and kings are 1 and 2, and White's are negative. @param {unknown} board */
const rowsOf = (board) => /** @type {number[][]} */ (board);

/** The dark squares in the order of their numbers. The Italian board is mirrored. @param {unknown} board @param {Settings} rules */
function squares(board, { variant, notation }) {
  const rows = rowsOf(board);
  const size = rows.length;
  return Array.from({ length: size ** 2 / 2 }, (_, index) => {
    const row = Math.floor((2 * index) / size);
    const column = ((2 * index) % size) + ((row + (variant === 'italian' ? 0 : 1)) % 2);
    const name = notation === 'algebraic' ? `${String.fromCharCode(97 + column)}${size - row}` : String(index + 1);
    const code = rows[row][column];
    /** @type {Color | null} */
    const color = code === 0 ? null : code > 0 ? 'black' : 'white';
    return { name, row, column, color, king: Math.abs(code) === 2 };
  });
}

/** A square in a move's text. On the widest boards x is a file too. */
const SQUARE = /(?<=^|\d[-x:])[a-z]?\d+/g;

/** @param {Settings} rules @returns {Board} */
export const checkers = (rules) => ({
  draw({ board, bottom }) {
    const { length } = rowsOf(board);
    const side = length * CELL + 2 * MARGIN;
    const offset = (/** @type {number} */ index) =>
      MARGIN + ((bottom === 'white' ? index : length - 1 - index) + 0.5) * CELL;
    const all = squares(board, rules);
    const places = new Map(all.map(({ name, row, column }) => [name, [column, row]]));
    /** @type {Drawing['locate']} */
    const locate = (name) => {
      const [column, row] = places.get(name) ?? [0, 0];
      return [offset(column), offset(row)];
    };
    const ground = all.map(({ name, color, king }) =>
      spot(
        name,
        color ? `${name}, ${color} ${king ? 'king' : 'man'}` : name,
        locate(name),
        box('dark', CELL),
        box('glow', CELL),
        svg('circle', { class: 'dot', r: 11 }),
      ),
    );
    return {
      size: [side, side],
      ground: [frame([side, side]), at([side / 2, side / 2], box('light', length * CELL)), ground],
      pieces: all.map(
        ({ name, color, king }) => color && piece(color, name, locate(name), disc(24), king && crown(1.1)),
      ),
      above: all.map(({ name }) => at(locate(name), label('number', [-30, -23], name))),
      locate,
    };
  },
  paths: (move) => [move.match(SQUARE) ?? []],
  join: (steps) => steps.map((step, index) => (index ? step.replace(/^[a-z]?\d+/, '') : step)).join(''),
  brushes: ['man', 'king'],
  paint(board, name, color, brush) {
    const rows = rowsOf(board);
    const [{ row, column }] = squares(board, rules).filter((square) => square.name === name);
    const code = brush ? (color === 'black' ? 1 : -1) * (brush === 'king' ? 2 : 1) : 0;
    rows[row][column] = rows[row][column] === code ? 0 : code;
  },
  clear: (board) => rowsOf(board).forEach((cells) => cells.fill(0)),
  list: (board, wanted) =>
    squares(board, rules)
      .filter(({ color }) => color === wanted)
      .map(({ name, king }) => (king ? `K${name}` : name)),
});
