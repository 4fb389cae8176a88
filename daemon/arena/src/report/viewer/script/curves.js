// Both bots' scores over a game, from White's view.

import { html, svg } from './dom.js';

/** @import { Scene } from './types.js' */

/** A proven win scores this, less its distance in plies. */
const WIN = 1e6;

/** @param {number} score */
const isProven = (score) => Math.abs(score) > WIN - 10_000 && Math.abs(score) <= WIN;

/** @param {number} value @param {string} size */
const signed = (value, size) => (value < 0 ? '−' : value > 0 ? '+' : '') + size;

/** @param {number} score */
export const scoreText = (score) =>
  signed(score, isProven(score) ? `M${Math.round(WIN - Math.abs(score))}` : Math.abs(score).toFixed(2));

/** The median and the largest size of the scores. @param {number[][]} curve */
function sizesOf(curve) {
  const sizes = curve.map(([, score]) => Math.abs(score)).filter((size) => size !== 0 && !isProven(size));
  sizes.sort((one, other) => one - other);
  return [sizes[sizes.length >> 1], sizes[sizes.length - 1]];
}

/**
 * The height in per cent for each score, and the scores to label. Large scores are pressed together, so that those
 * of a won ending do not flatten the middle game.
 * @param {number[][]} curve
 */
function scaleFor(curve) {
  const [median = 1, most = 1] = sizesOf(curve);
  const unit = Math.max(median, most / 100);
  const reach = Math.asinh(most / unit);
  const ticks = [0.42, 0.92].map((share) => Number((unit * Math.sinh(share * reach)).toPrecision(1)));
  /** @param {number} score */
  const down = (score) => 50 - (isProven(score) ? 49 * Math.sign(score) : (43 * Math.asinh(score / unit)) / reach);
  return {
    down,
    ticks: [0, ...ticks.flatMap((tick) => [tick, -tick])].filter((tick) => Math.abs(down(tick) - 50) < 50),
  };
}

/** @param {Scene} game @param {string[]} names @param {(ply: number) => void} go */
export function makeCurves({ plies, opening }, names, go) {
  const curves = [1, -1].map((sign, side) =>
    plies.flatMap(([, mover, , , , , score], index) =>
      mover === side && score != null ? [[index + 1, sign * score]] : [],
    ),
  );
  if (curves.every((curve) => !curve.length))
    return { element: html('p', {}, ['No scores were recorded in this game.']), show() {} };

  // Bots that count in very different units get an axis each.
  const [white, black] = curves.map((curve) => sizesOf(curve)[0]);
  const axes = Math.max(white / black, black / white) > 5 ? curves.map(scaleFor) : [scaleFor(curves.flat())];
  /** @param {number} ply */
  const across = (ply) => (100 * ply) / plies.length;
  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((step) => plies.length / step < 7) ?? plies.length;
  const cursor = svg('line', { class: 'cursor', y2: '100%' });

  /** @param {PointerEvent} event */
  function scrub({ type, buttons, clientX }) {
    const { left, width } = area.getBoundingClientRect();
    if (buttons || type === 'click') go(Math.round((plies.length * (clientX - left)) / width));
  }
  const area = svg('svg', { role: 'img', 'aria-label': 'Score curves', click: scrub, pointermove: scrub }, [
    svg('rect', { class: 'book', width: `${across(opening ?? 0)}%`, height: '100%' }),
    ...axes[0].ticks.map((tick) => {
      const height = `${axes[0].down(tick)}%`;
      return svg('line', { class: tick ? 'grid' : 'level', x2: '100%', y1: height, y2: height });
    }),
    ...axes.flatMap(({ down, ticks }, side) => {
      const place = side ? { x: '100%', dx: 6, 'text-anchor': 'start' } : { x: 0, dx: -6, 'text-anchor': 'end' };
      const look = { ...place, dy: '.35em', class: axes.length > 1 ? `side-${side}` : '' };
      return ticks.map((tick) => svg('text', { ...look, y: `${down(tick)}%` }, [signed(tick, `${Math.abs(tick)}`)]));
    }),
    ...Array.from({ length: Math.floor(plies.length / step) + 1 }, (_, count) =>
      svg('text', { x: `${across(count * step)}%`, y: '100%', dy: '1.3em', 'text-anchor': 'middle' }, [
        String(count * step),
      ]),
    ),
    svg(
      'svg',
      { viewBox: '0 0 100 100', preserveAspectRatio: 'none' },
      curves.map((curve, side) => {
        const { down } = axes[side] ?? axes[0];
        const points = curve.map(([ply, score]) => `${across(ply).toFixed(2)},${down(score).toFixed(2)}`);
        return svg('polyline', { class: `side-${side}`, points: points.join(' ') });
      }),
    ),
    cursor,
  ]);
  const keys = names.map((name, side) =>
    html('li', {}, [
      svg('svg', {}, [svg('line', { class: `side-${side}`, x2: '100%', y1: '50%', y2: '50%' })]),
      curves[side].length ? name : `${name} (no scores)`,
    ]),
  );
  if (opening)
    keys.push(html('li', {}, [svg('svg', {}, [svg('rect', { class: 'book', width: 24, height: 12 })]), 'opening']));
  const element = html('figure', { class: axes.length > 1 ? 'plot two-axes' : 'plot' }, [
    html('div', { class: 'y-title' }, ['Score for White']),
    area,
    html('div', { class: 'x-title' }, ['Ply']),
    html('ul', { class: 'legend' }, keys),
  ]);

  /** @param {number} ply */
  function show(ply) {
    for (const end of ['x1', 'x2']) cursor.setAttribute(end, `${across(ply)}%`);
  }
  return { element, show };
}
