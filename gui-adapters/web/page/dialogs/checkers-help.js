// The rules of checkers in words.

import { capital } from '../common/dom.js';

/** @type {Record<string, string>} */
const CHOICES = {
  free: 'Among several captures you choose freely.',
  king: 'A king’s capture comes before a man’s.',
  most: 'You must take the most pieces.',
  italian: 'You must take the most pieces; then with a king; then the most kings; then kings as early as you can.',
};
/** @type {Record<string, string>} */
const CROWNINGS = {
  stop: 'A man that reaches the far row becomes a king, which ends the move.',
  end: 'A man that ends its move on the far row becomes a king. One that jumps on from there stays a man.',
  passing: 'A man that reaches the far row becomes a king at once, and jumps on as a king.',
};
/** The moves by each side that draw a game. @type {Record<string, number>} */
const IDLE_MOVES = { english: 40, international: 25, brazilian: 15, russian: 15, pool: 30, italian: 40 };
const RUSSIAN_ENDINGS =
  'A lone king must be caught within 15 moves by three kings, and within 5 by two pieces, or by three if it holds the long diagonal.';
/** @type {Record<string, string>} */
const ENDINGS = {
  international: 'A lone king must be caught within 16 moves by three pieces, and within 5 by fewer.',
  brazilian: RUSSIAN_ENDINGS,
  russian: RUSSIAN_ENDINGS,
  pool: 'Three kings must catch a lone king within 13 moves.',
};

/** A game that was stored before there were variants has only an `order`. @param {Settings} rules */
export function checkersRules(rules) {
  const { variant = 'english', first = 'black', capture_choice: choice = 'free', crowning = 'stop' } = rules;
  const ways = rules.backward_captures ? ', forward or backward,' : '';
  const landing = rules.land_behind ? 'right behind it' : 'on any empty square behind it';
  return [
    `${capital(String(first))} begins. A man steps diagonally forward, and captures by jumping${ways} over an enemy to the empty square behind it.`,
    rules.men_capture_kings === false && 'A man cannot capture a king.',
    `You must capture if you can, and jump on while you can. ${CHOICES[String(choice)]}`,
    CROWNINGS[String(crowning)],
    rules.flying_kings
      ? `A king goes any distance along a diagonal. It captures a piece from afar, and lands ${landing}.`
      : 'A king steps and jumps backward too.',
    `A side with no move has lost. The third occurrence of a position is a draw, and so are ${IDLE_MOVES[String(variant)]} moves by each side with no capture and no move of a man.`,
    ENDINGS[String(variant)],
  ].filter((line) => typeof line === 'string');
}
