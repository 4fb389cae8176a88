// The window that shows the game which the address names.

import { address, amend } from './address.js';
import { SIDES, button, counted, html, messageOf, resultText } from './dom.js';
import { makeReplay } from './replay.js';

/** @import { Library } from './library.js' */
/** @import { Contest } from './types.js' */

/** Browsers limit how often the address may change. */
const SETTLING_MS = 400;

/** @param {Library} library @param {(number: number, step: number) => Promise<number | undefined>} neighbour */
export function makeViewer(library, neighbour) {
  const [title, content] = [html('h2', { id: 'viewer-title' }), html('div', { tabindex: -1, autofocus: '' })];
  /** @type {ReturnType<typeof makeReplay> | undefined} */
  let replay;
  let [number, requests, settling] = [0, 0, 0];

  /** @param {number} step */
  async function turn(step) {
    const game = await neighbour(number, step);
    if (game === undefined || !dialog.open) return;
    amend({ game, part: null, ply: null });
    follow();
  }

  const dialog = html('dialog', { class: 'viewer', 'aria-labelledby': title.id }, [
    html('header', {}, [
      title,
      button('Previous in the list (P)', '‹', () => turn(-1)),
      button('Next in the list (N)', '›', () => turn(1)),
      button('Close (Esc)', '×', () => dialog.close()),
    ]),
    content,
  ]);
  dialog.onclose = () => {
    if (dialog.open) return;
    leave();
    amend({ game: null, part: null, ply: null });
  };
  dialog.onkeydown = (event) => {
    const action = { ...replay?.keys, p: () => turn(-1), n: () => turn(1) }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    action();
  };
  document.body.append(dialog);

  function leave() {
    requests += 1;
    replay?.pause();
    clearTimeout(settling);
  }

  /** The choice among the games of a match to some points. @param {Contest} contest @param {number} part */
  function parts({ games }, part) {
    const options = games.map(({ points }, index) => new Option(`Game ${index + 1}: ${resultText(points)}`));
    const choice = html('select', { 'aria-label': 'Game of the match' }, options);
    choice.selectedIndex = part;
    choice.onchange = () => {
      amend({ part: choice.selectedIndex + 1, ply: null });
      follow();
    };
    return games.length > 1 ? [choice] : [];
  }

  /** A forfeit opens at its end, and any other game at its start. @param {Contest} contest @param {URLSearchParams} fields */
  function show(contest, fields) {
    const { row, games, began } = contest;
    const [names, isForfeit] = [[library.name(row[1]), library.name(row[2])], row[6] !== undefined];
    const asked = Number(fields.get('part')) - 1;
    const part = asked in games ? asked : isForfeit ? games.length - 1 : 0;
    const [white, black] = names.map((name, side) =>
      html('span', { class: `mover-${side}`, title: SIDES[side] }, [name]),
    );
    const date = began ? [html('small', {}, [new Date(began).toLocaleString()])] : [];
    const players = [white, html('strong', {}, [resultText(row[3])]), black, ...parts(contest, part), ...date];
    replay = makeReplay(contest, games[part], names, (ply) => {
      clearTimeout(settling);
      settling = setTimeout(() => address().get('game') === fields.get('game') && amend({ ply }), SETTLING_MS);
    });
    content.replaceChildren(html('div', { class: 'players' }, players), replay.element);
    const ply = parseInt(fields.get('ply') ?? '');
    replay.go(Number.isNaN(ply) ? (isForfeit && part === games.length - 1 ? Infinity : 0) : ply);
  }

  /** Opens, changes or closes the window, as the address says. */
  async function follow() {
    leave();
    const [fields, request] = [address(), requests];
    if (!fields.has('game')) return dialog.close();
    number = Number(fields.get('game'));
    const found = await library.contest(number).catch(messageOf);
    if (request !== requests) return;
    title.textContent = `Game ${counted(number)}`;
    if (!dialog.open) dialog.showModal();
    replay = undefined;
    if (typeof found === 'string') content.replaceChildren(html('p', { class: 'verdict failed' }, [found]));
    else show(found, fields);
    content.focus({ preventScroll: true });
  }

  return { follow, isOpen: () => dialog.open };
}
