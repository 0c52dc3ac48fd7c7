import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { browserTests, button, inPhase, sees } from './support.js';

const { open, newFolder } = browserTests();

test('one of 1,200 games is found by search, in the picker and on the display, and its title stays text', async () => {
  const folder = newFolder();
  for (let at = 0; at < 1200; at++) {
    const title = at === 777 ? '<img src=x> Wasp' : `Game ${at}`;
    const game = `export default { name: 'g${at}', title: '${title}', turnBased: true, start: () => 0, update: () => 0, draw() {} }`;
    writeFileSync(join(folder, `${at}.js`), game);
  }
  const { page } = await open([folder, '--rig', 'pong']);
  await button(page, '1200 more games…').click();
  await page.keyboard.type('wasp');
  await sees(page, /^1 game$/);
  await page.keyboard.press('Enter');
  await inPhase(page, 'playing');
  expect(await page.locator('h1').innerText()).toBe('<img src=x> Wasp');

  await page.keyboard.press('p');
  await page.getByRole('button', { name: 'Games', exact: true }).click();
  await sees(page, /j5-arcade: Recent/);
  await page.keyboard.press('/');
  await sees(page, /^Find _/);
  await page.keyboard.type('game 1199');
  await sees(page, 'Find game 1199_: Game 1199 (1 of 2)');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'Game 1199' }).waitFor();
});
