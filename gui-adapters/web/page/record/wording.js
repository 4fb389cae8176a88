// Moves and results in a player's words.

import { capital, counted, words } from '../common/dom.js';

/** @import { Ply } from './tree.js' */

/** @type {Record<string, string>} */
const WORDS = { no_double: 'No double', W: 'White starts', B: 'Black starts' };
/** @type {Record<string, string>} */
const REASONS = {
  recorded: 'As the record says',
  resignation: 'By resignation',
  drop: 'The double was dropped',
  no_moves: 'The loser has no move left',
  repetition: 'By repetition',
  no_progress: 'For lack of progress',
  ending_limit: 'The ending was not won in time',
  king_captured: 'The king is captured',
  king_home: 'The king has reached the goal',
  die_home: 'A die has reached the goal',
};

/** @param {string} move */
export const moveText = (move) =>
  WORDS[move] ?? (/^[a-z_]+$/.test(move) ? capital(move) : move.replace(/^[WB](?=\d\d$)/, ''));

/** @param {string} reason */
export const reasonText = (reason) => REASONS[reason] ?? capital(words(reason));

/** @param {Outcome} outcome */
export const outcomeText = ({ winner, points }) =>
  winner ? `${capital(winner)} wins${points > 1 ? ` ${counted(points, 'point')}` : ''}` : 'A draw';

/** What one side does in a row is a turn, and they count from 1. @param {Ply} ply */
export const startsTurn = (ply) => ply.depth === 1 || ply.actor !== ply.parent?.actor;

/** Such as `12.` for the side that began, and `12…` for the other. @param {number} turn */
export const turnNumber = (turn) => `${Math.ceil(turn / 2)}${turn % 2 ? '.' : '…'}`;

/** @param {Ply} ply */
export const turnOf = (ply) => ply.path.filter(startsTurn).length;

/** @param {Ply} ply */
export const numbered = (ply) => `${turnNumber(turnOf(ply))} ${moveText(ply.move)}`;
