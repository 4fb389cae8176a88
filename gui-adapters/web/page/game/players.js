// Who plays a side, and how hard.

import { greeting } from '../common/daemon.js';

/** @type {Color[]} */
export const COLORS = ['white', 'black'];
export const DEFAULT_BOT = 'spielwerk';
const MOVETIME = 1000;
/** A bot with no `level` is held back by depth. @type {Record<Level, { level?: number, depth?: number }>} */
const LEVELS = { easy: { level: 2, depth: 1 }, medium: { level: 5, depth: 3 }, hard: {}, loaded: {} };

/** @param {Color} color @returns {Color} */
export const other = (color) => (color === 'white' ? 'black' : 'white');

/** @param {string} game */
export const botsOf = (game) => greeting().bots.filter(({ games }) => games.includes(game));

/** @param {string} game @param {string} bot */
export const optionsOf = (game, bot) =>
  botsOf(game)
    .find(({ name }) => name === bot)
    ?.options.filter(({ games }) => games?.includes(game) ?? true) ?? [];

/** @param {string} bot @returns {Profile} */
export const plainProfile = (bot) => ({ bot, options: {}, movetime: MOVETIME });

/** @param {Saved} saved @param {string} player @returns {Profile | null} null for a person */
export function profileOf(saved, player) {
  if (player.startsWith('profile:')) return saved.profiles[Number(player.slice('profile:'.length))];
  return player.startsWith('bot:') ? plainProfile(player.slice('bot:'.length)) : null;
}

/** @param {Saved} saved @param {string} player */
export function playerName(saved, player) {
  const profile = profileOf(saved, player);
  const index = profile ? saved.profiles.indexOf(profile) : -1;
  return !profile ? 'Human' : index < 0 ? profile.bot : `Profile ${index + 1} (${profile.bot})`;
}

/** The fields of `go`. @param {string} game @param {Profile} profile @param {Level} chosen */
export function searchFields(game, { bot, options, movetime }, chosen) {
  const { level, depth } = LEVELS[chosen];
  const hasLevels = optionsOf(game, bot).some(({ name }) => name === 'level');
  return hasLevels ? { bot, options: { level, ...options }, movetime } : { bot, options, movetime, depth };
}

/** The rule `loaded` for the bots' sides, from their profiles or else from `classic`. @param {string} game @param {Saved} saved */
export function loadedDice(game, saved) {
  const entries = COLORS.flatMap((color) => {
    const profile = profileOf(saved, saved.players[color]);
    const value = (/** @type {string} */ key) =>
      profile?.options[key] ?? optionsOf(game, 'classic').find(({ name }) => name === key)?.default;
    return profile ? [[color, { doubles: value('loaded_doubles'), high: value('loaded_high') }]] : [];
  });
  return entries.length ? Object.fromEntries(entries) : undefined;
}
