// An evaluation's terms as tables, whatever bot they come from.

import { capital, figure, grid, h, row } from '../common/dom.js';

/** @param {unknown} value @returns {value is Settings} */
const isGroup = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/** @param {unknown} value */
const cell = (value) =>
  typeof value === 'number' ? figure(value, 3) : typeof value === 'string' ? value : JSON.stringify(value);

/** @param {string} name */
const title = (name) => (name.length > 2 ? capital(name) : name);

/** @param {[string, Settings][]} groups */
const keysOf = (groups) => [...new Set(groups.flatMap(([, group]) => Object.keys(group)))];

/** Studer's table: a row for each piece. Dice and kings have other terms, so each kind gets a table. @param {Settings} pieces */
function pieceTables(pieces) {
  const all = /** @type {[string, Settings][]} */ (Object.entries(pieces).filter(([, terms]) => isGroup(terms)));
  return [...new Set(all.map((entry) => keysOf([entry]).join()))].map((kind) => {
    const members = all.filter((entry) => keysOf([entry]).join() === kind);
    return grid(
      ['Piece', ...keysOf(members)],
      members.map(([name, terms]) => row([name, ...Object.values(terms).map((value) => cell(value || '·'))])),
    );
  });
}

/** @param {Results['eval']} evaluation @param {OptionInfo[]} options the bot's, which explain terms that are only a letter */
export function termTables({ score, terms: { pieces, ...terms } }, options) {
  const explained = (/** @type {string} */ name) => {
    const about = name.length === 1 && options.find((option) => option.name === name)?.about;
    return about ? [h('b', {}, name), ' ', h('small', {}, about.replace(/^for each /, ''))] : title(name);
  };
  const groups = /** @type {[string, Settings][]} */ (Object.entries(terms).filter(([, value]) => isGroup(value)));
  const plain = Object.entries(terms).filter(([, value]) => !isGroup(value));
  return [
    h('h3', {}, `Static evaluation: ${figure(score, 3)}`),
    plain.length > 0 &&
      grid(
        ['Term', 'Value'],
        plain.map(([name, value]) => row([explained(name), cell(value)])),
      ),
    groups.length > 0 &&
      grid(
        ['Term', ...groups.map(([name]) => title(name))],
        keysOf(groups).map((key) => row([explained(key), ...groups.map(([, group]) => cell(group[key]))])),
      ),
    isGroup(pieces) && [h('h3', {}, 'The same letters, piece by piece'), pieceTables(pieces)],
  ];
}
