// The rules of the game on the board.

import { dialog } from '../common/dialog.js';
import { h } from '../common/dom.js';
import { newGameDialog } from './new-game.js';
import { rulesForm } from './rules-form.js';

/** @import { Session } from '../game/session.js' */

/** @param {Session} session */
export async function rulesDialog(session) {
  const form = await rulesForm(session.info, session.game.rules);
  const about = h('p', { class: 'muted' }, 'These are the rules of this game. Changes apply to a new one.');
  const act = () => newGameDialog(session, { rules: form.read() });
  dialog('Rule set', [form.buttons, about, form.first, form.rest], { label: 'New game with these rules', act });
}
