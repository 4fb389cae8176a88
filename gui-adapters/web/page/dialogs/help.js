// The rules of each game: those of checkers as they are in force, and the others as they are by default.

import { dialog } from '../common/dialog.js';
import { h } from '../common/dom.js';
import { checkersRules } from './checkers-help.js';

const RACE =
  'Each side brings 15 stones round the board, from its point 24 down to 1 and off. The first with every stone off wins.';
const BLOCKS =
  'Two stones block a point. A single stone can be hit, and goes to the bar. Nothing else moves until it has entered again.';

/** @type {Record<string, string[]>} */
const RULES = {
  duell: [
    'The dice are pieces, and are never thrown. A die tips over exactly as many squares as its top shows, along files and ranks, with at most one right-angle turn.',
    'The squares on the way must be empty. It may end on an enemy, and captures it. The king always goes one square.',
    'Two routes to a square usually leave different faces up. Choose a die, and each route’s end shows that face. The small numbers on a die are its sides.',
    'You win by capturing the king, or by bringing your king to the other king’s golden square.',
    'A side with no move has lost. The third occurrence of a position is a draw, and so are 100 plies with no capture.',
  ],
  puff: [
    `${RACE} All stones begin on the bar, and a die enters one on the point 25 minus its number.`,
    'The lower die is played first. If it is blocked, the higher is lost too.',
    BLOCKS,
    'A double is played twice, then its underside (7 minus the number) twice, and you throw again. From your second double on, each counts four times. You may stop anywhere in the underside.',
    'Stones leave once all of them are on points 1 to 6.',
  ],
  backgammon: [
    RACE,
    'Each die moves one stone, and a double counts four times. You must play as many dice as you can, and the higher if only one.',
    BLOCKS,
    'Stones leave once all of them are on points 1 to 6. Too high a die takes the rearmost.',
    'A loser with no stone off loses 2 points, and 3 with a stone on the bar or in the winner’s home.',
    'With the cube, you may double the stake before you throw. The other side takes the cube, or drops and loses the old stake.',
  ],
  evo: [
    'A line-up is a keeper and a sweeper in levels, and defence, midfield and attack in points (WP). By default a level costs 2 WP, and a line-up costs 90.',
    'No field row may have over three times the WP of another, and neither keeper nor sweeper over 20 WP.',
    'Your chances are your attack’s lead over their defence and half their sweeper’s WP, half your midfield’s lead, and a quarter of your defence’s lead over their attack.',
    'The sweeper and then the keeper throw a die to stop each chance. Whatever passes both is a goal.',
    'In a round every club meets every other. A win gives 2 points and a draw 1.',
  ],
};

const HANDLING = [
  'Click a marked piece and then its target, or drag it there.',
  'On the board, Tab and the arrow keys go from mark to mark, Enter chooses, and Escape lets go. Elsewhere, ← and → step through the game.',
  'In Play the bots and the dice act by themselves. In Review nothing does, and your moves become side lines.',
  'Every game is kept in the Library, so a new game or an import replaces nothing.',
];

/** @param {string} game @param {Settings} rules */
export function helpDialog(game, rules = {}) {
  const list = (/** @type {string[]} */ lines) =>
    h(
      'ul',
      { class: 'prose' },
      lines.map((line) => h('li', {}, line)),
    );
  const [lines, which] =
    game === 'checkers' ? [checkersRules(rules), 'rules of this game'] : [RULES[game], 'default rules'];
  const handling = [...HANDLING, `These are the ${which}. “Rule set” changes them.`];
  dialog('How to play', [list(lines), game !== 'evo' && [h('h3', {}, 'This page'), list(handling)]]);
}
