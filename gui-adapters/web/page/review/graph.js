// How the game stood after each move. A click goes to that move.

import { fill, h, svg } from '../common/dom.js';
import { numbered } from '../record/wording.js';
import { TONES, verdictsOf } from './verdicts.js';

/** @import { Session } from '../game/session.js' */

/** White's share of the graph's height. @param {Verdict} verdict */
function whiteShare({ side, score, probabilities }) {
  const own = probabilities?.win ?? (1 + Math.tanh(score / 2)) / 2;
  return side === 'white' ? own : 1 - own;
}

/** @param {Session} session */
export function graphPanel(session) {
  const element = h('div', {
    class: 'graph',
    role: 'slider',
    tabindex: 0,
    'aria-label': 'Evaluation graph',
    'aria-valuemin': 0,
  });
  const plyAt = (/** @type {PointerEvent} */ { clientX }) => {
    const [{ left, width }, { line }] = [element.getBoundingClientRect(), session.root];
    const distance = (/** @type {{ depth: number }} */ { depth }) =>
      Math.abs(left + (width * depth) / Math.max(line.length - 1, 1) - clientX);
    // A marked move draws the pointer from a few pixels away.
    const marked = [...verdictsOf(session)].flatMap(([ply, { mark }]) => (mark && distance(ply) < 6 ? ply : []));
    const candidates = marked.length ? marked : line.filter((ply) => !ply.isThrow && ply.move !== 'no_double');
    return candidates.reduce((best, ply) => (distance(ply) < distance(best) ? ply : best));
  };
  const seek = (/** @type {PointerEvent} */ event) => {
    const ply = plyAt(event);
    element.title = ply.parent ? numbered(ply) : 'The first position';
    if (event.buttons === 1 && ply !== session.at) session.review(ply);
  };
  element.addEventListener('pointerdown', seek);
  element.addEventListener('pointermove', seek);

  function draw() {
    const { root, at, record, isPlaying, hasDice } = session;
    element.hidden = isPlaying || !record.review;
    if (element.hidden) return;
    const plies = Math.max(root.end.depth, 1);
    const x = (/** @type {number} */ depth) => (100 * depth) / plies;
    // The side at the bottom of the board is at the bottom of the graph.
    const y = (/** @type {Verdict} */ verdict) =>
      4 + 92 * (record.bottom === 'white' ? 1 - whiteShare(verdict) : whiteShare(verdict));
    const verdicts = [...verdictsOf(session).values()];
    const points = verdicts.map((verdict) => `${x(verdict.ply)},${y(verdict)}`);
    const [first, last] = [verdicts[0], verdicts.at(-1)];
    const reach = last && (record.review?.players ? 100 : x(last.ply));
    // Before the first move, the game stood as the best move would have left it.
    const start = first && y({ ...first, score: first.best_score });
    const area = (/** @type {number} */ edge) =>
      last && [`0,${edge} 0,${start}`, ...points, `${reach},${y(last)} ${reach},${edge}`].join(' ');
    const here = at.path.findLast((ply) => !ply.branch)?.depth ?? 0;
    const [lower, upper] = record.bottom === 'white' ? ['white', 'black'] : ['black', 'white'];
    fill(
      element,
      svg(
        'svg',
        {},
        svg(
          'svg',
          { viewBox: '0 0 100 100', preserveAspectRatio: 'none' },
          svg('polygon', { class: lower, points: area(100) }),
          svg('polygon', { class: upper, points: area(0) }),
        ),
        svg('line', { class: 'level', x1: 0, x2: '100%', y1: '50%', y2: '50%' }),
        svg('line', { class: 'here', x1: `${x(here)}%`, x2: `${x(here)}%`, y1: 0, y2: '100%' }),
        verdicts.map(
          (verdict) =>
            verdict.mark &&
            svg('circle', {
              class: TONES[verdict.mark],
              cx: `${Math.min(x(verdict.ply), 98.8)}%`,
              cy: `${y(verdict)}%`,
              r: 4.5,
            }),
        ),
      ),
      h('small', {}, hasDice ? 'Chance to win the game' : 'Evaluation'),
    );
    Object.assign(element, {
      ariaValueMax: String(plies),
      ariaValueNow: String(here),
      ariaValueText: at.parent ? numbered(at) : 'The first position',
    });
  }

  return { element, draw };
}
