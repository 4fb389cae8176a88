// WebAssembly gives what the native build gives, to the last node and digit.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test, type TestContext } from 'node:test';
import type { Client, EvoClub, Game, Rules } from 'spielwerk';
import { BINARY, TRANSPORTS } from './support.js';

const withoutTimes = (result: unknown): unknown =>
  JSON.parse(JSON.stringify(result, (key, value) => (key === 'time' ? undefined : value)));

/** Gives a `call` that asks both builds, and fails if they differ. */
async function both(t: TestContext): Promise<{ call: Client['call']; native: Client }> {
  const [native, wasm] = await Promise.all([TRANSPORTS.child(t), TRANSPORTS.wasm(t)]);
  const call: Client['call'] = async (cmd, ...rest) => {
    const [expected, found] = await Promise.all([native.call(cmd, ...rest), wasm.call(cmd, ...rest)]);
    assert.deepEqual(withoutTimes(found), withoutTimes(expected), JSON.stringify([cmd, rest[0]]));
    return expected;
  };
  return { call, native };
}

/** Plays a game with the hash table kept from move to move. Says whether it has ended. */
async function play(
  call: Client['call'],
  game: Game,
  rules: Rules,
  plies: number,
  bot = 'spielwerk',
): Promise<boolean> {
  let state = await call('newgame', { game, rules });
  while (state.turn !== 'over' && state.ply < plies) {
    if (state.turn === 'chance') {
      state = await call('roll', { seed: 1 });
      continue;
    }
    const { bestmove } = await call('go', { bot, nodes: 4000, multipv: 2, options: { seed: 1, hash: 1 } });
    state = await call('play', { moves: [bestmove ?? assert.fail('a player has a move')] });
  }
  return state.turn === 'over';
}

test('the types come from the schema of the native build, and from its games', async (t) => {
  const shipped = readFileSync(new URL(import.meta.resolve('spielwerk/schema.json')), 'utf8');
  assert.deepEqual(JSON.parse(shipped), JSON.parse(execFileSync(BINARY, ['schema'], { encoding: 'utf8' })));
  const [native, wasm] = await Promise.all([TRANSPORTS.child(t), TRANSPORTS.wasm(t)]);
  assert.deepEqual([wasm.greeting.games, wasm.greeting.bots], [native.greeting.games, native.greeting.bots]);
});

test('a whole game of each kind, and a few moves of the other bots', async (t) => {
  const { call, native } = await both(t);
  for (const { name } of native.greeting.games) {
    assert.ok(await play(call, name, {}, 2000));
    for (const bot of ['classic', 'random']) await play(call, name, {}, 12, bot);
  }
});

test('the opening under each choice of a rule, and on larger boards', async (t) => {
  const { call, native } = await both(t);
  for (const { name, rules } of native.greeting.games) {
    const choices = rules.flatMap((rule) => (rule.choices ?? []).map((choice) => ({ [rule.name]: choice })));
    for (const chosen of choices) {
      // Some choices make sense only with others.
      const isValid = await native.call('show', { game: name, rules: chosen }).catch(() => false);
      if (isValid) await play(call, name, chosen, 6);
    }
  }
  for (const order of [2, 5, 6, 10]) await play(call, 'checkers', { order }, 6);
});

test('deep searches, the endgame tables, the bear-off table, a rollout and a review', async (t) => {
  const [{ call }, options] = [await both(t), { seed: 1 }];
  await call('go', { game: 'checkers', nodes: 500_000, options });
  await call('go', { game: 'duell', nodes: 200_000, options });
  await call('go', { game: 'backgammon', moves: ['W43'], depth: 3, options });
  const ending = await call('go', { game: 'checkers', position: 'W:WK19,K23:B12,K28', depth: 2, options });
  assert.equal(ending.mate_plies, 61);
  await call('go', { game: 'backgammon', position: 'W:W1=3,4=2,6=4:B2=5,5=3:dice=42', depth: 2, options });
  await call('go', { game: 'backgammon', moves: ['W43'], depth: 1, rollout: 20, options });
  await call('analyse', { game: 'checkers', moves: ['11-15', '22-18', '15x22'], depth: 6, options });
  await call('perft', { game: 'duell', depth: 3, hash: 1 });
});

test('an EVO tournament and an evolution', async (t) => {
  const { call } = await both(t);
  const clubs: EvoClub[] = [
    { name: 'Wall', lineup: [10, 10, 30, 10, 10] },
    { name: 'Storm', lineup: [0, 10, 14, 14, 42] },
  ];
  await call('evo.run', { clubs, seed: 1, formats: ['aus', 'tab', 'htm'] });
  await call('evo.evolve', { seed: 1, population: 20, generations: 5 });
});
