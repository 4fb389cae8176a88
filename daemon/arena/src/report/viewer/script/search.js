// Finding the games that fit a filter, a page of a list at a time.

import { ROWS_A_PAGE } from './library.js';

/** @import { Library } from './library.js' */
/** @import { Row } from './types.js' */

/** The bots are places in the catalogue, and the result is the bot's, or without one White's. Empty means any. @typedef {Record<'bot' | 'opponent' | 'result' | 'order', string>} Filter */

/** @param {Library} library @param {Filter} filter @param {Row} row */
function fits(library, { bot, opponent, result }, [, white, black, points, , , detail]) {
  const bots = [white, black].map((player) => String(library.bot(player)));
  const side = bot ? bots.indexOf(bot) : 0;
  if (side < 0 || (opponent && bots[1 - side] !== opponent)) return false;
  const won = side ? -points : points;
  const isForfeit = detail !== undefined && (!bot || won < 0);
  return { won: won > 0, drawn: won === 0, lost: won < 0, forfeit: isForfeit }[result] ?? true;
}

/** The shortest list that has all the games that fit. @param {Library} library @param {Filter} filter */
function listFor(library, { bot, opponent, result }) {
  const hasBotLists = Object.keys(library.catalogue.shelves).some((shelf) => shelf.startsWith('bot-'));
  const lists = ['all', ...[bot, opponent].filter((it) => it && hasBotLists).map((it) => `bot-${it}`)];
  if (result === 'forfeit') lists.push('forfeits');
  return lists.sort((one, other) => library.length(one) - library.length(other))[0];
}

/** @param {Library} library @param {Filter} filter */
export function makeSearch(library, filter) {
  const list = listFor(library, filter);
  const pages = Array.from({ length: Math.ceil(library.length(list) / ROWS_A_PAGE) }, (_, page) => page);
  const isNewestFirst = filter.order === 'newest';
  /** @type {Row[]} */
  const found = [];
  let reading = Promise.resolve();
  if (isNewestFirst) pages.reverse();

  /** @param {number} count @param {() => boolean} isWanted */
  async function read(count, isWanted) {
    while (found.length < count && pages.length && isWanted()) {
      const rows = (await library.rows(list, pages[0])).filter((row) => fits(library, filter, row));
      found.push(...(isNewestFirst ? rows.reverse() : rows));
      pages.shift();
    }
  }

  return {
    found,
    isComplete: () => pages.length === 0,
    /** Reads on until so many are found, there are no more, or the search is not wanted any longer. @param {number} count @param {() => boolean} isWanted */
    reach: (count, isWanted) => (reading = reading.catch(() => {}).then(() => read(count, isWanted))),
  };
}
