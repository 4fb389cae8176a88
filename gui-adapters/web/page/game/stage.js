// The board between its two players, and what a person does on it.

import { stonesOf } from '../boards/puff.js';
import { Surface } from '../boards/surface.js';
import { capital, fill, h } from '../common/dom.js';
import { nameOf, tagOf } from '../record/facts.js';
import { verdictOf } from '../review/verdicts.js';
import { enterFromBar } from './autoplay.js';
import { other } from './players.js';

/** @import { Session } from './session.js' */

/** Here half a square is too small for a finger. */
const SMALL_SCREEN = matchMedia('(max-width: 640px)');

/** @param {Session} session @param {Shown} shown @param {Color} color */
function playerStrip({ hand, outcome, game }, shown, color) {
  const { rules, match, side, board } = shown;
  const { pips } = stonesOf(hand?.board ?? board);
  // The daemon's score has the points of a game that was played out, but not those of a resignation.
  const resigned = outcome?.winner === color && !shown.outcome ? outcome.points : 0;
  const tally = [
    match && `${match[color] + resigned} of ${match.length} points`,
    match?.crawford && 'Crawford',
    pips && `${pips[color]} pips`,
  ];
  const acting = side === color && !outcome ? 'acting' : '';
  return [
    h('span', { class: `swatch ${color} ${acting}`, role: 'img', 'aria-label': capital(color) }),
    h('strong', { title: nameOf(game, color) }, h('bdi', {}, nameOf(game, color))),
    h('span', { class: 'muted' }, tagOf(game, `${capital(color)}Elo`)),
    Boolean(/** @type {Settings | null} */ (rules.loaded)?.[color]) && h('span', { class: 'badge' }, 'Loaded dice'),
    h('span', { class: 'muted tally' }, tally.filter(Boolean).join(' · ')),
  ];
}

/** @param {Session} session */
export function stagePanel(session) {
  const { board, record } = session;
  const [top, bottom] = [h('div', { class: 'player' }), h('div', { class: 'player' })];
  const surface = new Surface({
    pick: (spot) => moveTo(spot) ?? choose(spot),
    drop: (spot) => moveTo(spot) ?? shortcut(spot),
    cancel: () => choose(null),
  });
  const element = h('div', { class: 'stage' }, top, surface.element, bottom);
  let hinted = '';

  /** @param {string} text */
  async function step(text) {
    const { signal, hand } = session;
    await session.enter([...(hand?.entered ?? []), text]);
    if (!signal.aborted) await enterFromBar(session);
  }

  /** @param {string} spot */
  function moveTo(spot) {
    const { hand } = session;
    const chosen = hand?.offered.find(({ to }) => to === spot);
    if (!hand || !chosen) return undefined;
    const routes = hand.offered.filter(({ path }) => path.at(-1) === chosen.path.at(-1));
    if (routes.length < 2 || board.join || !SMALL_SCREEN.matches) return step(chosen.text);
    hand.fork = routes;
    session.display.draw();
    return true;
  }

  /** A stone that is taken further than one die goes. @param {string} spot */
  function shortcut(spot) {
    const { hand, shown } = session;
    const text = hand?.selected && shown && board.shortcut?.(hand.selected, spot, shown.side);
    return text && step(text);
  }

  /** @param {string | null} spot */
  function choose(spot) {
    const { hand } = session;
    if (!hand) return;
    const isSource = hand.steps.some(({ from }) => from === spot);
    if (spot && !isSource && hand.selected && board.shortcut) return void shortcut(spot);
    hand.select(isSource ? spot : null);
    session.display.draw();
  }

  /** @param {string | undefined} move @param {Color | null} side */
  const pathsOf = (move, side) => (move && /[-x:/]/.test(move) ? board.paths(move, side) : []);

  /** The paths of the last move, which throws and cube actions may have followed. */
  function lastPaths() {
    const ply = session.at.path.findLast((ply) => !ply.isThrow && ply.move !== 'no_double');
    return pathsOf(ply?.move, ply?.actor ?? null);
  }

  /** After a marked move, that move and the better one. Otherwise a hint, or the best move that the analysis found. @param {Shown} shown */
  function arrows({ side }) {
    const { at, hand, isPlaying, trial } = session;
    if (hand?.entered.length) return {};
    if (hinted || isPlaying || trial) return { hint: pathsOf(hinted, side) };
    const last = verdictOf(session, at);
    if (last?.mark) return { worse: pathsOf(last.move, last.side), better: pathsOf(last.bestmove, last.side) };
    return { hint: pathsOf(verdictOf(session, at.next)?.bestmove, side) };
  }

  function draw() {
    const { shown, hand } = session;
    if (!shown) return;
    const steps = hand?.fork.length ? hand.fork : (hand?.offered ?? []);
    const drawing = board.draw({ board: hand?.board ?? shown.board, state: shown, bottom: record.bottom, steps });
    surface.show(drawing, {
      spots: hand?.marks() ?? {},
      last: hand?.entered.length ? [] : lastPaths(),
      arrows: arrows(shown),
    });
    element.parentElement?.style.setProperty('--aspect', String(drawing.size[0] / drawing.size[1]));
    fill(top, playerStrip(session, shown, other(record.bottom)));
    fill(bottom, playerStrip(session, shown, record.bottom));
  }

  return {
    element,
    draw,
    animate: () => session.at.isThrow || surface.animate(pathsOf(session.at.move, session.at.actor)),
    hint: (/** @type {string} */ move) => (hinted = move),
  };
}
