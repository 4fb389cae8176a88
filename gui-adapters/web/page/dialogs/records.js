// Records and position IDs, in and out.

import { call } from '../common/daemon.js';
import { dialog } from '../common/dialog.js';
import { button, capital, counted, field, fill, h, select } from '../common/dom.js';
import { base64, download, fileButton } from '../common/files.js';
import { COLORS, playerName } from '../game/players.js';

/** @import { Table } from '../game/table.js' */

const LISTED_ERRORS = 20;
const NO_FILE = 'or drop one here';
/** @type {Record<string, string>} */
const ID_NAMES = { xgid: 'XGID', gnubg: 'GNU Backgammon ID' };

/** @param {Table} table @param {File} [dropped] */
export function importDialog(table, dropped) {
  const { game } = table;
  const [found, fileName] = [h('div', { class: 'long' }), h('bdi', { class: 'muted' }, NO_FILE)];
  /** @type {(() => GameRecord) | null} */
  let chosen = null;
  const forget = () => {
    chosen = null;
    fill(found);
  };
  const text = h('textarea', {
    rows: 4,
    'aria-label': 'Record or position',
    placeholder: 'Paste a record, a position or a position ID',
    oninput: () => {
      forget();
      fileName.textContent = NO_FILE;
    },
  });

  /** Lists the games of a source, and says whether there is just one, with no fault. @param {object} source */
  async function list(source) {
    forget();
    const { games, errors } = await call('import', { ...source, game });
    const faults = errors.slice(0, LISTED_ERRORS).map(({ line, message }) => `Line ${line}: ${message}`);
    const fitting = games.filter((record) => record.game === game);
    if (!fitting.length) throw new Error(faults[0] ?? `This is a game of ${games[0].game}. Open that game first.`);
    // The games keep the numbers that they have in the source, by which the faults name the others.
    const faulty = new Set(errors.map(({ index }) => index));
    let number = 0;
    const titles = games.flatMap((record) => {
      while (faulty.has(++number));
      const { White = 'White', Black = 'Black' } = record.tags;
      return record.game === game
        ? [[`${number}. ${White} – ${Black}, ${counted(record.moves.length, 'ply', 'plies')}`]]
        : [];
    });
    const picker = select(titles, titles[0][0]);
    chosen = () => fitting[picker.selectedIndex];
    fill(
      found,
      field('Game', picker),
      h(
        'ul',
        { class: 'warnings' },
        faults.map((fault) => h('li', {}, fault)),
      ),
    );
    return fitting.length === 1 && !errors.length;
  }

  async function act() {
    const given = text.value.trim();
    if (!chosen && !given) throw new Error('Choose a file, or paste some text.');
    // A position is one line, and a record's line has a tag or a move number.
    if (!chosen && !/\n|^\[|^1\./.test(given)) return table.begin({ rules: table.saved.rules, position: given });
    if (!chosen && !(await list({ text: given }))) throw new Error('Choose a game, and press Import again.');
    await table.begin(chosen?.() ?? {});
  }

  /** @param {File} file */
  async function take(file) {
    forget();
    text.value = '';
    fileName.textContent = file.name;
    await list({ base64: await base64(file) });
  }

  dialog('Import', [h('div', { class: 'buttons' }, fileButton('Choose a file', take), fileName), text, found], {
    label: 'Import',
    act,
  });
  if (dropped) void take(dropped);
  else if (matchMedia('(pointer: fine)').matches) text.focus();
}

/** @param {Table} table */
export async function exportDialog(table) {
  const { game, info, saved, shown } = table;
  const names = Object.fromEntries(COLORS.map((color) => [capital(color), playerName(saved, saved.players[color])]));
  const games = [structuredClone({ ...saved.record, game, tags: { ...names, ...saved.record.tags } })];
  const write = async (/** @type {string} */ format) => (await call('export', { format, games })).text;
  const copyable = (/** @type {string} */ value) => {
    const input = h('input', { readonly: true, value });
    input.onfocus = () => input.select();
    return input;
  };
  // Not every format can hold every game, and its button says why.
  const preview = await Promise.any(info.formats.map(write));
  dialog('Export', [
    h('textarea', { rows: 9, readonly: true, wrap: 'off', 'aria-label': 'Record' }, preview),
    h(
      'div',
      { class: 'buttons' },
      info.formats.map((format) =>
        button(`Download .${format}`, async () => download(`${game}.${format}`, await write(format))),
      ),
    ),
    h(
      'div',
      { class: 'long' },
      Object.entries({ position: shown?.position ?? '', ...shown?.ids }).map(([name, id]) =>
        field(ID_NAMES[name] ?? capital(name), copyable(id)),
      ),
    ),
  ]);
}
