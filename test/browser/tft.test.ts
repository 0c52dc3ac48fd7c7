import { browserTests, pixelOf, sees } from './support.js';

const { open } = browserTests();
const size = { columns: 160, rows: 128 };

test("a TFT's pixels are a whole number wide, and a click on it plays that square", async () => {
  const { page } = await open(['othello', '--rig', 'tft', '--firmware', 'arcade']);
  const { glass, position } = await pixelOf(page, 3.5 * 16, 2.5 * 16, size);
  expect((await glass.boundingBox()).width % size.columns).toBe(0);
  await glass.click({ position });
  await sees(page, 'Red 4, Blue 1');
  // The disc is read from the chip, a little below its glint.
  await page.waitForFunction(() => {
    const [red, green] = document
      .querySelector<HTMLCanvasElement>('.stage canvas')
      .getContext('2d')
      .getImageData(56, 42, 1, 1).data;
    return red > 200 && green < 100;
  });
});
