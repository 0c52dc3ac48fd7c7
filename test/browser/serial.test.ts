// The one-file page, from disk and with the network off, on an emulated board behind a stand-in for Web Serial.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { firmwareFile, loadRig } from '../../src/hosts/node/rig-files.js';
import { buildOptiboot, idleSketch, oldNano, withBootloaders, writeHex } from '../support/bootloaders.js';
import { hide, launchChromium } from '../support/chromium.js';
import { hasSocat } from '../support/pty.js';
import { boardForPage } from '../support/web-serial/on-pty.js';
import { pageTests } from './page-support.js';
import { button, inPhase, sees } from './support.js';

const { exportPage, newPage, newFolder } = pageTests();
const stops: (() => Promise<void>)[] = [];
afterEach(() => Promise.all(stops.splice(0).map((stop) => stop())));

const withPty = hasSocat ? describe : describe.skip;
const arcadeHex = firmwareFile('arcade', '.', 'uno');
const answer = (page: Page, name: string | RegExp) => page.getByRole('dialog').getByRole('button', { name }).click();
const says = (page: Page, text: string | RegExp) => page.locator('#notices').getByText(text).waitFor();

async function pageWithBoard(options, args: string[] = [], open = newPage) {
  const address = exportPage(...args);
  const page = await open({ offline: true });
  // Flashing takes some 700 round trips through the stand-in.
  page.setDefaultTimeout(150_000);
  const board = await boardForPage(page, { rig: loadRig('othello', '.'), ...options });
  stops.push(board.stop);
  await page.goto(address);
  await sees(page, 'The virtual Uno runs');
  const { uno } = board;
  /** The bright pixels of the real board's NeoPixels, row by row. */
  const discs = () => {
    const { pixels } = uno.picture('pixels');
    const brightest = Math.max(...pixels.map((colour) => Math.max(colour >> 16, colour & 0xff)));
    const squares = (shift: number) =>
      [...pixels.keys()]
        .filter((at) => pixels[at] !== 0 && pixels[at] === brightest << shift)
        .map((at) => `${'abcdefgh'[at % 8]}${(at >> 3) + 1}`);
    return `red ${squares(16).join(' ')}, blue ${squares(0).join(' ')}`;
  };
  async function move([column, row]: string, after: string) {
    uno.setPot('x', ('abcdefgh'.indexOf(column) + 0.5) / 8);
    uno.setPot('y', (Number(row) - 0.5) / 8);
    await uno.run(1000);
    uno.tapButton('a', 100);
    await uno.until(() => discs() === after).catch(() => expect(discs()).toBe(after));
  }
  const isDark = () => uno.picture('pixels').pixels.every((colour) => colour === 0);
  return { ...board, page, discs, move, isDark };
}

async function startOthello({ page, uno, discs }) {
  await button(page, /^Othello/)
    .first()
    .click();
  await inPhase(page, 'playing');
  await uno.until(() => discs() === 'red e4 d5, blue d4 e5');
}

/** With the rig that the page carries. */
async function connected(options, games: string[] = [], open = newPage) {
  const desk = await pageWithBoard(options, [...games, '--rig', 'othello'], open);
  await button(desk.page, 'Connect a board').click();
  await answer(desk.page, 'Yes');
  await sees(desk.page, 'On USB port 1');
  return desk;
}

withPty('with a board (needs socat)', () => {
  withBootloaders('that is blank (needs arduino-core-avr and gcc-avr)', () => {
    const blank = () => writeHex(newFolder(), idleSketch(2));

    test('it is flashed, Othello is played on it, and play goes on after an unplug', async () => {
      const desk = await pageWithBoard({ firmware: blank(), bootloader: buildOptiboot(newFolder()) });
      const { page, uno, computer, move, discs } = desk;
      await button(page, 'Connect a board').click();
      await answer(page, /^Our sketch/);
      await sees(page, 'This overwrites the sketch on USB port 1 (Uno)');
      expect([...uno.readFlash().subarray(0, 4)]).toEqual([0xff, 0xcf, 0xff, 0xff]);
      await answer(page, 'Yes');
      await answer(page, /^othello/);
      await answer(page, 'Yes');
      await sees(page, 'On USB port 1: our sketch at 500,000 baud');

      await startOthello(desk);
      await move('f5', 'red e4 d5 e5 f5, blue d4');
      await computer.unplug();
      await says(page, 'Paused: the board is unplugged');
      await computer.plug();
      await says(page, 'The board is back on USB port 1');
      await uno.until(() => discs() === 'red e4 d5 e5 f5, blue d4');
      await move('d6', 'red e4 e5 f5, blue d4 d5 d6');
      await sees(page, 'Red 3, Blue 3');
      expect(uno.stats.baudRate).toBe(500_000);
    }, 300_000);

    test('a Nano behind a CH340 is asked about, and is left alone until the answer is yes', async () => {
      const { page, uno, computer } = await pageWithBoard({ firmware: blank(), bootloader: oldNano, adapter: 'ch340' });
      const flash = async (isAgreed: boolean) => {
        await button(page, 'Flash a board').click();
        for (const name of [/^Nano/, /^Stock/, isAgreed ? 'Yes' : 'No']) await answer(page, name);
      };
      await flash(false);
      await says(page, 'Nothing was written.');
      await sees(page, 'The virtual Uno runs');
      expect(computer.openings).toEqual([]);
      await flash(true);
      await sees(page, 'Written through the old Nano bootloader');
      expect(uno.readFlash()[0]).not.toBe(0xff);
    }, 300_000);
  });

  test("the page's own rig drives no pin until it is confirmed, and closing the page leaves the display dark", async () => {
    const desk = await pageWithBoard({ firmware: arcadeHex }, ['--rig', 'othello']);
    const { page, uno, computer, isDark } = desk;
    await button(page, 'Connect a board').click();
    await sees(page, 'Is the board wired so?');
    expect(computer.openings).toEqual([]);
    await answer(page, 'Yes');
    await sees(page, 'On USB port 1');
    await startOthello(desk);
    await page.close();
    await uno.until(isDark, 4000);
  });

  test('a rig that is saved under Rig drives no pin until it is confirmed, and is asked about only once', async () => {
    const { page, uno, computer, isDark } = await pageWithBoard({ firmware: arcadeHex });
    async function useRig(name: string) {
      await page.getByRole('combobox', { name: 'Rig' }).selectOption(name);
      await sees(page, `The rig "${name}", on`);
      await button(page, 'Use this rig').click();
    }
    await button(page, /^Rig$/).click();
    await useRig('othello');
    await sees(page, 'Saved the rig "othello"');
    await button(page, 'Connect a board').click();
    await sees(page, 'That is the rig "othello". Is the board wired so?');
    expect(computer.openings).toEqual([]);
    await answer(page, 'Yes');
    await sees(page, 'On USB port 1');

    await button(page, 'Disconnect').click();
    await button(page, 'Connect a board').click();
    await sees(page, 'On USB port 1');

    const { length } = computer.openings;
    await useRig('console');
    await sees(page, 'That is the rig "console". Is the board wired so?');
    await answer(page, 'No');
    await says(page, 'The board is left alone');
    await sees(page, 'virtual Uno, arcade firmware · console rig');
    expect(computer.openings).toHaveLength(length);
    await uno.until(isDark, 4000);
  });

  test('a clone that the browser forgets is taken back with Connect, and Disconnect darkens it and keeps the game', async () => {
    const desk = await connected({ adapter: 'ch340' });
    const { page, computer, move, isDark } = desk;
    await startOthello(desk);
    await computer.unplug();
    await computer.plug();
    await says(page, 'If it does not, press "Connect a board"');
    await button(page, 'Connect a board').click();
    await says(page, 'The board is back');
    await move('f5', 'red e4 d5 e5 f5, blue d4');
    await button(page, 'Disconnect').click();
    await sees(page, 'The virtual Uno runs');
    await sees(page, 'Red 4, Blue 1');
    expect([isDark(), computer.isOpen]).toEqual([true, false]);
  });

  test('a hidden tab keeps the board, and its game neither stops nor races', async () => {
    const game = join(newFolder(), 'seconds.js');
    writeFileSync(
      game,
      `let ticks = 0;
      export default { hasTitleScreen: false, update() { ticks++; }, draw(state, frame) {
        const seconds = Math.floor(ticks / 60);
        frame.set(seconds % 8, seconds >> 3, 'red');
      } };`,
    );
    const browser = await launchChromium({ slowsHiddenTabs: true });
    stops.push(() => browser.close());
    const { page, uno, computer } = await connected({ firmware: arcadeHex }, [game], (options) =>
      browser.newPage(options),
    );
    const seconds = () => uno.picture('pixels').pixels.findIndex(Boolean);
    await button(page, /^seconds/i)
      .first()
      .click();
    await uno.until(() => seconds() === 1 && uno.picture('pixels').pixels.filter(Boolean).length === 1);
    await hide(page);
    const [before, startMs, openings] = [seconds(), performance.now(), computer.openings.length];
    // Chromium slows a page's timers once it has been hidden for ten seconds.
    await uno.until(() => seconds() >= before + 15, 60_000);
    expect(seconds() - before).toBeLessThanOrEqual((performance.now() - startMs) / 1000 + 2);
    expect([computer.openings.length, uno.stats.baudRate]).toEqual([openings, 500_000]);
  }, 300_000);

  test('a cancelled chooser and a busy port are each explained, and the virtual board stays', async () => {
    const { page, computer } = await pageWithBoard({});
    computer.picksBoard = false;
    await button(page, 'Connect a board').click();
    await says(page, 'No board was chosen');
    computer.picksBoard = computer.isBusy = true;
    await button(page, 'Connect a board').click();
    await says(page, 'Close any other tab or program');
    await sees(page, 'The virtual Uno runs');
  });
});

test('a browser without Web Serial is told so, and keeps the virtual board with either firmware', async () => {
  const page = await newPage({ offline: true });
  await page.addInitScript(() => delete Navigator.prototype.serial);
  await page.goto(exportPage());
  await button(page, 'Connect a board').click();
  await says(page, 'This browser has no Web Serial');
  await button(page, 'stock firmware').click();
  await page.getByRole('button', { name: 'stock firmware', pressed: true }).waitFor();
  await button(page, /^Falling Blocks/)
    .first()
    .click();
  await says(page, /^Our sketch would add .*: choose it at the top of the page\.$/);
});
