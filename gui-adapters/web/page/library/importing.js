// Files and pasted texts come into the library as new records. The daemon says what they are.

import { insist } from '../common/daemon.js';
import { dialog } from '../common/dialog.js';
import { counted, figure, h } from '../common/dom.js';
import { base64, fileButton } from '../common/files.js';
import { explain, notify } from '../common/notices.js';
import { visit } from '../common/routes.js';
import { newTournament } from '../evo/example.js';
import { firstSeat } from '../game/players.js';
import { continues } from '../record/facts.js';
import { add, addAll, freshId } from './library.js';

const LISTED_FAULTS = 50;

/** @typedef {(text: string) => unknown} Say */

/** @param {Say} say */
const patience = (say) => ({
  waiting: (/** @type {boolean} */ isWaiting) =>
    say(isWaiting ? 'Waiting for the daemon. This is read as soon as it is back.' : 'Reading…'),
});

/** Puts the games of a match together. @param {Results['import']} read @param {string} [source] */
function recordsOf({ games, format }, source) {
  const [id, changed] = [freshId(), Date.now()];
  /** @type {GameRecord[]} */
  const records = [];
  for (const game of games) {
    const last = records.at(-1);
    if (last && continues(last.games[last.games.length - 1], game, format)) last.games.push(game);
    else
      records.push({
        id: `${id}-${String(records.length).padStart(6, '0')}`,
        game: game.game,
        changed,
        source,
        games: [game],
        mode: 'review',
        cursor: { game: 0, moves: [] },
        bottom: game.moves.length
          ? firstSeat(game.game, game.rules)
          : game.position.startsWith('B')
            ? 'black'
            : 'white',
      });
  }
  return records;
}

/** @param {string} heading @param {Fault[]} faults */
const faultList = (heading, faults) =>
  faults.length > 0 && [
    h('h3', {}, heading),
    h(
      'ul',
      { class: 'warnings' },
      faults.slice(0, LISTED_FAULTS).map(({ line, message }) => h('li', {}, `Line ${line}: ${explain(message)}`)),
      faults.length > LISTED_FAULTS && h('li', {}, `and ${figure(faults.length - LISTED_FAULTS)} more`),
    ),
  ];

/** @param {{ text?: string, base64?: string, name?: string, prefer?: string }} request @param {Say} say */
async function importGames(request, say) {
  const read = await insist('import', request, patience(say));
  const { games, errors, warnings = [] } = read;
  if (!games.length)
    throw new Error(errors.length ? `Line ${errors[0].line}: ${errors[0].message}` : 'There is no game in it.');
  const records = recordsOf(
    read,
    request.name ?? (games.length > 1 ? `Pasted ${new Date().toLocaleString('sv')}` : undefined),
  );
  if (records.length === 1) {
    visit(records[0].game, add(records[0]).id);
  } else {
    await addAll(records, (done) => say(`Storing ${figure(done)} of ${figure(records.length)}…`));
    visit('library', records[0].source);
  }
  if (errors.length + warnings.length === 0) return;
  const body = [
    faultList(`${counted(errors.length, 'game')} could not be read`, errors),
    faultList('Warnings', warnings),
  ];
  dialog(`Imported ${counted(games.length, 'game')}`, body).classList.add('lasting');
}

/** @param {File} source @param {Say} say */
export async function importTournament(source, say = notify) {
  const file = await base64(source);
  const checked = await insist('evo.check', { dat_base64: file }, patience(say));
  const { rules, clubs, rounds, report_every, show_lineups, show_goals } = checked;
  const tournament = { rules, clubs, rounds, report_every, show_lineups, show_goals };
  const record = newTournament({ name: source.name.replace(/\.[^.]*$/, ''), file, tournament });
  visit('evo', add({ ...record, source: source.name }).id);
}

/** @param {File} file @param {string} [page] the one that is shown @param {Say} say */
export async function importFile(file, page, say = notify) {
  const isTournament = /\.dat$/i.test(file.name) || (page === 'evo' && /(\.txt|^[^.]*)$/i.test(file.name));
  if (isTournament) return importTournament(file, say);
  const prefer = page === 'evo' || page === 'library' ? undefined : page;
  return importGames({ base64: await base64(file), name: file.name, prefer }, say);
}

/** @param {string} [game] the one to take where a text fits several */
export function importDialog(game) {
  const state = h('span', { class: 'muted', role: 'status' }, 'or drop one here');
  const say = (/** @type {string} */ message) => (state.textContent = message);
  const text = h('textarea', {
    rows: 6,
    'aria-label': 'Record or position',
    placeholder: 'Or paste a game, some moves, a position or a position ID',
  });
  const take = (/** @type {File} */ file) => importFile(file, game, say).finally(() => say(file.name));
  const act = () => {
    if (!text.value.trim()) throw new Error('Choose a file, or paste some text.');
    return importGames({ text: text.value, prefer: game }, say).finally(() => say(''));
  };
  const about = h('small', {}, 'It is added to your library. The game on the board stays there too.');
  dialog('Import', [h('div', { class: 'buttons' }, fileButton('Choose a file', take), state), text, about], {
    label: 'Import',
    act,
  });
  if (matchMedia('(pointer: fine)').matches) text.focus();
}
