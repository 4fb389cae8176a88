// The one interface, over each transport.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { type Client, ConnectionError, SpielwerkError } from 'spielwerk';
import { hasBegun, TRANSPORTS } from './support.js';

const ENDLESS = { game: 'checkers', infinite: true } as const;
const ONLY_MOVE = ['11-15', '22-18'];

function eachTransport(name: string, body: (engine: Client) => Promise<void>): void {
  for (const [transport, open] of Object.entries(TRANSPORTS)) {
    test(`${transport}: ${name}`, async (t) => body(await open(t)));
  }
}

eachTransport('a job sees the game and the options of the time when it was sent', async (engine) => {
  await engine.call('newgame', { game: 'checkers' });
  const blocker = engine.start('go', { infinite: true });
  void engine.call('play', { moves: ONLY_MOVE });
  void engine.call('setoption', { bot: 'random', options: { seed: 7 } });
  const second = engine.call('go', { depth: 2 });
  assert.equal((await engine.call('undo', { count: 2 })).ply, 0);
  await blocker.stop();
  const { bestmove, seed } = await second;
  assert.deepEqual([bestmove, seed], ['15x22', 7]);
});

eachTransport('a job sees the dice that `roll` has given', async (engine) => {
  for (let game = 0; game < 8; game++) {
    await engine.call('newgame', { game: 'backgammon' });
    const { position } = await engine.call('roll');
    const count = (place: object) => engine.call('perft', { ...place, depth: 1, divide: true });
    assert.deepEqual((await count({})).divide, (await count({ game: 'backgammon', position })).divide);
  }
});

eachTransport('a refusal has its details, and the client goes on', async (engine) => {
  const illegal = { game: 'checkers' as const, moves: [...ONLY_MOVE, '8-11'] };
  const refusal = { name: 'SpielwerkError', code: 'illegal_move', field: 'moves[2]', legal: ['15x22'] };
  await assert.rejects(engine.call('moves', illegal), refusal);
  await assert.rejects(hasBegun(engine.start('go', illegal)), refusal);
  await assert.rejects(engine.call('stop', { tagret: 1 } as object), { code: 'bad_request' });
  await assert.rejects(engine.call('import', { text: '\ud800' }), SpielwerkError);
  await assert.rejects(engine.call('import', { text: 'ü'.repeat(9 << 20) }), { code: 'too_large' });
  await assert.rejects(engine.call('go', { game: 'duell', options: { hash: 60_000 } }), { code: 'busy' });
  await assert.rejects(engine.call('go', { game: 'duell', depth: NaN }), { code: 'bad_request', field: 'depth' });
  assert.deepEqual(await engine.call('isready'), {});
});

eachTransport('a record keeps its text from import to export', async (engine) => {
  const name = 'Zoë \u2028 🎲';
  const { games } = await engine.call('import', { text: `[Black "${name}"]\n1. 11-15 *\n`.repeat(2000) });
  assert.equal(games.length, 2000);
  assert.match((await engine.call('export', { games })).text, /\[Black "Zoë\s+🎲"\]/);
});

eachTransport('a job gives its progress and then its result', async (engine) => {
  const [job, done] = [engine.start('analyse', { game: 'checkers', moves: ONLY_MOVE, depth: 3 }), [] as number[]];
  for await (const info of job) if (info.verdict) done.push(info.done);
  assert.deepEqual([...new Set(done)], [1, 2]);
  assert.equal((await job.result()).reason, 'depth');
});

eachTransport('leaving the loop stops a search, and quick commands do not wait for it', async (engine) => {
  const search = engine.start('go', ENDLESS);
  for await (const info of search) {
    assert.equal((await engine.call('moves', { game: 'checkers' })).moves.length, 7);
    if (info.depth >= 6) break;
  }
  const { reason, depth, pv, bestmove } = await search.result();
  assert.ok(reason === 'stopped' && depth >= 6 && bestmove === pv[0]);
});

eachTransport('every kind of job can be stopped', async (engine) => {
  const starts = [
    () => engine.start('go', { game: 'backgammon', moves: ['W43'], depth: 1, rollout: 10_000_000 }),
    () => engine.start('go', { game: 'checkers', moves: ONLY_MOVE, infinite: true }),
    () => engine.start('analyse', { game: 'checkers', moves: ['11-15'], depth: 99 }),
    () => engine.start('evo.evolve', { population: 200, generations: 100_000 }),
  ];
  for (const start of starts) {
    const job = start();
    await hasBegun(job);
    assert.equal((await job.stop()).reason, 'stopped');
  }
  const signal = AbortSignal.timeout(200);
  assert.equal((await engine.call('perft', { game: 'checkers', depth: 40 }, { signal })).reason, 'stopped');
  await assert.rejects(engine.call('go', ENDLESS, { signal }), { name: 'TimeoutError' });
});

eachTransport('a waiting job is stopped apart from the running one', async (engine) => {
  const [running, waiting] = [engine.start('go', ENDLESS), engine.start('go', ENDLESS)];
  const stopped = waiting.stop();
  for await (const { depth } of running) {
    if (depth >= 10) assert.ok((await engine.call('stop')).stopped.length <= 2);
  }
  assert.ok((await running.result()).depth >= 10);
  assert.equal((await stopped).reason, 'stopped');
});

eachTransport('a pondering search waits for its hit, and then keeps its limits', async (engine) => {
  const search = engine.start('go', { game: 'duell', ponder: true, nodes: 1000 });
  let isHit = false;
  for await (const { nodes } of search) {
    if (nodes > 5000 && !isHit) isHit = Boolean(await engine.call('ponderhit'));
  }
  assert.ok(isHit);
  assert.equal((await search.result()).reason, 'nodes');
});

eachTransport('`quit` comes after the results, and closing fails what has none', async (engine) => {
  const jobs = [engine.call('go', ENDLESS), engine.call('go', { game: 'duell', depth: 3 })];
  await engine.call('quit');
  assert.deepEqual(
    (await Promise.all(jobs)).map(({ reason }) => reason),
    ['stopped', 'depth'],
  );
  await assert.rejects(engine.call('isready'), ConnectionError);
});

eachTransport('closing ends a running search', async (engine) => {
  const search = engine.start('go', { game: 'duell', depth: 99 });
  await hasBegun(search);
  await engine.close();
  await assert.rejects(search.result(), { name: 'ConnectionError', message: 'the client was closed' });
});
