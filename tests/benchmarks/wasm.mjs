// The speed of WebAssembly beside that of the native build, in nodes a CPU second on the same searches. Linux only.
// Usage, after `npm run build` in gui-adapters/typescript: node tests/benchmarks/wasm.mjs PATH/TO/spielwerk

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { spawn } from '../../gui-adapters/typescript/dist/index.js';
import { open } from '../../gui-adapters/typescript/dist/wasm/index.js';

const DEPTHS = { checkers: 21, duell: 10, puff: 4, backgammon: 4 };
const [POSITIONS, PLIES_APART, ROUNDS] = [6, 5, 5];

const binary = process.argv[2] ?? assert.fail('name the binary');
const [native, wasm] = [await spawn(binary), await open()];
const child = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').trim();

/** Of all threads, in the kernel's hundredths. @param {string} pid */
function cpuSeconds(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
  return (Number(user) + Number(system)) / 100;
}

/** Positions from a game of the `random` bot. @param {string} game */
async function positionsOf(game) {
  let state = await native.call('newgame', { game });
  const positions = [];
  while (positions.length < POSITIONS && state.turn !== 'over') {
    const chance = state.turn === 'chance';
    if (!chance && state.ply >= positions.length * PLIES_APART) positions.push(state.position);
    const choice = chance || (await native.call('go', { bot: 'random', options: { seed: state.ply } }));
    state = await (chance ? native.call('roll', { seed: 1 }) : native.call('play', { moves: [choice.bestmove] }));
  }
  return positions;
}

/** @param {typeof native} engine @param {string} pid @param {string} game @param {string[]} positions */
async function measure(engine, pid, game, positions) {
  let [nodes, before] = [0, cpuSeconds(pid)];
  for (const position of positions) {
    await engine.call('newgame', { game, position });
    nodes += (await engine.call('go', { depth: DEPTHS[game], options: { seed: 1 } })).nodes;
  }
  return { nodes, speed: nodes / (cpuSeconds(pid) - before) };
}

const median = (/** @type {number[]} */ values) => values.sort((a, b) => a - b)[values.length >> 1];

for (const game of Object.keys(DEPTHS)) {
  const [positions, rounds] = [await positionsOf(game), []];
  // The first round lets V8 optimise the code.
  for (let round = 0; round <= ROUNDS; round++) {
    const [theirs, ours] = [
      await measure(native, child, game, positions),
      await measure(wasm, 'self', game, positions),
    ];
    assert.equal(ours.nodes, theirs.nodes);
    if (round > 0) rounds.push([theirs.speed, ours.speed]);
  }
  const [theirs, ours] = [0, 1].map((side) => median(rounds.map((speeds) => speeds[side])));
  const millions = (/** @type {number} */ speed) => (speed / 1e6).toFixed(2);
  console.log(
    `${game}: native ${millions(theirs)}, WebAssembly ${millions(ours)} million nodes/s, ${Math.round((100 * ours) / theirs)} %`,
  );
}
await Promise.all([native.close(), wasm.close()]);
