import { call } from '../common/daemon.js';
import { dialog } from '../common/dialog.js';
import { fill, h } from '../common/dom.js';
import { optionFields } from '../common/options.js';
import { newGame } from '../game/actions.js';
import { settingsButtons } from './settings-file.js';

/** @import { Table } from '../game/table.js' */

/** @param {Table} table */
export async function rulesDialog(table) {
  const { game, info } = table;
  const fields = h('div');
  let form = optionFields([], {});

  /** The daemon checks the rules and fills in the rest. @param {Settings} rules */
  const resolve = async (rules) => (await call('show', { game, rules })).rules;

  /** @param {Settings} rules */
  async function show(rules) {
    form = optionFields(info.rules, { ...(await resolve(rules)), preset: rules.preset });
    fill(fields, form.fields);
  }

  fields.addEventListener('change', ({ target }) => {
    if (target instanceof HTMLSelectElement && target.name === 'preset')
      void show({ preset: target.value || undefined });
  });
  const buttons = settingsButtons(game, {
    name: () => 'rules',
    read: async () => ({ game, bot: null, values: await resolve(form.read()) }),
    take: ({ values }) => show(values),
    reset: () => show({}),
  });
  await show(table.saved.rules);
  // The rule `start` would otherwise be overridden unseen.
  const starter = info.rules.some(({ name }) => name === 'start') ? '' : table.saved.starter;
  dialog('Rule set', [buttons, fields], {
    label: 'Start a new game',
    act: () => newGame(table, { rules: form.read(), starter }),
  });
}
