// Other people's games in the one-file page.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { escapingGame } from '../support/confined.js';
import { pageTests } from './page-support.js';
import { button, sees } from './support.js';

const { openPage, newFolder } = pageTests();

function openWith(games: Record<string, string>): Promise<Page> {
  const folder = newFolder();
  for (const [name, text] of Object.entries(games)) writeFileSync(join(folder, `${name}.js`), text);
  return openPage(Object.keys(games).map((name) => join(folder, `${name}.js`)));
}

const game = (fields: string) => `export default { hasTitleScreen: false, draw() {},\n${fields} };`;
const shows = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

async function play(page: Page, name: string): Promise<void> {
  await button(page, new RegExp(`^${name}`, 'i'))
    .first()
    .click();
}

test('a game finds no way to the page, its storage, the serial port or the network, and its texts stay text', async () => {
  const markup = '</script><img src=x onerror=alert(1)>';
  const page = await openWith({
    escape: escapingGame,
    markup: game(`update(state, input) { input.held.has('${markup}') }, status: () => 'Status ${markup}'`),
  });
  const requests: string[] = [];
  page.context().on('request', (request) => requests.push(request.url()));
  await play(page, 'escape');
  await shows(page, /Found: /);
  expect(
    await page
      .getByText(/Found: /)
      .first()
      .textContent(),
  ).toContain('Found: nothing');
  await play(page, 'markup');
  await shows(page, `Status ${markup}`);
  await shows(page, `button '${markup}'`);
  expect([await page.locator('img[src=x]').count(), requests.filter((url) => !/^(blob|data):/.test(url))]).toEqual([
    0,
    [],
  ]);
});

test('the console outlives games that loop, fill the memory or go too deep', async () => {
  const games = {
    looping: ['for (;;) try { for (;;); } catch {}', 'never ends'],
    matching: ["/(a+)+$/.test('a'.repeat(99) + '!')", 'never ends'],
    hoarding: ['for (const kept = []; ; ) kept.push(new ArrayBuffer(1e6))', '64 MB'],
    diving: ['const down = () => down() + 1; down()', '(keeps calling itself|too deep)'],
    nesting: ["JSON.parse('['.repeat(1e6))", '(keeps calling itself|too deep)'],
  };
  const page = await openWith(
    Object.fromEntries(Object.entries(games).map(([name, [code]]) => [name, game(`update() { ${code} }`)])),
  );
  for (const [name, [, told]] of Object.entries(games)) {
    await play(page, name);
    await shows(page, new RegExp(`${name}\\.js:2.*${told}`));
  }
  await play(page, 'Pong');
  await page.locator('.stage:not([data-phase="failed"])').waitFor();
});

test('work() is done while the game plays on, even after one that never ends', async () => {
  const page = await openWith({
    thinker: game(`start: () => ({ ticks: 0, job: 'endless' }),
      update(state, { commands }) {
        state.ticks++;
        if (state.ticks === 60) state.job = 'short';
        if (commands.length > 0) state.job = undefined, state.answer = commands[0].answer;
      },
      request: ({ job }) => job,
      work(job) { while (job === 'endless'); return { type: 'done', answer: 6 * 7 + typeof fetch } },
      status: ({ answer }) => 'Answer ' + answer`),
  });
  await play(page, 'thinker');
  await sees(page, 'Answer 42undefined');
});
