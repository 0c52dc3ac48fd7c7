// Whole frames, counted where they end up: in the virtual Uno's chip models, by the board's own clock.
import { every } from '../../src/core/clock.js';
import { channels } from '../../src/graphics/colour.js';
import { Frame } from '../../src/graphics/frame.js';
import { type Desk, rigOf } from '../../test/support/desk.js';
import { isSameIn565 } from '../../test/support/tft.js';
import { Libraries } from '../wire/libraries.js';

export type Draw = (frame: Frame, count: number) => void;

export interface Feed {
  /** When each frame was seen whole. */
  readonly arrivalsMs: number[];
  /** Frames that never appeared, and NeoPixel shows that were no frame at all. */
  wrongCount: number;
  isOver: boolean;
}

/** The drivers dim NeoPixels, so each channel must be dark, or at the one level that all lit channels share. */
function hasColours(shown: Uint32Array, wanted: Uint32Array): boolean {
  const level = Math.max(...channels(shown.find(Boolean) ?? 0)) || 1;
  return wanted.every((colour, at) => shown[at] === (colour / 0xff) * level);
}

const hasLights = (shown: Uint32Array, wanted: Uint32Array): boolean =>
  wanted.every((colour, at) => !colour === !shown[at]);

function hasRgb565(shown: Uint32Array, wanted: Uint32Array): boolean {
  for (let at = 0; at < wanted.length; at++) if (!isSameIn565(shown[at] ?? 0, wanted[at] ?? 0)) return false;
  return true;
}

const matcherFor = (name: string): typeof hasLights => ({ pixels: hasColours, tft: hasRgb565 })[name] ?? hasLights;

/** Gives a display this many frames, each as soon as its driver has taken the last, so every one must appear in turn. */
export function feed(desk: Desk, name: string, total: number, draw: Draw): Feed {
  const { uno } = desk;
  const display = desk.display(name);
  const matches = matcherFor(name);
  const frame = new Frame(display.chip.screen);
  const result: Feed = { arrivalsMs: [], wrongCount: 0, isOver: false };
  const onTheWay: Uint32Array[] = [];
  let last = frame.pixels.slice();
  let count = 0;

  const stopWatching = uno.onPicture((changed, atMs) => {
    if (changed !== name) return;
    const { pixels } = uno.picture(name);
    const index = onTheWay.findIndex((wanted) => matches(pixels, wanted));
    if (index >= 0) {
      last = onTheWay.splice(0, index + 1).at(-1) ?? last;
      result.wrongCount += index;
      result.arrivalsMs.push(atMs);
    } else if (name === 'pixels' && !matches(pixels, last)) {
      result.wrongCount++;
    }
  });

  async function finish(): Promise<void> {
    stopFeeding();
    await desk.settle();
    stopWatching();
    result.wrongCount += onTheWay.length;
    result.isOver = true;
  }

  const stopFeeding = every(uno.clock, 1, () => {
    if (display.chip.isBehind) return;
    if (count === total) return void finish();
    draw(frame, count++);
    onTheWay.push(frame.pixels.slice());
    display.show(frame);
  });
  return result;
}

/** Every pixel differs from the frame before. Neighbours differ too, so that no fill can stand in for them. */
export const everyPixelChanging: Draw = (frame, count) => {
  const colours = frame.depth === 'colour' ? [0xff0000, 0x00ff00, 0x0000ff] : [0, 0xffffff];
  frame.pixels.forEach((_, at) => {
    frame.pixels[at] = colours[(at + Math.floor(at / frame.width) + count) % colours.length] ?? 0;
  });
};

export async function framesASecond(
  desk: Desk,
  name: string,
  total: number,
  draw = everyPixelChanging,
): Promise<number> {
  const fed = feed(desk, name, total + 1, draw);
  await desk.uno.until(() => fed.isOver, 120_000);
  const { arrivalsMs } = fed;
  return (1000 * (arrivalsMs.length - 1)) / ((arrivalsMs.at(-1) ?? NaN) - (arrivalsMs[0] ?? NaN));
}

/** The libraries as they come. Each frame waits until the last is shown: sent back to back, NeoPixel frames go wrong. */
export async function librariesFramesASecond(name: string): Promise<number> {
  const libraries = await Libraries.start(rigOf('console'));
  const { uno } = libraries;
  const paint = libraries[name]();
  await libraries.bytesFor(() => {});
  const startMs = uno.clock.now();
  const counts = [0, 1];
  for (const count of counts) {
    const frame = new Frame(uno.picture(name));
    everyPixelChanging(frame, count);
    paint(frame);
    await uno.until(() => matcherFor(name)(uno.picture(name).pixels, frame.pixels));
  }
  const rate = (1000 * counts.length) / (uno.clock.now() - startMs);
  await uno.stop();
  return rate;
}
