import type { Page } from 'playwright-core';

export const promptInput = (page: Page) => page.getByRole('textbox', { name: 'JavaScript' });
export const logged = (page: Page, text: string | RegExp) =>
  page.locator('.lines p:not(.echo)').filter({ hasText: text }).last().waitFor();

export async function openTool(page: Page, name: string): Promise<void> {
  const tool = page.locator('#tools').getByRole('button', { name, exact: true });
  if ((await tool.getAttribute('aria-pressed')) !== 'true') await tool.click();
}

export async function enter(page: Page, line: string): Promise<void> {
  await openTool(page, 'Prompt');
  await promptInput(page).fill(line);
  await promptInput(page).press('Enter');
}

/** Gives what the line printed, with `!` before each error. */
export async function run(page: Page, line: string): Promise<string[]> {
  await enter(page, line);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.locator('.typing[aria-busy="false"]').waitFor();
  return page.locator('.lines p').evaluateAll((lines) =>
    lines
      .slice(lines.findLastIndex(({ className }) => className === 'echo') + 1)
      .filter(({ className }) => className !== 'notice')
      .map(({ className, textContent }) => (className === 'error' ? `! ${textContent}` : textContent)),
  );
}

export function drop(page: Page, name: string, bytes: Uint8Array | string): Promise<unknown> {
  return page.evaluate(
    ([name, numbers]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(numbers)], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...Buffer.from(bytes)]] as const,
  );
}
