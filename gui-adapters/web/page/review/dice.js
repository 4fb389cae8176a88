// What the analysis says of a move in Puff and backgammon: chances, luck and the cube.

import { button, capital, grid, h, percent, refill, row, signed } from '../common/dom.js';
import { moveText } from '../record/wording.js';
import { rolloutDialog } from './rollout.js';
import { verdictsOf } from './verdicts.js';

/** @import { Session } from '../game/session.js' */

/** @param {Cube} cube from the doubler's view @param {Color} doubler */
export function cubeTable({ no_double: waiting, take, drop, verdict }, doubler) {
  const best = Math.max(waiting, Math.min(take, drop));
  const rows = /** @type {const} */ ([
    ['No double', waiting],
    ['Double, take', take],
    ['Double, pass', drop],
  ]).map(([name, points]) =>
    row([
      points === best ? h('strong', {}, name) : name,
      signed(points, 3),
      ...(drop > 1 ? [signed(points / drop, 3)] : []),
      points !== best && signed(points - best, 3),
    ]),
  );
  return h(
    'div',
    { class: 'cube-table' },
    grid([`${capital(doubler)}’s cube`, 'Points', ...(drop > 1 ? ['At cube 1'] : []), 'Difference'], rows),
    verdict && h('p', {}, 'Right: ', h('strong', {}, verdict)),
  );
}

/** @param {Verdict} verdict */
function chancesTable({ move, bestmove, probabilities, best_probabilities: best }) {
  const line = (/** @type {string} */ text, /** @type {Chances | undefined} */ chances) =>
    chances && row([moveText(text), percent(chances.win), percent(chances.win_gammon), percent(chances.lose_gammon)]);
  return grid(
    ['', 'Wins', 'Gammon', h('abbr', { title: 'The chance to lose a gammon' }, 'Against')],
    [line(move, probabilities), bestmove !== move && move.includes('/') && line(bestmove, best)],
  );
}

/** @param {Session} session */
export function diceDetails(session) {
  const element = h('section', { class: 'card dice-details', 'aria-label': 'This move' });

  function draw() {
    const { at, hasDice, isPlaying, trial } = session;
    const verdicts = verdictsOf(session);
    const ply = at.isThrow ? at.next : at;
    const verdict = ply && verdicts.get(ply);
    element.hidden = !hasDice || isPlaying || trial !== null || !verdict;
    if (element.hidden || !ply?.parent || !verdict) return;
    const { parent } = ply;
    // The cube's table stands on the double, or on the lack of one before the throw.
    const cubed = [at, at.parent]
      .map((near) => near && verdicts.get(near))
      .find((found, distance) => found?.cube && (distance === 0 || found.move === 'double' || at.isThrow));
    const { luck, match_chance: chance, move, bestmove, side, forced } = verdict;
    const facts = [
      luck !== undefined && `Luck ${signed(luck, 3)}`,
      chance !== undefined && !at.isThrow && `Wins the match ${percent(chance)}`,
    ];
    refill(
      element,
      h(
        'div',
        { class: 'heading' },
        h('p', {}, h('strong', {}, capital(side)), ' ', h('small', {}, facts.filter(Boolean).join(' · '))),
        !forced &&
          button(
            'Roll out',
            () => rolloutDialog(session.place(parent), move === bestmove ? undefined : [move, bestmove]),
            { class: 'link' },
          ),
      ),
      cubed?.cube && cubeTable(cubed.cube, cubed.side),
      !at.isThrow && chancesTable(verdict),
    );
  }

  return { element, draw };
}
