// The list of moves, and the buttons that review them.

import { button, fill, h, words } from '../common/dom.js';
import { review } from './actions.js';

/** @import { Table } from './table.js' */

/** @param {Table} table */
export function historyPanel(table) {
  const list = h('ol', { class: 'moves', 'aria-label': 'Moves' });
  /** @param {string} symbol @param {string} title @param {() => number} ply */
  const stepper = (symbol, title, ply) => button(symbol, () => review(table, ply()), { title, 'aria-label': title });
  const back = [stepper('«', 'To the start', () => 0), stepper('‹', 'One back', () => table.ply - 1)];
  const on = [stepper('›', 'One forward', () => table.ply + 1), stepper('»', 'To the end', () => Infinity)];
  const typed = h('input', {
    placeholder: 'Type a move',
    'aria-label': 'Type a move',
    autocomplete: 'off',
    autocapitalize: 'off',
  });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!table.hand) throw new Error('It is not your turn.');
    await table.play(typed.value.trim());
    typed.value = '';
  };

  function draw() {
    /** What one side does in a row is one entry. @type {{ side: Color | null, plies: HTMLElement[] }[]} */
    const turns = [];
    table.saved.record.moves.forEach((move, ply) => {
      const { turn, side = null } = table.states[ply] ?? {};
      const actor = side ?? table.states[ply + 1]?.side ?? null;
      if (turns.at(-1)?.side !== actor) turns.push({ side: actor, plies: [] });
      const attributes = {
        class: turn === 'chance' && 'throw',
        'aria-current': ply + 1 === table.ply && 'step',
        tabindex: -1,
      };
      turns.at(-1)?.plies.push(button(words(move), () => review(table, ply + 1), attributes));
    });
    fill(
      list,
      turns.map(({ side, plies }) => h('li', {}, h('span', { class: `swatch ${side}` }), h('span', {}, plies))),
    );
    const current = /** @type {HTMLElement | null} */ (list.querySelector('[aria-current]'));
    list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
    back.forEach((element) => (element.disabled = table.ply === 0));
    on.forEach((element) => (element.disabled = table.reviewed === null));
  }

  const classes = `card history ${table.board.shortcut ? 'wide' : ''}`;
  return {
    element: h('section', { class: classes }, list, h('form', { class: 'buttons', onsubmit }, back, on, typed)),
    draw,
  };
}
