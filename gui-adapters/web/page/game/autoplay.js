// What happens by itself in Play: throws, the bots' moves, and moves without a choice.

import { stonesOf } from '../boards/puff.js';
import { call } from '../common/daemon.js';
import { capital } from '../common/dom.js';
import { notify } from '../common/notices.js';
import { save } from '../library/library.js';
import { preferences } from '../library/preferences.js';
import { searchFields } from './players.js';

/** @import { Session } from './session.js' */

/** So that a person can follow what happens. */
const PACE_MS = { throw: 250, enter: 350, move: 550, blocked: 1200 };
const TIMES = ['', '', ' twice', ' three times', ' four times'];

/** @param {number} ms */
const pace = (ms) =>
  new Promise((resolve) => setTimeout(resolve, matchMedia('(prefers-reduced-motion: reduce)').matches ? ms / 10 : ms));

/** The bot that is to move now. @param {Session} session */
export function thinker({ isPlaying, shown, outcome, failure, record: { play } }) {
  const side = shown?.side;
  return isPlaying && side && shown.turn === side && !outcome && !failure && !play?.paused ? play?.seats[side] : null;
}

/** @param {Session} session */
export async function throwDice(session) {
  const [, { move }] = await Promise.all([call('position', session.place()), call('roll')]);
  return move;
}

/** @param {Session} session @param {boolean} byHand @param {(analysis: Analysis, bot: string) => void} thought */
export async function proceed(session, byHand, thought) {
  const { signal, hand, shown, isPlaying } = session;
  const [{ play, game }, bot] = [session.record, thinker(session)];
  if (!isPlaying || !play || !shown || play.paused || session.outcome) return;
  if (shown.turn === 'chance') {
    const [thrown] = await Promise.all([throwDice(session), pace(PACE_MS.throw)]);
    signal.throwIfAborted();
    const kept = play.kept.find(({ side }) => side === shown.side);
    await session.move(kept?.move ?? thrown, { byPerson: false });
    play.kept = play.kept.filter((other) => other !== kept);
    if (kept) save(session.record);
  } else if (bot) {
    const info = (/** @type {Analysis} */ analysis) => thought(analysis, bot.bot);
    const search = call('go', { ...session.place(), ...searchFields(game, bot, play.level) }, { signal, info });
    const [{ bestmove }] = await Promise.all([search, pace(PACE_MS.move * (session.hasDice ? 2 : 1))]);
    signal.throwIfAborted();
    await session.move(bestmove ?? '', { byPerson: false });
  } else if (hand?.steps.length === 0 && hand.words.length === 1) {
    await pace(PACE_MS.blocked);
    signal.throwIfAborted();
    await session.move(hand.words[0], { byPerson: false });
  } else if (!byHand) await enterFromBar(session);
}

/** Enters stones while nothing else can move, for those who want it. @param {Session} session */
export async function enterFromBar(session) {
  const { signal, isPlaying, record } = session;
  while (isPlaying && !signal.aborted && preferences(record.game).autoEnter) {
    const { hand } = session;
    if (!hand?.steps.length || !hand.steps.every(({ from }) => from.startsWith('bar'))) return;
    await pace(PACE_MS.enter);
    if (session.hand !== hand) return;
    await session.enter([...hand.entered, hand.steps[0].text]);
  }
}

/** Says which dice the last play had to leave. @param {Session} session */
export async function tellIfBlocked(session) {
  const { at, hasDice } = session;
  const { actor: side, parent, move } = at;
  if (!hasDice || !parent || !side || !/\/|^pass$/.test(move)) return;
  const after = await call('moves', { ...session.place(parent), partial: move === 'pass' ? '' : move }).catch(
    () => null,
  );
  if (!after || after.next?.some((step) => step !== 'pass')) return;
  const { dice, pips } = stonesOf(after.board);
  const left = [...new Set(dice)].map((face) => `the ${face}${TIMES[dice.filter((die) => die === face).length]}`);
  if (dice.length && pips[side]) notify(`${capital(side)} is blocked, and cannot play ${left.join(' or ')}.`, side);
}
