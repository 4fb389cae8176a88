import assert from 'node:assert/strict';
import { downloaded, drop, pageTest, press, scratchFile, see, startDaemon, upload } from './support.js';

const HEADER = ['3', '90', '28', '30', '2', '2000', '100', 'J', 'J'];
const CLUBS = ['<b>Würfel</b>', '10 10 30 10 10', 'Sturm', '0 10 14 14 42', 'Teuer', '10 10 30 30 30'];

pageTest('a DAT file is checked and played, and gives its three files', async (page, open, t) => {
  await open('evo');
  await upload(page, 'BAD.DAT', 'three clubs');
  await see(page, /^Line 1: /);
  await drop(page, await scratchFile(t, 'CUP.DAT', Buffer.from([...HEADER, ...CLUBS].join('\r\n'), 'latin1')));
  await page.locator('.warnings', { hasText: 'Line 15' }).waitFor();
  await page.getByLabel('Seed').fill('7');
  await press(page, 'Play');
  await see(page, 'After 2,000 rounds, with seed 7.');
  assert.deepEqual((await page.locator('.standings bdi').allTextContents()).sort(), [
    '<b>Würfel</b>',
    'Sturm',
    'Teuer',
  ]);
  for (const ending of ['AUS', 'TAB', 'HTM']) {
    const { name, text } = await downloaded(page, `Download .${ending}`);
    assert.equal(name, `CUP.${ending}`);
    assert.match(text, /Würfel/);
  }
});

pageTest(
  'edited clubs are checked, standings move until a stop, and line-ups are searched and evolved',
  async (page, open) => {
    await open('evo');
    await page.getByLabel('Attack of club 2').fill('41');
    await page.locator('.warnings', { hasText: 'Club 2' }).waitFor();
    await page.getByText('Rounds and rules').click();
    await page.locator('[name=rounds]').fill('1000000000');
    await press(page, 'Play');
    await page.locator('.standings bdi').first().waitFor();
    await press(page, 'Stop');
    await see(page, 'Stopped early');

    await press(page, 'Search');
    await press(page, 'Add as a club');
    await page.getByLabel('Name of club 9').waitFor();
    await page.getByLabel('Generations').fill('20');
    await press(page, 'Evolve');
    await see(page, 'After 20 generations');
    assert.equal((await page.locator('.plot polyline').getAttribute('points')).split(' ').length, 20);
  },
);

pageTest(
  'a job that is lost with the daemon is asked for again, with the same seed and clubs',
  async (page, open, t) => {
    let daemon = await startDaemon();
    t.after(() => daemon.stop());
    const asked = [];
    page.on('websocket', (socket) =>
      socket.on('framesent', ({ payload }) => asked.push({ ...JSON.parse(payload), id: 0 })),
    );
    await open('evo', daemon);
    await page.getByText('Rounds and rules').click();
    await page.locator('[name=rounds]').fill('1000000000');
    await press(page, 'Play');
    await page.locator('.standings bdi').first().waitFor();
    await daemon.stop();
    await see(page, 'Waiting for the daemon');
    await page.getByLabel('Name of club 1').fill('Renamed meanwhile');
    daemon = await startDaemon('--port', new URL(daemon.url).port);
    await see(page, 'Every club meets every other');
    await press(page, 'Stop');
    await see(page, 'Stopped early');
    const [first, second] = asked.filter(({ cmd }) => cmd === 'evo.run');
    assert.deepEqual(second, first);
    await see(page, `with seed ${first.seed}.`);
  },
);

pageTest('two tabs share their edits of the clubs', async (page, open) => {
  await open('evo');
  const second = await page.context().newPage();
  await second.goto(page.url());
  await second.getByLabel('Name of club 1').fill('North');
  await page.locator('[value=North]').waitFor();
  await page.getByLabel('Name of club 2').fill('South');
  await second.locator('[value=South]').waitFor();
  assert.equal(await second.getByLabel('Name of club 1').inputValue(), 'North');
});
