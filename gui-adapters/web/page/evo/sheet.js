// The tournament: its name, clubs and rules, and what the daemon says about them.

import { Offline, Refusal } from '../common/connection.js';
import { call } from '../common/daemon.js';
import { button, enable, fill, grid, h, row } from '../common/dom.js';
import { download, fileButton } from '../common/files.js';
import { complain, explain } from '../common/notices.js';
import { labelOf, optionFields } from '../common/options.js';
import { visit } from '../common/routes.js';
import { helpDialog } from '../dialogs/help.js';
import { importTournament } from '../library/importing.js';
import { add as addRecord, save, touch } from '../library/library.js';
import { EXAMPLE, newTournament, ROWS, RULES, SCHEDULE, SHORT_ROWS } from './example.js';

const LISTED_WARNINGS = 50;
/** The rules that a `.DAT` file has no line for. */
const BEYOND_DAT = ['rounding', 'row_ratio', 'max_back_wp'];

/** The tournament as a request names it. @param {EvoRecord} record */
const requestOf = ({ file, tournament }) => (file ? { dat_base64: file } : tournament);

/** @param {EvoRecord} record @param {() => void} changed */
export function sheetPanel(record, changed) {
  const [clubs, settings] = [h('div', { class: 'clubs' }), h('div')];
  const warnings = h('ul', { class: 'warnings', 'aria-live': 'polite' });
  const title = h('input', { class: 'name', 'aria-label': 'Name of the tournament', autocomplete: 'off' });
  /** @type {Pick<EvoRecord, 'name' | 'file' | 'tournament'>[]} */
  const earlier = [];
  /** Typing on in one field is one edit. @type {Element | null} */
  let typedIn = null;

  /** A field that does not hold a number of the right kind is left out of the tournament until it does. */
  const misfits = () => [.../** @type {NodeListOf<HTMLInputElement>} */ (element.querySelectorAll('input:invalid'))];

  /** @param {Warning} warning */
  function warningItem({ message, line, field }) {
    const club = field?.match(/^clubs\[(\d+)\]/)?.[1];
    if (club) clubs.querySelectorAll('tbody tr')[Number(club)]?.classList.add('faulty');
    const place = line
      ? `Line ${line}`
      : club
        ? `Club ${Number(club) + 1}`
        : field && labelOf(field.replace('rules.', ''));
    return h('li', {}, explain(place ? `${place}: ${message}` : message));
  }

  async function check() {
    const found = await call('evo.check', requestOf(record)).then(
      (checked) => checked.warnings,
      (error) =>
        error instanceof Offline
          ? []
          : [{ message: error.message, field: error instanceof Refusal ? error.field : undefined }],
    );
    clubs.querySelectorAll('.faulty').forEach((element) => element.classList.remove('faulty'));
    const unfit = misfits().map(({ name, ariaLabel, step, min }) => ({
      message: `${ariaLabel ?? labelOf(name)} must be a ${step === 'any' ? '' : 'whole '}number, ${min} or more.`,
    }));
    const more = found.length - LISTED_WARNINGS;
    fill(
      warnings,
      [...unfit, ...found.slice(0, LISTED_WARNINGS)].map(warningItem),
      more > 0 && h('li', {}, `and ${more} more`),
    );
  }

  /** @param {boolean} redraw */
  function keep(redraw) {
    touch(record);
    save(record);
    if (redraw) draw();
    enable(undo, earlier.length);
    changed();
    void check();
  }

  /** @param {() => unknown} change @param {Element | null} input where it was typed; without one, the sheet is drawn anew */
  function edit(change, input = null) {
    const { name, file, tournament } = record;
    if (!input || input !== typedIn) earlier.push({ name, file, tournament: structuredClone(tournament) });
    typedIn = input;
    change();
    if (input !== title) record.file = '';
    keep(!input);
  }

  /** @param {Club} club @param {number} index */
  function clubRow(club, index) {
    const name = h('input', { value: club.name, title: club.name, 'aria-label': `Name of club ${index + 1}` });
    name.oninput = () => edit(() => (club.name = name.title = name.value), name);
    const strengths = club.lineup.map((value, at) => {
      const input = h('input', {
        type: 'number',
        min: 0,
        required: true,
        value,
        'aria-label': `${ROWS[at]} of club ${index + 1}`,
      });
      input.oninput = () => edit(() => input.validity.valid && (club.lineup[at] = input.valueAsNumber), input);
      return input;
    });
    const remove = () => {
      edit(() => record.tournament.clubs.splice(index, 1));
      undo.focus({ preventScroll: true });
    };
    return row([name, ...strengths, button('×', remove, { class: 'link', 'aria-label': `Remove club ${index + 1}` })]);
  }

  function draw() {
    const { tournament } = record;
    const [schedule, rules] = [optionFields(SCHEDULE, { ...tournament }), optionFields(RULES, tournament.rules)];
    const oninput = (/** @type {Event} */ event) => {
      const input = /** @type {HTMLInputElement} */ (event.target);
      const [owner, form] = input.name in tournament ? [tournament, schedule] : [tournament.rules, rules];
      edit(() => input.validity.valid && Object.assign(owner, { [input.name]: form.read()[input.name] }), input);
    };
    const scrolled = clubs.firstElementChild?.scrollTop ?? 0;
    title.value = record.name;
    fill(
      clubs,
      grid(
        ['Club', ...ROWS.map((name, at) => h('abbr', { title: name }, SHORT_ROWS[at])), ''],
        tournament.clubs.map(clubRow),
      ),
    );
    clubs.firstElementChild?.scrollTo(0, scrolled);
    fill(settings, h('div', { oninput }, schedule.fields, rules.fields));
    settings.querySelectorAll('[type=number]').forEach((input) => input.setAttribute('required', ''));
  }

  /** @param {number[]} lineup */
  function add(lineup) {
    const number = record.tournament.clubs.length + 1;
    edit(() => record.tournament.clubs.push({ name: `Club ${number}`, lineup: [...lineup] }));
    const name = /** @type {HTMLInputElement} */ (clubs.querySelector('tbody tr:last-child input'));
    name.focus();
    name.select();
  }

  /** Refuses to go on with a sheet that shows something other than what would be used. */
  function requireFit() {
    const [misfit] = misfits();
    if (!misfit) return;
    misfit.closest('details')?.setAttribute('open', '');
    misfit.focus();
    throw new Error(`${misfit.ariaLabel ?? labelOf(misfit.name)} needs a number that fits.`);
  }

  async function saveFile() {
    requireFit();
    const { dat, rules } = await call('evo.check', requestOf(record));
    if (!dat) throw new Error('A .DAT file cannot hold a club whose name reads like a line-up. Rename that club.');
    download(`${record.name || 'LEAGUE'}.DAT`, dat);
    const lost = BEYOND_DAT.filter((name) => rules[name] !== EXAMPLE.rules[name]).map((name) => `“${labelOf(name)}”`);
    if (lost.length)
      complain(
        `The file is saved, but a .DAT file has no line for ${lost.join(' or ')}. Whoever opens it has to set that again. The library keeps it for you.`,
      );
  }

  const undo = button(
    'Undo',
    () => {
      Object.assign(record, earlier.pop());
      typedIn = null;
      keep(true);
    },
    { 'data-repeats': true },
  );
  title.oninput = () => edit(() => (record.name = title.value), title);
  const element = h(
    'section',
    { class: 'card sheet' },
    h(
      'div',
      { class: 'heading' },
      title,
      button('How to play', () => helpDialog('evo'), { class: 'link' }),
    ),
    h(
      'div',
      { class: 'buttons even' },
      button('New', () => visit('evo', addRecord(newTournament()).id)),
      fileButton('Open .DAT', importTournament),
      button('Save .DAT', saveFile),
      undo,
    ),
    clubs,
    button('Add a club', () => add(record.tournament.clubs.at(-1)?.lineup ?? EXAMPLE.clubs[0].lineup)),
    h('details', {}, h('summary', {}, 'Rounds and rules'), settings),
    warnings,
  );
  draw();
  enable(undo, false);
  const restore = (/** @type {Tournament} */ tournament) =>
    edit(() => (record.tournament = structuredClone(tournament)));
  return { element, check, add, restore, requireFit };
}
