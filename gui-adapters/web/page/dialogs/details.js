// A record's names, event and date.

import { dialog } from '../common/dialog.js';
import { button, field, h } from '../common/dom.js';

/** @import { Session } from '../game/session.js' */

const EDITED = ['White', 'Black', 'Event', 'Site', 'Date', 'Round'];

/** @param {Session} session */
export function detailsDialog(session) {
  const { record, game } = session;
  const inputs = EDITED.map((name) => h('input', { value: game.tags[name] ?? '', autocomplete: 'off' }));
  const others = Object.entries(game.tags).filter(([name]) => !EDITED.includes(name));
  const earlier = record.earlierTags ?? [];

  /** @param {Record<string, string>[]} tags one set for each game */
  function apply(tags) {
    record.games.forEach((each, index) => (each.tags = tags[index] ?? tags[0]));
    session.commit();
    void session.refresh();
  }

  function act() {
    const changes = EDITED.map((name, at) => [name, inputs[at].value.trim()]).filter(
      ([name, value]) => value !== (game.tags[name] ?? ''),
    );
    if (!changes.length) return;
    const before = record.games.map(({ tags }) => tags);
    record.earlierTags = [...earlier, before];
    apply(
      before.map((tags) =>
        Object.fromEntries(Object.entries({ ...tags, ...Object.fromEntries(changes) }).filter(([, value]) => value)),
      ),
    );
  }

  function undo() {
    record.earlierTags = earlier.slice(0, -1);
    apply(earlier[earlier.length - 1]);
    element.close();
  }

  const body = [
    EDITED.map((name, at) => field(name, inputs[at])),
    [...others, ...(record.source ? [['Source', record.source]] : [])].map(([name, value]) =>
      h('div', { class: 'field' }, h('bdi', {}, name), h('bdi', { class: 'muted' }, value)),
    ),
    earlier.length > 0 && button('Undo the last change', undo, { class: 'link' }),
  ];
  const element = dialog('Details', body, { label: 'Keep', act });
  element.classList.add('roomy');
}
