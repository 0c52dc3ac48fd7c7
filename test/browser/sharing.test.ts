// A game on its way to a friend, as a copy of the page or as a link.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { fragmentFor } from '../../src/standalone/page/sharing/link.js';
import { violationsOn } from './axe.js';
import {
  downloaded,
  gameSaying,
  inMenu,
  isStored,
  openTool,
  press,
  save,
  shownText,
  statusIs,
  stored,
} from './editor-support.js';
import { pageTests } from './page-support.js';
import { inPhase, sees } from './support.js';

const { exportPage, openPage, visit, newFolder } = pageTests();

const title = '</script><!--<img src=x onerror=alert(1)>$&';
const odd = `/* </SCRIPT> <script> \u2028 ]]> 🐢 */\n${gameSaying('Odd', `title: '${title}',`)}`;

/** A static host, on this computer. */
const requests: string[] = [];
let host: string;
let hosted: Buffer;
const server = createServer((request, response) => {
  requests.push(request.url);
  response.writeHead(200, { 'content-type': 'text/html' }).end((hosted ??= readFileSync(new URL(exportPage()))));
});
beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  host = `http://127.0.0.1:${(server.address() as AddressInfo).port}/class/arcade.html`;
});
afterAll(() => void server.close());

async function copyOf(page: Page) {
  await press(page, 'Share');
  await sees(page, 'There is no link, because this page is a file on your computer');
  const { path, text } = await downloaded(page, 'Download the page', newFolder());
  return { friend: await visit(pathToFileURL(path).href, { offline: true }), text };
}

test('a copy opens on its game, keeps text as text, stores nothing unasked, and makes a copy of its own', async () => {
  const page = await openPage(['--rig', 'othello']);
  await openTool(page, 'Editor');
  await save(page, odd);
  await statusIs(page, 'Odd 0');
  const { friend, text } = await copyOf(page);
  expect(Buffer.byteLength(text)).toBeLessThan(4_000_000);
  await statusIs(friend, 'Odd 0');
  await sees(friend, '· othello rig');
  expect(await friend.locator('h1').textContent()).toBe(title);
  await sees(friend, `${title} was shared with you`);
  expect(await violationsOn(friend)).toEqual([]);
  await press(friend, 'Not now');

  await openTool(friend, 'Editor');
  expect((await downloaded(friend, 'Download', newFolder())).text).toBe(odd);
  const again = await copyOf(friend);
  expect(again.text).toBe(text);
  await statusIs(again.friend, 'Odd 0');
  expect(await stored(friend, 'games/')).toEqual({});
});

test('a link holds the game, and the host is never sent it', async () => {
  const page = await visit(host, { permissions: ['clipboard-read', 'clipboard-write'] });
  await openTool(page, 'Editor');
  await save(page, odd);
  await press(page, 'Share');
  await press(page, 'Copy the link');
  await sees(page, 'Copied');
  expect(await violationsOn(page)).toEqual([]);
  const friend = await visit(await page.evaluate(() => navigator.clipboard.readText()));
  await statusIs(friend, 'Odd 0');
  expect(await friend.locator('h1').textContent()).toBe(title);
  expect(await stored(friend, 'games/')).toEqual({});
  await press(friend, 'Keep it');
  await sees(friend, 'It is kept as my-game.js');
  await friend.goto(host);
  await inMenu(friend, title).click();
  await statusIs(friend, 'Odd 0');
  expect(await stored(friend, 'games/')).toEqual({ 'games/my-game.js': odd });
  expect(new Set(requests)).toEqual(new Set(['/class/arcade.html']));
});

test('a game with the name of one of yours neither replaces it nor shares its saves', async () => {
  const page = await visit(host);
  const named = (words: string) => gameSaying(words, "name: 'my-game',");
  const linkTo = (words: string) => host + fragmentFor({ fileName: 'my-game.js', text: named(words) });
  async function pressA(words: string, from: number) {
    await statusIs(page, `${words} ${from}`);
    await page.locator('.stage').focus();
    await page.keyboard.press('Enter');
    await statusIs(page, `${words} ${from + 1}`);
  }
  await openTool(page, 'Editor');
  await save(page, named('Mine'));
  await pressA('Mine', 0);
  await isStored(page, 'saves/', 'my-game');

  for (const words of ['Theirs', 'Another']) {
    await page.goto(linkTo(words));
    await pressA(words, 0);
    await pressA(words, 1);
  }
  await page.goto(linkTo('Theirs'));
  await statusIs(page, 'Theirs 2');
  await press(page, 'Keep it');
  await sees(page, 'It is kept as my-game-2.js');
  await statusIs(page, 'Theirs 0');
  expect(await stored(page, 'games/')).toEqual({
    'games/my-game.js': named('Mine'),
    'games/my-game-2.js': named('Theirs'),
  });
  expect(await shownText(page)).toBe(named('Mine'));
  await inMenu(page, 'my-game')
    .filter({ hasText: /^\s*my-game\s*Continue/ })
    .click();
  await statusIs(page, 'Mine 1');
});

test('a link that is cut short is refused, and one whose game hangs still ends at the menu', async () => {
  const fragment = fragmentFor({ fileName: 'hangs.js', text: `while (true) {}\n${gameSaying('Never')}` });
  const page = await visit(host + fragment.slice(0, -9));
  await sees(page, 'The game in this link has been cut short');
  await inPhase(page, 'menu');
  page.setDefaultTimeout(70_000);
  await page.goto(host + fragment);
  await sees(page, /^hangs.js:1/);
  await inPhase(page, 'menu');
  await inMenu(page, 'Othello').click();
  await sees(page, 'CPU easy');
});
