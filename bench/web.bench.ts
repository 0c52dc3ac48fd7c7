// The browser view in Chromium, on the built program and the virtual Uno in real time. Times are taken in the page.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { packageFile } from '../src/hosts/node/package-files.js';
import { launchChromium } from '../test/support/chromium.js';
import { frameRates, markPaints } from './page-frames.js';
import { benchmark, median, percentile, report } from './report.js';

const presses = 60;
const expertBoards = 20;
const frameSeconds = 10;

/** Types a line at the prompt, and gives the next line that is printed. */
type Ask = (line: string) => Promise<string>;

/** A game whose picture changes only when `step`, an expression of its input, is true. */
const probe = (display: string, step: string): string => `arcade.play({
  name: 'probe', displays: ['${display}'], turnBased: true, start: () => 0,
  update: (count, input) => count + Number(${step}), draw: (count, frame) => frame.set(count % 128, 9),
}), await arcade.idle(), 'ready'`;

/** From a key going down until the page has drawn what follows: a display's canvas, or a change in the minefield. */
async function keyToPictureMs(page: Page, key: string, watched: 'canvas' | 'cursor' | 'cells'): Promise<number> {
  const timing = await page.evaluateHandle((watched) => {
    let downMs = NaN;
    addEventListener('keydown', ({ timeStamp }) => (downMs = timeStamp), { once: true });
    const done = new Promise<number>((resolve) => {
      const target = document.querySelector(watched === 'canvas' ? '.stage canvas' : '.cells');
      const attribute = { canvas: 'data-paints', cursor: 'aria-activedescendant', cells: 'data-mark' }[watched];
      const observer = new MutationObserver(() => {
        if (Number.isNaN(downMs)) return;
        observer.disconnect();
        // The change is made in an animation frame, and a timer runs once that frame has been rendered.
        setTimeout(() => resolve(performance.now() - downMs));
      });
      if (target) observer.observe(target, { subtree: true, attributeFilter: [attribute] });
    });
    return { done };
  }, watched);
  // At any moment within a tick.
  await delay(80 + Math.random() * 17);
  await page.keyboard.press(key);
  return timing.evaluate(({ done }) => done);
}

async function reportKeys(what: string, page: Page, watched: 'canvas' | 'cursor'): Promise<void> {
  const timesMs: number[] = [];
  for (let press = 0; press < presses; press++)
    timesMs.push(await keyToPictureMs(page, 'ad'.charAt(press % 2), watched));
  const note = `95% within ${Math.round(percentile(timesMs, 0.95))} ms`;
  report(`Key to picture, median: ${what}`, median(timesMs), 'ms', { atMost: 50, note });
}

async function reportFrames(page: Page, display: string): Promise<void> {
  const rates = await frameRates(page, display, frameSeconds);
  const note = `${rates.received.toFixed(2)} unrounded`;
  report(`Frames to the page: ${display}`, Math.round(rates.received), 'a second', { atLeast: 60, note });
  report('Frames that Chromium painted', rates.painted, 'a second');
}

async function reportExpertBoards(page: Page, ask: Ask): Promise<void> {
  await page.getByRole('button', { name: 'Expert' }).click();
  await ask("void (stalls = require('perf_hooks').monitorEventLoopDelay({ resolution: 2 })).enable(), 'ready'");
  const timesMs: number[] = [];
  for (let board = 0; board < expertBoards; board++) {
    await page.waitForFunction(() => document.querySelectorAll('[data-mark="#"]').length === 30 * 16);
    timesMs.push(await keyToPictureMs(page, 'e', 'cells'));
    await ask("arcade.restart(), 'ready'");
  }
  report(`First dig to an expert opening, worst of ${expertBoards}`, Math.max(...timesMs), 'ms', { atMost: 1000 });
  const stallMs = Number(await ask('stalls.max / 1e6'));
  report('Longest stall of the loop meanwhile', stallMs, 'ms', { atMost: 50, note: 'three ticks' });
}

async function measure(page: Page, ask: Ask): Promise<void> {
  await page.getByRole('grid').waitFor();
  await page.evaluate(markPaints);
  await ask("await arcade.idle(), 'ready'");
  await reportKeys('Minesweeper', page, 'cursor');
  await reportExpertBoards(page, ask);
  for (const [display, what] of [
    ['web', 'on the page alone'],
    ['oled', 'through the wire and the OLED'],
  ] as const) {
    await ask(probe(display, 'input.pressed.size > 0'));
    await page.locator(`.stage [data-display=${display}]`).waitFor();
    await reportKeys(what, page, 'canvas');
  }
  await ask(probe('web', 'true'));
  await page.locator('.stage [data-display=web]').waitFor();
  await reportFrames(page, 'web');
  report("The virtual Uno's lag behind the wall", Number(await ask('arcade.virtual.lagMs')), 'ms');
}

/** A ball that moves on every tick, over a screenful of small tiles. */
async function measureTft(page: Page, ask: Ask): Promise<void> {
  await page.locator('.stage').waitFor();
  await page.evaluate(markPaints);
  await ask(`arcade.play({ name: 'probe', turnBased: true, start: () => 0, update: (count) => count + 1,
    draw(count, frame) {
      for (let at = 0; at < 320; at++) frame.fillRect((at % 20) * 8, (at / 20 | 0) * 8, 7, 7, 0x204080 << (at % 2));
      frame.fillRect(count % 150, 60, 5, 5);
    } }), 'ready'`);
  await delay(1000);
  await reportFrames(page, 'tft');
}

async function withPage(options: string, use: (page: Page, ask: Ask) => Promise<void>): Promise<void> {
  const browser = await launchChromium();
  const dataDir = mkdtempSync(join(tmpdir(), 'j5-arcade-'));
  const args = [...options.split(' '), '--virtual', '--seed', '1', '--web-port', '0', '--data-dir', dataDir];
  const child = spawn(process.execPath, [packageFile('dist', 'cli.js'), ...args], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const nextLine = async (): Promise<string> => String((await lines.next()).value);
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    // The bundler wraps every function in a call of this, those that are sent to the page included.
    await page.addInitScript('globalThis.__name = (wrapped) => wrapped');
    await page.goto((await nextLine()).replace(/.* /, ''));
    await use(page, (line) => {
      child.stdin.write(`${line.replaceAll('\n', '')}\n`);
      return nextLine();
    });
  } finally {
    child.kill();
    await Promise.all([closed, browser.close()]);
    rmSync(dataDir, { recursive: true, force: true });
  }
}

benchmark(async () => {
  const folder = packageFile('dist', 'web');
  const assets = readdirSync(folder).filter((file) => /^\w+\.(html|js|css|svg)$/.test(file));
  const bytes = assets.reduce((sum, file) => sum + gzipSync(readFileSync(join(folder, file))).length, 0);
  report('The page and its assets, gzipped', bytes / 1000, 'kB', { atMost: 300 });
  await withPage('minesweeper', measure);
  await withPage('--rig tft --firmware arcade', measureTft);
});
