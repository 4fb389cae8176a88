import { svg } from '../common/dom.js';
import { at, box, crown, frame, label, piece, pips, spot, trail } from './shapes.js';

const CELL = 68;
const MARGIN = 24;
const FILES = [...'abcdefghi'];
const FACES = [1, 2, 3, 4, 5, 6];

/** The ranks from the top. @param {unknown} board */
const rowsOf = (board) => /** @type {(Die | null)[][]} */ (board);

/** @param {unknown} board */
const squares = (board) =>
  rowsOf(board).flatMap((cells, row, rows) =>
    cells.map((die, file) => ({ name: FILES[file] + (rows.length - row), die, file, row })),
  );

/** A die from above, with its four sides folded out. @param {Die} die @param {number} turn -1 on a turned board */
function cube({ king, top, south, east }, turn) {
  const body = [
    at([0, 2.5], box('shadow', 60, 60, 9)),
    box('flank', 60, 60, 9),
    svg('path', { class: 'groove', d: 'M-27-27L27 27M27-27L-27 27' }),
  ];
  if (king) return [body, box('body', 42, 42, 6), crown(1.35)];
  const far = 23 * turn;
  const sides = [label('side', [0, far], south), label('side', [0, -far], 7 - south)];
  if (east) sides.push(label('side', [far, 0], east), label('side', [-far, 0], 7 - east));
  return [body, box('body', 32, 32, 5), pips(top, 9), sides];
}

/**
 * The end of a route, with the face that it leaves up. Two routes share their square, each on the side that it enters by.
 * @param {Step} step @param {Scene} scene @param {Drawing['locate']} locate
 */
function ending(step, { steps, state, board }, locate) {
  const points = step.path.map(locate);
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const [backX, backY] = [Math.sign(fromX - x), Math.sign(fromY - y)];
  const [homeX, homeY] = [Math.sign(points[0][0] - x), Math.sign(points[0][1] - y)];
  const [awayX, awayY] = [2 * backX - homeX, 2 * backY - homeY];
  const rim = (/** @type {0 | 1} */ axis) => points[0][axis] + 31 * Math.sign(points[1][axis] - points[0][axis]);
  const shared = steps.some((other) => other !== step && other.path.at(-1) === step.path.at(-1));
  const half = [
    [homeX, homeY],
    [awayX, awayY],
    [-homeX, -homeY],
  ].map((corner) => corner.map((unit) => (unit * CELL) / 2));
  const isKing = squares(board).some(({ name, die }) => name === step.from && die?.king);
  const face = svg(
    'g',
    { class: `chip ${state.side} ${shared ? 'shared' : ''}` },
    box('body', 29, 29, 6),
    isKing ? crown(0.8) : pips(step.top ?? 0, 7.5),
  );
  return spot(
    step.to,
    `${step.text}, leaving ${step.top} up`,
    [x, y],
    at([-x, -y], trail('route', [[rim(0), rim(1)], ...points.slice(1)])),
    shared ? svg('polygon', { class: 'glow', points: half.join(' ') }) : box('glow', CELL),
    at(shared ? [awayX * 16, awayY * 16] : [0, 0], face),
  );
}

/** @type {Board} */
export const duell = {
  draw(scene) {
    const ranks = rowsOf(scene.board).length;
    const turn = scene.bottom === 'white' ? 1 : -1;
    /** @type {Point} */
    const size = [FILES.length * CELL + 2 * MARGIN, ranks * CELL + 2 * MARGIN];
    /** @type {Drawing['locate']} */
    const locate = ([file, rank]) => [
      size[0] / 2 + turn * CELL * (FILES.indexOf(file) - 4),
      size[1] / 2 + turn * CELL * ((ranks + 1) / 2 - Number(rank)),
    ];
    const all = squares(scene.board);
    const ground = all.map(({ name, die, file, row }) => {
      const kind = file === 4 && row % (ranks - 1) === 0 ? 'home' : (file + row) % 2 ? 'slate' : 'mist';
      return spot(
        name,
        die ? `${name}, ${die.color} ${die.king ? 'king' : die.top}` : name,
        locate(name),
        box(kind, CELL),
        box('glow', CELL),
      );
    });
    const edges = [
      FILES.map((file) => label('edge', [locate(`${file}1`)[0], size[1] - MARGIN / 2], file)),
      rowsOf(scene.board).map((_, rank) => label('edge', [MARGIN / 2, locate(`a${rank + 1}`)[1]], rank + 1)),
    ];
    return {
      size,
      ground: [frame(size), edges, ground],
      pieces: all.map(({ name, die }) => die && piece(die.color, name, locate(name), cube(die, turn))),
      above: scene.steps.map((step) => ending(step, scene, locate)),
      locate,
    };
  },
  paths: (move) => [move.split(/[-x]/)],
  brushes: [
    'king',
    ...FACES.flatMap((top) =>
      FACES.filter((south) => south !== top && south !== 7 - top).map((south) => `${top} up, ${south} toward White`),
    ),
  ],
  paint(board, name, color, brush) {
    const rows = rowsOf(board);
    const [top = 1, south = 1] = brush?.match(/\d/g)?.map(Number) ?? [];
    const [cells, file] = [rows[rows.length - Number(name[1])], FILES.indexOf(name[0])];
    const same = cells[file]?.color === color && cells[file].top === top && cells[file].south === south;
    cells[file] = brush && !same ? { color, king: brush === 'king', top, south } : null;
  },
  clear: (board) =>
    rowsOf(board).forEach((cells) => cells.forEach((die, file) => (cells[file] = die?.king ? die : null))),
  list: (board, color) =>
    squares(board).flatMap(({ name, die }) =>
      die?.color === color ? `${name}=${die.king ? 'K' : `${die.top}${die.south}`}` : [],
    ),
};
