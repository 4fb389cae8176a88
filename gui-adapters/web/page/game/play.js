// What a person can do in Play, beyond moving.

import { call } from '../common/daemon.js';
import { visit } from '../common/routes.js';
import { preferences } from '../library/preferences.js';
import { nameOf, scoreAfter } from '../record/facts.js';
import { beginPlay } from './begin.js';
import { other } from './players.js';

/** @import { Session } from './session.js' */

/** @param {Session} session */
export const isDemo = (session) => !session.isHuman('white') && !session.isHuman('black');

/** The last move at which a person had a choice. In a demo any side counts. @param {Session} session */
const lastChoice = (session) =>
  session.at.path.findLast(
    (ply) => !ply.isThrow && ply.move !== 'pass' && (isDemo(session) || session.isHuman(ply.actor)),
  );

/** @param {Session} session */
const isResigned = ({ game, shown }) => Boolean(game.outcome && !shown?.outcome);

/** @param {Session} session */
export const canTakeBack = (session) =>
  Boolean(session.hand?.entered.length || isResigned(session) || lastChoice(session));

/** Moves that are taken back stay in the record, as a side line. @param {Session} session */
export async function takeBack(session) {
  const { hand, record, at } = session;
  if (hand?.entered.length) return session.enter(hand.entered.slice(0, -1));
  const choice = isResigned(session) ? null : lastChoice(session);
  if (choice?.parent && record.play) {
    const { keepDice } = preferences(record.game);
    const undone = at.path.slice(choice.depth).filter((ply) => ply.isThrow);
    const kept = undone.map(({ parent, move }) => ({ side: parent?.due?.side ?? null, move }));
    Object.assign(record.play, { kept: keepDice ? [...kept, ...record.play.kept] : [], paused: isDemo(session) });
    session.at = (!keepDice && choice.parent.isThrow && choice.parent.parent) || choice.parent;
    session.at.retract();
  }
  session.game.outcome = null;
  session.commit();
  void session.refresh({ byHand: true });
}

/** Moves belong to the players as they sat, so once there are any, the game goes on as a new record. @param {Session} session */
export async function swapSides(session) {
  const { record, game, info } = session;
  if (!record.play) return;
  const seats = { white: record.play.seats.black, black: record.play.seats.white };
  const names = { White: nameOf(game, 'black'), Black: nameOf(game, 'white') };
  if (record.games.length === 1 && !game.rules.loaded && session.at.path.every((ply) => ply.isThrow)) {
    Object.assign(game.tags, names);
    Object.assign(record, { play: { ...record.play, seats }, bottom: other(record.bottom) });
    return void session.refresh();
  }
  const level = record.play.level === 'loaded' ? 'hard' : record.play.level;
  const choices = { ...preferences(record.game), level: /** @type {Level} */ (level) };
  const next = await beginPlay(info, choices, session.origin, { seats, level, names });
  visit(next.game, next.id);
}

/** @param {Session} session @param {Color} loser @param {number} [points] */
export async function resign(session, loser, points) {
  if (session.game.outcome) throw new Error('The game has ended in the meantime.');
  const { at } = session;
  session.halt();
  try {
    const [, ended] = await Promise.all([
      call('position', session.place(at)),
      call('end', { winner: other(loser), points }),
    ]);
    session.game.outcome = ended.outcome;
    session.commit();
  } finally {
    void session.refresh();
  }
}

/** Whether the last game has ended and the match has not. @param {GameRecord} record */
export function matchGoesOn({ games }) {
  const { length, white, black } = scoreAfter(games);
  return Boolean(games[games.length - 1].outcome) && Math.max(white, black) < length;
}

/** @param {Session} session */
export async function nextOfMatch(session) {
  const { game, record, signal } = session;
  const requests = /** @type {const} */ ([
    call('position', session.place()),
    isResigned(session) && call('end', game.outcome ?? {}),
    call('newgame', { continue: true }),
  ]);
  const [, , { rules, position }] = await Promise.all(requests);
  signal.throwIfAborted();
  record.games.push({ game: game.game, rules, position, moves: [], outcome: null, tags: { ...game.tags } });
  if (record.play) record.play.kept = [];
  session.resumePlay();
}
