import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BrowserContextOptions } from 'playwright-core';
import { runProgram } from '../support/program.js';
import { browserTests } from './support.js';

/** As `browserTests`, for the page that `export` writes. It is opened from disk, with the network off. */
export function pageTests() {
  const tests = browserTests();

  /** Gives its address. `args` follow the page's name. */
  function exportPage(...args: string[]): string {
    const folder = tests.newFolder();
    const path = join(folder, 'arcade.html');
    const { status, stderr } = runProgram(['export', path, ...args, '--data-dir', folder]);
    if (status !== 0) throw new Error(stderr);
    return pathToFileURL(path).href;
  }

  const openPage = (args: string[] = [], options?: BrowserContextOptions) =>
    tests.visit(exportPage(...args), { offline: true, ...options });

  return { ...tests, exportPage, openPage };
}
