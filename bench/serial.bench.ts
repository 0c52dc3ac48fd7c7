// From a button's pin to the light, over a pseudo-terminal: the terminal program beside the one-file page in Chromium.
// The page's figure includes the stand-in's trips between Chromium and this process, which a real port does not make.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { VirtualUno, VirtualUnoOptions } from '../src/emulator/virtual-uno.js';
import { packageFile } from '../src/hosts/node/package-files.js';
import { firmwareFile, loadRig } from '../src/hosts/node/rig-files.js';
import { launchChromium } from '../test/support/chromium.js';
import { seeded } from '../test/support/frames.js';
import { hasSocat, startPtyUno } from '../test/support/pty.js';
import { boardForPage } from '../test/support/web-serial/on-pty.js';
import { benchmark, median, percentile, report } from './report.js';

const presses = 60;
// On a busy computer a stall pauses the game, and the next press only resumes it.
const mostMissed = 10;
const rig = 'othello';
const program = packageFile('dist', 'cli.js');
/** Each press moves the one lit pixel. */
const probe = `let count = 0;
export default {
  hasTitleScreen: false,
  update(state, input) { if (input.pressed.has('a')) count++; },
  draw(state, frame) { frame.set(count % 2, 0, 'red'); },
};`;

async function timePresses(uno: VirtualUno): Promise<number[]> {
  const lit = (): string => [...uno.picture('pixels').pixels.entries()].flatMap(([at, on]) => (on ? at : [])).join();
  const random = seeded(1);
  const timesMs: number[] = [];
  await uno.until(() => lit() === '0', 60_000);
  await uno.run(2000);
  for (let tries = 0; timesMs.length < presses; tries++) {
    if (tries > presses + mostMissed) throw new Error('The presses are not reaching the game.');
    await uno.run(150 + 50 * random());
    const wanted = lit() === '0' ? '1' : '0';
    const pressedMs = uno.clock.now();
    let litMs: number | undefined;
    const stop = uno.onPicture((_, atMs) => lit() === wanted && (litMs ??= atMs));
    uno.tapButton('a', 70);
    await Promise.allSettled([uno.until(() => litMs, 2000)]).finally(stop);
    if (litMs !== undefined) timesMs.push(litMs - pressedMs);
  }
  return timesMs;
}

async function inNode(board: VirtualUnoOptions, game: string, folder: string): Promise<number[]> {
  const { uno, path, stop } = await startPtyUno(board);
  const args = [program, game, '--port', path, '--rig', rig, '--data-dir', folder];
  const child = spawn(process.execPath, args, { stdio: ['pipe', 'ignore', 'ignore'] });
  const exited = once(child, 'exit');
  try {
    return await timePresses(uno);
  } finally {
    child.kill();
    await exited;
    await stop();
  }
}

/** In the console's worker: from there to this process and back, with no board. A press makes that trip once. */
async function timeRelay(): Promise<number[]> {
  const timesMs: number[] = [];
  while (timesMs.length < 30) {
    await new Promise((resolve) => setTimeout(resolve, 50));
    const startMs = performance.now();
    await navigator.serial.getPorts();
    timesMs.push(performance.now() - startMs);
  }
  return timesMs;
}

async function inChromium(board: VirtualUnoOptions, file: string): Promise<{ timesMs: number[]; relayMs: number }> {
  const browser = await launchChromium();
  const page = await browser.newPage({ offline: true });
  const { uno, computer, stop } = await boardForPage(page, board);
  computer.watchesRates = false;
  const click = (name: string | RegExp): Promise<void> => page.getByRole('button', { name }).first().click();
  try {
    await page.goto(pathToFileURL(file).href);
    await click('Connect a board');
    await click('Yes');
    await page.getByText('On USB port 1').waitFor();
    await click(/^probe/i);
    const timesMs = await timePresses(uno);
    return { timesMs, relayMs: median(await page.workers().at(-1).evaluate(timeRelay)) };
  } finally {
    await browser.close();
    await stop();
  }
}

benchmark(async () => {
  if (!hasSocat) return console.log('Skipped: this needs socat.');
  const folder = mkdtempSync(join(tmpdir(), 'j5-arcade-'));
  const [game, file] = [join(folder, 'probe.js'), join(folder, 'arcade.html')];
  writeFileSync(game, probe);
  execFileSync(process.execPath, [program, 'export', file, game, '--rig', rig, '--data-dir', folder]);
  for (const [firmware, title] of [
    ['arcade', 'our sketch'],
    ['stock', 'stock firmware'],
  ] as const) {
    const board = { rig: loadRig(rig, '.'), firmware: firmwareFile(firmware, '.', 'uno') };
    const [node, { timesMs: page, relayMs }] = [await inNode(board, game, folder), await inChromium(board, file)];
    const note = (timesMs: number[]): string =>
      `10th to 90th centile ${[0.1, 0.9].map((share) => percentile(timesMs, share).toFixed(0)).join(' to ')}`;
    report(`Press to light, ${title}: Node`, median(node), 'ms', { note: note(node) });
    report(`Press to light, ${title}: the page`, median(page), 'ms', {
      atMost: median(node) + 10,
      note: `${note(page)}; includes the stand-in's ${relayMs.toFixed(1)} ms`,
    });
  }
  rmSync(folder, { recursive: true });
});
