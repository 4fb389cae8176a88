// One game on its board, with the controls, the curves and the moves.

import { makeBoard } from './board.js';
import { makeCurves, scoreText } from './curves.js';
import { SIDES, button, counted, html, icon, inWords } from './dom.js';

/** @import { Contest, Ply, Scene } from './types.js' */

const PLAYING_MS = 700;
const OUTLINES = {
  start: 'M3 3h2v10H3zM13 3v10L6 8z',
  back: 'M10 2l1.5 1.5L7 8l4.5 4.5L10 14 4 8z',
  play: 'M4 2.5v11L13.5 8z',
  pause: 'M4 3h3v10H4zM9 3h3v10H9z',
  forward: 'M6 2L4.5 3.5 9 8l-4.5 4.5L6 14l6-6z',
  end: 'M11 3h2v10h-2zM3 3v10l7-5z',
};

/** @param {Ply} ply */
function thoughtText([, , , time, depth, nodes, score]) {
  if (time === undefined) return '';
  const parts = [
    score != null && `its score ${scoreText(score)}`,
    depth && `depth ${depth}`,
    nodes && `${counted(nodes)} nodes`,
    time < 1000 ? `${Number(time.toPrecision(3))} ms` : `${(time / 1000).toFixed(2)} s`,
  ];
  return parts.filter(Boolean).join(', ');
}

/** How the game ended. Only a contest's last game can be forfeited. @param {Contest} contest @param {Scene} game @param {string[]} names */
function ending({ row: [, , , , , , detail], games }, game, names) {
  const [winner, loser] = game.points > 0 ? names : names.toReversed();
  const [points, reason] = [Math.abs(game.points), inWords(game.reason)];
  const position = html('p', {}, ['Last position: ', html('code', {}, [game.end])]);
  if (detail !== undefined && game === games.at(-1))
    return html('div', { class: 'verdict failed' }, [
      html('strong', {}, [`${loser} forfeits: ${reason}`]),
      html('p', { class: 'detail' }, [detail]),
      position,
    ]);
  const result = points ? `${winner} wins${points > 1 ? ` ${points} points` : ''}` : 'A draw';
  return html('div', { class: 'verdict' }, [html('strong', {}, [`${result}: ${reason}`]), position]);
}

/** @param {Contest} contest @param {Scene} game @param {string[]} names @param {(ply: number) => void} tell */
export function makeReplay(contest, game, names, tell) {
  const { plies, opening } = game;
  let [current, timer] = [0, 0];
  const [board, curves] = [makeBoard(contest, game), makeCurves(game, names, go)];
  const slider = html('input', { type: 'range', max: plies.length, 'aria-label': 'Ply' });
  slider.oninput = () => go(slider.valueAsNumber);
  const [said, thought] = [html('strong'), html('span')];
  const moves = plies.map(([move, mover], index) =>
    html('button', { class: `mover-${mover}`, tabindex: -1, click: () => go(index + 1) }, [move]),
  );
  const list = html('div', { class: 'moves' }, moves);
  if (opening) moves[opening - 1].after(html('small', {}, ['end of the opening']));
  const player = button('Play or pause (space)', icon(OUTLINES.play), toggle);

  /** @param {number} ply */
  function show(ply) {
    moves[current - 1]?.removeAttribute('aria-current');
    current = Math.max(0, Math.min(plies.length, ply));
    const [last, move] = [plies[current - 1], moves[current - 1]];
    said.textContent = last ? `${current}. ${SIDES[last[1]] ?? 'Throw'}: ${last[0]}` : 'The start';
    thought.textContent = !last ? '' : current <= (opening ?? 0) ? 'from the opening' : thoughtText(last);
    slider.valueAsNumber = current;
    board.show(current);
    curves.show(current);
    move?.setAttribute('aria-current', 'step');
    list.scrollTop = move ? move.offsetTop - list.clientHeight / 2 : 0;
    tell(current);
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    player.replaceChildren(icon(OUTLINES.play));
  }

  /** @param {number} ply */
  function go(ply) {
    pause();
    show(ply);
  }

  function toggle() {
    if (timer) return pause();
    show(current === plies.length ? 0 : current + 1);
    timer = setInterval(() => (current + 1 < plies.length ? show(current + 1) : go(plies.length)), PLAYING_MS);
    player.replaceChildren(icon(OUTLINES.pause));
  }

  /** @type {Record<string, () => void>} */
  const keys = {
    Home: () => go(0),
    ArrowLeft: () => go(current - 1),
    ' ': toggle,
    ArrowRight: () => go(current + 1),
    End: () => go(plies.length),
  };
  board.element.onclick = ({ clientX }) => {
    const { left, width } = board.element.getBoundingClientRect();
    go(current + (clientX < left + width / 3 ? -1 : 1));
  };
  const controls = html('div', { class: 'controls' }, [
    button('To the start (Home)', icon(OUTLINES.start), keys.Home),
    button('One ply back (←)', icon(OUTLINES.back), keys.ArrowLeft),
    player,
    button('One ply on (→)', icon(OUTLINES.forward), keys.ArrowRight),
    button('To the end (End)', icon(OUTLINES.end), keys.End),
  ]);
  const status = html('p', { class: 'status', 'aria-live': 'polite' }, [said, thought]);
  const element = html('div', { class: 'replay' }, [
    html('div', {}, [board.element, slider, controls, status]),
    html('div', { class: 'notes' }, [ending(contest, game, names), curves.element, list]),
  ]);
  return { element, keys, go, pause };
}
