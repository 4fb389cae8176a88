// Carries over what version 1 of the page stored: one game of each kind, and one tournament.

import { newTournament } from '../evo/example.js';
import { namesOf, seatsOf } from '../game/players.js';
import { addAll } from './library.js';
import { prefer, stored } from './preferences.js';

const PAGES = ['checkers', 'duell', 'puff', 'backgammon', 'evo'];

/**
 * @typedef {Omit<Preferences, 'current' | 'names'> & {
 *   record: Omit<Game, 'game'>, bottom: Color, kept: NonNullable<GameRecord['play']>['kept'] }} GameV1
 * @typedef {Pick<EvoRecord, 'name' | 'file' | 'tournament'>} EvoV1
 */

/** @param {string} id @param {string} game @param {GameV1} old @returns {[GameRecord, Partial<Preferences>]} */
function fromGame(id, game, { record, bottom, kept, ...choices }) {
  // Only an imported game had names, and no bot may go on under them.
  const isImported = 'White' in record.tags || 'Black' in record.tags;
  const tags = isImported ? record.tags : { ...namesOf({ ...choices, names: [] }), ...record.tags };
  return [
    {
      id,
      game,
      changed: Date.now(),
      games: [{ ...record, game, tags }],
      mode: isImported ? 'review' : 'play',
      play: isImported ? undefined : { seats: seatsOf(choices), level: choices.level, paused: false, kept },
      cursor: { game: 0, moves: record.moves },
      bottom,
    },
    choices,
  ];
}

export async function migrate() {
  for (const page of PAGES) {
    const { version, data } = stored(page);
    if (version !== 1) continue;
    // With this id, a migration that is cut short and done again leaves one record.
    const id = `first-${page}`;
    const [record, choices] =
      page === 'evo'
        ? [{ ...newTournament(/** @type {EvoV1} */ (data)), id }, {}]
        : fromGame(id, page, /** @type {GameV1} */ (data));
    await addAll([record]);
    prefer(page, { ...choices, current: id }, true);
  }
}
