// Beginning a game, and giving one up.

import { dialog } from '../common/dialog.js';
import { button, capital, field, h, select } from '../common/dom.js';
import { faceHuman, newGame, resign } from '../game/actions.js';
import { botsOf, COLORS, DEFAULT_BOT, other, playerName } from '../game/players.js';

/** @import { Table } from '../game/table.js' */

/** @param {Table} table */
export function newGameDialog(table) {
  const { saved, game, info } = table;
  const names = [
    'human',
    ...botsOf(game).map(({ name }) => `bot:${name}`),
    ...saved.profiles.map((_, index) => `profile:${index}`),
  ];
  const choices = names.map((player) => [player, playerName(saved, player)]);
  const seats = { white: select(choices, saved.players.white), black: select(choices, saved.players.black) };
  const hasDice = info.rules.some(({ name }) => name === 'loaded');
  const hard = hasDice
    ? [
        ['hard', 'Hard, with fair dice'],
        ['loaded', 'Hard, with loaded dice'],
      ]
    : [['hard', 'Hard']];
  const level = select([['easy', 'Easy'], ['medium', 'Medium'], ...hard], saved.level);
  const starter = select([['', 'As the rules say'], ...COLORS.map((color) => [color, capital(color)])], saved.starter);

  const bot = `bot:${DEFAULT_BOT}`;
  /** By the number of people who play. */
  const modes = [
    ['Demo', bot, 'bot:classic'],
    ['One player', 'human', bot],
    ['Two players', 'human', 'human'],
  ].map(([label, near, far]) =>
    button(label, () => {
      seats[saved.bottom].value = near;
      seats[other(saved.bottom)].value = far;
      showMode();
    }),
  );
  function showMode() {
    const people = COLORS.filter((color) => seats[color].value === 'human').length;
    modes.forEach((mode, count) => mode.setAttribute('aria-pressed', String(count === people)));
  }
  COLORS.forEach((color) => seats[color].addEventListener('change', showMode));
  showMode();
  const chosen = () => ({
    players: { white: seats.white.value, black: seats.black.value },
    level: /** @type {Level} */ (level.value),
  });
  const keepPlaying = () => {
    if ((level.value === 'loaded') !== (saved.level === 'loaded'))
      throw new Error('Loaded dice are a rule, so they change only with a new game.');
    Object.assign(saved, chosen());
    faceHuman(table);
    element.close();
    return table.refresh();
  };
  const body = [
    h('div', { class: 'tabs' }, modes[1], modes[2], modes[0]),
    COLORS.map((color) => field(capital(color), seats[color])),
    field('Level', level),
    field('Who starts', starter),
    hasDice && h('p', {}, h('small', {}, 'With loaded dice the computer cheats: more doubles, higher faces.')),
    button('Use these players in the present game', async () => keepPlaying(), { class: 'link' }),
  ];
  const element = dialog('New game', body, {
    label: 'Start',
    act: () => newGame(table, { ...chosen(), starter: /** @type {Color | ''} */ (starter.value) }),
  });
  element.classList.add('roomy');
}

/** @param {Table} table */
export function resignDialog(table) {
  const { side, cube, rules } = table.states.at(-1) ?? {};
  const loser = side && table.isHuman(side) ? side : table.isHuman('white') ? 'white' : 'black';
  const stake = select(
    [
      ['1', 'A single game'],
      ['2', 'A gammon'],
      ['3', 'A backgammon'],
    ],
    '1',
  );
  const body = [
    h('p', {}, `${capital(loser)} gives up, and ${capital(other(loser))} wins.`),
    rules?.gammons === true && field('Give up', stake),
  ];
  dialog('Resign', body, {
    label: 'Resign',
    act: () => resign(table, loser, Number(stake.value) * (cube?.value ?? 1)),
  }).classList.add('roomy');
}
