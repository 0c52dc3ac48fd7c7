// The stand-in for Web Serial in Chromium, in front of an emulated board on a pseudo-terminal.
import { buildSync } from 'esbuild';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Page, Worker } from 'playwright-core';
import type { VirtualUnoOptions } from '../../../src/emulator/virtual-uno.js';
import { packageFile } from '../../../src/hosts/node/package-files.js';
import { serialPorts } from '../../../src/hosts/node/serial-ports.js';
import { startVirtualUno } from '../../../src/hosts/node/virtual-uno.js';
import { bridge } from '../pty.js';
import { Computer, type MakeCable } from './computer.js';
import type { Call, News } from './in-browser.js';
import type { SystemEvent } from './navigator-serial.js';

/** Every byte crosses the pty. It has no DTR and no baud rate, so those go to the emulator's adapter directly. */
const ptyCable: MakeCable = async (adapter, receive) => {
  const folder = mkdtempSync(join(tmpdir(), 'pty-'));
  const path = join(folder, 'board');
  let bytesInside = 0;
  const boardEnd = {
    listen: (listener) => adapter.listen(listener),
    write: (bytes) => ((bytesInside -= bytes.length), adapter.write(bytes)),
    close: async () => {},
  };
  const takeApart = await bridge({ openBridge: () => boardEnd }, path);
  const port = await serialPorts.open(path, 57_600);
  port.listen({ data: receive, lost() {} });
  return {
    write: (bytes) => ((bytesInside += bytes.length), port.write(bytes)),
    isEmpty: () => bytesInside === 0,
    async close() {
      await port.close();
      await takeApart();
      rmSync(folder, { recursive: true });
    },
  };
};

const scriptThat = (call: string): string =>
  buildSync({
    stdin: {
      contents: `import * as standIn from './in-browser.ts'; standIn.${call};`,
      resolveDir: packageFile('test', 'support', 'web-serial'),
    },
    bundle: true,
    write: false,
    // Its "use strict" would reach the worker's own script.
    tsconfigRaw: {},
  }).outputFiles[0].text;

/** Serves one thread's calls until it ends. A worker's do not pass through its page, just as a real port's bytes do not. */
async function serve(thread: Page | Worker, computer: Computer): Promise<void> {
  const tell = (news: News) => void thread.evaluate(`fromComputer(${JSON.stringify(news)})`).catch(() => {});
  const tellEvent = (event: SystemEvent) => (isOwner || event.kind.endsWith('connect')) && tell({ event });
  let isOwner = false;
  async function answer({ id, method, args }: Call) {
    if (method === 'open' && !computer.isOpen) isOwner = true;
    const outcome = await computer[method](...args).then(
      (result: unknown) => ({ result }),
      () => ({ isRefused: true }),
    );
    if (method === 'open' || method === 'close') isOwner &&= computer.isOpen;
    if (method !== 'write') tell({ id, ...outcome });
  }
  async function takeCalls() {
    for (;;) for (const call of await thread.evaluate<Call[]>('takeCalls()')) void answer(call);
  }
  computer.listeners.add(tellEvent);
  // A worker may be reached before its script has run, and one that a worker has started has no stand-in.
  for (let tries = 0; tries < 100 && (await thread.evaluate('!globalThis.takeCalls').catch(() => false)); tries++)
    await delay(50);
  // Several wait at once, so that a call never has to wait for the next.
  await Promise.allSettled([takeCalls(), takeCalls(), takeCalls()]);
  computer.listeners.delete(tellEvent);
  if (isOwner) await computer.release();
}

/** Call it before the page is given its address. */
async function joinPage(page: Page, computer: Computer): Promise<void> {
  page.on('domcontentloaded', () => void serve(page, computer));
  page.on('worker', (worker) => void serve(worker, computer));
  await page.addInitScript(scriptThat(`inPage(${JSON.stringify(scriptThat('install()'))})`));
}

/** A board in real time, plugged into the computer that this page is on. */
export async function boardForPage(page: Page, options: VirtualUnoOptions) {
  const uno = await startVirtualUno({ ...options, pace: 'realtime' });
  const computer = await Computer.with(uno, ptyCable);
  await joinPage(page, computer);
  return { uno, computer, stop: () => computer.release().finally(() => uno.stop()) };
}
