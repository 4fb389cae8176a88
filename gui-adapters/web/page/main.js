// Connects to the daemon, and shows the game that the address names.

import { BOARDS } from './boards/index.js';
import { connect, greeting, useToken } from './common/daemon.js';
import { dialog } from './common/dialog.js';
import { capital, field, fill, find, h } from './common/dom.js';
import { complain } from './common/notices.js';
import { evoView } from './evo/view.js';
import { gameView } from './game/view.js';

/** @type {View | null} */
let view = null;

function route() {
  const games = greeting().games.filter(({ name }) => name in BOARDS);
  const names = [...games.map(({ name }) => name), 'evo'];
  const current = names.find((name) => `#${name}` === location.hash) ?? names[0];
  const title = (/** @type {string} */ name) => (name === 'evo' ? 'EVO' : capital(name));
  fill(
    find('nav'),
    names.map((name) => h('a', { href: `#${name}`, 'aria-current': name === current && 'page' }, title(name))),
  );
  document.title = `Spielwerk: ${title(current)}`;

  view?.leave();
  fill(find('#notices'));
  document.querySelector('dialog')?.close();
  const game = games.find(({ name }) => name === current);
  view = game ? gameView(game) : evoView();
  fill(find('main'), view.element);
  view.resume();
}

function askForToken() {
  const input = h('input', { type: 'password', required: true, autocomplete: 'off' });
  const body = [
    h('p', {}, 'This daemon was started with a token, and has not been given the right one.'),
    field('Token', input),
  ];
  dialog('Token needed', body, { label: 'Connect', act: () => useToken(input.value) }).addEventListener('close', start);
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

addEventListener('hashchange', () => view && route());
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  complain(event.reason);
});
start();
