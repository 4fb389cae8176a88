// The tournament: its clubs and rules, from a file or edited here, and what the daemon says about them.

import { call, Offline, Refusal } from '../common/daemon.js';
import { button, fill, grid, h, row } from '../common/dom.js';
import { base64, fileButton } from '../common/files.js';
import { explain } from '../common/notices.js';
import { optionFields } from '../common/options.js';
import { load, store } from '../common/store.js';
import { helpDialog } from '../dialogs/help.js';
import { EXAMPLE, ROWS, RULES, SCHEDULE, SHORT_ROWS } from './example.js';

const LISTED_WARNINGS = 50;

export function sheetPanel() {
  /** `file` holds a file's bytes until the first edit, so that warnings can name its lines. */
  const saved = load('evo', { name: 'LEAGUE', file: '', tournament: structuredClone(EXAMPLE) });
  const [clubs, settings, warnings] = [
    h('div', { class: 'clubs' }),
    h('div'),
    h('ul', { class: 'warnings', 'aria-live': 'polite' }),
  ];
  const title = h('h2');
  const request = () => (saved.file ? { dat_base64: saved.file } : structuredClone(saved.tournament));

  /** @param {Warning} warning */
  function warningItem({ message, line, field }) {
    const club = field?.match(/^clubs\[(\d+)\]/)?.[1];
    if (club) clubs.querySelectorAll('tbody tr')[Number(club)]?.classList.add('faulty');
    return h('li', {}, line ? `Line ${line}: ` : club ? `Club ${Number(club) + 1}: ` : field && `${field}: `, message);
  }

  async function check() {
    const found = await call('evo.check', request()).then(
      (checked) => checked.warnings,
      (error) =>
        error instanceof Offline
          ? []
          : [{ message: explain(error), field: error instanceof Refusal ? error.field : undefined }],
    );
    clubs.querySelectorAll('.faulty').forEach((element) => element.classList.remove('faulty'));
    const more = found.length - LISTED_WARNINGS;
    fill(warnings, found.slice(0, LISTED_WARNINGS).map(warningItem), more > 0 && h('li', {}, `and ${more} more`));
  }

  /** @param {() => unknown} change @param {boolean} redraw */
  function edit(change, redraw = false) {
    change();
    saved.file = '';
    store('evo', saved);
    if (redraw) draw();
    return check();
  }

  /** @param {Club} club @param {number} index */
  function clubRow(club, index) {
    const name = h('input', { value: club.name, 'aria-label': `Name of club ${index + 1}` });
    name.oninput = () => edit(() => (club.name = name.value));
    const strengths = club.lineup.map((value, at) => {
      const input = h('input', { type: 'number', min: 0, value, 'aria-label': `${ROWS[at]} of club ${index + 1}` });
      input.oninput = () => edit(() => (club.lineup[at] = input.valueAsNumber || 0));
      return input;
    });
    const remove = () => edit(() => saved.tournament.clubs.splice(index, 1), true);
    return row([name, ...strengths, button('×', remove, { class: 'link', 'aria-label': `Remove club ${index + 1}` })]);
  }

  function draw() {
    const { tournament } = saved;
    const [schedule, rules] = [optionFields(SCHEDULE, { ...tournament }), optionFields(RULES, tournament.rules)];
    const onchange = () => edit(() => Object.assign(tournament, schedule.read(), { rules: rules.read() }));
    title.textContent = saved.name;
    fill(
      clubs,
      grid(
        ['Club', ...ROWS.map((name, at) => h('abbr', { title: name }, SHORT_ROWS[at])), ''],
        tournament.clubs.map(clubRow),
      ),
    );
    fill(settings, h('div', { onchange }, schedule.fields, rules.fields));
  }

  /** @param {File} source */
  async function open(source) {
    const file = await base64(source);
    const {
      rules,
      clubs: read,
      rounds,
      report_every,
      show_lineups,
      show_goals,
    } = await call('evo.check', { dat_base64: file });
    const tournament = { rules, clubs: read, rounds, report_every, show_lineups, show_goals };
    Object.assign(saved, { name: source.name.replace(/\.[^.]*$/, ''), file, tournament });
    store('evo', saved);
    draw();
    await check();
  }

  function reload() {
    Object.assign(saved, load('evo', saved));
    draw();
    return check();
  }

  /** @param {number[]} lineup */
  const add = (lineup) =>
    edit(
      () => saved.tournament.clubs.push({ name: `Club ${saved.tournament.clubs.length + 1}`, lineup: [...lineup] }),
      true,
    );

  draw();
  const element = h(
    'section',
    { class: 'card sheet' },
    h(
      'div',
      { class: 'heading' },
      title,
      button('How to play', () => helpDialog('evo'), { class: 'link' }),
    ),
    h('div', { class: 'drop' }, 'Drop a .DAT file here, or ', fileButton('Choose a file', open)),
    clubs,
    warnings,
    h(
      'div',
      { class: 'buttons' },
      button('Add a club', () => add(saved.tournament.clubs.at(-1)?.lineup ?? EXAMPLE.clubs[0].lineup)),
    ),
    h('details', {}, h('summary', {}, 'Rounds and rules'), settings),
  );
  return { element, open, reload, check, add, request, name: () => saved.name };
}
