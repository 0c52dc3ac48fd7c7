import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pageTests } from './page-support.js';
import { button, glows, inPhase, sees } from './support.js';

const { exportPage, openPage, newPage, newFolder } = pageTests();

test('from disk and offline, Othello plays against the computer on the virtual Uno, and survives a reload', async () => {
  const page = await newPage({ offline: true });
  const fetched = [];
  page.on('request', (request) => /^(blob|data):/.test(request.url()) || fetched.push(request.url()));
  const address = exportPage();
  await page.goto(address);
  await sees(page, 'virtual Uno, arcade firmware · console rig');
  await button(page, 'Othello').first().click();
  await button(page, 'CPU easy').click();
  await glows(page, 3, 4, 'red');
  await page.keyboard.press('Enter');
  await sees(page, 'Red 3, Blue 3. Red to move');
  expect(fetched).toEqual([address]);

  await page.reload();
  await button(page, /^Othello\s*Continue/).click();
  await sees(page, 'Red 3, Blue 3. Red to move');
});

test("it starts with the rig and the games that it was given, and a game's text stays text", async () => {
  const folder = join(newFolder(), 'games');
  mkdirSync(folder);
  const title = '</script><!--<script>$&';
  const game = `export default { name: 'odd', title: '${title}', turnBased: true, start: () => 0, update: () => 0, draw() {} }`;
  writeFileSync(join(folder, 'odd.js'), game);
  const page = await openPage([folder, '--rig', 'tft']);
  await sees(page, /tft rig/);
  await page.locator('nav').getByRole('button', { name: title }).click();
  await inPhase(page, 'playing');
  expect(await page.locator('h1').innerText()).toBe(title);
});
