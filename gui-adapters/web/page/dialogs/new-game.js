// Beginning a game: from the start, or from a position.

import { Refusal } from '../common/connection.js';
import { call } from '../common/daemon.js';
import { dialog } from '../common/dialog.js';
import { button, capital, field, fill, h, select } from '../common/dom.js';
import { visit } from '../common/routes.js';
import { beginPlay, firstPosition } from '../game/begin.js';
import { botsOf, COLORS, DEFAULT_BOT, firstSeat, other, playerLabel } from '../game/players.js';
import { prefer, preferences } from '../library/preferences.js';
import { rulesForm } from './rules-form.js';

/**
 * @import { Session } from '../game/session.js'
 * @import { Origin } from '../game/begin.js'
 */

const BOT = `bot:${DEFAULT_BOT}`;

/** Who sits where. @param {string} game @param {Preferences} chosen @param {Color} near the side of a lone player */
function seatFields(game, { players, profiles, names }, near) {
  const choices = [
    'human',
    ...botsOf(game).map(({ name }) => `bot:${name}`),
    ...profiles.map((_, index) => `profile:${index}`),
  ].map((player) => [player, playerLabel(profiles, player)]);
  const [white, black] = COLORS.map((color) =>
    select(choices, players[color], { 'aria-label': capital(color), onchange: () => show() }),
  );
  const seats = { white, black };
  const inputs = names.map((value) => h('input', { value, maxlength: 30, placeholder: 'Name', autocomplete: 'off' }));
  const slots = COLORS.map((color) => h('div', { class: 'seat' }, seats[color]));
  const modes = [
    ['Demo', BOT, 'bot:classic'],
    ['One player', 'human', BOT],
    ['Two players', 'human', 'human'],
  ].map(([label, own, far]) =>
    button(label, () => {
      seats[near].value = own;
      seats[other(near)].value = far;
      show();
    }),
  );
  function show() {
    const people = COLORS.filter((color) => seats[color].value === 'human');
    modes.forEach((mode, count) => (mode.ariaPressed = String(count === people.length)));
    inputs.forEach((input, at) => {
      input.ariaLabel = `${capital(people[at] ?? '')}’s name`;
      if (people[at]) slots[COLORS.indexOf(people[at])].append(input);
      else input.remove();
    });
  }
  show();
  return {
    fields: [
      h('div', { class: 'tabs' }, modes[1], modes[2], modes[0]),
      COLORS.map((color, at) => h('div', { class: 'field' }, capital(color), slots[at])),
    ],
    /** Gives a lone player this side. @param {Color} side */
    turnTo(side) {
      near = side;
      if (seats[near].value !== 'human' && seats[other(near)].value === 'human')
        [white.value, black.value] = [black.value, white.value];
      show();
    },
    read: () => ({
      players: { white: white.value, black: black.value },
      names: inputs.map(({ value }) => value.trim()),
    }),
  };
}

/** @param {Session} session @param {{ origin?: Origin, rules?: Settings }} given */
export async function newGameDialog({ info, record, hasDice, shown }, { origin, rules } = {}) {
  const [game, chosen] = [info.name, preferences(info.name)];
  const near = (origin && shown?.side) || record.bottom;
  if (origin) chosen.players = { white: BOT, black: BOT, [near]: 'human' };
  const seats = seatFields(game, chosen, near);
  const onPreset = (/** @type {Settings} */ preset) => 'first' in preset && seats.turnTo(firstSeat(game, preset));
  const form = origin ? null : await rulesForm(info, rules ?? chosen.rules, onPreset);
  const hard = hasDice
    ? [
        ['hard', 'Hard, with fair dice'],
        ['loaded', 'Hard, with loaded dice (it cheats)'],
      ]
    : [['hard', 'Hard']];
  const level = select([['easy', 'Easy'], ['medium', 'Medium'], ...hard], chosen.level);
  const starter = select([['', 'As the rules say'], ...COLORS.map((color) => [color, capital(color)])], chosen.starter);
  const warnings = h('ul', { class: 'warnings', 'aria-live': 'polite' });
  /** @returns {Preferences} */
  const read = () => ({
    ...chosen,
    ...seats.read(),
    level: /** @type {Level} */ (level.value),
    starter: /** @type {Color | ''} */ (starter.value),
    rules: form?.read() ?? chosen.rules,
  });

  /** Says now if the usual format will not hold the game. */
  async function checkFormat() {
    const [format, fallback] = info.formats;
    const first = await firstPosition(info, read(), origin).catch(() => null);
    const games = first && [{ game, rules: first.rules, position: first.position, moves: [], tags: {}, outcome: null }];
    const isRefused =
      games &&
      fallback &&
      (await call('export', { format, games }).then(
        () => false,
        (error) => error instanceof Refusal,
      ));
    fill(
      warnings,
      isRefused && h('li', {}, `A .${format} file cannot hold this game, so it will be exported as .${fallback}.`),
    );
  }

  async function act() {
    const choices = read();
    const next = await beginPlay(info, choices, origin);
    prefer(game, origin ? { names: choices.names, level: choices.level } : choices);
    visit(game, next.id);
  }

  const body = [
    seats.fields,
    field('Level', level),
    form?.first,
    form && !hasDice && field('Who starts', starter),
    form && h('details', {}, h('summary', {}, 'More rules'), form.rest, form.buttons),
    warnings,
    h(
      'p',
      {},
      h(
        'small',
        {},
        origin
          ? 'This begins a new record. The one on the board stays in the library as it is.'
          : 'The game on the board stays in the library.',
      ),
    ),
  ];
  const element = dialog(origin ? 'Play from here' : 'New game', body, { label: 'Start', act });
  element.classList.add('roomy');
  element.addEventListener('change', checkFormat);
  void checkFormat();
}
