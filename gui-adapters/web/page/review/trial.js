// What a marked move was, and trying it again. Problems are solved in the same way.

import { call } from '../common/daemon.js';
import { button, capital } from '../common/dom.js';
import { moveText, numbered } from '../record/wording.js';
import { betterText, LINE_PLIES, TONES, verdictOf, verdictsOf } from './verdicts.js';

/**
 * @import { Session } from '../game/session.js'
 * @import { Ply } from '../record/tree.js'
 */

const THINK_MS = 1000;

/** @param {string} mark */
const named = (mark) => `${mark === '?!' ? 'an' : 'a'} ${TONES[mark]}`;

/** Goes to the position before a mistake, with the answer hidden. @param {Session} session @param {Ply} mistake */
export function retry(session, mistake) {
  if (mistake.parent) session.review(mistake.parent, { from: mistake.parent, mistake });
}

/** Adds the best line as a side line. @param {Session} session @param {Ply} from */
export async function showSolution(session, from) {
  const known = verdictOf(session, from.next)?.pv;
  if (known) return session.showLine(from, known.slice(0, LINE_PLIES));
  // Live analysis would hold up the search.
  const { hand } = session;
  session.halt();
  session.hand = hand;
  const { signal } = session;
  const { pv = [] } = await call('go', { ...session.place(from), movetime: THINK_MS }, { signal });
  signal.throwIfAborted();
  session.showLine(from, pv);
}

/** Asks what the move just tried is worth. @param {Session} session */
export async function judgeAttempt(session) {
  const { trial, at, signal, game, hasDice } = session;
  if (!trial || at.parent !== trial.from || trial.answer !== undefined) return;
  const known = verdictOf(session, trial.mistake);
  if (known && at === trial.mistake) trial.answer = known;
  else if (known && at.move === known.bestmove) trial.answer = { ...known, move: at.move, mark: '' };
  else {
    const request = { game: game.game, rules: game.rules, position: trial.position, moves: [at.move] };
    const { games } = await call('analyse', { ...request, movetime: hasDice ? undefined : THINK_MS }, { signal });
    signal.throwIfAborted();
    trial.answer = games[0].moves[0] ?? null;
  }
  session.display.draw();
}

/** @param {Session} session @param {Child[]} moveButtons what the move in hand offers @returns {Status | null} */
export function describeTrial(session, moveButtons) {
  const { trial, at } = session;
  if (!trial) return null;
  const { from, mistake, answer } = trial;
  const solution = button('Solution', () => showSolution(session, from));
  if (at === from) {
    const detail = mistake ? `${numbered(mistake)} was played here.` : '';
    return { headline: `Find ${capital(from.due?.side ?? '')}’s best move`, detail, choices: [moveButtons, solution] };
  }
  if (answer === undefined) return { headline: 'Judging your move…' };
  const again = button('Try again', () => session.review(from, { from, mistake }), {
    class: answer?.mark && 'primary',
  });
  const later =
    mistake &&
    [...verdictsOf(session)].find(
      ([ply, { side, mark }]) => ply.depth > mistake.depth && side === mistake.actor && mark,
    );
  const next = later && button('Next mistake', () => retry(session, later[0]), { class: !answer?.mark && 'primary' });
  const move = moveText(at.move);
  if (answer?.mark)
    return {
      headline: 'There is a better move',
      detail: `${move} is ${named(answer.mark)}.`,
      tone: TONES[answer.mark],
      choices: [again, solution, next],
    };
  const isBest = !answer || answer.bestmove === answer.move;
  const reply = !mistake && session.hand && button('Best reply', () => showSolution(session, at));
  return {
    headline: isBest ? 'That is the best move' : 'That is a good move',
    detail: isBest
      ? `${move}${mistake && !later ? '. That was this side’s last mistake.' : ''}`
      : `${move} is about as good as ${moveText(answer.bestmove)}.`,
    tone: 'good',
    choices: [again, reply, next],
  };
}

/** @param {Session} session @returns {Status | null} */
export function describeVerdict(session) {
  const { at } = session;
  const verdict = verdictOf(session, at);
  if (!verdict?.mark) return null;
  return {
    headline: session.hasDice
      ? `${capital(verdict.side)}’s ${verdict.cube_error ? 'cube ' : ''}${TONES[verdict.mark]}`
      : `${moveText(at.move)} is ${named(verdict.mark)}`,
    detail: betterText(verdict),
    tone: TONES[verdict.mark],
    choices: [
      button('Try that move again', () => retry(session, at)),
      button('Best line', () => at.parent && showSolution(session, at.parent)),
    ],
  };
}
