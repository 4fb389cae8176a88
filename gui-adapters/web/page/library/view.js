// The library's page: every record, to search, open, export and throw away.

import { greeting } from '../common/daemon.js';
import { dialog } from '../common/dialog.js';
import { button, counted, enable, figure, h, refill, select } from '../common/dom.js';
import { notify } from '../common/notices.js';
import { address, settle, titleOf } from '../common/routes.js';
import { exportDialog } from './exporting.js';
import { importDialog } from './importing.js';
import { bin, destroy, list, read } from './library.js';
import { prefer, preferences } from './preferences.js';

/** Only so many rows are on the page at once, however many records there are. */
const PAGE = 50;

/** Without case and accents. @param {string} text */
const plain = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** @param {string} query @param {string[]} pages the games, and `evo` @returns {Promise<View>} */
export async function libraryView(query, pages) {
  const textOf = (/** @type {Entry} */ { title, event, date, result, source, game }) =>
    plain([title, event, date, result, source, game].join(' '));
  let all = (await list()).map((entry) => ({ entry, text: textOf(entry) }));
  /** @type {Entry[]} */
  let found = [];
  let first = 0;

  const search = h('input', {
    type: 'search',
    value: query,
    placeholder: 'Names, event, date, result or file',
    'aria-label': 'Search',
    oninput: () => filter(),
  });
  const shelf = select([['', 'Everything'], ...pages.map((page) => [page, titleOf(page)]), ['bin', 'The bin']], '', {
    'aria-label': 'Show',
    onchange: () => filter(),
  });
  const [rows, count] = [h('ul', { class: 'entries' }), h('span', { class: 'muted', role: 'status' })];
  const inBin = () => shelf.value === 'bin';

  /** @param {Entry[]} entries */
  async function move(entries) {
    const binned = !inBin();
    await bin(entries, binned);
    // A page would otherwise open its last record again, which takes it out of the bin.
    for (const page of pages) {
      const { current } = preferences(page);
      if (binned && entries.some(({ id }) => id === current)) prefer(page, { current: '' });
    }
    notify(
      `${counted(entries.length, 'record')} ${binned ? `moved to the bin, where you can restore ${entries.length === 1 ? 'it' : 'them'}` : 'restored'}.`,
    );
    filter(first);
  }

  function emptyBin() {
    const doomed = new Set(found);
    const act = async () => {
      await destroy([...doomed]);
      all = all.filter(({ entry }) => !doomed.has(entry));
      filter();
    };
    dialog('Delete for good', h('p', {}, `${counted(doomed.size, 'record')} will be gone. This cannot be undone.`), {
      label: 'Delete for good',
      act,
    });
  }

  async function exportFound() {
    const info = greeting().games.find(({ name }) => found.every(({ game }) => game === name));
    if (!info)
      throw new Error(
        found[0].game === 'evo' && found.every(({ game }) => game === 'evo')
          ? 'Open a tournament to save it as a .DAT file.'
          : 'A file holds one kind of game. Choose one in the list beside the search.',
      );
    await exportDialog(info, /** @type {GameRecord[]} */ (await read(found.map(({ id }) => id))), info.name);
  }

  /** @param {Entry} entry */
  function item(entry) {
    const { id, game, title, event, date, result, length, source } = entry;
    const cell = (/** @type {string} */ kind, /** @type {string} */ text) =>
      h('bdi', { class: kind, title: text }, text);
    const action = inBin() ? 'Restore' : 'Delete';
    return h(
      'li',
      {},
      h(
        'a',
        { href: address(game, id) },
        cell('title', title),
        cell('result', result),
        cell('event', event || source || ''),
        cell('date', date),
        cell('kind', [titleOf(game), length].filter(Boolean).join(', ')),
      ),
      button(action, () => move([entry]), { class: 'link', 'aria-label': `${action} ${title}` }),
    );
  }

  const tools = {
    export: button('Export these', exportFound),
    move: button('', () => move(found)),
    destroy: button('Delete for good', emptyBin),
    back: button('‹', () => show(first - PAGE), { 'aria-label': 'Previous page', 'data-repeats': true }),
    on: button('›', () => show(first + PAGE), { 'aria-label': 'Next page', 'data-repeats': true }),
  };

  /** @param {number} from */
  function show(from) {
    first = Math.max(0, Math.min(from, Math.floor((found.length - 1) / PAGE) * PAGE));
    const last = Math.min(first + PAGE, found.length);
    const nothing = search.value
      ? 'Nothing fits this search.'
      : inBin()
        ? 'The bin is empty.'
        : 'Games that you play or import are kept here.';
    refill(rows, found.length ? found.slice(first, last).map(item) : h('li', { class: 'muted nothing' }, nothing));
    count.textContent =
      found.length > PAGE
        ? `${figure(first + 1)}–${figure(last)} of ${figure(found.length)}`
        : counted(found.length, 'record');
    tools.move.textContent = inBin() ? 'Restore these' : 'Delete these';
    tools.destroy.hidden = !inBin();
    for (const tool of [tools.export, tools.move, tools.destroy]) enable(tool, found.length);
    enable(tools.back, first > 0);
    enable(tools.on, last < found.length);
  }

  function filter(from = 0) {
    const wanted = plain(search.value).split(/\s+/);
    const isShelved = (/** @type {Entry} */ { binned = false, game }) =>
      binned === inBin() && (binned || !shelf.value || game === shelf.value);
    found = all
      .filter(({ entry, text }) => isShelved(entry) && wanted.every((word) => text.includes(word)))
      .map(({ entry }) => entry);
    settle('library', search.value);
    show(from);
  }

  const element = h(
    'section',
    { class: 'card library' },
    h(
      'div',
      { class: 'heading' },
      h('h2', {}, 'Library'),
      button('Import', () => importDialog(), { class: 'primary' }),
    ),
    h('div', { class: 'buttons filters' }, search, shelf),
    h(
      'div',
      { class: 'heading' },
      h('div', { class: 'buttons' }, tools.export, tools.move, tools.destroy),
      h('div', { class: 'buttons' }, count, tools.back, tools.on),
    ),
    rows,
  );
  return { element, resume: () => filter(first), leave() {} };
}
