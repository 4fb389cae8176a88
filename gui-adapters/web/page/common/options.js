// Form fields for options as the daemon describes them.

import { capital, field, h, select, words } from './dom.js';

/** @param {OptionInfo} option @param {unknown} value @returns {[HTMLElement, () => unknown]} */
function control({ name, type, min, max, choices = [], default: usual }, value) {
  if (type === 'boolean') {
    const box = h('input', { name, type: 'checkbox', checked: value === true });
    return [box, () => box.checked];
  }
  if (type === 'choice') {
    const labelled = choices.map((choice) => [choice, words(choice)]);
    const list = select(usual === null ? [['', 'none'], ...labelled] : labelled, String(value ?? ''), { name });
    return [list, () => list.value || null];
  }
  if (type === 'integer' || type === 'number') {
    const input = h('input', {
      name,
      type: 'number',
      min,
      max,
      step: type === 'integer' ? 1 : 'any',
      value: String(value ?? ''),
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
 * @returns {{ fields: HTMLElement[], read(): Settings }} `read` leaves out what is empty
 */
export function optionFields(options, values) {
  const controls = options.map((option) => control(option, values[option.name] ?? option.default));
  return {
    fields: options.map(({ name, about }, index) =>
      field(name.length > 1 ? capital(name) : name, controls[index][0], about.replaceAll('`', '')),
    ),
    read: () =>
      Object.fromEntries(
        options.map(({ name }, index) => [name, controls[index][1]()]).filter(([, value]) => value !== null),
      ),
  };
}
