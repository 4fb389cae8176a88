// The buttons that rule sets and profiles share.

import { readSettings, writeSettings } from '../common/daemon.js';
import { button, h } from '../common/dom.js';
import { download, fileButton } from '../common/files.js';

/**
 * @param {string} game
 * @param {{ name(): string, read(): Promise<SettingsFile>, take(file: SettingsFile): Promise<void>, reset(): unknown }} form
 */
export function settingsButtons(game, { name, read, take, reset }) {
  const load = async (/** @type {File} */ file) => {
    const settings = await readSettings(file);
    if (settings.game && settings.game !== game)
      throw new Error(`The file ${file.name} is for ${settings.game}, not for ${game}.`);
    await take(settings);
  };
  const save = async () => download(`${game}-${name()}.toml`, (await writeSettings(await read())).text);
  return h(
    'div',
    { class: 'buttons even' },
    fileButton('Load file', load),
    button('Save file', save),
    button('Defaults', reset),
  );
}
