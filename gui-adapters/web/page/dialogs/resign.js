import { dialog } from '../common/dialog.js';
import { capital, field, h, select } from '../common/dom.js';
import { resign } from '../game/play.js';
import { other } from '../game/players.js';

/** @import { Session } from '../game/session.js' */

const STAKES = [
  ['1', 'A single game'],
  ['2', 'A gammon'],
  ['3', 'A backgammon'],
];

/** @param {Session} session */
export function resignDialog(session) {
  const { side = null, rules, cube } = session.shown ?? {};
  const loser = side && session.isHuman(side) ? side : session.isHuman('white') ? 'white' : 'black';
  const stake = select(STAKES, '1');
  const hasGammons = rules?.gammons === true && !(rules.jacoby && cube?.value === 1);
  const body = [
    h('p', {}, `${capital(loser)} gives up, and ${capital(other(loser))} wins.`),
    hasGammons && field('Give up', stake),
  ];
  const act = () => resign(session, loser, Number(stake.value) * (session.shown?.cube?.value ?? 1));
  dialog('Resign', body, { label: 'Resign', act }).classList.add('roomy');
}
