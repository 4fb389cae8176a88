// Three named ways for a bot to play.

import { insist } from '../common/daemon.js';
import { dialog } from '../common/dialog.js';
import { button, field, fill, h, refill, select } from '../common/dom.js';
import { optionFields } from '../common/options.js';
import { botsOf, optionsOf, plainProfile } from '../game/players.js';
import { prefer, preferences } from '../library/preferences.js';
import { settingsButtons } from './settings-file.js';

/** @param {string} game */
export function profilesDialog(game) {
  const drafts = preferences(game).profiles;
  const [tabs, fields] = [h('div', { class: 'tabs' }), h('div')];
  let index = 0;
  let read = () => drafts[index];

  /** The daemon checks a search's bot and options before it looks at the position. @param {Profile} profile */
  async function checked(profile) {
    if (!(Number.isInteger(profile.movetime) && profile.movetime > 0))
      throw new Error('The time must be a whole number of milliseconds.');
    await insist('go', { game, bot: profile.bot, options: profile.options, depth: 1, movetime: 1 });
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
    const time = h('input', {
      type: 'number',
      name: 'movetime',
      min: 1,
      max: 600_000,
      required: true,
      value: movetime,
    });
    // A number that is typed counts even if it is the default, and then the game's level does not decide.
    const given = () =>
      Object.entries(form.read()).filter(
        ([key, value]) =>
          typeof value === 'number' || key in options || value !== specs.find(({ name }) => name === key)?.default,
      );
    read = () => ({ bot, options: Object.fromEntries(given()), movetime: time.valueAsNumber });
    const about = botsOf(game).find(({ name }) => name === bot)?.about[game];
    fill(fields, field('Bot', bots, about), field('Time', time, 'the most milliseconds for a move'), form.fields);
    refill(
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
    read: () => checked(read()).then(({ bot, options, movetime }) => ({ game, bot, movetime, values: options })),
    take: async ({ bot, movetime, values: options }) =>
      show(await checked({ bot: bot ?? read().bot, options, movetime: movetime ?? read().movetime })),
    reset: () => show(plainProfile(read().bot)),
  });
  const act = async () => {
    await turnTo(index);
    prefer(game, { profiles: drafts });
  };
  show(drafts[index]);
  const body = [tabs, buttons, fields, h('small', {}, 'Give a profile a side under “New game” or “Play from here”.')];
  dialog('Bot profiles', body, { label: 'Keep', act });
}
