// The unmodified `sprig/web`, in a page.
import { buildSync } from 'esbuild';
import type { Page } from 'playwright-core';

// It runs a game as Sprig's site does, but draws a frame when it is told to. Its margins are clear, on a black page.
const webPlayer = `
  import { webEngine } from 'sprig/web';
  import { hashOf } from './src/engine/program.ts';
  let nextFrame;
  window.requestAnimationFrame = (draw) => void (nextFrame = draw);
  window.play = (code, keys) => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 160, height: 128 });
    const { api } = webEngine(canvas);
    const picture = () => {
      nextFrame();
      const { data } = canvas.getContext('2d').getImageData(0, 0, 160, 128);
      return hashOf(Array.from({ length: 160 * 128 }, (_, at) => (data[4 * at] << 16) | (data[4 * at + 1] << 8) | data[4 * at + 2]));
    };
    try {
      new Function(...Object.keys(api), code)(...Object.values(api));
    } catch {}
    const pictures = [];
    try {
      if (api.width() > 0) pictures.push(picture());
      for (const key of api.width() > 0 ? keys : []) {
        canvas.dispatchEvent(new KeyboardEvent('keydown', { key }));
        pictures.push(picture());
      }
    } catch {
      // Its drawing has thrown, and it never draws again.
    }
    return pictures;
  };`;

let script: string | undefined;

/** The hash of its picture at the start and after each key. There are none if the game never sets a map. */
export async function webPictures(page: Page, code: string, keys: readonly string[]): Promise<number[]> {
  script ??= buildSync({ stdin: { contents: webPlayer, resolveDir: '.' }, bundle: true, write: false }).outputFiles[0]
    .text;
  await page.goto('about:blank');
  await page.evaluate(script);
  return page.evaluate(`play(${JSON.stringify(code)}, ${JSON.stringify(keys)})`);
}
