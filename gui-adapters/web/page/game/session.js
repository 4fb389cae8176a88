// An open record: the position that is shown, and the move that a person is making there.

import { BOARDS } from '../boards/index.js';
import { Refusal } from '../common/connection.js';
import { call } from '../common/daemon.js';
import { explain } from '../common/notices.js';
import { save, touch } from '../library/library.js';
import { nameOf } from '../record/facts.js';
import { treeOf, withTree } from '../record/tree.js';
import { numbered } from '../record/wording.js';
import { Hand } from './hand.js';
import { hasDice, other } from './players.js';

/**
 * @import { Ply } from '../record/tree.js'
 * @typedef {{ animate?: boolean, byHand?: boolean }} Change `byHand` enters no stone automatically
 * @typedef {{ busy(): void, draw(): void, notesChanged(): void, settled(change: Change): unknown }} Display
 * @typedef {{ from: Ply, position?: string, mistake?: Ply, answer?: Verdict | null }} Trial
 *   a search for the best move from a position, whose `answer` is null if it needs no judging
 */

export class Session {
  /** @type {Shown | null} */
  shown = null;
  /** @type {Hand | null} */
  hand = null;
  /** @type {Trial | null} */
  trial = null;
  /** Why the position cannot be shown, or the game cannot go on. */
  failure = '';
  #epoch = new AbortController();
  #closed = false;

  /** @param {GameInfo} info @param {GameRecord} record @param {Display} display */
  constructor(info, record, display) {
    this.info = info;
    this.record = record;
    this.display = display;
    this.board = BOARDS[info.name](record.games[0].rules);
    this.hasDice = hasDice(info);
    /** Which of the record's games is shown. */
    this.index = record.cursor.game;
    this.root = treeOf(this.game);
    /** @type {Ply} */
    this.at = this.isPlaying ? this.root.end : this.root.follow(record.cursor.moves);
  }

  /** Aborted as soon as the position or the mode changes. */
  get signal() {
    return this.#epoch.signal;
  }

  get game() {
    return this.record.games[this.index];
  }

  /** Only then do bots and dice act, and only then does the main line change. */
  get isPlaying() {
    return this.record.mode === 'play';
  }

  get isProblem() {
    return !this.root.next && !this.record.play;
  }

  /** How the game has ended, if this is where it did. */
  get outcome() {
    const isEnd = this.at === this.root.end && !this.isProblem;
    return (isEnd ? this.game.outcome : null) ?? this.shown?.outcome ?? null;
  }

  /** The position that is shown, for a new record to go on from. */
  get origin() {
    const { game, at, shown } = this;
    const source = `From ${nameOf(game, 'white')} – ${nameOf(game, 'black')}${at.parent ? `, after ${numbered(at)}` : ''}`;
    return { rules: game.rules, position: shown?.position ?? game.position, source };
  }

  /** @param {Color | null} side */
  isHuman(side) {
    return side !== null && !this.record.play?.seats[side];
  }

  /** A position as a request names it. */
  place(ply = this.at) {
    const { game, rules, position } = this.game;
    return { game, rules, position, moves: ply.moves };
  }

  /** Writes the tree into the record, and stores that. @param {boolean} byPerson */
  commit(byPerson = true) {
    this.record.games[this.index] = withTree(this.game, this.root);
    if (byPerson || !this.record.untouched) touch(this.record);
    this.#save();
  }

  /** @param {Ply} ply @param {Trial | null} trial */
  review(ply, trial = null) {
    const animate = ply.parent === this.at;
    Object.assign(this, { at: ply, trial });
    this.record.mode = 'review';
    void this.refresh({ animate });
  }

  /** Reads a game of the record anew. @param {number} index @param {string[]} moves */
  load(index, moves = []) {
    this.index = index;
    this.root = treeOf(this.game);
    this.at = this.root.follow(moves);
    this.trial = null;
  }

  /** Goes to the end of the record, where the game goes on. */
  resumePlay() {
    this.load(this.record.games.length - 1);
    this.at = this.root.end;
    this.record.mode = 'play';
    void this.refresh();
  }

  /** Adds a side line, and goes to its first move. @param {Ply} from @param {string[]} moves */
  showLine(from, moves) {
    moves.reduce((ply, move) => ply.explore(move), from);
    this.commit();
    this.review(from.follow(moves.slice(0, 1)));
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

  /** Goes on after any change. @param {Change} change */
  async refresh(change = {}) {
    if (this.#closed) return;
    this.halt();
    this.#save();
    this.display.busy();
    const { signal, isPlaying, game } = this;
    try {
      const [shown] = await Promise.all([call('show', this.place()), this.#learnTurns()]);
      signal.throwIfAborted();
      const isOpen = shown.turn === shown.side && (!isPlaying || (this.isHuman(shown.side) && !game.outcome));
      const hand = isOpen ? await new Hand(this.board, this.place()).with([]) : null;
      signal.throwIfAborted();
      Object.assign(this, { shown, hand, failure: '' });
      if (isPlaying && shown.outcome && !game.outcome) {
        this.game.outcome = shown.outcome;
        this.commit(false);
      }
      await this.display.settled(change);
    } catch (error) {
      // A later change has taken over, and as a rule nobody waits for this one.
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      this.failure = explain(error);
      this.display.draw();
    }
  }

  /** Makes a move: in Play on the main line, and in Review beside it. @param {string} move @param {{ animate?: boolean, byPerson?: boolean }} how */
  async move(move, { animate = true, byPerson = true } = {}) {
    const [{ signal, at, shown, trial }, place] = [this, this.place()];
    const { history } = await call('show', { ...place, moves: [...place.moves, move] });
    signal.throwIfAborted();
    const made = history[history.length - 1];
    this.at = this.isPlaying ? at.extend(made) : at.explore(made);
    const isAttempt = trial?.from === at || (this.isProblem && shown?.turn !== 'chance');
    this.trial = isAttempt ? { from: at, position: shown?.position, mistake: trial?.mistake } : null;
    this.commit(byPerson);
    void this.refresh({ animate });
  }

  /** Makes these the steps of the move in hand, and plays it once nothing can follow. @param {string[]} entered */
  async enter(entered) {
    const { hand: before, signal } = this;
    const hand = await before?.with(entered);
    if (!hand || signal.aborted || this.hand !== before) return;
    if (hand.isFinished) return this.move(hand.text, { animate: false });
    this.hand = hand;
    this.display.draw();
  }

  #save() {
    this.record.cursor = { game: this.index, moves: this.at.moves };
    save(this.record);
  }

  /** Finds out who acts after each move. With dice, only the daemon can tell. */
  async #learnTurns() {
    const { root } = this;
    const dueOf = (/** @type {State} */ { turn, side }) => ({ turn, side });
    root.due ??= dueOf(await call('position', this.place(root)));
    if (root !== this.root) return;
    const unknown = root.all().filter(({ due }) => !due);
    if (!this.hasDice) {
      for (const ply of unknown) {
        const side = other(ply.parent?.due?.side ?? 'white');
        ply.due = { turn: side, side };
      }
      return;
    }
    const states = unknown.map((ply, at) =>
      ply.parent === unknown[at - 1] ? call('play', { moves: [ply.move] }) : call('position', this.place(ply)),
    );
    (await Promise.all(states)).forEach((state, at) => (unknown[at].due = dueOf(state)));
  }
}
