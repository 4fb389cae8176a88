import { button, h, oneAtATime } from './dom.js';

/**
 * Opens a dialog. If its action fails it stays open, and shows why.
 * @param {string} title @param {Child} body @param {{ label: string, act(): unknown, required?: boolean }} [action]
 */
export function dialog(title, body, action) {
  const element = h('dialog', { 'aria-label': title });
  const problem = h('p', { class: 'problem', role: 'alert' });
  const submit = oneAtATime(async () => {
    problem.textContent = '';
    await action?.act();
    element.close();
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    return submit();
  };
  const buttons = h(
    'footer',
    {},
    !action?.required && button(action ? 'Cancel' : 'Close', () => element.close()),
    action && h('button', { class: 'primary' }, action.label),
  );
  const form = h(
    'form',
    { onsubmit },
    h('h2', {}, title),
    h('div', { class: 'body', tabindex: -1, autofocus: true }, body),
    problem,
    buttons,
  );
  form.addEventListener('input', () => (problem.textContent = ''));
  element.append(form);
  element.addEventListener('close', () => element.remove());
  document.body.append(element);
  element.showModal();
  return element;
}
