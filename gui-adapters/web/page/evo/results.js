// Tables and the plot of what the jobs find.

import { button, figure, fill, glide, grid, h, row, svg } from '../common/dom.js';

const PLOT = { width: 600, height: 260, left: 44, right: 20, top: 14, bottom: 46 };

/** @param {number[]} lineup */
const lineupText = (lineup) => lineup.join('-');

/** Rows that have changed their place glide there. @param {HTMLElement} target @param {Standing[]} table */
export function showStandings(target, table) {
  const rows = () =>
    [...target.querySelectorAll('tbody tr')].map((tr) => /** @type {const} */ ([tr.children[1].textContent, tr]));
  const before = new Map(rows().map(([name, tr]) => [name, tr.getBoundingClientRect().top]));
  const entry = ({ rank, name, points: [won, lost], goals, lineup } = table[0]) => {
    const share = h('span', { class: 'share' }, `${((100 * won) / (won + lost || 1)).toFixed(1)} %`);
    share.style.setProperty('--share', String(won / (won + lost || 1)));
    return row([
      rank,
      h('bdi', { title: name }, name),
      lineup && lineupText(lineup),
      goals?.map((count) => figure(count)).join(' : '),
      figure(won),
      share,
    ]);
  };
  fill(
    target,
    grid(['#', 'Club', table[0]?.lineup && 'Line-up', table[0]?.goals && 'Goals', 'Points', 'Share'], table.map(entry)),
  );
  for (const [name, tr] of rows()) {
    const { top } = tr.getBoundingClientRect();
    const shift = (before.get(name) ?? top) - top;
    if (shift) glide(tr, [{ transform: `translateY(${shift}px)` }, { transform: 'none' }], 250);
  }
}

/** @param {Rated[]} lineups @param {string} unit @param {(lineup: number[]) => unknown} add */
export const lineupTable = (lineups, unit, add) =>
  grid(
    ['#', 'Line-up', unit, ''],
    lineups.map(({ lineup, points }, index) =>
      row([
        index + 1,
        lineupText(lineup),
        points.toFixed(3),
        button('Add', () => add(lineup), { class: 'link', 'aria-label': 'Add as a club', title: 'Add as a club' }),
      ]),
    ),
  );

/** The leader's points in each generation, with a dot wherever a new line-up leads. @param {Generation[]} history @param {number} generations */
export function evolutionPlot(history, generations) {
  const { width, height, left, right, top, bottom } = PLOT;
  const most = history.reduce((high, { leader }) => Math.max(high, Math.ceil(leader.points * 5) / 5), 1.2);
  const least = history.reduce((low, { leader }) => Math.min(low, Math.floor(leader.points * 5) / 5), 1);
  const x = (/** @type {number} */ generation) => left + (generation / generations) * (width - left - right);
  const y = (/** @type {number} */ points) => top + ((most - points) / (most - least)) * (height - top - bottom);
  const quarters = [0, 0.25, 0.5, 0.75, 1];
  const changes = history.filter(
    ({ leader }, at) => lineupText(leader.lineup) !== lineupText(history[at - 1]?.leader.lineup ?? []),
  );
  return svg(
    'svg',
    {
      class: 'plot',
      viewBox: `0 0 ${width} ${height}`,
      role: 'img',
      'aria-label': 'The leader’s points a match, by generation',
    },
    quarters
      .map((part) => least + part * (most - least))
      .map((points) => [
        svg('path', { d: `M${left} ${y(points)}H${width - right}` }),
        svg('text', { x: left - 22, y: y(points) + 4 }, points.toFixed(2)),
      ]),
    [...new Set(quarters.map((part) => Math.round(part * generations)))].map((generation) =>
      svg('text', { x: x(generation), y: height - bottom + 17 }, generation),
    ),
    svg('text', { x: x(generations / 2), y: height - 4 }, 'The leader’s points a match, by generation'),
    svg('polyline', {
      points: history.map(({ generation, leader }) => `${x(generation)},${y(leader.points)}`).join(' '),
    }),
    changes.map(({ generation, leader }) =>
      svg(
        'circle',
        { cx: x(generation), cy: y(leader.points), r: 2.5 },
        svg('title', {}, `${generation}: ${lineupText(leader.lineup)}`),
      ),
    ),
  );
}
