// Pictures for a TFT, and what its glass should make of them.
import { Random } from '../../src/emulator/random.js';
import type { Frame, Picture } from '../../src/graphics/frame.js';
import { drawText } from '../../src/graphics/text.js';

export const tftWires = 'data: 11, clock: 13, cs: 10, dc: 9';

/** Whether two colours agree in the top five bits of red and blue, and six of green. */
export const isSameIn565 = (a: number, b: number): boolean => ((a ^ b) & 0xf8fcf8) === 0;

/** How many of the pixels that are seen differ from the frame's in RGB565. */
export function wrongPixels(seen: Picture, frame: Picture): number {
  if (seen.width !== frame.width) return frame.pixels.length;
  let count = 0;
  for (let at = 0; at < frame.pixels.length; at++) {
    if (!isSameIn565(seen.pixels[at] ?? 0, frame.pixels[at] ?? 0)) count++;
  }
  return count;
}

export const anyColours = (random: Random, count: number): number[] =>
  Array.from({ length: count }, () => random.below(0x1000000));

/** Every pixel is one of so many colours, by chance. */
export function noise(seed: number, colourCount: number) {
  return (frame: Frame): void => {
    const random = new Random(seed, 'noise');
    const colours = anyColours(random, colourCount);
    frame.pixels.set(frame.pixels.map(() => colours[random.below(colourCount)] ?? 0));
  };
}

/** Draws a fill, noise, tiles or text somewhere, over what is there. `largest` is the longest side of it. */
export function scribble(frame: Frame, random: Random, largest: number): void {
  const [width, height] = [1 + random.below(largest), 1 + random.below(largest)];
  const [left, top] = [random.below(frame.width + 8) - 8, random.below(frame.height + 8) - 8];
  const colours = anyColours(random, [1, 2, 3, 16, 17, 40, 999][random.below(7)] ?? 1);
  const pick = (): number => colours[random.below(colours.length)] ?? 0;
  const kind = random.below(4);
  if (kind === 0) return frame.fillRect(left, top, width, height, pick());
  if (kind === 1) return void drawText(frame, `Score ${random.below(99_999)}`, left, top, { colour: pick() });
  const [side, zoom] = [kind === 2 ? largest : 1 + random.below(12), 1 + random.below(3)];
  const tile = Array.from({ length: side * side }, pick);
  const place = (along: number): number => Math.floor(along / zoom) % side;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) frame.set(left + x, top + y, tile[place(y) * side + place(x)]);
  }
}
