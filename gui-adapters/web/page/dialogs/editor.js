// The position editor. A draft may be impossible for a while; the daemon says why.

import { Surface } from '../boards/surface.js';
import { call } from '../common/daemon.js';
import { dialog } from '../common/dialog.js';
import { button, capital, field, h, select } from '../common/dom.js';
import { explain } from '../common/notices.js';
import { visit } from '../common/routes.js';
import { beginReview } from '../game/begin.js';
import { COLORS } from '../game/players.js';

/** @import { Session } from '../game/session.js' */

/** @param {Session} session */
export function editorDialog({ board, shown, record: { game, bottom } }) {
  if (!shown) return;
  const { rules } = shown;
  let draft = structuredClone(shown);
  const colors = COLORS.map((color) => [color, capital(color)]);
  const color = select(colors, bottom, { 'aria-label': 'Colour' });
  const brush = select([...board.brushes.map((name) => [name, capital(name)]), ['', 'Remove']], board.brushes[0], {
    'aria-label': 'Piece',
  });
  const side = select(colors, draft.side ?? 'white', { onchange: () => describe() });
  const text = h('input', { value: draft.position, oninput: () => check() });
  const verdict = h('p', { class: 'verdict', role: 'status' });
  const surface = new Surface({
    pick: (spot) => paint(spot, brush.value || null),
    cancel: (spot) => spot && paint(spot, null),
  });

  function draw() {
    const spots = new Proxy({}, { get: () => 'open' });
    surface.show(board.draw({ board: draft.board, state: draft, bottom, steps: [] }), { spots });
  }

  /** @param {string} spot @param {string | null} piece */
  function paint(spot, piece) {
    board.paint(draft.board, spot, /** @type {Color} */ (color.value), piece);
    describe();
  }

  /** Writes the draft as text. What follows the pieces, such as the dice and the cube, stays as it was. */
  function describe() {
    const letter = (/** @type {string} */ name) => name[0].toUpperCase();
    const pieces = COLORS.map((owner) => letter(owner) + board.list(draft.board, owner).join());
    text.value = [letter(side.value), ...pieces, ...draft.position.split(':').slice(3)].join(':');
    draw();
    void check();
  }

  /** @param {string} position */
  async function check(position = text.value, replace = false) {
    const before = text.value;
    const shown = await call('show', { game, rules, position }).catch(explain);
    if (text.value !== before) return;
    verdict.textContent = typeof shown === 'string' ? shown : shown.outcome ? 'This game is already over.' : '';
    if (typeof shown === 'string') return;
    draft = shown;
    side.value = shown.side ?? side.value;
    if (replace) text.value = shown.position;
    draw();
  }

  function clear() {
    board.clear(draft.board);
    describe();
  }

  const tools = h(
    'div',
    { class: 'buttons' },
    color,
    brush,
    button('Clear', clear),
    button('Start position', () => check('start', true)),
  );
  const body = [tools, surface.element, verdict, field('To move', side), field('Position', text)];
  dialog('Edit position', body, {
    label: 'Open this position',
    act: async () => visit(game, (await beginReview(game, { rules, position: text.value }, bottom)).id),
  }).classList.add('editor', game);
  draw();
}
