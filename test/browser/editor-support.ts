import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';

const panel = (page: Page) => page.locator('#side > section:not([hidden])');
export const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
export const code = (page: Page) => panel(page).locator('.cm-content');
export const statusIs = (page: Page, text: string | RegExp) => page.locator('.stage .status').getByText(text).waitFor();
export const editorSays = (page: Page, text: string | RegExp) =>
  panel(page).getByRole('status').getByText(text).waitFor();
export const inMenu = (page: Page, title: string) =>
  page.getByRole('navigation', { name: 'Games' }).getByRole('button').filter({ hasText: title });

/** Its status line is these words, and then how many times `a` has been pressed. */
export const gameSaying = (words: string, fields = '') => `let count = 0;
function update(state, input) {
  if (input.pressed.has('a')) count += 1;
}
export default { ${fields} turnBased: true, update, draw() {}, status: () => ${JSON.stringify(words)} + ' ' + count };
`;

export async function openTool(page: Page, name: 'Editor' | 'Rig'): Promise<void> {
  await press(page, name);
  await panel(page).locator('.cm-focused').waitFor();
}

/** As a paste over all that was there. */
export async function write(page: Page, text: string): Promise<void> {
  await code(page).focus();
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText(text);
}

export async function save(page: Page, text: string): Promise<void> {
  await write(page, text);
  await page.keyboard.press('Control+s');
}

/** Only for a text that fits on the screen. */
export const shownText = async (page: Page) => (await code(page).locator('.cm-line').allTextContents()).join('\n');
export const markedText = (page: Page, severity: string) =>
  code(page).locator(`.cm-line:has(.cm-lintRange-${severity})`).textContent();

export async function downloaded(page: Page, label: string, folder: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, label)]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return { path, text: readFileSync(path, 'utf8') };
}

export async function openFile(page: Page, name: string, buffer: Buffer): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Open')]);
  await chooser.setFiles({ name, buffer, mimeType: 'application/octet-stream' });
}

/** The files in a folder of the page's database, with their texts. */
export function stored(page: Page, folder: string): Promise<Record<string, string>> {
  return page.evaluate((folder) => {
    const { promise, resolve } = Promise.withResolvers<Record<string, string>>();
    const opening = indexedDB.open('j5-arcade');
    opening.onsuccess = () => {
      const store = opening.result.transaction('files').objectStore('files');
      const [paths, files] = [store.getAllKeys(), store.getAll()];
      files.onsuccess = () => {
        const all = paths.result.map((path, at) => [String(path), new TextDecoder().decode(files.result[at])]);
        resolve(Object.fromEntries(all.filter(([path]) => path.startsWith(folder))));
        opening.result.close();
      };
    };
    return promise;
  }, folder);
}

/** Waits until some file in that folder holds these words. */
export async function isStored(page: Page, folder: string, words: string): Promise<void> {
  while (!Object.values(await stored(page, folder)).some((text) => text.includes(words))) await page.waitForTimeout(50);
}
