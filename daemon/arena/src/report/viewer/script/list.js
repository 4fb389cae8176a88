// The list of games with its filter.

import { address, amend, linkTo } from './address.js';
import { counted, html, inWords, messageOf, resultText } from './dom.js';
import { makeSearch } from './search.js';

/** @import { Library } from './library.js' */
/** @import { Filter } from './search.js' */
/** @import { Row } from './types.js' */

const ROWS_SHOWN = 25;

/** @param {Library} library @param {Row} row */
function line(library, [game, white, black, points, plies, reason, detail, position = '']) {
  const names = [white, black].map((player) => library.name(player));
  const [first, second] = names.map((name, side) =>
    html('span', { class: `mover-${side} ${points * (side ? -1 : 1) > 0 ? 'winner' : ''}` }, [name]),
  );
  const how = `${inWords(reason)} · ${plies} ${plies === 1 ? 'ply' : 'plies'}`;
  const forfeit = () => [
    html('span', { class: 'forfeit' }, [`${names[points > 0 ? 1 : 0]} forfeits: ${how}`]),
    html('small', { class: 'detail' }, [`${detail} `, html('code', {}, [position])]),
  ];
  const cells = [html('small', {}, [counted(game)]), first, html('b', {}, [resultText(points)]), second];
  const end = detail === undefined ? [html('small', { class: 'how' }, [how])] : forfeit();
  return html('li', {}, [html('a', { href: linkTo({ game, part: null, ply: null }) }, [...cells, ...end])]);
}

/** @param {Library} library @param {HTMLElement} place Its `data-filter` is the page's own filter, which the address refines. */
export function makeList(library, place) {
  const preset = new URLSearchParams(place.dataset.filter);
  const [form, rows] = [html('div', { class: 'filter' }), html('ol', { class: 'games' })];
  const status = html('p', { role: 'status' });
  const more = html('button', { click: () => fill(rows.childElementCount + 4 * ROWS_SHOWN) }, ['More games']);
  place.replaceChildren(form, rows, status, more);
  let filter = read();
  let search = makeSearch(library, filter);

  /** @returns {Filter} */
  function read() {
    const field = (/** @type {string} */ name) => address().get(name) ?? preset.get(name) ?? '';
    return { bot: field('bot'), opponent: field('opponent'), result: field('result'), order: field('order') };
  }

  /** @param {keyof Filter} name @param {string} label @param {string[][]} options Values and their texts. */
  function choice(name, label, options) {
    const select = html('select', { name, 'aria-label': label });
    select.append(...options.map(([value, text]) => new Option(text, value, false, value === filter[name])));
    select.onchange = () => {
      amend({ [name]: select.value, ...(name === 'bot' && { opponent: null }) });
      restart();
      [...form.querySelectorAll('select')].find((successor) => successor.name === name)?.focus();
    };
    return select;
  }

  function fields() {
    const bots = library.catalogue.bots.map((name, bot) => [String(bot), name]);
    bots.sort(([, one], [, other]) => one.localeCompare(other, 'en', { numeric: true }));
    const opponents = bots.filter(([bot]) => bot !== filter.bot);
    const [won, lost] = filter.bot ? ['Its wins', 'Its losses'] : ['White wins', 'Black wins'];
    const results = { '': 'Any result', won, drawn: 'Draws', lost, forfeit: filter.bot ? 'Its forfeits' : 'Forfeits' };
    const number = html('input', { type: 'number', min: 1, placeholder: 'Game no.', 'aria-label': 'Game number' });
    /** @param {Event} event */
    function submit(event) {
      event.preventDefault();
      if (number.value) location.hash = linkTo({ game: number.value, part: null, ply: null });
    }
    return [
      !preset.has('bot') && choice('bot', 'Bot', [['', 'Any bot'], ...bots]),
      !!filter.bot && bots.length > 2 && choice('opponent', 'Opponent', [['', 'Any opponent'], ...opponents]),
      !preset.has('result') && choice('result', 'Result', Object.entries(results)),
      choice('order', 'Order', Object.entries({ oldest: 'Oldest first', newest: 'Newest first' })),
      html('form', { submit }, [number]),
    ].filter((field) => field !== false);
  }

  /** @param {number} count */
  async function fill(count) {
    const own = search;
    place.setAttribute('aria-busy', 'true');
    status.textContent = 'Looking for games…';
    const failure = await own.reach(count, () => own === search).catch(messageOf);
    if (own !== search) return;
    rows.replaceChildren(...own.found.slice(0, count).map((row) => line(library, row)));
    more.hidden = own.isComplete() && own.found.length <= count;
    status.textContent = failure ?? (own.found.length ? '' : library.length('all') ? 'No game fits.' : 'No games yet.');
    place.removeAttribute('aria-busy');
  }

  function restart() {
    filter = read();
    search = makeSearch(library, filter);
    form.replaceChildren(...fields());
    fill(ROWS_SHOWN);
  }

  restart();
  return {
    restart,
    /** Whether nobody is choosing from it or has read beyond its first games. */
    isIdle: () => rows.childElementCount <= ROWS_SHOWN && !form.contains(document.activeElement),
    /** Shows what the address asks for, if that is something else. */
    follow() {
      if (JSON.stringify(read()) === JSON.stringify(filter)) return;
      restart();
      place.scrollIntoView();
    },
    /** The game so many steps from this one in the list, or by number if it is not listed. @param {number} game @param {number} step */
    async neighbour(game, step) {
      const index = search.found.findIndex(([number]) => number === game);
      if (index < 0) return game + step >= 1 && game + step <= library.length('all') ? game + step : undefined;
      await search.reach(index + step + 1, () => true).catch(messageOf);
      return search.found[index + step]?.[0];
    },
  };
}
