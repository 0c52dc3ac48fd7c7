import { textPicture } from '../../src/graphics/text-picture.js';
import type { Desk } from './desk.js';
import { speckles } from './frames.js';

/** Keeps the next whole NeoPixel frame always waiting, and counts those that the LEDs show and those that are wrong. */
export async function backToBackFrames(desk: Desk, count: number): Promise<{ shown: number; wrong: number }> {
  const { chip } = desk.display('pixels');
  await desk.settle();
  const sent: string[] = [];
  const seen: string[] = [];
  const stopWatching = desk.uno.onPicture(() => seen.push(String(desk.seen('pixels'))));
  for (let seed = 0; seed < count; seed++) {
    sent.push(String(textPicture(desk.show('pixels', speckles(seed, 1)))));
    await desk.uno.until(() => !chip.isBehind);
  }
  await desk.settle();
  stopWatching();
  // Mending shows a frame again.
  const distinct = seen.filter((picture, index) => picture !== seen[index - 1]);
  return { shown: distinct.length, wrong: sent.filter((picture, index) => picture !== distinct[index]).length };
}
