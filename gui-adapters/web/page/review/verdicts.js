// What the analysis has said of each move.

import { signed } from '../common/dom.js';
import { treeOf, withTree } from '../record/tree.js';
import { moveText } from '../record/wording.js';

/**
 * @import { Ply } from '../record/tree.js'
 * @typedef {{ record: GameRecord, index: number, root: Ply }} OpenGame
 */

/** Each mark's name, which is also its class. @type {Record<string, string>} */
export const TONES = { '?!': 'inaccuracy', '?': 'mistake', '??': 'blunder', '!': 'good', '!!': 'good' };
/** So many moves of a best line go into a record. */
export const LINE_PLIES = 8;

/** @param {number} score @param {number | null | undefined} plies to a proven end @param {boolean} hasDice */
export function scoreText(score, plies, hasDice) {
  if (plies != null && !hasDice) return `${score > 0 ? 'win' : 'loss'} in ${Math.abs(plies)}`;
  return signed(score, Math.abs(score) >= 100 ? 0 : hasDice ? 3 : 2);
}

/** A game's verdicts, as far as its main line is still the one that was analysed. @param {GameRecord} record @param {number} index */
export function validVerdicts({ review, games }, index) {
  const differs = review?.moves[index]?.findIndex((move, at) => games[index].moves[at] !== move) ?? 0;
  const verdicts = review?.verdicts.filter(({ game, ply }) => game === index && (differs < 0 || ply <= differs));
  return verdicts?.sort((one, other) => one.ply - other.ply) ?? [];
}

/** @param {OpenGame} open @returns {Map<Ply, Verdict>} */
export function verdictsOf({ record, index, root }) {
  const { line } = root;
  return new Map(validVerdicts(record, index).map((verdict) => [line[verdict.ply], verdict]));
}

/** @param {OpenGame} open @param {Ply | null | undefined} ply */
export const verdictOf = (open, ply) => (ply ? verdictsOf(open).get(ply) : undefined);

/** Such as "Best was 22-18: +0.12 instead of −0.85." @param {Verdict} verdict */
export function betterText(verdict) {
  const { bestmove, best_score: best, best_mate_plies: bestPlies, score, mate_plies: plies } = verdict;
  const hasDice = verdict.probabilities != null;
  return `Best was ${moveText(bestmove).toLowerCase()}: ${scoreText(best, bestPlies, hasDice)} instead of ${scoreText(score, plies, hasDice)}.`;
}

/** The record's games with the analysis' marks, comments and best lines beside their own. @param {GameRecord} record */
export const annotated = (record) =>
  record.games.map((game, index) => {
    const root = treeOf(game);
    for (const [ply, verdict] of verdictsOf({ record, index, root })) {
      if (!verdict.mark || !ply.parent) continue;
      const comment = [ply.remarks.comment, betterText(verdict).replaceAll('−', '-')].filter(Boolean).join(' ');
      ply.remarks = { ...ply.remarks, mark: ply.remarks.mark ?? verdict.mark, comment };
      verdict.pv.slice(0, LINE_PLIES).reduce((from, move) => from.explore(move), ply.parent);
    }
    return withTree(game, root);
  });
