// Words about the position, and the buttons for what can be chosen in it.

import { stonesOf } from '../boards/puff.js';
import { button, capital } from '../common/dom.js';
import { moveText, numbered, outcomeText, reasonText } from '../record/wording.js';
import { describeTrial, describeVerdict, showSolution } from '../review/trial.js';
import { throwDice } from './autoplay.js';
import { matchGoesOn, nextOfMatch } from './play.js';

/** @import { Session } from './session.js' */

/** @type {Record<string, string>} */
const PLAY_LABELS = { no_double: 'Throw', pass: 'Leave the dice' };

/** @param {Shown} shown @param {unknown} board */
function diceText({ position }, board) {
  const { dice, part } = stonesOf(board);
  if (!dice?.length) return '';
  const isDouble = /dice=(\d)\1/.test(position);
  const kind =
    part === 2 ? (isDouble ? 'The double’s underside' : 'The Generalpasch again') : isDouble ? 'A double' : 'Dice';
  return `${kind}: ${dice.join(', ')}`;
}

/** What the move in hand offers beyond the board. @param {Session} session */
function handButtons(session) {
  const { hand, isPlaying } = session;
  if (!hand) return [];
  const isChoice = !isPlaying || hand.words.length + hand.steps.length > 1;
  const label = (/** @type {string} */ word) => (isPlaying && PLAY_LABELS[word]) || moveText(word);
  return [
    ...hand.fork.map(({ text, path, top }) => button(`Via ${path[1]}: ${top} up`, () => session.enter([text]))),
    ...(isChoice ? hand.words : []).map((word) => button(label(word), () => session.move(word))),
    ...(hand.complete && hand.entered.length
      ? [button('End the move', () => session.move(hand.text, { animate: false }))]
      : []),
  ];
}

/** @param {Session} session @param {Shown} shown @returns {Status} */
function toMove(session, shown) {
  const { hand } = session;
  const side = capital(shown.side ?? '');
  if (shown.turn === 'chance') return { headline: side ? `${side} throws` : 'The starting throw' };
  const dice = diceText(shown, hand?.board ?? shown.board);
  if (!hand) return { headline: `${side} is thinking`, detail: dice };
  const advice = hand.fork.length
    ? 'Choose the route.'
    : hand.selected
      ? 'Choose where it goes.'
      : 'Choose a marked piece.';
  return {
    headline: hand.words.includes('take') ? `${side} is doubled` : `${side} to move`,
    detail: dice || (hand.steps.length ? advice : ''),
    choices: handButtons(session),
  };
}

/** @param {Session} session @param {Outcome} outcome @returns {Status} */
function ended(session, outcome) {
  const { record, index, shown, isPlaying, at } = session;
  const isLast = index === record.games.length - 1;
  const goesOn = !isLast || matchGoesOn(record);
  const onward = () => {
    if (isLast) return nextOfMatch(session);
    session.load(index + 1);
    return session.review(session.root);
  };
  return {
    headline: outcomeText(outcome) + (shown?.match && outcome.winner && !goesOn && !at.branch ? ' and the match' : ''),
    detail: reasonText(outcome.reason),
    choices: goesOn && (isPlaying || !isLast) && !at.branch && button('Next game', onward, { class: 'primary' }),
  };
}

/** @param {Session} session @param {Shown} shown @returns {Status} */
function inReview(session, shown) {
  const { at, outcome, isProblem, game, hand } = session;
  const plain = outcome ? ended(session, outcome) : toMove(session, shown);
  const isMoving = Boolean(hand?.entered.length || hand?.fork.length);
  const judged = !isMoving && (describeTrial(session, handButtons(session)) ?? describeVerdict(session));
  if (judged)
    return outcome && !session.trial ? { ...judged, detail: `${judged.detail} ${outcomeText(outcome)}.` } : judged;
  if (outcome || isMoving) return plain;
  const throwing =
    shown.turn === 'chance' && button('Throw the dice', async () => session.move(await throwDice(session)));
  if (isProblem && !at.parent && hand) {
    const claim = game.outcome ? `The record says: ${outcomeText(game.outcome)}. ` : '';
    const choices = [plain.choices, button('Show the solution', () => showSolution(session, at))];
    return { ...plain, detail: `${claim}Find the best move. ${diceText(shown, shown.board)}`, choices };
  }
  const place = at.parent ? `${at.branch ? 'Side line, after' : 'After'} ${numbered(at)}` : 'The first position';
  const back =
    at.branch && button('Main line', () => session.review(at.path.find((ply) => ply.branch)?.parent ?? session.root));
  return {
    headline: plain.headline,
    detail: (hand && diceText(shown, shown.board)) || place,
    choices: [plain.choices, throwing, back],
  };
}

/** @param {Session} session @returns {Status} */
export function status(session) {
  const { shown, failure, outcome, isPlaying, record } = session;
  if (failure || !shown)
    return {
      headline: 'The game cannot go on',
      detail: failure,
      choices: button('Try again', () => session.refresh()),
    };
  if (!isPlaying) return inReview(session, shown);
  if (outcome) return ended(session, outcome);
  return record.play?.paused ? { headline: 'Paused', detail: diceText(shown, shown.board) } : toMove(session, shown);
}
