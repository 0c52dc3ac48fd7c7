import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';

const names = ['chromium', 'chromium-browser', 'google-chrome'];
// Playwright adds these, which users' browsers do not have.
const keepingAwake = [
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
];

/** Starts the Chromium that CHROMIUM names, or the one on the PATH. Playwright downloads none of its own. */
export function launchChromium({ slowsHiddenTabs = false } = {}): Promise<Browser> {
  const folders = process.env['PATH']?.split(delimiter) ?? [];
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const executablePath = process.env['CHROMIUM'] ?? onPath;
  if (!executablePath) throw new Error('There is no Chromium on the PATH. Install it, or set CHROMIUM to its path.');
  // Playwright's own flags already stop its updates, sync and other background traffic.
  return chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-quic'],
    ignoreDefaultArgs: slowsHiddenTabs ? keepingAwake : [],
  });
}

/** Hides a page as a user does. Playwright keeps every page in view, and only its own session can undo that. */
export async function hide(page: Page): Promise<void> {
  const session = page['_connection'].toImpl(page).delegate._mainFrameSession._client;
  await session.send('Emulation.setFocusEmulationEnabled', { enabled: false });
  const { windowId } = await session.send('Browser.getWindowForTarget');
  await session.send('Browser.setWindowBounds', { windowId, bounds: { windowState: 'minimized' } });
  await page.waitForFunction(() => document.hidden, undefined, { polling: 100 });
}
