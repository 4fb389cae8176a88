// What a game's tags and its first position say.

import { capital } from '../common/dom.js';

/** Empty where the file has only a placeholder. @param {Game} game @param {string} name */
export const tagOf = ({ tags }, name) => (/^[\s?.*-]*$/.test(tags[name] ?? '') ? '' : tags[name]);

/** @param {Game} game @param {Color} color */
export const nameOf = (game, color) => tagOf(game, capital(color)) || capital(color);

/** The length of the match, which is 0 outside one, and the points before this game. @param {Game} game */
export function scoreBefore({ position }) {
  const [length = 0, white = 0, black = 0] =
    position
      .match(/:match=(\d+),(\d+),(\d+)/)
      ?.slice(1)
      .map(Number) ?? [];
  return { length, white, black };
}

/** @param {Game[]} games a match, or a session for money */
export function scoreAfter(games) {
  const score = scoreBefore(games[games.length - 1]);
  for (const { outcome } of score.length ? games.slice(-1) : games)
    if (outcome?.winner) score[outcome.winner] += outcome.points;
  return score;
}

/** Whether two games that follow each other in a file belong to one match. @param {Game} before @param {Game} game @param {string} format */
export function continues(before, game, format) {
  const { length, white, black } = scoreBefore(game);
  const isSame = before.game === game.game && ['White', 'Black'].every((tag) => before.tags[tag] === game.tags[tag]);
  return (
    isSame && length === scoreBefore(before).length && (length ? white + black > 0 : ['mat', 'sgf'].includes(format))
  );
}
