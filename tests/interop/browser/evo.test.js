import assert from 'node:assert/strict';
import {
  doubleClick,
  downloaded,
  drop,
  goTo,
  pageTest,
  press,
  scratchFile,
  see,
  submit,
  toNewRecord,
  upload,
} from './support.js';

const HEADER = ['3', '90', '28', '30', '2', '2000', '100', 'J', 'J'];
const CLUBS = ['<b>Würfel</b>', '10 10 30 10 10', 'Sturm', '0 10 14 14 42', 'Teuer', '10 10 30 30 30'];

pageTest(
  'a DAT file is checked and played beside the typed clubs, and gives its three files',
  async (page, open, t) => {
    await open('evo');
    await page.getByLabel('Name of club 1').fill('Typed');
    await upload(page, 'BAD.DAT', 'three clubs');
    await page.locator('dialog pre', { hasText: 'number of clubs' }).waitFor();
    await submit(page, 'Close');
    await drop(page, await scratchFile(t, 'CUP.DAT', Buffer.from([...HEADER, ...CLUBS].join('\r\n'), 'latin1')));
    await page.locator('.warnings', { hasText: 'Line 15' }).waitFor();
    for (const seed of ['7', '8']) {
      await page.getByLabel('Seed').first().fill(seed);
      await doubleClick(page, 'Play');
      await page.locator('.job > p', { hasText: `After 2,000 rounds, with seed ${seed}.` }).waitFor();
    }
    assert.equal(await page.evaluate(() => document.activeElement.textContent), 'Play');
    await page.getByLabel('Standings: earlier results').selectOption('1. After 2,000 rounds, with seed 7.');
    assert.deepEqual((await page.locator('.standings bdi').allTextContents()).sort(), [
      '<b>Würfel</b>',
      'Sturm',
      'Teuer',
    ]);
    for (const ending of ['AUS', 'TAB', 'HTM']) {
      const { name, text } = await downloaded(page, `Download .${ending}`);
      assert.equal(name, `CUP.${ending}`);
      assert.match(text, ending === 'TAB' ? /Würfel/ : /Würfel[^]*seed 7/);
    }
    await toNewRecord(page, () => page.goBack());
    assert.equal(await page.getByLabel('Name of club 1').inputValue(), 'Typed');
  },
);

pageTest('typed clubs are checked, kept at once, and saved as a DAT file', async (page, open) => {
  await open('evo');
  await page.getByLabel('Name of the tournament').fill('Pokal');
  await page.getByLabel('Name of club 2').fill('1. FC Beton');
  await see(page, 'is also the name of club 1');
  await page.getByLabel('Attack of club 2').fill('1.5');
  await see(page, 'Attack of club 2 must be a whole number');
  await press(page, 'Play');
  await see(page, 'Attack of club 2 needs a number that fits');
  await page.getByLabel('Attack of club 2').fill('41');
  await page.locator('.warnings', { hasText: '1 less than 90' }).waitFor();
  await press(page, 'Remove club 8');
  await press(page, 'Undo');
  await press(page, 'Add a club');
  await page.keyboard.type('Neuling');
  await page.getByText('Rounds and rules').click();
  await page.locator('[name=rounds]').fill('1234');
  await page.reload();
  const { name, text } = await downloaded(page, 'Save .DAT');
  assert.equal(name, 'Pokal.DAT');
  assert.match(text, /^9 [^]*\n1234 +rounds[^]*0 10 14 14 41\n[^]*Dynamo Doppelpaß\n.*\nNeuling\n/);
  await goTo(page, 'Library');
  await page.locator('.entries a', { hasText: /Pokal.*1,234 rounds.*9 clubs/ }).waitFor();
});

pageTest('standings move until a stop, and line-ups are searched and evolved', async (page, open) => {
  await open('evo');
  await page.getByText('Rounds and rules').click();
  await page.locator('[name=rounds]').fill('1000000000');
  await press(page, 'Play');
  await page.locator('.standings bdi').first().waitFor();
  await page.getByRole('button', { name: 'Stop' }).first().click();
  await see(page, 'Stopped early');

  await press(page, 'Search');
  await press(page, 'Add as a club');
  await page.getByLabel('Name of club 9').waitFor();
  await page.getByRole('region', { name: 'Best line-up' }).getByText('Out of date').waitFor();
  await page.getByLabel('Generations').fill('20');
  await press(page, 'Evolve');
  await see(page, 'After 20 generations');
  assert.equal((await page.locator('.plot polyline').getAttribute('points')).split(' ').length, 20);
});
