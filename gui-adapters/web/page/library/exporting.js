// Records out, as the files that other programs read.

import { Refusal } from '../common/connection.js';
import { call } from '../common/daemon.js';
import { dialog } from '../common/dialog.js';
import { button, capital, enable, field, fill, h, select, toggle } from '../common/dom.js';
import { download } from '../common/files.js';
import { explain } from '../common/notices.js';
import { forExport } from '../record/tree.js';
import { annotated } from '../review/verdicts.js';

/** So many records make a request well within the daemon's limits. */
const BATCH = 500;
const PREVIEW_CHARS = 20_000;
/** @type {Record<string, string>} */
const ID_NAMES = { xgid: 'XGID', gnubg: 'GNU Backgammon ID' };

/** @param {GameRecord[]} records @param {string} format @param {boolean} withAnalysis */
async function write(records, format, withAnalysis) {
  const parts = [];
  for (let at = 0; at < records.length; at += BATCH) {
    const games = records.slice(at, at + BATCH).flatMap((record) => (withAnalysis ? annotated(record) : record.games));
    parts.push(await call('export', { format, games: games.map(forExport) }));
  }
  return {
    text: parts.map(({ text }) => text).join('\n'),
    dropped: [...new Set(parts.flatMap(({ dropped }) => dropped ?? []))],
  };
}

/** @param {Shown} shown */
function positionFields({ position, ids }) {
  const fields = Object.entries({ position, ...ids }).map(([name, value]) => {
    const input = h('input', { readonly: true, value });
    input.onfocus = () => input.select();
    return field(ID_NAMES[name] ?? capital(name), input);
  });
  return h('div', { class: 'long' }, fields);
}

/** @param {GameInfo} info @param {GameRecord[]} records @param {string} name of the file @param {Shown | null} [shown] */
export async function exportDialog({ formats }, records, name, shown) {
  const preview = h('textarea', { rows: 9, readonly: true, wrap: 'off', 'aria-label': 'Record' });
  const warnings = h('ul', { class: 'warnings', 'aria-live': 'polite' });
  const format = select(
    formats.map((ending) => [ending, `.${ending}`]),
    formats[0],
    { 'aria-label': 'Format', onchange: () => show() },
  );
  const save = button(
    'Download',
    () => download(`${name.replace(/[\\/:*?"<>|]/g, '').slice(0, 100)}.${format.value}`, text),
    { class: 'primary' },
  );
  let [text, withAnalysis, latest] = ['', false, 0];

  /** Says whether the format holds the games. @param {string[]} notes */
  async function show(notes = []) {
    const mine = ++latest;
    enable(save, false);
    const written = await write(records, format.value, withAnalysis).catch((error) => {
      if (error instanceof Refusal) return { text: '', dropped: [error.message] };
      throw error;
    });
    if (mine !== latest) return true;
    text = written.text;
    preview.value = text.length > PREVIEW_CHARS ? `${text.slice(0, PREVIEW_CHARS)}…` : text;
    fill(
      warnings,
      [...notes, ...written.dropped].map((note) => h('li', {}, explain(note))),
    );
    enable(save, text);
    return text !== '';
  }

  while (
    !(await show(
      format.selectedIndex ? [`A .${formats[0]} file cannot hold this, so here is a .${format.value} file.`] : [],
    )) &&
    format.selectedIndex + 1 < formats.length
  )
    format.selectedIndex += 1;
  const choose = (/** @type {boolean} */ checked) => {
    withAnalysis = checked;
    return show();
  };
  dialog('Export', [
    h(
      'div',
      { class: 'buttons' },
      save,
      formats.length > 1 && format,
      records.some(({ review }) => review) && toggle('With the analysis', false, choose),
    ),
    preview,
    warnings,
    shown && positionFields(shown),
  ]);
}
