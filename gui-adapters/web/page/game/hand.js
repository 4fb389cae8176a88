// A move while a person is making it. The daemon says at every step how it can go on.

import { call } from '../common/daemon.js';

export class Hand {
  /** @type {string[]} */
  entered = [];
  /** @type {Step[]} */
  steps = [];
  /** Moves that touch no piece, such as `pass` and `double`. @type {string[]} */
  words = [];
  /** @type {string | null} */
  selected = null;
  /** Routes to one square, among which a finger is to choose with buttons. @type {Step[]} */
  fork = [];
  complete = false;
  /** The board so far. @type {unknown} */
  board = null;

  /** @param {Board} notation @param {object} place the position, as a request names it */
  constructor(notation, place) {
    this.notation = notation;
    this.place = place;
  }

  get text() {
    return this.notation.join?.(this.entered) ?? this.entered[0];
  }

  get isFinished() {
    return this.complete && this.steps.length === 0;
  }

  get offered() {
    return this.steps.filter(({ from }) => from === this.selected);
  }

  /** The same move with these steps made. @param {string[]} entered @returns {Promise<Hand>} */
  async with(entered) {
    const hand = new Hand(this.notation, this.place);
    const { join, paths } = this.notation;
    hand.entered = entered;
    if (!join && entered.length) return Object.assign(hand, { complete: true });

    const list = await call('moves', { ...this.place, ...(join ? { partial: hand.text } : { detail: true }) });
    for (const { move: text, top } of list.next?.map((move) => ({ move, top: undefined })) ?? list.moves) {
      const [path] = paths(text, list.side);
      // Where moves are whole routes, two can end on one square, so each is a spot of its own.
      if (path) hand.steps.push({ text, path, top, from: path[0], to: join ? path[path.length - 1] : text });
      else hand.words.push(text);
    }
    hand.select(null);
    return Object.assign(hand, { board: list.board, complete: list.complete });
  }

  /** The only piece that can move is always in hand. @param {string | null} spot */
  select(spot) {
    this.fork = [];
    this.selected = new Set(this.steps.map(({ from }) => from)).size === 1 ? this.steps[0].from : spot;
  }

  /** The class of each spot that takes input. */
  marks() {
    /** @type {Record<string, string>} */
    const marks = {};
    for (const { from } of this.steps) marks[from] = from === this.selected ? 'selected' : 'source';
    for (const { to } of this.offered) marks[to] = 'target';
    return marks;
  }
}
