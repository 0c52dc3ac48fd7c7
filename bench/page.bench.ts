// The one-file page in Chromium, opened from disk with the network off, on its virtual Uno.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { packageFile } from '../src/hosts/node/package-files.js';
import { launchChromium } from '../test/support/chromium.js';
import { frameRates, markPaints } from './page-frames.js';
import { benchmark, median, report } from './report.js';

const openings = 5;
const playSeconds = 10;

/** Chooses Othello as soon as it is offered. Gives the time since navigation began at which its discs are lit. */
function openOthello(): Promise<number> {
  let isChosen = false;
  return new Promise((resolve) => {
    (function look() {
      const button = [...document.querySelectorAll<HTMLElement>('nav button')].find((it) =>
        /Othello/.test(it.innerText),
      );
      if (button && !isChosen) button.click();
      isChosen ||= button !== undefined;
      const canvas = document.querySelector<HTMLCanvasElement>('.stage[data-phase=playing] canvas');
      const levels = canvas?.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data;
      if (levels?.some((level, at) => at % 4 < 3 && level > 200)) resolve(performance.now());
      else requestAnimationFrame(look);
    })();
  });
}

async function open(browser: Browser, path: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, offline: true });
  // The bundler names functions with this helper, which does not travel to the page with them.
  await page.addInitScript('globalThis.__name = (wrapped) => wrapped');
  await page.addInitScript(markPaints);
  await page.goto(pathToFileURL(path).href, { waitUntil: 'commit' });
  return page;
}

/** Linux counts each thread's time on a core, in nanoseconds. */
async function workerCpuMs(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  return processInfo
    .flatMap(({ id }) => readdirSync(`/proc/${id}/task`).map((thread) => `/proc/${id}/task/${thread}`))
    .filter((thread) => readFileSync(`${thread}/comm`, 'utf8').startsWith('DedicatedWorker'))
    .reduce((sum, thread) => sum + Number.parseInt(readFileSync(`${thread}/schedstat`, 'utf8')) / 1e6, 0);
}

async function reportPong(browser: Browser, path: string, display: string): Promise<void> {
  const page = await open(browser, path);
  await page.getByRole('button', { name: 'Pong' }).first().click();
  await page.locator('.stage[data-phase=title]').waitFor();
  await page.keyboard.press('Enter');
  // A paddle that never stops changes every frame, as a ball that waits to be served does not.
  await page.evaluate(() => {
    let turns = 0;
    const send = (type: string, key: string): boolean => dispatchEvent(new KeyboardEvent(type, { key, code: key }));
    setInterval(() => {
      const [up, down] = turns++ % 2 ? ['w', 's'] : ['s', 'w'];
      send('keyup', up ?? '');
      send('keydown', down ?? '');
    }, 200);
  });
  await frameRates(page, display, 3);
  const isLinux = process.platform === 'linux';
  const [startMs, startCpuMs] = [performance.now(), isLinux ? await workerCpuMs(browser) : 0];
  const { whole, received, painted } = await frameRates(page, display, playSeconds);
  const note = `${whole.toFixed(2)} whole by the board's clock, and ${received.toFixed(2)} pictures by the wall's`;
  report(`Pong on the virtual ${display}`, Math.round(Math.min(whole, received)), 'a second', { atLeast: 60, note });
  // A press takes its tick early, so two frames can fall within one of the browser's.
  report('  painted by Chromium, with five presses a second', painted, 'a second');
  if (isLinux) {
    const share = ((await workerCpuMs(browser)) - startCpuMs) / (performance.now() - startMs);
    report('  the worker: emulator, console and game', 100 * share, '% a core', { atMost: 30 });
  }
  await page.context().close();
}

benchmark(async () => {
  const folder = mkdtempSync(join(tmpdir(), 'j5-arcade-'));
  const exported = (rig: string): string => {
    const path = join(folder, `${rig}.html`);
    execFileSync(process.execPath, [packageFile('dist', 'cli.js'), 'export', path, '--rig', rig, '--data-dir', folder]);
    return path;
  };
  const path = exported('console');
  report('The file', statSync(path).size / 1e6, 'MB', { atMost: 4 });
  const browser = await launchChromium();
  try {
    const timesMs: number[] = [];
    for (let count = 0; count < openings; count++) {
      const page = await open(browser, path);
      timesMs.push(await page.evaluate(openOthello));
      await page.context().close();
    }
    const note = `the slowest of ${openings}; median ${Math.round(median(timesMs))} ms`;
    report('From opening to a game of Othello', Math.max(...timesMs), 'ms', { atMost: 2000, note });
    await reportPong(browser, path, 'oled');
    await reportPong(browser, exported('tft'), 'tft');
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true, force: true });
  }
});
