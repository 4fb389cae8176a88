// Form fields for options as the daemon describes them.

import { capital, field, h, select, words } from './dom.js';

/** @type {Record<string, string>} */
const LABELS = {
  start: 'Who starts',
  cube: 'Doubling cube',
  wp: 'WP',
  max_back_wp: 'Most WP at the back',
  wp_per_level: 'WP a level',
};

/** @type {Record<string, string>} */
const STARTS = { throw: 'The higher throw', opening: 'The opening roll', white: 'White', black: 'Black' };

/** What a form calls a choice. @param {string} name the option's @param {string} choice */
export const choiceLabel = (name, choice) => (name === 'start' && STARTS[choice]) || capital(choice);

/** What a form calls an option. @param {string} name */
export const labelOf = (name) => LABELS[name] ?? (name.length > 1 ? capital(name) : name);

/** @param {OptionInfo} option @param {unknown} given @returns {[HTMLElement, () => unknown]} */
function control({ name, type, min, max, choices = [], default: usual }, given) {
  const value = given ?? usual;
  if (type === 'boolean') {
    const box = h('input', { name, type: 'checkbox', checked: value === true });
    return [box, () => box.checked];
  }
  if (type === 'choice') {
    const labelled = choices.map((choice) => [choice, choiceLabel(name, choice)]);
    const list = select(usual === null ? [['', 'None'], ...labelled] : labelled, String(value ?? ''), { name });
    return [list, () => list.value || null];
  }
  if (type === 'integer' || type === 'number') {
    const input = h('input', {
      name,
      type: 'number',
      min,
      max,
      step: type === 'integer' ? 1 : 'any',
      value: String(given ?? ''),
      placeholder: String(usual ?? ''),
    });
    return [input, () => (input.value === '' ? null : input.valueAsNumber)];
  }
  const isObject = type === 'object';
  const input = h('input', {
    name,
    placeholder: 'none',
    value: isObject && value ? JSON.stringify(value) : String(value ?? ''),
  });
  // Text that is no JSON goes to the daemon as it is, which says what it expects.
  const parsed = () => {
    try {
      return JSON.parse(input.value);
    } catch {
      return input.value;
    }
  };
  return [input, () => (input.value === '' ? null : isObject ? parsed() : input.value)];
}

/**
 * @param {OptionInfo[]} options @param {Settings} values
 * @returns {{ fields: HTMLElement[], read(): Settings }} `read` leaves out what is empty, as a number is until
 *   it is given
 */
export function optionFields(options, values) {
  const controls = options.map((option) => control(option, values[option.name]));
  return {
    fields: options.map(({ name, about }, index) =>
      field(
        labelOf(name),
        controls[index][0],
        name === 'start' || name === 'cube' ? undefined : words(about.replaceAll('`', '')),
      ),
    ),
    read: () =>
      Object.fromEntries(
        options.map(({ name }, index) => [name, controls[index][1]()]).filter(([, value]) => value !== null),
      ),
  };
}
