// What the library lists of a record.

import { capital, counted } from '../common/dom.js';
import { nameOf, scoreAfter, tagOf } from '../record/facts.js';

/** @param {GameRecord} record */
function resultOf({ games, play }) {
  const { outcome, moves, position } = games[games.length - 1];
  if (games.length === 1 && !moves.length && !play) return outcome ? 'Problem' : 'Position';
  if (games.length > 1 || position.includes('match=')) {
    const { white, black, length } = scoreAfter(games);
    return `${white}–${black}${Math.max(white, black) < length ? ', unfinished' : ''}`;
  }
  return !outcome ? 'Unfinished' : outcome.winner ? `${capital(outcome.winner)} won` : 'Draw';
}

/** @param {GameRecord} record */
function ofGames(record) {
  const [first] = record.games;
  const [event, round] = [tagOf(first, 'Event'), tagOf(first, 'Round')];
  const isNamed = tagOf(first, 'White') || tagOf(first, 'Black');
  return {
    title: isNamed ? `${nameOf(first, 'white')} – ${nameOf(first, 'black')}` : event || 'No names',
    event: [isNamed && event, round && `round ${round}`, tagOf(first, 'Site')].filter(Boolean).join(', '),
    date: (tagOf(first, 'Date') || tagOf(first, 'EventDate'))
      .replace(/(\.\?+)+$/, '')
      .replace(/^(\d{4})\.(\d\d)/, '$1-$2')
      .replace(/^(\d{4}-\d\d)\./, '$1-'),
    result: resultOf(record),
    length:
      record.games.length > 1
        ? counted(record.games.length, 'game')
        : first.moves.length
          ? counted(first.moves.length, 'ply', 'plies')
          : '',
  };
}

/** @param {EvoRecord} record */
function ofTournament({ name, tournament, jobs, changed }) {
  const last = /** @type {Standings | undefined} */ (jobs['evo.run'].findLast((job) => job.result)?.result);
  return {
    title: name,
    event: counted(tournament.rounds, 'round'),
    date: new Date(changed).toLocaleDateString('sv'),
    result: last?.table?.length ? `${last.table[0].name} won` : 'Not played',
    length: counted(tournament.clubs.length, 'club'),
  };
}

/** @param {AnyRecord} record @returns {Entry} */
export function entryOf(record) {
  const { id, game, changed, source, untouched } = record;
  return { id, game, changed, source, untouched, ...('games' in record ? ofGames(record) : ofTournament(record)) };
}
