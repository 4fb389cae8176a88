// New records. Whatever was on the board before stays in the library.

import { call } from '../common/daemon.js';
import { add, freshId } from '../library/library.js';
import { firstSeat, hasDice, loadedDice, namesOf, other, seatsOf } from './players.js';

/** @typedef {{ rules: Settings, position: string, source?: string }} Origin a position to go on from */

/** @param {Shown} shown @param {string} game @param {Record<string, string>} tags @returns {Game} */
const emptyGame = ({ rules, position }, game, tags) => ({ game, rules, position, moves: [], outcome: null, tags });

/** The first position of a game with these choices. @param {GameInfo} info @param {Preferences} choices @param {Origin} [origin] */
export async function firstPosition(info, choices, origin) {
  const game = info.name;
  const rules = { ...(origin?.rules ?? choices.rules) };
  // Dice that were loaded for a bot must not pass to whoever sits there next.
  if (origin) delete rules.loaded;
  if (choices.level === 'loaded') rules.loaded = loadedDice(game, seatsOf(choices));
  const shown = await call('show', { game, rules, position: origin?.position });
  if (origin || !choices.starter || hasDice(info)) return shown;
  return call('show', { game, rules, position: choices.starter[0].toUpperCase() + shown.position.slice(1) });
}

/**
 * A record that is played on this page.
 * @param {GameInfo} info @param {Preferences} choices @param {Origin} [origin]
 * @param {Pick<NonNullable<GameRecord['play']>, 'seats' | 'level'> & { names: Record<string, string> }} players
 * @returns {Promise<GameRecord>}
 */
export async function beginPlay(
  info,
  choices,
  origin,
  { seats, level, names } = { seats: seatsOf(choices), level: choices.level, names: namesOf(choices) },
) {
  const shown = await firstPosition(info, choices, origin);
  if (shown.outcome) throw new Error('This position is already the end of a game.');
  const usual = firstSeat(info.name, shown.rules);
  const tags = { ...names, Date: new Date().toLocaleDateString('sv').replaceAll('-', '.') };
  return add({
    id: freshId(),
    game: info.name,
    changed: Date.now(),
    source: origin?.source,
    untouched: !origin && !(seats.white && seats.black),
    games: [emptyGame(shown, info.name, tags)],
    mode: 'play',
    play: { seats, level, paused: false, kept: [] },
    cursor: { game: 0, moves: [] },
    bottom: seats[usual] && !seats[other(usual)] ? other(usual) : usual,
  });
}

/** A position to review. @param {string} game @param {Origin} origin @param {Color} bottom @returns {Promise<GameRecord>} */
export async function beginReview(game, { rules, position, source }, bottom) {
  const games = [emptyGame(await call('show', { game, rules, position }), game, {})];
  return add({
    id: freshId(),
    game,
    changed: Date.now(),
    source,
    games,
    mode: 'review',
    cursor: { game: 0, moves: [] },
    bottom,
  });
}
