import { checkers } from './checkers.js';
import { duell } from './duell.js';
import { puff } from './puff.js';

/** Each game's board under a set of rules. @type {Record<string, (rules: Settings) => Board>} */
export const BOARDS = { checkers, duell: () => duell, puff: () => puff, backgammon: () => puff };
