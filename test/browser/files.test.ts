// Nothing is lost in the one-file page: through a reload, two tabs, a backup, and a browser that will not store.
import { unzipSync, zipSync } from 'fflate';
import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { runProgram } from '../support/program.js';
import { pageTests } from './page-support.js';
import { drop, openTool, run } from './prompt-support.js';
import { button, inPhase, pixelOf, sees } from './support.js';

const { openPage, exportPage, newPage, newFolder } = pageTests();
const released = 'test/fixtures/released';
const gameCalled = (title: string) =>
  `export default { name: 'dot', title: '${title}', start: () => 0, update: (n) => n, draw() {} };`;
const notice = (page: Page, text: string | RegExp) => page.locator('#notices').getByText(text).waitFor();
const status = (page: Page, text: string) => page.locator('.status').getByText(text).waitFor();

async function downloaded(page: Page, name: string, within = '.files'): Promise<Buffer> {
  if (within === '.files') await openTool(page, 'Files');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.locator(within).getByRole('button', { name, exact: true }).click(),
  ]);
  return readFileSync(await download.path());
}

async function backedUp(page: Page, within?: string): Promise<Record<string, string>> {
  const files = Object.entries(unzipSync(await downloaded(page, 'Download everything', within)));
  return Object.fromEntries(files.map(([path, bytes]) => [path, Buffer.from(bytes).toString()]));
}

async function move(page: Page, x: number, y: number, then: string) {
  const { glass, position } = await pixelOf(page, x, y);
  await glass.click({ position });
  await status(page, then);
}

async function startOthello(page: Page) {
  await run(page, "arcade.play('othello')");
  await status(page, 'Red 2, Blue 2');
}

test("Node's data folder loads as a zip, survives a reload, and goes back to Node", async () => {
  const paths = readdirSync(`${released}/data`, { recursive: true, encoding: 'utf8' }).filter((path) =>
    /\./.test(path),
  );
  const files = Object.fromEntries(paths.map((path) => [path, readFileSync(`${released}/data/${path}`)]));
  const page = await openPage();
  await openTool(page, 'Files');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Load files…').click()]);
  const buffer = Buffer.from(zipSync({ 'j5-arcade': { ...files, 'games/dot.js': Buffer.from(gameCalled('Spot')) } }));
  await chooser.setFiles({ name: 'data.zip', mimeType: 'application/zip', buffer });
  await notice(page, 'Loaded 12 files.');
  await page.reload();
  await button(page, /Othello\s*Continue/).waitFor();

  const back = await backedUp(page);
  const kept = paths.filter((path) => !path.startsWith('two-boards'));
  expect(back).toEqual({
    ...Object.fromEntries(kept.map((path) => [path, String(files[path])])),
    'games/dot.js': gameCalled('Spot'),
  });
  const dataDir = newFolder();
  for (const [path, text] of Object.entries(back)) {
    mkdirSync(dirname(join(dataDir, path)), { recursive: true });
    writeFileSync(join(dataDir, path), text);
  }
  expect(runProgram(['list', '--data-dir', dataDir]).stdout).toContain('Spot');
  expect(runProgram(['scores', '--data-dir', dataDir]).stdout).toMatch(/stacker\s+1\. +ZBAA +435/);
});

test('a game played in the page survives a reload, and its save and its replay work in Node', async () => {
  const page = await openPage(['--rig', 'panel']);
  await startOthello(page);
  await move(page, 3, 2, 'Red 4, Blue 1');
  const dataDir = newFolder();
  const replay = await downloaded(page, 'Download a replay');
  await page.reload();
  await button(page, /Othello\s*Continue/).click();
  await status(page, 'Red 4, Blue 1');

  await openTool(page, 'Files');
  await page.getByText('Saved games (1)').click();
  mkdirSync(join(dataDir, 'saves'));
  writeFileSync(join(dataDir, 'saves/othello-save.json'), await downloaded(page, 'Download othello-save.json'));
  writeFileSync(join(dataDir, 'replay.json'), replay);
  const inNode = (...args: string[]) =>
    runProgram([...args, '--virtual', '--data-dir', dataDir], {
      lines: ['while (!arcade.state.moves.length) await arcade.idle()', 'arcade.state.moves', '.exit'],
    }).stdout;
  expect([inNode('othello', '--resume'), inNode('replay', join(dataDir, 'replay.json'))]).toEqual(
    Array(2).fill("[ 'd3' ]\n"),
  );
  await drop(page, 'replay.json', replay);
  await notice(page, 'The replay has ended');
});

test("two tabs keep each other's game of Othello, and each other's history", async () => {
  const url = exportPage('--rig', 'panel');
  const context = await (await newPage()).context().browser().newContext({ offline: true });
  const tabs = [await context.newPage(), await context.newPage()];
  for (const tab of tabs) await tab.goto(url);
  const [first, second] = tabs;
  const stored = async () => {
    const { payload, earlier } = JSON.parse((await backedUp(second))['saves/othello-save.json']);
    return [payload, earlier.payload].map(({ state }) => state.moves.join()).sort();
  };
  for (const tab of tabs) await startOthello(tab);
  await move(first, 3, 2, 'Red 4, Blue 1');
  await move(second, 5, 4, 'Red 4, Blue 1');
  await move(first, 2, 2, 'Red 3, Blue 3');
  expect(await stored()).toEqual(['d3,c3', 'f5']);

  await run(first, '"first"');
  await run(second, '"second"');
  await second.reload();
  await run(second, '"third"');
  for (let steps = 0; steps < 3; steps++) await second.keyboard.press('ArrowUp');
  expect(await second.locator('.typing textarea').inputValue()).toBe('"first"');
});

test('a different file of the same name is asked about, and what it replaces is kept', async () => {
  const page = await openPage();
  await drop(page, 'dot.js', gameCalled('First'));
  await notice(page, 'Loaded dot.js.');
  await drop(page, 'dot.js', gameCalled('First'));
  await notice(page, '1 file was here already.');
  await drop(page, 'dot.js', gameCalled('Second'));
  await button(page, /Keep mine/).click();
  await notice(page, 'Kept 1 file of yours.');
  await drop(page, 'Dot.ts', gameCalled('Third'));
  await button(page, /Replace mine/).click();
  await notice(page, 'Loaded Dot.ts.');
  await drop(page, 'wrong.yaml', 'pixels: { pins: [99] }');
  await notice(page, /Not loaded:\s*wrong.yaml: .*99/);
  expect(await backedUp(page)).toEqual({
    'games/Dot.ts': gameCalled('Third'),
    'removed-games/dot-1/dot.js': gameCalled('First'),
  });
});

test('a browser that refuses storage is said to, and all is kept in memory for the download', async () => {
  const page = await newPage({ offline: true });
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('The user denied permission to access the database.', 'SecurityError');
    };
  });
  await page.goto(exportPage());
  await sees(page, 'This browser will not store your files');
  // Another rig is another worker.
  await drop(page, 'panel.yaml', readFileSync('hardware/panel.yaml'));
  await notice(page, 'Loaded rig.yaml.');
  await startOthello(page);
  await move(page, 3, 2, 'Red 4, Blue 1');
  const [warning] = await Promise.all([
    page.waitForEvent('dialog'),
    page.evaluate(() => void setTimeout(() => location.reload())),
  ]);
  expect(warning.type()).toBe('beforeunload');
  await warning.dismiss();
  expect(Object.keys(await backedUp(page, '#trouble'))).toEqual(['rig.yaml', 'saves/othello-save.json']);
  expect(await page.locator('body').innerText()).not.toContain('--data-dir');
});

test('when storage is full it says so, loses nothing, and stores the rest once there is room', async () => {
  const page = await newPage({ offline: true });
  const url = exportPage();
  const devtools = await page.context().newCDPSession(page);
  const large = `${gameCalled('Spot')} // ${randomBytes(200_000).toString('base64')}`;
  // Chromium remembers how much room there was, so the limit is set from another page, before the database is opened.
  await page.goto(pathToFileURL('src/ui/web/page/icon.svg').href);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: 'file://', quotaSize: 100_000 });
  await page.goto(url);
  await inPhase(page, 'menu');
  await drop(page, 'dot.js', large);
  await sees(page, "This browser's storage is full");
  await openTool(page, 'Files');
  await sees(page, 'not stored');
  expect(await backedUp(page, '#trouble')).toEqual({ 'games/dot.js': large });

  await devtools.send('Storage.overrideQuotaForOrigin', { origin: 'file://' });
  await drop(page, 'spare.js', gameCalled('Spare'));
  await button(page, 'Delete spare.js').click();
  await button(page, 'Delete it').click();
  await page.locator('#trouble').waitFor({ state: 'hidden' });
  await page.reload();
  expect(await backedUp(page)).toEqual({ 'games/dot.js': large });
});
