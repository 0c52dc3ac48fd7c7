// axe checks every screen against WCAG and its own best practices.
import { violationsOn } from './axe.js';
import { browserTests, inPhase, phone } from './support.js';

const { open, visit } = browserTests();

/** A game that ends with a score as soon as it is told to. */
const ending = `{ name: 'ending', start: () => false, draw() {},
  update: (isOver, { pressed }) => isOver || pressed.has('a'),
  outcome: (isOver) => isOver && { headline: 'Won', score: 5 } }`.replaceAll('\n', ' ');

test('axe finds nothing in any game or on any screen, on a desktop or a phone', async () => {
  const { page, program, url } = await open(['--firmware', 'arcade', '--mute']);
  const pages = { desktop: page, phone: await visit(url, phone) };
  const found: string[] = [];
  async function check(title: string, phase?: string) {
    for (const [device, page] of Object.entries(pages)) {
      await page.getByRole('heading', { name: title, level: 1 }).waitFor();
      if (phase) await inPhase(page, phase);
      found.push(...(await violationsOn(page)).map((violation) => `${title}, ${phase}, ${device}: ${violation}`));
    }
  }

  await check('Games', 'menu');
  program.type("strip.pixel(0).color('green'); strip.show()");
  for (const title of ['Canvas', 'Falling Blocks', 'Stacker', 'Pong', 'Minesweeper', 'Othello']) {
    program.type(`void arcade.play('${title.toLowerCase().replace(' ', '-')}')`);
    await check(title);
  }
  await page.keyboard.press('p');
  await check('Othello', 'paused');
  program.type(`void arcade.play(${ending})`, "arcade.press('a')");
  await check('ending', 'naming');
  await page.getByRole('textbox').fill('Bob');
  await page.getByRole('textbox').press('Enter');
  await check('ending', 'over');
  expect(found).toEqual([]);
}, 240_000);
