// Whole frames for a big NeoPixel panel, compared colour for colour with what its LEDs come to show.
import { every } from '../../src/core/clock.js';
import type { Frame } from '../../src/graphics/frame.js';
import type { Desk } from './desk.js';
import { seeded } from './frames.js';

/** A panel on a supply so large that nothing is dimmed. */
export const undimmedPanel = (keys: string): string =>
  `power: { maxMilliamps: 65000 }\npixels: { brightness: 100%, ${keys} }\n`;

/** Noise in which every pixel differs from the frame before. With `isRecoloured`, each frame has new colours too. */
export function noiseIn(colourCount: number, isRecoloured = false): (frame: Frame) => void {
  const random = seeded(colourCount);
  const below = (limit: number): number => Math.floor(random() * limit);
  const newPalette = (): number[] => Array.from({ length: colourCount }, () => below(2 ** 24));
  let palette = newPalette();
  const indices: number[] = [];
  return ({ pixels }) => {
    if (isRecoloured) palette = newPalette();
    pixels.forEach((_, at) => {
      indices[at] = ((indices[at] ?? 0) + 1 + below(colourCount - 1)) % colourCount;
      pixels[at] = palette[indices[at]] ?? 0;
    });
  };
}

export interface PanelRun {
  readonly right: number;
  /** Frames that never appeared, and shows that were no frame at all. */
  readonly wrong: number;
  readonly framesASecond: number;
}

const isSame = (a: Uint32Array, b: Uint32Array): boolean => a.every((colour, at) => colour === b[at]);

/** Gives the panel each frame as soon as its driver has taken the last, so every one must appear in turn. */
export async function feedPanel(desk: Desk, total: number, draw: (frame: Frame) => void): Promise<PanelRun> {
  const { uno } = desk;
  const display = desk.display('pixels');
  const settle = (): Promise<void> => uno.runUntilSettled(display.idle()).then(() => uno.run(1));
  await settle();
  const onTheWay: Uint32Array[] = [];
  const arrivalsMs: number[] = [];
  let last = uno.picture('pixels').pixels;
  let [given, strays] = [0, 0];

  const stopWatching = uno.onPicture((name, atMs) => {
    if (name !== 'pixels') return;
    const { pixels } = uno.picture(name);
    const index = onTheWay.findIndex((wanted) => isSame(wanted, pixels));
    if (index >= 0) arrivalsMs.push(atMs);
    // A refresh shows a frame again.
    else if (!isSame(pixels, last)) strays++;
    onTheWay.splice(0, index + 1);
    last = pixels;
  });
  const stopFeeding = every(uno.clock, 1, () => {
    if (given === total || display.chip.isBehind) return;
    given++;
    onTheWay.push(desk.show('pixels', draw).pixels);
  });
  await uno.until(() => given === total, 3000 * total);
  stopFeeding();
  await settle();
  stopWatching();
  const right = arrivalsMs.length;
  const framesASecond = (1000 * (right - 1)) / ((arrivalsMs.at(-1) ?? NaN) - (arrivalsMs[0] ?? NaN));
  return { right, wrong: total - right + strays, framesASecond };
}
