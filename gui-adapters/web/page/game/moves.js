// The list of moves, and the buttons that step through it.

import { button, enable, fill, h, refill } from '../common/dom.js';
import { scoreBefore } from '../record/facts.js';
import { outcomeText } from '../record/wording.js';
import { verdictsOf } from '../review/verdicts.js';
import { isSilent, notation } from './notation.js';

/** @import { Session } from './session.js' */

/** @param {Session} session */
export function movesPanel(session) {
  const list = h('div', { class: `moves ${session.hasDice ? 'wide' : ''}`, role: 'group', 'aria-label': 'Moves' });
  const games = h('select', { 'aria-label': 'Game of the match' });
  games.onchange = () => {
    session.load(games.selectedIndex);
    session.review(session.root);
  };

  /** @param {'parent' | 'next'} way */
  function step(way) {
    const { at } = session;
    const ply = at[way] ?? (way === 'next' && !session.isPlaying ? at.sides[0] : null);
    if (ply) session.review((isSilent(ply, verdictsOf(session)) && ply[way]) || ply);
  }

  /** @param {string} symbol @param {string} title @param {() => unknown} act */
  const stepper = (symbol, title, act) => button(symbol, act, { title, 'aria-label': title, 'data-repeats': true });
  const back = [
    stepper('«', 'To the start', () => session.review(session.root)),
    stepper('‹', 'One back', () => step('parent')),
  ];
  const on = [
    stepper('›', 'One forward', () => step('next')),
    stepper('»', 'To the end', () => session.review(session.at.end)),
  ];
  const typed = h('input', {
    placeholder: 'Type a move',
    'aria-label': 'Type a move',
    autocomplete: 'off',
    autocapitalize: 'off',
  });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!typed.value.trim()) return;
    if (session.isPlaying && !session.hand)
      throw new Error(session.outcome ? 'The game is over.' : 'It is not your turn.');
    await session.move(typed.value.trim());
    typed.value = '';
  };

  /** @param {Game} game @param {number} index */
  function gameLabel(game, index) {
    const { length, white, black } = scoreBefore(game);
    return (
      [`Game ${index + 1}`, length && `at ${white}–${black}`].filter(Boolean).join(' ') +
      (game.outcome ? `: ${outcomeText(game.outcome)}` : '')
    );
  }

  /** @param {boolean} follow whether to scroll to the current move */
  function draw(follow) {
    const { at, record, index, isPlaying } = session;
    refill(list, notation(session));
    const current = /** @type {HTMLElement | null} */ (list.querySelector('[aria-current]'));
    if (follow) list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
    if (follow && list.contains(document.activeElement)) current?.focus({ preventScroll: true });
    games.hidden = record.games.length < 2 && !scoreBefore(record.games[0]).length;
    if (follow)
      fill(
        games,
        record.games.map((game, at) => h('option', { selected: at === index }, gameLabel(game, at))),
      );
    back.forEach((element) => enable(element, at.parent));
    enable(on[0], at.next || (!isPlaying && at.sides.length));
    enable(on[1], at.next);
  }

  return {
    steppers: h('form', { class: 'buttons steppers', onsubmit }, back, on, typed),
    element: h('section', { class: 'card history' }, games, list),
    step,
    draw,
  };
}
