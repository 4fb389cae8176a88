// Who plays a side, and how hard.

import { greeting } from '../common/daemon.js';

/** @typedef {Pick<Preferences, 'players' | 'profiles'>} Choices */

/** @type {Color[]} */
export const COLORS = ['white', 'black'];
export const DEFAULT_BOT = 'spielwerk';
const MOVETIME = 1000;
/** A bot with no `level` is held back by depth. @type {Record<Level, { level?: number, depth?: number }>} */
const LEVELS = { easy: { level: 2, depth: 1 }, medium: { level: 5, depth: 3 }, hard: {}, loaded: {} };

/** @param {Color} color @returns {Color} */
export const other = (color) => (color === 'white' ? 'black' : 'white');

/** The side that sits at the bottom unless someone chooses. @param {string} game @param {Settings} rules @returns {Color} */
export const firstSeat = (game, rules = {}) => (game === 'checkers' && rules.first !== 'white' ? 'black' : 'white');

/** @param {GameInfo} info */
export const hasDice = ({ rules }) => rules.some(({ name }) => name === 'loaded');

/** @param {string} game */
export const botsOf = (game) => greeting().bots.filter(({ games }) => games.includes(game));

/** @param {string} game @param {string} bot */
export const optionsOf = (game, bot) =>
  botsOf(game)
    .find(({ name }) => name === bot)
    ?.options.filter(({ games }) => games?.includes(game) ?? true) ?? [];

/** @param {string} bot @returns {Profile} */
export const plainProfile = (bot) => ({ bot, options: {}, movetime: MOVETIME });

/** @param {Profile[]} profiles @param {string} player @returns {Profile | null} null for a person */
function profileOf(profiles, player) {
  if (player.startsWith('profile:')) return profiles[Number(player.slice('profile:'.length))];
  return player.startsWith('bot:') ? plainProfile(player.slice('bot:'.length)) : null;
}

/** @param {Profile[]} profiles @param {string} player */
export function playerLabel(profiles, player) {
  const profile = profileOf(profiles, player);
  const index = profile ? profiles.indexOf(profile) : -1;
  return !profile ? 'Human' : index < 0 ? profile.bot : `Profile ${index + 1} (${profile.bot})`;
}

/** A game keeps its own copy, so that a later change to a profile does not change who played. @param {Choices} choices */
export const seatsOf = ({ players, profiles }) =>
  structuredClone({ white: profileOf(profiles, players.white), black: profileOf(profiles, players.black) });

/** The tags of the players. They always differ, since an analysis adds up by name. @param {Choices & Pick<Preferences, 'names' | 'level'>} choices */
export function namesOf({ players, profiles, names, level }) {
  const people = [...names];
  const [White, Black] = COLORS.map((color) => {
    const player = players[color];
    if (player === 'human') return people.shift() || 'Human';
    const isLevelled = player.startsWith('bot:') && player !== 'bot:random';
    return playerLabel(profiles, player) + (isLevelled ? ` ${level === 'loaded' ? 'hard' : level}` : '');
  });
  return { White, Black: Black === White ? `${Black} 2` : Black };
}

/** The fields of `go`. @param {string} game @param {Profile} profile @param {Level} chosen */
export function searchFields(game, { bot, options, movetime }, chosen) {
  const { level, depth } = LEVELS[chosen];
  const hasLevels = optionsOf(game, bot).some(({ name }) => name === 'level');
  return hasLevels ? { bot, options: { level, ...options }, movetime, book: true } : { bot, options, movetime, depth };
}

/** The rule `loaded` for the bots' sides, from their profiles or else from `classic`. @param {string} game @param {Record<Color, Profile | null>} seats */
export function loadedDice(game, seats) {
  const entries = COLORS.flatMap((color) => {
    const value = (/** @type {string} */ key) =>
      seats[color]?.options[key] ?? optionsOf(game, 'classic').find(({ name }) => name === key)?.default;
    return seats[color] ? [[color, { doubles: value('loaded_doubles'), high: value('loaded_high') }]] : [];
  });
  return entries.length ? Object.fromEntries(entries) : undefined;
}
