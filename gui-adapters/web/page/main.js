// Connects to the daemon, and shows what the address names.

import { BOARDS } from './boards/index.js';
import { guardClicks } from './common/clicks.js';
import { greeting, stayConnected, useToken } from './common/daemon.js';
import { dialog } from './common/dialog.js';
import { button, field, fill, find, h, refill } from './common/dom.js';
import { acceptDrops } from './common/files.js';
import { complain } from './common/notices.js';
import { address, settle, titleOf, whereabouts } from './common/routes.js';
import { newTournament } from './evo/example.js';
import { evoView } from './evo/view.js';
import { beginPlay } from './game/begin.js';
import { gameView } from './game/view.js';
import { importFile } from './library/importing.js';
import { add, discardIfUntouched, open, watchOtherTabs } from './library/library.js';
import { migrate } from './library/migration.js';
import { prefer, preferences } from './library/preferences.js';
import { libraryView } from './library/view.js';

/** Null while the next one is on its way, or could not be made. @type {View | null} */
let view = null;
let latest = 0;
let tokenWasTyped = false;

/** The record of that id, or else the page's last one, or else a new one. @param {string} page @param {string} id @param {GameInfo} [info] */
async function recordFor(page, id, info) {
  const choices = preferences(page);
  for (const wanted of [id, choices.current].filter(Boolean)) {
    const record = await open(wanted);
    if (record?.game === page) return record;
  }
  if (!info) return add({ ...newTournament(), untouched: true });
  return beginPlay(info, choices).catch(() => beginPlay(info, { ...choices, rules: {} }));
}

async function route() {
  const [mine, asked] = [++latest, whereabouts()];
  const games = greeting().games.filter(({ name }) => name in BOARDS);
  const pages = [...games.map(({ name }) => name), 'evo'];
  const page = [...pages, 'library'].find((name) => name === asked.page) ?? pages[0];
  const info = games.find(({ name }) => name === page);
  refill(
    find('nav'),
    [...pages, 'library'].map((name) =>
      h('a', { href: address(name), 'aria-current': name === page && 'page' }, titleOf(name)),
    ),
  );
  document.title = `Spielwerk: ${titleOf(page)}`;
  leave();
  if (page === 'library') {
    const library = await libraryView(asked.detail, pages);
    if (mine === latest) show(library);
    return;
  }
  const record = await recordFor(page, asked.detail, info);
  if (mine !== latest) return;
  void discardIfUntouched(preferences(page).current, record.id);
  prefer(page, { current: record.id });
  settle(page, record.id);
  if (!('games' in record)) show(evoView(record));
  else if (info) show(gameView(info, record));
}

function leave() {
  view?.leave();
  view = null;
  find('main').ariaBusy = 'true';
  document
    .querySelectorAll('dialog:not(.lasting)')
    .forEach((element) => /** @type {HTMLDialogElement} */ (element).close());
}

/** @param {View} next */
function show(next) {
  view = next;
  find('main').ariaBusy = null;
  fill(find('#notices'));
  refill(find('main'), view.element);
  scrollTo(0, 0);
  view.resume();
}

/** Two tabs that both went on with a record would overwrite each other. */
function giveWay() {
  const again = button('Continue here', route, { class: 'primary' });
  leave();
  show({
    element: h('section', { class: 'card elsewhere' }, h('h2', {}, 'This is open in another tab'), again),
    resume() {},
    leave() {},
  });
}

function askForToken() {
  find('#offline').hidden = true;
  const input = h('input', { type: 'password', required: true, autocomplete: 'off' });
  const body = [
    h('p', {}, 'This daemon was started with a token.'),
    h('div', { class: 'long' }, field('Token', input)),
  ];
  const act = () => {
    tokenWasTyped = true;
    useToken(input.value);
  };
  const element = dialog('Token needed', body, { label: 'Connect', act, required: true });
  input.focus();
  if (tokenWasTyped) complain(new Error('That is not the right token.'));
  return new Promise((resolve) => element.addEventListener('close', resolve));
}

function online() {
  find('#offline').hidden = true;
  tokenWasTyped = false;
  if (view) view.resume();
  else void route();
}

guardClicks();
watchOtherTabs((id) => id === whereabouts().detail && giveWay());
acceptDrops((file) => importFile(file, whereabouts().page));
addEventListener('hashchange', () => latest > 0 && route());
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  complain(event.reason);
});
// What cannot be carried over now stays where it is, for the next visit.
await migrate().catch(() => (find('#unsaved').hidden = false));
void stayConnected({ online, offline: () => (find('#offline').hidden = false), unauthorized: askForToken });
