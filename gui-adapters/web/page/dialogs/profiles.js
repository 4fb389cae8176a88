// Three named ways for a bot to play.

import { call } from '../common/daemon.js';
import { dialog } from '../common/dialog.js';
import { button, field, fill, h, select } from '../common/dom.js';
import { optionFields } from '../common/options.js';
import { botsOf, optionsOf, plainProfile } from '../game/players.js';
import { settingsButtons } from './settings-file.js';

/** @import { Table } from '../game/table.js' */

/** @param {Table} table */
export function profilesDialog(table) {
  const { game, saved } = table;
  const drafts = structuredClone(saved.profiles);
  const [tabs, fields] = [h('div', { class: 'tabs' }), h('div')];
  let index = 0;
  let read = () => drafts[index];

  /** The daemon checks a search's bot and options before it looks at the position. @param {Profile} profile */
  async function checked(profile) {
    table.halt();
    await call('go', { game, bot: profile.bot, options: profile.options, depth: 1, movetime: 1 });
    return profile;
  }

  /** @param {Profile} profile */
  function show({ bot, options, movetime }) {
    const specs = optionsOf(game, bot);
    const form = optionFields(specs, options);
    const bots = select(
      botsOf(game).map(({ name }) => [name]),
      bot,
      { onchange: () => show(plainProfile(bots.value)) },
    );
    const time = h('input', { type: 'number', min: 1, max: 600_000, required: true, value: movetime });
    // Only what differs is kept, so that the game's level decides where the profile does not.
    const changed = () =>
      Object.entries(form.read()).filter(([key, value]) => value !== specs.find(({ name }) => name === key)?.default);
    read = () => ({ bot, options: Object.fromEntries(changed()), movetime: time.valueAsNumber || movetime });
    const about = botsOf(game).find(({ name }) => name === bot)?.about[game];
    fill(fields, field('Bot', bots, about), field('Time', time, 'the most milliseconds for a move'), form.fields);
    fill(
      tabs,
      drafts.map((_, at) => button(`Profile ${at + 1}`, () => turnTo(at), { 'aria-pressed': String(at === index) })),
    );
  }

  /** @param {number} at */
  async function turnTo(at) {
    drafts[index] = await checked(read());
    index = at;
    show(drafts[at]);
  }

  const buttons = settingsButtons(game, {
    name: () => `profile-${index + 1}`,
    read: () => checked(read()).then(({ bot, options }) => ({ game, bot, values: options })),
    take: async ({ bot, values }) => show(await checked({ ...read(), bot: bot ?? read().bot, options: values })),
    reset: () => show(plainProfile(read().bot)),
  });
  const act = async () => {
    await turnTo(index);
    saved.profiles = drafts;
  };
  show(drafts[index]);
  const body = [tabs, buttons, fields, h('small', {}, 'Give a profile a side under “New game”.')];
  dialog('Bot profiles', body, { label: 'Keep', act }).addEventListener('close', () => table.refresh());
}
