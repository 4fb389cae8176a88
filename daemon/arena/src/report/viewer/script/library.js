// The pages of the library: embedded in the document, or scripts beside it.

import { html } from './dom.js';

/** @import { Catalogue, Contest, Film, Row, Sprite } from './types.js' */

const FILMS_A_PAGE = 100;
export const ROWS_A_PAGE = 1000;
const PAGES_KEPT = 16;

/** @param {string} id */
const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? 'null');

/** @param {string} source @returns {Promise<unknown[]>} */
function loadScript(source) {
  return new Promise((resolve, reject) => {
    const script = html('script', {
      src: source,
      page: (/** @type {CustomEvent} */ { detail }) => resolve(detail),
    });
    script.onload = script.onerror = () => {
      script.remove();
      reject(new Error(`Cannot read ${source.split('?')[0]}, which belongs with this page.`));
    };
    document.head.append(script);
  });
}

/** What a page's script calls. @param {number} version @param {unknown[]} detail */
function spielwerkPage(version, detail) {
  if (version === 1) document.currentScript?.dispatchEvent(new CustomEvent('page', { detail }));
}
Object.assign(window, { spielwerkPage });

export class Library {
  /** @type {Catalogue} */
  catalogue = embedded('catalogue');
  /** @type {Map<string, unknown[]>} */
  #pages = new Map();

  /** @param {string} folder */
  constructor(folder) {
    this.folder = folder;
  }

  /** @param {string} shelf */
  length(shelf) {
    return this.catalogue.shelves[shelf] ?? 0;
  }

  /** @param {number} player */
  bot(player) {
    return this.catalogue.players[player][0];
  }

  /** A player's name, with its version unless the bot has only had its first. @param {number} player */
  name(player) {
    const [bot, version] = this.catalogue.players[player];
    const hasVersions = this.catalogue.players.some(([other, number]) => other === bot && (number ?? 1) > 1);
    return this.catalogue.bots[bot] + (hasVersions ? ` v${version}` : '');
  }

  /** @param {string} list @param {number} page */
  async rows(list, page) {
    return /** @type {Row[]} */ (await this.#page(list, page, ROWS_A_PAGE));
  }

  /** @param {number} number From 1. @returns {Promise<Contest>} */
  async contest(number) {
    if (!Number.isInteger(number) || number < 1 || number > this.length('films'))
      throw new Error('There is no such game.');
    const page = await this.#page('films', Math.floor((number - 1) / FILMS_A_PAGE), FILMS_A_PAGE);
    const films = /** @type {Film[]} */ (page.slice(0, ((number - 1) % FILMS_A_PAGE) + 1));
    const [shapes, sprites] = [/** @type {string[]} */ ([]), /** @type {Sprite[]} */ ([])];
    for (const [, , take] of films) {
      shapes.splice(take.shapes[0], Infinity, ...take.shapes[1]);
      sprites.splice(take.sprites[0], Infinity, ...take.sprites[1]);
    }
    const [row, began, { size, games }] = films[films.length - 1];
    return { row, began, size, shapes, sprites, games };
  }

  /** A page as far as the catalogue knows it; the file may have grown since. @param {string} shelf @param {number} page @param {number} size */
  async #page(shelf, page, size) {
    const length = Math.min(size, this.length(shelf) - page * size);
    const source = `${this.folder}/${shelf}.${page}.js?${this.catalogue.stamp}-${length}`;
    /** @type {unknown[]} */
    const values = this.#pages.get(source) ?? embedded(`${shelf}.${page}`) ?? (await loadScript(source));
    if (values.length < length) throw new Error(`${source.split('?')[0]} is older than this page. Try again later.`);
    this.#pages.set(source, values);
    if (this.#pages.size > PAGES_KEPT) this.#pages.delete([...this.#pages.keys()][0]);
    return values.slice(0, length);
  }
}
