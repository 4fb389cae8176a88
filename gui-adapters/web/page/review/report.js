// Each player's rating and list of mistakes.

import { button, capital, counted, figure, h, refill, signed } from '../common/dom.js';
import { jobOf } from '../common/jobs.js';
import { COLORS } from '../game/players.js';
import { nameOf } from '../record/facts.js';
import { numbered } from '../record/wording.js';
import { isAnalysed } from './job.js';
import { retry } from './trial.js';
import { TONES, verdictsOf } from './verdicts.js';

/** @import { Session } from '../game/session.js' */

/** @param {Rating} rating */
function ratingText({ rating, grade, luck }) {
  if (rating == null) return 'No decisions to rate';
  if (!grade) return `Average loss ${figure(rating)}`;
  return `PR ${rating.toFixed(1)}, ${grade.replaceAll('_', ' ')}${luck === undefined ? '' : ` · luck ${signed(luck, 2)}`}`;
}

/** @param {Rating} rating */
const tally = ({ inaccuracies, mistakes, blunders }) =>
  h(
    'p',
    { class: 'counts' },
    h('span', { class: inaccuracies > 0 && 'inaccuracy' }, counted(inaccuracies, 'inaccuracy', 'inaccuracies')),
    h('span', { class: mistakes > 0 && 'mistake' }, counted(mistakes, 'mistake')),
    h('span', { class: blunders > 0 && 'blunder' }, counted(blunders, 'blunder')),
  );

/** @param {Session} session */
export function reportPanel(session) {
  const { record } = session;
  const [state, bar, players] = [
    h('p', { class: 'muted', role: 'status' }),
    h('progress', { 'aria-label': 'Analysis' }),
    h('div'),
  ];
  const stop = button('Stop', () => jobOf(record.id, 'analyse')?.stopper.abort(), { class: 'link' });
  const element = h(
    'section',
    { class: 'card report', 'aria-label': 'Analysis' },
    h('div', { class: 'heading' }, h('h2', {}, 'Analysis'), stop),
    state,
    bar,
    players,
  );

  /** @param {Color} color */
  function player(color) {
    const { game, index, at, hasDice } = session;
    const name = nameOf(game, color);
    const review = isAnalysed(record) ? record.review : undefined;
    const [own, overall] = [
      review?.games?.[index][color],
      record.games.length > 1 && review?.players?.find((rating) => rating.name === name),
    ];
    const marked = [...verdictsOf(session)].filter(([, { side, mark }]) => side === color && mark);
    const items = marked.map(([ply, { mark, cost }]) =>
      h(
        'li',
        {},
        button(
          [h('span', { class: TONES[mark] }, numbered(ply), mark), h('small', {}, signed(-cost, hasDice ? 3 : 2))],
          () => session.review(ply),
          { 'aria-current': ply === at && 'step' },
        ),
      ),
    );
    return h(
      'section',
      { 'aria-label': `${capital(color)}’s mistakes` },
      h('h3', {}, h('span', { class: `swatch ${color}` }), h('bdi', {}, name)),
      overall && h('p', {}, h('small', {}, 'Match: '), ratingText(overall)),
      own && [h('p', {}, overall && h('small', {}, 'This game: '), ratingText(own)), tally(own)],
      h('ol', {}, items),
      marked.length > 0 &&
        button('Learn from these', () => retry(session, marked[0][0]), {
          class: 'link',
          'aria-label': `Learn from ${capital(color)}’s mistakes`,
        }),
    );
  }

  function progress() {
    const [job, { review }] = [jobOf(record.id, 'analyse'), record];
    const { done = 0, total = 0 } = job?.progress ?? {};
    stop.hidden = bar.hidden = !job;
    bar.value = total ? done / total : 0;
    if (job)
      state.textContent = job.waiting ? 'Waiting for the daemon.' : total ? `Move ${done} of ${total}` : 'Starting…';
    else if (isAnalysed(record)) state.textContent = review?.notice ?? '';
    else
      state.textContent = review?.players
        ? 'The game has changed since. Analyse it again for ratings.'
        : 'Stopped early. Analyse again for ratings.';
  }

  function draw() {
    element.hidden = session.isPlaying || !record.review;
    if (element.hidden) return;
    progress();
    const scrolled = [...players.querySelectorAll('ol')].map(({ scrollTop }) => scrollTop);
    const key = session.hasDice
      ? 'PR is the points lost in 500 decisions, so lower is better. Luck is in points.'
      : 'The average loss is in hundredths of a piece a move, so lower is better.';
    refill(
      players,
      (record.bottom === 'black' ? COLORS : COLORS.toReversed()).map(player),
      isAnalysed(record) && h('small', { class: 'key' }, key),
    );
    players.querySelectorAll('ol').forEach((list, at) => (list.scrollTop = scrolled[at] ?? 0));
  }

  return { element, draw, progress };
}
