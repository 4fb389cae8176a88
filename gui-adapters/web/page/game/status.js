// Words about the game: who plays, and what is to happen.

import { stonesOf } from '../boards/puff.js';
import { button, capital, h, words } from '../common/dom.js';
import { nextOfMatch, review } from './actions.js';
import { playerName } from './players.js';

/** @import { Table } from './table.js' */

/** @type {Record<string, string>} */
const WORD_LABELS = { no_double: 'Throw', pass: 'Leave the dice' };

/** @param {Table} table @param {Shown} shown @param {Color} color */
export function playerStrip(table, { rules, match, side, board }, color) {
  const { saved, hand, outcome } = table;
  const { pips } = stonesOf(hand?.board ?? board);
  const isLoaded = /** @type {Settings | null} */ (rules.loaded)?.[color];
  const level = !table.isHuman(color) && (saved.level === 'loaded' ? 'hard' : saved.level);
  return [
    h('span', {
      class: `swatch ${color} ${side === color && !outcome ? 'acting' : ''}`,
      role: 'img',
      'aria-label': capital(color),
    }),
    h('strong', {}, playerName(saved, saved.players[color])),
    level && h('span', { class: 'muted' }, level),
    Boolean(isLoaded) && h('span', { class: 'badge' }, 'Loaded dice'),
    h(
      'span',
      { class: 'muted tally' },
      [
        match && `${match[color]} of ${match.length} points`,
        match?.crawford && 'Crawford',
        pips && `${pips[color]} pips`,
      ]
        .filter(Boolean)
        .join(' · '),
    ),
  ];
}

/** @param {Shown} shown @param {unknown} board */
function diceText({ position }, board) {
  const { dice, part } = stonesOf(board);
  if (!dice?.length) return '';
  const isDouble = /dice=(\d)\1/.test(position);
  const kind =
    part === 2 ? (isDouble ? 'The double’s underside' : 'The Generalpasch again') : isDouble ? 'A double' : 'Dice';
  return `${kind}: ${dice.join(', ')}`;
}

/** @param {Table} table @param {Shown} shown @returns {[headline: string, detail: string, buttons?: Child]} */
function describe(table, shown) {
  const { hand, outcome, saved } = table;
  const [side, dice] = [capital(shown.side ?? ''), diceText(shown, hand?.board ?? shown.board)];
  if (table.reviewed !== null) {
    const branch = () => {
      saved.kept = [];
      return table.cutAt(table.ply);
    };
    const buttons = [
      button('Back to the game', () => review(table, Infinity), { class: 'primary' }),
      button('Play from here', branch),
    ];
    return ['Review', `Ply ${table.ply} of ${saved.record.moves.length}`, buttons];
  }
  if (outcome) {
    const { winner, points, reason } = outcome;
    const { match } = shown;
    // The daemon's score has the points of a game that was played out, but not those of a resignation.
    const goesOn = match && (!winner || match[winner] + (shown.outcome ? 0 : points) < match.length);
    const headline = winner
      ? `${capital(winner)} wins${points > 1 ? ` ${points} points` : ''}${match && !goesOn ? ' and takes the match' : ''}`
      : 'A draw';
    return [
      headline,
      capital(words(reason)),
      goesOn && button('Next game', () => nextOfMatch(table), { class: 'primary' }),
    ];
  }
  if (table.paused) return ['Paused', dice];
  if (shown.turn === 'chance') return [side ? `${side} throws` : 'The starting throw', ''];
  if (!hand) return [`${side} is thinking`, dice];
  const choices = hand.words.length + hand.steps.length > 1 ? hand.words : [];
  const buttons = [
    choices.map((word) => button(WORD_LABELS[word] ?? capital(word), () => table.play(word))),
    hand.complete && button('End the move', () => table.play(hand.text, false)),
  ];
  const advice = hand.steps.length ? (hand.selected ? 'Choose where it goes.' : 'Choose a marked piece.') : '';
  return [choices.includes('take') ? `${side} is doubled` : `${side} to move`, dice || advice, buttons];
}

/** @param {Table} table */
export function status(table) {
  const { shown, failure } = table;
  const [headline, detail, buttons] =
    failure || !shown
      ? ['The game cannot go on', failure, button('Try again', () => table.refresh())]
      : describe(table, shown);
  return [
    h('div', { 'aria-live': 'polite' }, h('h2', {}, headline), h('p', { class: 'muted' }, detail)),
    h('div', { class: 'buttons even' }, buttons),
  ];
}
