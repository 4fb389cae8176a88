// What a person can do to a game, beyond moving.

import { call } from '../common/daemon.js';
import { loadedDice, other } from './players.js';

/** @import { Table } from './table.js' */

/** @param {Table} table @param {Partial<Saved>} choices they are kept only if a game can begin with them */
export async function newGame(table, choices) {
  const { game, info } = table;
  const wanted = { ...table.saved, ...choices };
  const rules = { ...wanted.rules };
  if (wanted.level === 'loaded') rules.loaded = loadedDice(game, wanted);
  const hasStartRule = info.rules.some(({ name }) => name === 'start');
  if (wanted.starter && hasStartRule) rules.start = wanted.starter;
  let { position } = await call('show', { game, rules });
  if (wanted.starter && !hasStartRule) position = wanted.starter[0].toUpperCase() + position.slice(1);
  Object.assign(table.saved, choices);
  faceHuman(table);
  await table.begin({ rules, position });
}

/** @param {Table} table */
export function faceHuman(table) {
  const { saved } = table;
  if (!table.isHuman(saved.bottom) && table.isHuman(other(saved.bottom))) saved.bottom = other(saved.bottom);
}

/** The last ply at which a person had a choice, or -1. In a demo any side counts. @param {Table} table */
function lastChoice(table) {
  const isDemo = !table.isHuman('white') && !table.isHuman('black');
  return table.saved.record.moves.findLastIndex((move, ply) => {
    const { turn, side } = table.states[ply] ?? {};
    return side && turn === side && (isDemo || table.isHuman(side)) && move !== 'pass';
  });
}

/** @param {Table} table */
export const canTakeBack = (table) =>
  Boolean(table.hand?.entered.length || table.saved.record.outcome) || lastChoice(table) >= 0;

/** @param {Table} table */
export function takeBack(table) {
  const { saved, hand, states } = table;
  const { moves, outcome } = saved.record;
  if (hand?.entered.length) return table.enter(hand.entered.slice(0, -1), false);
  if (outcome && states.at(-1)?.turn !== 'over') return table.cutAt(moves.length);
  const ply = lastChoice(table);
  const undone = moves.flatMap((move, at) =>
    at > ply && states[at]?.turn === 'chance' ? { side: states[at].side, move } : [],
  );
  saved.kept = saved.keepDice ? [...undone, ...saved.kept] : [];
  table.paused = !table.isHuman('white') && !table.isHuman('black');
  return table.cutAt(!saved.keepDice && states[ply - 1]?.turn === 'chance' ? ply - 1 : ply);
}

/** @param {Table} table */
export function swapSides(table) {
  const { white, black } = table.saved.players;
  table.saved.players = { white: black, black: white };
  faceHuman(table);
  return table.refresh();
}

/** @param {Table} table @param {Color} loser @param {number} [points] */
export async function resign(table, loser, points) {
  const { record } = table.saved;
  const [, ended] = await Promise.all([
    call('position', table.place(record.moves.length)),
    call('end', { winner: other(loser), points }),
  ]);
  record.outcome = ended.outcome;
  table.reviewed = null;
  void table.refresh();
}

/** @param {Table} table */
export async function nextOfMatch(table) {
  const declared = !table.shown?.outcome && table.saved.record.outcome;
  const requests = /** @type {const} */ ([
    call('position', table.place()),
    declared && call('end', declared),
    call('newgame', { continue: true }),
  ]);
  const [, , { rules, position }] = await Promise.all(requests);
  await table.begin({ rules, position });
}

/** @param {Table} table @param {number} ply */
export function review(table, ply) {
  const before = table.ply;
  table.reviewed = ply >= table.saved.record.moves.length ? null : Math.max(ply, 0);
  return table.ply === before ? undefined : table.refresh({ animate: ply === before + 1 });
}
