// A person's own comments and marks, deleting side lines, and undoing either.

import { button, enable, h, select } from '../common/dom.js';

/** @import { Session } from '../game/session.js' */

const MARKS = [
  ['', 'No mark'],
  ['!', '! good'],
  ['!!', '!! brilliant'],
  ['!?', '!? interesting'],
  ['?!', '?! dubious'],
  ['?', '? mistake'],
  ['??', '?? blunder'],
];

/** @param {Session} session */
export function notesPanel(session) {
  /** Each puts back what one edit changed, and nothing else. @type {(() => void)[]} */
  const undos = [];
  let isTyping = false;

  /** @param {() => void} restore is called with the edited ply shown, or the one before a deleted line */
  function remember(restore, { moves } = session.at) {
    const { index } = session;
    undos.push(() => {
      session.load(index, moves);
      restore();
      session.commit();
      session.review(session.at);
    });
    enable(undo, true);
  }

  /** @param {Remarks} change */
  function remark(change) {
    const before = session.at.remarks;
    if (!isTyping) remember(() => (session.at.remarks = before));
    session.at.remarks = { ...before, ...change };
    session.commit();
    session.display.notesChanged();
  }

  function deleteLine() {
    const { branch } = session.at;
    const from = branch?.parent;
    if (!branch || !from) return;
    from.sides = from.sides.filter((side) => side !== branch);
    remember(() => {
      branch.parent = session.at;
      session.at.sides.push(branch);
      session.at = branch;
    }, from);
    session.at = from;
    session.commit();
    session.review(from);
  }

  const text = h('textarea', { rows: 2, 'aria-label': 'Comment' });
  text.oninput = () => {
    remark({ comment: text.value });
    isTyping = true;
  };
  text.onblur = () => (isTyping = false);
  const mark = select(MARKS, '', { 'aria-label': 'Mark', onchange: () => remark({ mark: mark.value }) });
  const remove = button('Delete line', deleteLine);
  const undo = button('Undo', () => undos.pop()?.());
  const element = h('section', { class: 'card notes' }, text, h('div', { class: 'buttons even' }, mark, remove, undo));

  function draw() {
    const { at, isPlaying } = session;
    element.hidden = isPlaying;
    isTyping = false;
    text.value = at.remarks.comment ?? '';
    text.placeholder = at.parent ? 'Comment on this move' : 'Comment on this game';
    mark.value = at.remarks.mark ?? '';
    mark.disabled = !at.parent;
    enable(remove, at.branch);
    enable(undo, undos.length);
  }

  return { element, draw };
}
