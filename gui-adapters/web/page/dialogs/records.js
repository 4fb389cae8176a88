// Records and position IDs, in and out.

import { call, Refusal } from '../common/daemon.js';
import { dialog } from '../common/dialog.js';
import { button, capital, field, fill, h, select } from '../common/dom.js';
import { base64, download, fileButton } from '../common/files.js';
import { COLORS, playerName } from '../game/players.js';

/** @import { Table } from '../game/table.js' */

const LISTED_ERRORS = 20;
/** @type {Record<string, string>} */
const ID_NAMES = { xgid: 'XGID', gnubg: 'GNU Backgammon ID' };

/** @param {Table} table @param {File} [dropped] */
export function importDialog(table, dropped) {
  const { game } = table;
  const found = h('div');
  /** @type {(() => GameRecord) | null} */
  let chosen = null;
  const forget = () => {
    chosen = null;
    fill(found);
  };
  const text = h('textarea', {
    rows: 6,
    'aria-label': 'Record or position',
    placeholder: 'Paste a record, a position or a position ID',
    oninput: forget,
  });

  /** Lists the games of a source, and says whether there is just one, with no fault. @param {object} source */
  async function list(source) {
    forget();
    const { games, errors } = await call('import', { ...source, game });
    const faults = errors.slice(0, LISTED_ERRORS).map(({ line, message }) => `Line ${line}: ${message}`);
    const fitting = games.filter((record) => record.game === game);
    if (!fitting.length) throw new Error(faults[0] ?? `This is a game of ${games[0].game}. Open that game first.`);
    const titles = fitting.map(({ tags, moves }, index) => [
      String(index),
      `${index + 1}. ${tags.White ?? 'White'} – ${tags.Black ?? 'Black'}, ${moves.length} plies`,
    ]);
    const picker = select(titles, '0');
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
    if (!chosen && !/\n|^\[|^1\./.test(given)) {
      const asPosition = (/** @type {Settings} */ rules) => table.begin({ rules, position: given });
      return asPosition(table.saved.rules).catch((error) =>
        Promise.reject(error instanceof Refusal ? new Error(`This is no position: ${error.message}`) : error),
      );
    }
    if (!chosen && !(await list({ text: given }))) throw new Error('Choose a game, and press Import again.');
    await table.begin(chosen?.() ?? {});
  }

  const take = async (/** @type {File} */ file) => list({ base64: await base64(file) });
  dialog('Import', [h('div', { class: 'buttons' }, fileButton('Choose a file', take)), text, found], {
    label: 'Import',
    act,
  });
  if (dropped) void take(dropped);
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
    h('textarea', { rows: 9, readonly: true, 'aria-label': 'Record' }, preview),
    h(
      'div',
      { class: 'buttons' },
      info.formats.map((format) =>
        button(`Download .${format}`, async () => download(`${game}.${format}`, await write(format))),
      ),
    ),
    Object.entries({ position: shown?.position ?? '', ...shown?.ids }).map(([name, id]) =>
      field(ID_NAMES[name] ?? capital(name), copyable(id)),
    ),
  ]);
}
