import { checkers } from './checkers.js';
import { duell } from './duell.js';
import { puff } from './puff.js';

/** @type {Record<string, Board>} */
export const BOARDS = { checkers, duell, puff, backgammon: puff };
