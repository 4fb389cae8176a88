// What a tournament is made of, and one to begin with.

import { freshId } from '../library/library.js';

export const ROWS = ['Keeper', 'Sweeper', 'Defence', 'Midfield', 'Attack'];
export const SHORT_ROWS = ['GK', 'SW', 'DEF', 'MID', 'ATT'];

/** @type {OptionInfo[]} */
export const SCHEDULE = [
  { name: 'rounds', type: 'integer', min: 1, about: 'how often each club meets every other' },
  { name: 'report_every', type: 'integer', min: 0, about: 'the rounds between two interim tables; 0 for none' },
  { name: 'show_lineups', type: 'boolean', about: 'in the tables and files' },
  { name: 'show_goals', type: 'boolean', about: 'in the tables and files' },
];

/** @type {OptionInfo[]} */
export const RULES = [
  { name: 'wp', type: 'integer', min: 0, about: 'what a line-up must cost; 0 allows any cost' },
  { name: 'keeper_sides', type: 'integer', min: 1, about: 'of the keeper’s die' },
  { name: 'sweeper_sides', type: 'integer', min: 1, about: 'of the sweeper’s die' },
  { name: 'wp_per_level', type: 'integer', min: 1, about: 'for the keeper and the sweeper' },
  { name: 'rounding', type: 'choice', choices: ['half_up', 'down', 'up'], about: 'how a lead becomes chances' },
  { name: 'row_ratio', type: 'number', min: 1, about: 'the most that one field row may be of another' },
  { name: 'max_back_wp', type: 'integer', min: 0, about: 'the most for the keeper, and for the sweeper' },
];

/** @type {Tournament} */
export const EXAMPLE = {
  rules: {
    wp: 90,
    keeper_sides: 28,
    sweeper_sides: 30,
    wp_per_level: 2,
    rounding: 'half_up',
    row_ratio: 3,
    max_back_wp: 20,
  },
  rounds: 1_000_000,
  report_every: 1000,
  show_lineups: true,
  show_goals: true,
  clubs: [
    { name: '1. FC Beton', lineup: [10, 10, 30, 10, 10] },
    { name: '1860 Sturmlauf', lineup: [0, 10, 14, 14, 42] },
    { name: 'Die Tie-Breaker', lineup: [9, 9, 18, 18, 18] },
    { name: 'Borussia Bärenstark', lineup: [10, 10, 10, 10, 30] },
    { name: 'Fortuna Würfelglück', lineup: [10, 10, 10, 30, 10] },
    { name: 'SpVgg Großkreuz 04', lineup: [10, 0, 14, 14, 42] },
    { name: 'Eintracht Mittelkreis', lineup: [0, 10, 14, 42, 14] },
    { name: 'Dynamo Doppelpaß', lineup: [5, 10, 12, 24, 24] },
  ],
};

/** @param {Pick<EvoRecord, 'name' | 'file' | 'tournament'>} content @returns {EvoRecord} */
export const newTournament = (content = { name: 'LEAGUE', file: '', tournament: structuredClone(EXAMPLE) }) => ({
  ...content,
  id: freshId(),
  game: 'evo',
  changed: Date.now(),
  jobs: { 'evo.run': [], 'evo.best': [], 'evo.evolve': [] },
});
