// The analysis of a whole record. It is stored with the record, and starts again if it is cut short.

import { jobOf, runJob } from '../common/jobs.js';
import { save, touch } from '../library/library.js';
import { validVerdicts } from './verdicts.js';

/** Whether the whole record, as it is now, has been analysed. @param {GameRecord} record */
export const isAnalysed = ({ review, games }) =>
  review?.players !== undefined && JSON.stringify(review.moves) === JSON.stringify(games.map(({ moves }) => moves));

/** @param {GameRecord} record */
export function analyse(record) {
  if (jobOf(record.id, 'analyse') || isAnalysed(record)) return;
  const games = record.games.map(({ game, rules, position, moves, tags, outcome }) => ({
    game,
    rules,
    position,
    moves,
    tags,
    outcome,
  }));
  const verdicts = games.flatMap((_, index) => validVerdicts(record, index));
  /** @type {Review} */
  const review = (record.review = { moves: games.map(({ moves }) => moves), verdicts, running: true });
  const note = (/** @type {Verdict} */ verdict) => {
    const known = verdicts.findIndex(({ game, ply }) => game === verdict.game && ply === verdict.ply);
    verdicts[known < 0 ? verdicts.length : known] = verdict;
  };
  touch(record);
  save(record);
  const threads = Math.max(1, Math.min(navigator.hardwareConcurrency, 8) - 1);
  void runJob(
    record.id,
    'analyse',
    { games, options: { threads } },
    {
      info: ({ verdict }) => verdict && note(verdict),
      ended(result) {
        result?.games.forEach(({ moves }) => moves.forEach(note));
        const ratings = result &&
          result.reason !== 'stopped' && {
            games: result.games.map(({ white, black }) => ({ white, black })),
            players: result.players,
          };
        record.review =
          verdicts.length || ratings ? { ...review, running: false, notice: result?.notice, ...ratings } : undefined;
        save(record);
      },
    },
  );
}

/** @param {GameRecord} record */
export function resumeAnalysis(record) {
  if (record.review?.running) analyse(record);
}
