// The board after any ply of a game, with the last move marked.

import { SIDES, SVG, svg } from './dom.js';

/** @import { Contest, Scene } from './types.js' */

/** @param {Contest} contest @param {Scene} game */
export function makeBoard({ size: [width, height], shapes, sprites }, game) {
  const element = svg('svg', { class: 'board', viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': 'Board' });
  // The shapes are the games crate's own drawings, and hold no user's text.
  const groups = shapes.map((shape) => `<g>${shape}</g>`).join('');
  const drawn = new DOMParser().parseFromString(`<svg xmlns="${SVG}">${groups}</svg>`, 'image/svg+xml');
  const models = [...drawn.documentElement.children];

  /** What lies at the origin is the board and its lettering. @param {number} sprite */
  const isPiece = (sprite) => sprites[sprite][1] + sprites[sprite][2] > 0;

  /** @param {number} sprite @param {string} kind */
  function placed(sprite, kind) {
    const [shape, x, y] = sprites[sprite];
    return svg('g', { class: kind, transform: `translate(${x} ${y})` }, [models[shape].cloneNode(true)]);
  }

  /** @param {number} ply */
  function show(ply) {
    const shown = new Set(game.start);
    const [, mover, last] = game.plies[ply - 1] ?? ['', 0, []];
    const changed = last.filter(isPiece);
    // A move is shown with its mover's lettering, since the next player may number the points the other way round.
    const latest = mover in SIDES && ply < game.plies.length ? changed : last;
    const earlier = game.plies.slice(0, Math.max(0, ply - 1)).flatMap(([, , toggled]) => toggled);
    for (const sprite of [...earlier, ...latest]) if (!shown.delete(sprite)) shown.add(sprite);
    const [board, ...pieces] = [...shown].map((sprite) => placed(sprite, changed.includes(sprite) ? 'come' : ''));
    const gone = changed.filter((sprite) => !shown.has(sprite)).map((sprite) => placed(sprite, 'gone'));
    element.replaceChildren(board, ...gone, ...pieces);
  }

  return { element, show };
}
