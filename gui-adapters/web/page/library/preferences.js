// What a person has chosen for each kind of game, in `localStorage`.

import { find } from '../common/dom.js';
import { DEFAULT_BOT, firstSeat, plainProfile } from '../game/players.js';
import { VERSION } from './database.js';

/** @param {string} page */
const keyOf = (page) => `spielwerk.${page}`;

/** @param {string} page @returns {{ version?: number, data?: object }} */
export function stored(page) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(page)) ?? '{}') ?? {};
  } catch {
    return {};
  }
}

/** What could not be stored holds until the page is left. @type {Map<string, Preferences>} */
const unstored = new Map();

/** @param {string} page a game, or `evo` @returns {Preferences} */
export function preferences(page) {
  const [bot, { version, data }] = [`bot:${DEFAULT_BOT}`, stored(page)];
  return {
    current: '',
    players: { white: bot, black: bot, [firstSeat(page)]: 'human' },
    names: ['', ''],
    level: 'medium',
    starter: '',
    rules: {},
    profiles: [DEFAULT_BOT, 'classic', 'classic'].map(plainProfile),
    keepDice: true,
    autoEnter: false,
    analysing: false,
    analyst: DEFAULT_BOT,
    ...(version === VERSION && data),
    ...unstored.get(page),
  };
}

/** @param {string} page @param {Partial<Preferences>} choices @param {boolean} replacesOld what version 1 stored under this key */
export function prefer(page, choices, replacesOld = false) {
  const data = { ...preferences(page), ...choices };
  try {
    if (stored(page).version === 1 && !replacesOld) throw new Error('The old game has not been carried over.');
    localStorage.setItem(keyOf(page), JSON.stringify({ version: VERSION, data }));
    unstored.delete(page);
  } catch {
    unstored.set(page, data);
    find('#unsaved').hidden = false;
  }
}
