// A game as a tree of moves, and the way from and to the protocol's lines and notes.

/** A move and the position after it. The root is the first position, and has no move. */
export class Ply {
  /** How this line goes on. @type {Ply | null} */
  next = null;
  /** The first moves of the side lines that branch off here. @type {Ply[]} */
  sides = [];
  /** The root's comment stands before the game. @type {Remarks} */
  remarks = {};
  /** The comment before a side line's first move. @type {string | undefined} */
  preface;
  /** Who acts in this position, once the daemon has said so. @type {Pick<State, 'turn' | 'side'> | null} */
  due = null;

  /** @param {Ply | null} parent @param {string} move */
  constructor(parent = null, move = '') {
    this.parent = parent;
    this.move = move;
    /** @type {number} */
    this.depth = parent ? parent.depth + 1 : 0;
  }

  /** The plies from the first move to this one. */
  get path() {
    /** @type {Ply[]} */
    const plies = [];
    for (let ply = /** @type {Ply} */ (this); ply.parent; ply = ply.parent) plies.push(ply);
    return plies.reverse();
  }

  get moves() {
    return this.path.map(({ move }) => move);
  }

  /** This ply and the rest of its line. */
  get line() {
    /** @type {Ply[]} */
    const plies = [];
    for (let ply = /** @type {Ply | null} */ (this); ply; ply = ply.next) plies.push(ply);
    return plies;
  }

  /** @returns {Ply} */
  get end() {
    return this.line.at(-1) ?? this;
  }

  /** The first move of the side line that this ply is in; undefined on the main line. */
  get branch() {
    return this.path.findLast((ply) => ply.parent?.next !== ply);
  }

  get isThrow() {
    return this.parent?.due?.turn === 'chance';
  }

  /** Who made the move. The starting throw belongs to the side that wins it. */
  get actor() {
    return this.parent?.due?.side ?? this.due?.side ?? null;
  }

  /** @param {string} move */
  child(move) {
    return [this.next, ...this.sides].find((ply) => ply?.move === move) ?? null;
  }

  /** Follows moves as far as the tree has them. @param {string[]} moves @returns {Ply} */
  follow(moves) {
    let ply = /** @type {Ply} */ (this);
    for (const move of moves) {
      const child = ply.child(move);
      if (!child) break;
      ply = child;
    }
    return ply;
  }

  /** Tries a move. The main line stays as it is, and does not grow either. @param {string} move */
  explore(move) {
    const known = this.child(move);
    if (known) return known;
    const ply = new Ply(this, move);
    if (this.next || !this.branch) this.sides.push(ply);
    else this.next = ply;
    return ply;
  }

  /** Makes a move the new end of the main line. @param {string} move */
  extend(move) {
    const ply = this.child(move) ?? new Ply(this, move);
    this.sides = this.sides.filter((side) => side !== ply);
    ply.retract();
    return (this.next = ply);
  }

  /** Ends the line here. What followed becomes a side line. */
  retract() {
    if (!this.next) return;
    // Only the main line can end and still have side lines after it.
    const { end } = this;
    end.next = end.sides.shift() ?? null;
    this.sides.push(this.next);
    this.next = null;
  }

  /** Every ply from here on, each line in one piece. @returns {Ply[]} */
  all() {
    const { line } = this;
    return [...line, ...line.flatMap(({ sides }) => sides.flatMap((side) => side.all()))];
  }
}

/** @param {Ply} from @param {Variation} variation @param {boolean} isMain */
function graft(from, { moves, notes = [], comment }, isMain) {
  const plies = [from];
  for (const move of moves) {
    const [parent, ply] = [plies[plies.length - 1], new Ply(plies[plies.length - 1], move)];
    if (isMain || parent !== from) parent.next = ply;
    else from.sides.push(Object.assign(ply, { preface: comment }));
    plies.push(ply);
  }
  for (const { ply, variations = [], ...remarks } of notes) {
    plies[ply].remarks = remarks;
    for (const variation of variations) graft(plies[ply - 1], variation, false);
  }
}

/** @param {Game} game */
export function treeOf(game) {
  const root = new Ply();
  root.remarks.comment = game.comment;
  graft(root, game, true);
  for (const sequel of game.sequels ?? []) graft(root.end, sequel, false);
  return root;
}

/** @param {Ply | null} first @returns {Variation} */
function lineOf(first) {
  const plies = first?.line ?? [];
  const notes = plies.flatMap((ply, index) => {
    const variations = ply.parent?.next === ply ? ply.parent.sides.map(lineOf) : [];
    const remarks = Object.entries(ply.remarks).filter(([, value]) => value !== undefined && value !== '');
    if (!remarks.length && !variations.length) return [];
    return { ply: index + 1, ...Object.fromEntries(remarks), ...(variations.length > 0 && { variations }) };
  });
  return { moves: plies.map(({ move }) => move), comment: first?.preface, notes };
}

/** The game with the moves and remarks of this tree. @param {Game} game @param {Ply} root @returns {Game} */
export function withTree(game, root) {
  return {
    ...game,
    ...lineOf(root.next),
    comment: root.remarks.comment || undefined,
    sequels: root.end.sides.map(lineOf),
  };
}

/**
 * Files have no side lines after the last move. There they repeat that move, or are a comment if there is none.
 * @param {Game} game @returns {Game}
 */
export function forExport({ sequels = [], ...game }) {
  if (!sequels.length) return game;
  const root = treeOf({ ...game, sequels });
  const { end } = root;
  const lines = end.sides.splice(0);
  for (const first of lines) end.parent?.sides.push(Object.assign(new Ply(end.parent, end.move), { next: first }));
  if (!end.parent) root.remarks.comment = [game.comment, ...lines.map(spelled)].filter(Boolean).join(' ');
  return { ...withTree(game, root), sequels: undefined };
}

/** @param {Ply} first @returns {string} */
function spelled(first) {
  const parts = first.line.flatMap((ply) => [
    ply.move + (ply.remarks.mark ?? ''),
    ply.remarks.comment,
    ...(ply === first ? [] : (ply.parent?.sides.map(spelled) ?? [])),
  ]);
  return `(${parts.filter(Boolean).join(' ')})`;
}
