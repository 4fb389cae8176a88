import { svg } from '../common/dom.js';
import { at, box, crown, disc, frame, label, piece, spot } from './shapes.js';

const CELL = 64;
const MARGIN = 16;

/** Black's men and kings are 1 and 2, and White's are negative. @param {unknown} board */
const rowsOf = (board) => /** @type {number[][]} */ (board);

/** The row and column of a numbered square. @param {number} size @param {string} name */
function place(size, name) {
  const row = Math.floor((2 * (Number(name) - 1)) / size);
  return [row, ((2 * (Number(name) - 1)) % size) + ((row + 1) % 2)];
}

/** @param {unknown} board */
function squares(board) {
  const rows = rowsOf(board);
  return Array.from({ length: rows.length ** 2 / 2 }, (_, index) => {
    const name = String(index + 1);
    const [row, column] = place(rows.length, name);
    const code = rows[row][column];
    /** @type {Color | null} */
    const color = code === 0 ? null : code > 0 ? 'black' : 'white';
    return { name, color, king: Math.abs(code) === 2 };
  });
}

/** @type {Board} */
export const checkers = {
  draw({ board, bottom }) {
    const { length } = rowsOf(board);
    const side = length * CELL + 2 * MARGIN;
    const offset = (/** @type {number} */ index) =>
      MARGIN + ((bottom === 'white' ? index : length - 1 - index) + 0.5) * CELL;
    /** @type {Drawing['locate']} */
    const locate = (name) => [offset(place(length, name)[1]), offset(place(length, name)[0])];
    const all = squares(board);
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
  paths: (move) => [move.split(/[-x]/)],
  join: (steps) => steps.map((step, index) => (index ? step.replace(/^\d+/, '') : step)).join(''),
  brushes: ['man', 'king'],
  paint(board, name, color, brush) {
    const rows = rowsOf(board);
    const [row, column] = place(rows.length, name);
    const code = brush ? (color === 'black' ? 1 : -1) * (brush === 'king' ? 2 : 1) : 0;
    rows[row][column] = rows[row][column] === code ? 0 : code;
  },
  clear: (board) => rowsOf(board).forEach((cells) => cells.fill(0)),
  list: (board, wanted) =>
    squares(board)
      .filter(({ color }) => color === wanted)
      .map(({ name, king }) => (king ? `K${name}` : name)),
};
