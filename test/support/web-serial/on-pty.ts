// The stand-in for Web Serial in Chromium, in front of an emulated board on a pseudo-terminal.
import { buildSync } from 'esbuild';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import type { VirtualUnoOptions } from '../../../src/emulator/virtual-uno.js';
import { packageFile } from '../../../src/hosts/node/package-files.js';
import { serialPorts } from '../../../src/hosts/node/serial-ports.js';
import { startVirtualUno } from '../../../src/hosts/node/virtual-uno.js';
import { bridge } from '../pty.js';
import { Computer, type MakeCable } from './computer.js';
import type { Call, News } from './in-browser.js';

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

/** Call it before the page is given its address. */
async function joinPage(page: Page, computer: Computer): Promise<void> {
  // Playwright's own bindings take several times as long for each call.
  const session = await page.context().newCDPSession(page);
  const tell = (news: News) =>
    void session.send('Runtime.evaluate', { expression: `fromComputer(${JSON.stringify(news)})` }).catch(() => {});
  let owner: number | undefined;
  session.on('Runtime.bindingCalled', async ({ name, payload }) => {
    if (name !== 'toComputer') return;
    const { id, from, method, args, gone } = JSON.parse(payload) as Call & { gone?: number };
    if (!method) return void (gone !== undefined && gone === owner && (await computer.release()));
    try {
      const result = await computer[method](...args);
      if (method === 'open') owner = from;
      if (method !== 'write') tell({ id, from, result });
    } catch {
      tell({ id, from, isRefused: true });
    }
  });
  await session.send('Runtime.enable');
  await session.send('Runtime.addBinding', { name: 'toComputer' });
  computer.listeners.add((event) => tell({ event }));
  page.on('close', () => void computer.release());
  await page.addInitScript(scriptThat(`inPage(${JSON.stringify(scriptThat('inWorker()'))})`));
}

/** A board in real time, plugged into the computer that this page is on. */
export async function boardForPage(page: Page, options: VirtualUnoOptions) {
  const uno = await startVirtualUno({ ...options, pace: 'realtime' });
  const computer = await Computer.with(uno, ptyCable);
  await joinPage(page, computer);
  return { uno, computer, stop: () => computer.release().finally(() => uno.stop()) };
}
