// This is only compiled. Each marked line must fail to.

import type { Client, Game, State } from 'spielwerk';

export async function mistakes(engine: Client): Promise<unknown> {
  // @ts-expect-error no such game
  await engine.call('go', { game: 'chekers' });
  // @ts-expect-error no such game
  engine.start('match', { game: 'chekers', bots: [] });
  // @ts-expect-error no such command
  await engine.call('og');
  // @ts-expect-error no such field
  await engine.call('go', { detph: 3 });
  // @ts-expect-error no such rule
  await engine.call('newgame', { game: 'checkers', rules: { odrer: 5 } });
  // @ts-expect-error a level is a number
  await engine.call('go', { options: { level: 'easy' } });
  // @ts-expect-error the depth is required
  await engine.call('perft');
  // @ts-expect-error that is no job
  engine.start('moves');
  // @ts-expect-error only a search has one
  return (await engine.call('moves')).bestmove;
}

export async function whatComesOutGoesIn(engine: Client, state: State, game: Game): Promise<number> {
  await engine.call('position', { game: state.game, rules: state.rules, position: state.position });
  await engine.call('analyse', { games: (await engine.call('import', { text: '1. 11-15 *', game })).games });
  return (await engine.call('go', { bot: 'my_plugin', options: { its_own: true } })).nodes;
}
