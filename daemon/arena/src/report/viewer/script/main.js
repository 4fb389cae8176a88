import { address } from './address.js';
import { Library } from './library.js';
import { makeList } from './list.js';
import { keepFresh } from './live.js';
import { makeViewer } from './viewer.js';

/** Gives what takes up a newer copy of the page. @param {HTMLElement} place */
function showGames(place) {
  const library = new Library(place.dataset.folder ?? '');
  const list = makeList(library, place);
  const viewer = makeViewer(library, list.neighbour);
  addEventListener('hashchange', () => {
    list.follow();
    viewer.follow();
  });
  if (address().has('game')) viewer.follow();

  return (/** @type {Document} */ fresh) => {
    const [games, catalogue] = [library.length('all'), fresh.getElementById('catalogue')?.textContent];
    if (catalogue) library.catalogue = JSON.parse(catalogue);
    if (library.length('all') !== games && list.isIdle() && !viewer.isOpen()) list.restart();
  };
}

const place = document.getElementById('games');
keepFresh(place ? showGames(place) : () => {});
