// One game in progress: the record, the ply that is shown, and whatever the dice and the bots do next.

import { BOARDS } from '../boards/index.js';
import { stonesOf } from '../boards/puff.js';
import { call, Refusal } from '../common/daemon.js';
import { capital } from '../common/dom.js';
import { explain, notify } from '../common/notices.js';
import { load, store } from '../common/store.js';
import { Hand } from './hand.js';
import { DEFAULT_BOT, plainProfile, profileOf, searchFields } from './players.js';

/** So that a person can follow what happens. */
const PACE_MS = { throw: 250, enter: 350, move: 550, blocked: 1200 };

/** @param {number} ms */
const pace = (ms) =>
  new Promise((resolve) => setTimeout(resolve, matchMedia('(prefers-reduced-motion: reduce)').matches ? ms / 10 : ms));

/** @param {string} game @returns {Saved} */
export function defaults(game) {
  const [bottom, bot] = [/** @type {Color} */ (game === 'checkers' ? 'black' : 'white'), `bot:${DEFAULT_BOT}`];
  return {
    record: { rules: {}, position: 'start', moves: [], outcome: null, tags: {} },
    players: { white: bot, black: bot, [bottom]: 'human' },
    level: 'medium',
    starter: '',
    rules: {},
    profiles: [DEFAULT_BOT, 'classic', 'classic'].map(plainProfile),
    kept: [],
    bottom,
    keepDice: true,
    autoEnter: false,
    analysing: false,
    analyst: DEFAULT_BOT,
  };
}

export class Table {
  /** The ply under review; null while the game goes on. @type {number | null} */
  reviewed = null;
  /** @type {Shown | null} */
  shown = null;
  /** The state before each move. @type {State[]} */
  states = [];
  /** @type {Hand | null} */
  hand = null;
  paused = false;
  /** Why the game cannot go on. */
  failure = '';
  #epoch = new AbortController();
  #closed = false;

  /** @param {GameInfo} info @param {{ busy(): void, draw(): void, settled(animate: boolean): void, thought(analysis: Analysis, bot: string): void }} view */
  constructor(info, view) {
    this.info = info;
    this.game = info.name;
    this.board = BOARDS[info.name];
    this.saved = load(info.name, defaults(info.name));
    this.view = view;
  }

  /** Aborted as soon as the position or the players change. */
  get signal() {
    return this.#epoch.signal;
  }

  get ply() {
    return this.reviewed ?? this.saved.record.moves.length;
  }

  get outcome() {
    return this.shown?.outcome ?? (this.reviewed === null ? this.saved.record.outcome : null);
  }

  /** The bot that is to move now. */
  get bot() {
    const { turn, side } = this.shown ?? {};
    const waits = this.reviewed !== null || this.outcome || this.paused || this.failure;
    return side && turn === side && !waits ? profileOf(this.saved, this.saved.players[side]) : null;
  }

  /** @param {Color | null} side */
  isHuman(side) {
    return side !== null && this.saved.players[side] === 'human';
  }

  /** The position as a request names it. */
  place(ply = this.ply) {
    const { rules, position, moves } = this.saved.record;
    return { game: this.game, rules, position, moves: moves.slice(0, ply) };
  }

  save() {
    store(this.game, this.saved);
  }

  halt() {
    this.#epoch.abort();
    this.#epoch = new AbortController();
    this.hand = null;
  }

  close() {
    this.#closed = true;
    this.halt();
  }

  /** Goes on after any change. @param {{ animate?: boolean, byHand?: boolean }} how `byHand` enters no stone automatically */
  async refresh({ animate = false, byHand = false } = {}) {
    if (this.#closed) return;
    this.halt();
    this.save();
    this.view.busy();
    const { signal } = this;
    try {
      const [shown, states] = await Promise.all([call('show', this.place()), this.#replay()]);
      const isOpen =
        this.reviewed === null && !this.saved.record.outcome && shown.turn === shown.side && this.isHuman(shown.side);
      signal.throwIfAborted();
      const hand = isOpen ? await new Hand(this.board, this.place()).with([]) : null;
      signal.throwIfAborted();
      Object.assign(this, { shown, states, hand, failure: '' });
      this.view.settled(animate);
      if (this.reviewed === null && !this.outcome && !this.paused) await this.#proceed(shown, byHand);
    } catch (error) {
      if (signal.aborted || !(error instanceof Refusal)) throw error;
      this.failure = explain(error);
      this.view.draw();
    }
  }

  /** Replaces the game, if the daemon can read the new one. @param {Partial<GameRecord>} record */
  async begin({ rules, position, moves, outcome = null, tags = {} }) {
    const shown = await call('show', { game: this.game, rules, position, moves });
    this.saved.record = { rules: shown.rules, position: shown.start, moves: shown.history, outcome, tags };
    Object.assign(this, { states: [], reviewed: null, paused: false });
    this.saved.kept = [];
    void this.refresh();
  }

  /** Goes on from an earlier ply. @param {number} ply */
  cutAt(ply) {
    Object.assign(this.saved.record, { moves: this.saved.record.moves.slice(0, ply), outcome: null });
    Object.assign(this, { states: this.states.slice(0, ply + 1), reviewed: null });
    return this.refresh({ byHand: true });
  }

  /** @param {string} move @param {boolean} animate */
  async play(move, animate = true) {
    const [{ signal, shown }, place] = [this, this.place()];
    const { history } = await call('show', { ...place, moves: [...place.moves, move] });
    const blocked = shown?.turn === shown?.side && shown && (await this.#blockedDice(shown, place, move));
    signal.throwIfAborted();
    if (blocked) notify(blocked, shown.side ?? '');
    this.saved.record.moves = history;
    void this.refresh({ animate });
  }

  /** Makes these the steps of the move in hand, and plays it once nothing can follow. @param {string[]} entered */
  async enter(entered, automatic = true) {
    const { hand: before, signal } = this;
    const hand = await before?.with(entered);
    if (!hand || signal.aborted || this.hand !== before) return;
    if (hand.isFinished) return this.play(hand.text, false);
    this.hand = hand;
    this.view.draw();
    if (automatic) await this.#enterFromBar();
  }

  async #replay() {
    const [{ moves }, known] = [this.saved.record, this.states];
    if (known.length > moves.length) return known;
    const fresh = [
      call('position', this.place(known.length)),
      ...moves.slice(known.length).map((move) => call('play', { moves: [move] })),
    ];
    return [...known, ...(await Promise.all(fresh))];
  }

  /** @param {Shown} shown @param {boolean} byHand */
  async #proceed({ turn, side }, byHand) {
    const { signal, hand, bot, saved } = this;
    if (turn === 'chance') {
      const [, { move }] = await Promise.all([call('position', this.place()), call('roll'), pace(PACE_MS.throw)]);
      signal.throwIfAborted();
      const index = saved.kept.findIndex((kept) => kept.side === side);
      return this.play(index < 0 ? move : saved.kept.splice(index, 1)[0].move);
    }
    if (bot) {
      const info = (/** @type {Analysis} */ analysis) => this.view.thought(analysis, bot.bot);
      const search = call('go', { ...this.place(), ...searchFields(this.game, bot, saved.level) }, { signal, info });
      const [{ bestmove }] = await Promise.all([search, pace(PACE_MS.move * (this.board.shortcut ? 2 : 1))]);
      signal.throwIfAborted();
      return this.play(bestmove ?? '');
    }
    if (hand?.steps.length === 0 && hand.words.length === 1) {
      await pace(PACE_MS.blocked);
      signal.throwIfAborted();
      return this.play(hand.words[0]);
    }
    if (!byHand) await this.#enterFromBar();
  }

  async #enterFromBar() {
    const { hand } = this;
    if (!this.saved.autoEnter || !hand?.steps.length || !hand.steps.every(({ from }) => from.startsWith('bar'))) return;
    await pace(PACE_MS.enter);
    if (this.hand === hand) await this.enter([...hand.entered, hand.steps[0].text]);
  }

  /** Says which dice a play had to leave. @param {Shown} shown @param {object} place @param {string} move */
  async #blockedDice({ board, side }, place, move) {
    if (!side || !stonesOf(board).dice?.length) return null;
    const after = await call('moves', { ...place, partial: move === 'pass' ? '' : move }).catch(() => null);
    if (!after || after.next?.some((step) => step !== 'pass')) return null;
    const { dice, pips } = stonesOf(after.board);
    return dice.length && pips[side] ? `${capital(side)} is blocked, and cannot play ${dice.join(' and ')}.` : null;
  }
}
