// Connects to the daemon, and shows the game that the address names.

import { BOARDS } from './boards/index.js';
import { connect, greeting, useToken } from './common/daemon.js';
import { dialog } from './common/dialog.js';
import { button, capital, field, fill, find, h } from './common/dom.js';
import { acceptDrops } from './common/files.js';
import { complain } from './common/notices.js';
import { watchOtherTabs } from './common/store.js';
import { evoView } from './evo/view.js';
import { gameView } from './game/view.js';

/** @type {View | null} */
let view = null;
let current = '';

function route() {
  const games = greeting().games.filter(({ name }) => name in BOARDS);
  const names = [...games.map(({ name }) => name), 'evo'];
  current = names.find((name) => `#${name}` === location.hash) ?? names[0];
  const title = (/** @type {string} */ name) => (name === 'evo' ? 'EVO' : capital(name));
  fill(
    find('nav'),
    names.map((name) => h('a', { href: `#${name}`, 'aria-current': name === current && 'page' }, title(name))),
  );
  document.title = `Spielwerk: ${title(current)}`;
  const game = games.find(({ name }) => name === current);
  show(game ? gameView(game) : evoView());
}

/** @param {View} next */
function show(next) {
  view?.leave();
  fill(find('#notices'));
  document.querySelector('dialog')?.close();
  view = next;
  fill(find('main'), view.element);
  view.resume();
}

/** Bots and dice act by themselves, so two tabs that both went on with a game would overwrite each other. */
function giveWay() {
  const element = h(
    'section',
    { class: 'card elsewhere' },
    h('h2', {}, 'This game goes on in another tab'),
    button('Continue here', route, { class: 'primary' }),
  );
  show({ element, resume() {}, leave() {} });
}

/** @param {boolean} wasTried */
function askForToken(wasTried) {
  find('#offline').hidden = true;
  const input = h('input', { type: 'password', required: true, autocomplete: 'off' });
  const body = [
    h('p', {}, 'This daemon was started with a token.'),
    h('div', { class: 'long' }, field('Token', input)),
  ];
  const action = { label: 'Connect', act: () => useToken(input.value), required: true };
  dialog('Token needed', body, action).addEventListener('close', start);
  input.focus();
  if (wasTried) complain(new Error('That is not the right token.'));
}

function start() {
  connect({
    online() {
      find('#offline').hidden = true;
      if (view) view.resume();
      else route();
    },
    offline: () => (find('#offline').hidden = false),
    unauthorized: askForToken,
  });
}

watchOtherTabs((name) => name === current && (view?.follow ?? giveWay)());
acceptDrops((file) => view?.open?.(file));
addEventListener('hashchange', () => view && route());
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  complain(event.reason);
});
start();
