// The one-file page's editors, from disk and with the network off.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { encode } from 'fast-png';
import type { Page } from 'playwright-core';
import { runProgram } from '../support/program.js';
import { violationsOn } from './axe.js';
import {
  code,
  downloaded,
  editorSays,
  gameSaying,
  inMenu,
  isStored,
  markedText,
  openFile,
  openTool,
  press,
  save,
  shownText,
  statusIs,
  stored,
  write,
} from './editor-support.js';
import { pageTests } from './page-support.js';
import { glows, inPhase, phone, sees } from './support.js';

const { exportPage, openPage, newPage, newFolder } = pageTests();

async function openEditor(args: string[] = []): Promise<Page> {
  const page = await openPage(args);
  await openTool(page, 'Editor');
  return page;
}

/** Gives a way to open tabs that share their storage, each with its editor open. */
async function oneBrowser() {
  const address = exportPage();
  const context = await (await newPage()).context().browser().newContext({ offline: true });
  return async () => {
    const page = await context.newPage();
    await page.goto(address);
    await inPhase(page, 'menu');
    await openTool(page, 'Editor');
    return page;
  };
}

async function newGame(page: Page, name: string, starter = 'Move a dot'): Promise<void> {
  await press(page, 'New');
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill(name);
  await page.getByRole('radio', { name: starter }).check();
  await press(page, 'Make it');
}

const chooseGame = (page: Page, label: string) => page.getByRole('combobox', { name: 'Game' }).selectOption({ label });

describe('the game editor', () => {
  test('a first game runs on save, and the keys go to the text or the game, never both', async () => {
    const page = await openPage();
    expect(await page.locator('.cm-editor').count()).toBe(0);
    await openTool(page, 'Editor');
    await press(page, 'Save and play');
    await glows(page, 3, 7, 'green');
    await page.locator('.stage:focus').waitFor();
    await page.keyboard.press('ArrowLeft');
    await glows(page, 2, 7, 'green');
    await inMenu(page, 'my-game').waitFor();

    await page.keyboard.press('Control+e');
    await page.locator('.cm-focused').waitFor();
    await save(page, gameSaying('Count'));
    await statusIs(page, 'Count 0');
    await page.keyboard.type('// p r \n');
    await page.keyboard.press('Escape');
    await page.keyboard.press('Enter');
    await statusIs(page, 'Count 1');
    await inPhase(page, 'playing');
    expect(await shownText(page)).toBe(`${gameSaying('Count')}// p r \n`);
  });

  test('a game that ends with a score does not take the keys from somebody who is typing', async () => {
    const page = await openEditor();
    await save(
      page,
      `let isOver = false;
export default { update(state, input) { if (input.pressed.has('a')) setTimeout(() => (isOver = true), 2000) }, draw() {},
  outcome: () => (isOver ? { headline: 'Won', score: 5 } : undefined) };`,
    );
    await inPhase(page, 'playing');
    await page.keyboard.press('Escape');
    await page.keyboard.press('Enter');
    await code(page).focus();
    await inPhase(page, 'naming');
    await page.keyboard.type('//abc');
    expect(await shownText(page)).toContain('//abc');
  });

  test('mistakes and warnings are marked on their line, which they follow, until they are mended', async () => {
    const page = await openEditor();
    await save(page, gameSaying('Count').replace('count += 1', 'count += ;'));
    await sees(page, 'Mistake on line 3:');
    await editorSays(page, 'It cannot start yet');
    await page.keyboard.press('Control+Home');
    await page.keyboard.press('Enter');
    await sees(page, 'Mistake on line 4:');
    expect(await markedText(page, 'error')).toContain('count += ;');

    await save(page, gameSaying('Count').replace('count += 1', 'console.log("at", count), count += cuont'));
    await statusIs(page, 'Count 0');
    expect(await page.locator('.problems .error').count()).toBe(0);
    await page.keyboard.press('Escape');
    await page.keyboard.press('Enter');
    await sees(page, 'Mistake on line 3:');
    expect(await markedText(page, 'error')).toContain('cuont');

    await save(page, gameSaying('Count').replace('draw() {}', '\ndraw(state, frame) { frame.set(NaN, 0) },\n x: 0'));
    await sees(page, 'Warning on line 6:');
    await save(page, `console.log('<b>hello</b>');\n${gameSaying('Mended')}`);
    await statusIs(page, 'Mended 0');
    await page.getByRole('group', { name: 'Printed' }).getByText('<b>hello</b>').waitFor();
    expect(await page.locator('.problems button, #notices .error').count()).toBe(0);
  });

  test('an endless loop is stopped with the text kept, and does not lock the next start', async () => {
    const page = await openEditor();
    page.setDefaultTimeout(70_000);
    await save(page, gameSaying('Count').replace('count += 1;', 'count += 1;\n  while (true) {}'));
    await sees(page, 'Mistake on line 4:');
    const hangs = `while (true) {}\n${gameSaying('Count')}`;
    await save(page, hangs);
    await isStored(page, 'games/', hangs);
    await page.reload();
    await inPhase(page, 'menu');
    await inMenu(page, 'my-game').click();
    await openTool(page, 'Editor');
    expect(await shownText(page)).toBe(hangs);
    await sees(page, 'Mistake on line 1:');
    await save(page, gameSaying('Mended'));
    await statusIs(page, 'Mended 0');
  }, 180_000);

  test('every starter plays, and its download plays in Node', async () => {
    const page = await openEditor();
    const folder = newFolder();
    for (const starter of ['Move a dot', 'Catch', 'Flappy', 'Breakout', 'Push the boxes']) {
      const name = starter.replaceAll(' ', '-');
      await newGame(page, starter, starter);
      await editorSays(page, new RegExp(`^Saved as ${name}.js.$`));
      await page.getByRole('heading', { name, level: 1 }).waitFor();
      expect(await page.locator('.problems button').count()).toBe(0);
      await downloaded(page, 'Download', folder);
      const lines = ['await arcade.idle()', 'typeof arcade.state', '.exit'];
      const run = runProgram([`./${name}.js`, '--virtual', '--data-dir', join(folder, 'data')], { cwd: folder, lines });
      expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining('object') });
      expect(run.stderr).not.toContain(`${name}.js:`);
    }
    await page.keyboard.press('Escape');
    const solution = 'dd' + 'ssdddd' + 'aaaawdddsdw';
    for (const key of solution) await page.keyboard.press(key, { delay: 60 });
    await statusIs(page, 'You win!');
  }, 180_000);

  test('games are made, renamed, removed and brought back, and the menu follows', async () => {
    const page = await openEditor();
    await newGame(page, 'Pong');
    await sees(page, 'There is a game called "Pong" already. Try "Pong-2".');
    await press(page, 'Cancel');
    await newGame(page, ' my rocket!.js');
    await editorSays(page, /^Saved as my-rocket.js.$/);
    await write(page, gameSaying('Unsaved'));
    await press(page, 'Rename');
    await page.keyboard.type('comet\n');
    await inMenu(page, 'comet').waitFor();
    expect(await inMenu(page, 'rocket').count()).toBe(0);
    expect(await shownText(page)).toBe(gameSaying('Unsaved'));
    expect(Object.keys(await stored(page, 'games/'))).toEqual(['games/comet.js']);

    await press(page, 'Remove');
    await press(page, 'Remove it');
    await inMenu(page, 'comet').waitFor({ state: 'detached' });
    expect({ ...(await stored(page, 'games/')), ...(await stored(page, 'drafts/')) }).toEqual({});
    await chooseGame(page, 'comet-1');
    await code(page).getByText('Unsaved').waitFor();
    await press(page, 'Save and play');
    await statusIs(page, 'Unsaved 0');
    expect(await stored(page, 'games/')).toEqual({ 'games/comet.js': gameSaying('Unsaved') });
  });

  test('files open as people save them, replace nothing, and still run in Node', async () => {
    const page = await openEditor();
    const folder = newFolder();
    const saved = (words: string) => `\ufeff${gameSaying(words).replaceAll('\n', '\r\n')}`;
    const files = [
      ['maze.js', 'Żółw', Buffer.from(saved('Żółw'))],
      ['maze-2.js', 'Little', Buffer.from(saved('Little'), 'utf16le')],
      ['maze-3.js', 'Big', Buffer.from(saved('Big'), 'utf16le').swap16()],
    ] as const;
    for (const [keptAs, words, bytes] of files) {
      await openFile(page, 'maze.js', bytes);
      await statusIs(page, `${words} 0`);
      const { path, text } = await downloaded(page, 'Download', folder);
      expect([basename(path), text]).toEqual([keptAs, gameSaying(words)]);
    }
    await openFile(page, 'essay.docx', Buffer.from('PK'));
    await editorSays(page, '"essay.docx" is not a game or a picture');
    await openFile(page, 'huge.js', Buffer.alloc(4_000_001, ' '));
    await editorSays(page, '"huge.js" is over 4 MB');

    await write(
      page,
      `import { drawSprite } from 'j5-arcade';
export default { size: { width: 8, height: 8 }, displays: ['pixels'], update() {},
  draw: (state, frame) => drawSprite(frame, shipPicture, 4, 2) };`,
    );
    const data = Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255);
    await openFile(page, 'ship.png', Buffer.from(encode({ width: 2, height: 1, data })));
    await editorSays(page, 'The picture is on line 1');
    await press(page, 'Save and play');
    await glows(page, 5, 2, 'blue');
    await downloaded(page, 'Download', folder);
    const lines = ['await arcade.idle()', "arcade.print('pixels')", '.exit'];
    const run = runProgram(['./maze-3.js', '--virtual', '--data-dir', join(folder, 'data')], { cwd: folder, lines });
    expect(run).toMatchObject({ status: 0, stdout: expect.stringMatching(/^\.{4}RB\.\.$/im) });
  });

  test('a function is completed with its help, and is imported', async () => {
    const page = await openEditor();
    await write(page, 'export default {};\n');
    await page.keyboard.type('fillDi');
    await sees(page, 'Fills a circle that is diameter pixels across');
    // CodeMirror takes no key for a list that has only just come up.
    await page.getByRole('option', { name: 'fillDisc' }).click();
    expect(await shownText(page)).toBe("import { fillDisc } from 'j5-arcade';\nexport default {};\nfillDisc");
    await page.keyboard.type('; frame.fi');
    await sees(page, 'Fills a rectangle');
    await page.keyboard.press('Escape');
    await page.locator('.cm-focused').waitFor();
    await write(page, "setMap('p');\n");
    await press(page, 'Help');
    await sees(page, 'tilesWith(...types)');
  });

  test('text that is not saved survives a new worker, a reload and a crash', async () => {
    const newTab = await oneBrowser();
    const page = await newTab();
    await save(page, gameSaying('Saved'));
    await statusIs(page, 'Saved 0');
    await page.keyboard.type('// one');
    await press(page, 'stock firmware');
    await sees(page, /virtual Uno, (?!arcade)/);
    await statusIs(page, 'Saved 0');
    await page.reload();
    await sees(page, 'You have changes that are not saved yet: my-game.js under "Editor"');
    await openTool(page, 'Editor');
    await page.keyboard.press('Control+End');
    await page.keyboard.type(', two');
    await isStored(page, 'drafts/', 'one, two');
    await Promise.all([page.waitForEvent('crash'), page.goto('chrome://crash').catch(() => {})]);

    const next = await newTab();
    expect(await shownText(next)).toBe(`${gameSaying('Saved')}// one, two`);
    await press(next, 'Undo changes');
    await next.keyboard.press('Control+z');
    await press(next, 'Save and play');
    await editorSays(next, /^Saved as my-game.js.$/);
    expect(await stored(next, 'games/')).toEqual({ 'games/my-game.js': `${gameSaying('Saved')}// one, two` });
    expect(await stored(next, 'drafts/')).toEqual({});
  });

  test("two tabs that edit one game lose neither's work", async () => {
    const newTab = await oneBrowser();
    const first = await newTab();
    await save(first, gameSaying('Start'));
    await statusIs(first, 'Start 0');
    const second = await newTab();
    await save(first, gameSaying('Followed'));
    await code(second).getByText('Followed').waitFor();

    await write(first, gameSaying('First'));
    await write(second, gameSaying('Second'));
    await isStored(first, 'drafts/', 'First');
    await isStored(second, 'drafts/', 'Second');
    await first.reload();
    await openTool(first, 'Editor');
    expect(await shownText(first)).toBe(gameSaying('First'));
    await press(first, 'Save and play');
    await statusIs(first, 'First 0');
    await press(second, 'Save and play');
    await editorSays(second, 'my-game.js has been changed in another tab, so yours is saved as my-game-2.js');
    await inMenu(first, 'my-game-2').waitFor();
    expect(await stored(first, 'games/')).toEqual({
      'games/my-game.js': gameSaying('First'),
      'games/my-game-2.js': gameSaying('Second'),
    });
  });

  test('a game that the page carries opens in it, and saving keeps a copy', async () => {
    const path = join(newFolder(), 'gift.js');
    writeFileSync(path, gameSaying('Gift'));
    const page = await openEditor([path]);
    await chooseGame(page, 'gift.js');
    await code(page).getByText('Gift').waitFor();
    expect(await stored(page, 'games/')).toEqual({});
    await save(page, gameSaying('Mine'));
    await statusIs(page, 'Mine 0');
    await inMenu(page, 'gift (shared)').click();
    await statusIs(page, 'Gift 0');
  });
});

describe('the rig editor', () => {
  const wiring = (page: Page) => page.getByRole('group', { name: 'Wiring' });

  test('any shipped rig is drawn as the command draws it, and is used from then on', async () => {
    const page = await openPage();
    await openTool(page, 'Rig');
    const rigs = page.getByRole('combobox', { name: 'Rig' });
    await rigs.selectOption('esp32');
    await wiring(page).getByText("The ESP32's pins take 3.3 V").waitFor();
    await rigs.selectOption('one-matrix');
    await wiring(page)
      .getByText(/D10 +matrix +CS/)
      .waitFor();
    expect((await downloaded(page, 'Download diagram', newFolder())).text).toBe(
      readFileSync('hardware/one-matrix.svg', 'utf8'),
    );
    await press(page, 'Use this rig');
    await sees(page, '· one-matrix rig');
    await page.reload();
    await sees(page, '· one-matrix rig');
    expect(await stored(page, 'rig.yaml')).toEqual({ 'rig.yaml': readFileSync('hardware/one-matrix.yaml', 'utf8') });
  });

  test("a rig of one's own has its mistake marked and refused, and what was typed is never replaced", async () => {
    const page = await openPage();
    await openTool(page, 'Rig');
    const rig = 'name: <b>desk</b>\npixels: { pins: [6] }\nbuzer: 9\n';
    await openFile(page, 'desk.yaml', Buffer.from(`\ufeff${rig.replaceAll('\n', '\r\n')}`, 'utf16le'));
    await sees(page, 'Did you mean "buzzer"?');
    expect(await markedText(page, 'error')).toBe('buzer: 9');
    await press(page, 'Use this rig');
    await editorSays(page, 'Mend the mistake first');
    expect(await stored(page, 'rig.yaml')).toEqual({});

    const rigs = page.getByRole('combobox', { name: 'Rig' });
    await rigs.selectOption('pong');
    await rigs.selectOption(await rigs.getByRole('option', { name: 'as typed on' }).textContent());
    await code(page).getByText('buzer').waitFor();
    await save(page, rig.replace('buzer', 'buzzer'));
    await sees(page, '· <b>desk</b> rig');
  });
});

test.each([
  ['a Chromebook', { viewport: { width: 1366, height: 657 } }],
  ['a phone', phone],
])(
  'on %s, axe finds nothing in the editors, and nothing is wider than the screen',
  async (_, device) => {
    const page = await openPage([], device);
    const found: string[] = [];
    async function check(place: string) {
      found.push(...(await violationsOn(page)).map((violation) => `${place}: ${violation}`));
      if (await page.evaluate((width) => document.documentElement.scrollWidth > width, device.viewport.width))
        found.push(`${place}: too wide`);
    }
    await openTool(page, 'Editor');
    await save(page, `// A comment\n${gameSaying('Count').replace('count += 1', 'count += ;')}`);
    await sees(page, 'Mistake on line 4');
    await check('Editor');
    for (const sheet of ['New', 'Rename', 'Remove', 'Share', 'Help']) {
      await press(page, sheet);
      await page.getByRole('dialog').waitFor();
      await check(sheet);
      await page.keyboard.press('Escape');
    }
    await openTool(page, 'Rig');
    await page.getByRole('group', { name: 'Wiring' }).waitFor();
    await check('Rig');
    expect(found).toEqual([]);
  },
  180_000,
);
