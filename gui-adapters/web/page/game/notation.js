// A game's moves with their numbers, marks, comments and side lines.

import { button, h, signed } from '../common/dom.js';
import { tagOf } from '../record/facts.js';
import { moveText, outcomeText, startsTurn, turnNumber } from '../record/wording.js';
import { TONES, verdictsOf } from '../review/verdicts.js';

/**
 * @import { Session } from './session.js'
 * @import { Ply } from '../record/tree.js'
 */

/** Not doubling is left out, unless there is something to say of it. @param {Ply} ply @param {Map<Ply, Verdict>} verdicts */
export const isSilent = (ply, verdicts) =>
  ply.move === 'no_double' &&
  ply.next !== null &&
  ply.parent?.next === ply &&
  !ply.parent.sides.length &&
  !ply.remarks.comment &&
  !ply.remarks.mark &&
  !verdicts.get(ply)?.mark;

/** @param {GameRecord} record */
function caption({ games: [game], play, source }) {
  const text = play
    ? source
    : ['Event', 'Site', 'Date', 'EventDate']
        .map((name) => tagOf(game, name))
        .filter(Boolean)
        .join(' · ');
  return text && h('bdi', { class: 'caption' }, text);
}

/** @param {Session} session @returns {Child} */
export function notation(session) {
  const verdicts = verdictsOf(session);

  /** @param {Ply} ply */
  function moveButton(ply) {
    const mark = ply.remarks.mark || (!session.isPlaying && verdicts.get(ply)?.mark) || '';
    const luck = ply.isThrow && ply.next && !session.isPlaying ? verdicts.get(ply.next)?.luck : undefined;
    return button(
      [
        moveText(ply.move),
        mark,
        luck !== undefined && h('small', { title: 'The luck of this throw, in points' }, signed(luck, 2)),
      ],
      () => session.review(ply),
      {
        class: ply.isThrow ? 'throw' : TONES[mark],
        'aria-current': ply === session.at && 'step',
        // The arrow keys follow a line, so Tab only has to reach the start of each.
        tabindex: ply === session.at || ply.parent?.next !== ply ? 0 : -1,
      },
    );
  }

  /** @param {string | undefined} text */
  const comment = (text) => text && h('bdi', { class: 'comment' }, text);

  /** @param {Ply} first @param {number} before the turns before it @returns {Child} */
  function sideLine(first, before) {
    let turn = before;
    return [
      comment(first.preface),
      first.line.map((ply) => {
        const earlier = turn;
        if (startsTurn(ply)) turn += 1;
        const number =
          (ply === first || (turn > earlier && turn % 2 === 1)) && h('span', { class: 'number' }, turnNumber(turn));
        const sides = ply === first ? [] : (ply.parent?.sides ?? []);
        return [
          number,
          !isSilent(ply, verdicts) && moveButton(ply),
          comment(ply.remarks.comment),
          sides.map((side) => h('span', { class: 'nested' }, sideLine(side, earlier))),
        ];
      }),
    ];
  }

  function mainLine() {
    const { root, hasDice, game, isProblem } = session;
    /** @type {Child[]} */
    const rows = [comment(root.remarks.comment)];
    /** @type {Child[]} */
    let asides = [];
    let [turn, cell, isBroken] = [0, h('span'), false];
    const sideLines = (/** @type {Ply} */ from, /** @type {number} */ before) =>
      from.sides.map((side) => h('div', { class: 'side' }, sideLine(side, before)));
    for (const ply of root.line.slice(1)) {
      const before = turn;
      if (startsTurn(ply)) {
        turn += 1;
        [isBroken, cell] = [asides.length > 0, h('span', { class: `turn ${turn % 2 ? 'first' : 'second'}` })];
        const number =
          (turn % 2 === 1 || isBroken || hasDice) &&
          h('span', { class: 'number' }, turn % 2 || isBroken ? turnNumber(turn) : '');
        rows.push(asides, number, cell);
        if (hasDice) cell.append(h('span', { class: `swatch ${ply.actor}` }));
        asides = [];
      }
      if (!isSilent(ply, verdicts)) cell.append(moveButton(ply));
      asides.push(...[comment(ply.remarks.comment) || []].flat(), ...sideLines(ply.parent ?? root, before));
    }
    const result = game.outcome && !isProblem && h('p', { class: 'result' }, outcomeText(game.outcome));
    return [rows, asides, result, sideLines(root.end, turn)];
  }

  return [caption(session.record), mainLine()];
}
