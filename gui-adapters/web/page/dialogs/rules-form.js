// A game's rules as a form, with the file that the command line reads too.

import { call } from '../common/daemon.js';
import { field, fill, h, refill, select } from '../common/dom.js';
import { optionFields } from '../common/options.js';
import { settingsButtons } from './settings-file.js';

/** The rules that people choose first, in that order. */
const FIRST = ['variant', 'ranks', 'match_length', 'cube', 'start'];
/** Choosing one of these sets the other rules. */
const PRESETS = ['variant', 'preset'];

/** Checkers' `order`, as people say it. @param {OptionInfo} order @param {unknown} value */
function boardSize({ min = 2, max = min }, value) {
  const sizes = Array.from({ length: max - min + 1 }, (_, at) => [
    String(min + at),
    `${2 * (min + at)} × ${2 * (min + at)}`,
  ]);
  return select(sizes, String(value), { name: 'order' });
}

/** @param {GameInfo} info @param {Settings} rules @param {(rules: Settings) => void} [onPreset] hears the rules that a preset has set */
export async function rulesForm({ name: game, rules: options }, rules, onPreset) {
  const order = options.find(({ name, type }) => name === 'order' && type === 'integer');
  const listed = [
    ...FIRST.flatMap((name) => options.filter((option) => option.name === name)),
    ...options.filter((option) => option !== order && !FIRST.includes(option.name)),
  ];
  const count = listed.filter(({ name }) => FIRST.includes(name)).length;
  const [first, rest] = [h('div'), h('div')];
  let read = () => rules;

  /** The daemon checks the rules and fills in the others. @param {Settings} given */
  const resolve = async (given) => (await call('show', { game, rules: given })).rules;

  /** @param {Settings} given */
  async function show(given) {
    const values = { ...(await resolve(given)), preset: given.preset };
    const [form, size] = [
      optionFields(listed, values),
      order && boardSize(order, /** @type {Settings} */ (values).order),
    ];
    read = () => ({ ...form.read(), ...(size && { order: Number(size.value) }) });
    refill(first, form.fields.slice(0, count), size && field('Board size', size));
    fill(rest, form.fields.slice(count));
  }

  /** @param {Event} event */
  function onChange({ target }) {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (PRESETS.includes(name)) void show({ [name]: value || undefined }).then(() => onPreset?.(read()));
    // A match is played with the cube, unless one says otherwise afterwards.
    if (name === 'match_length' && Number(value) > 1 && game === 'backgammon')
      Object.assign(first.querySelector('[name=cube]') ?? {}, { checked: true });
  }

  for (const part of [first, rest]) part.addEventListener('input', onChange);
  const buttons = settingsButtons(game, {
    name: () => 'rules',
    read: async () => ({ game, bot: null, values: await resolve(read()) }),
    async take({ bot, values }) {
      if (bot) throw new Error('This file is a bot’s profile, not a rule set. Load it under “Bot profiles”.');
      await show(values);
    },
    reset: () => show({}),
  });
  await show(rules);
  return { first, rest, buttons, read: () => read() };
}
