// Turns colours into lit and unlit pixels, for a display that has nothing between.
import { black, channels, type Colour, white } from '../graphics/colour.js';
import type { Picture } from '../graphics/frame.js';

/** From 0 to 1, with the weights of ITU-R BT.601. */
function brightnessOf(colour: Colour): number {
  const [r, g, b] = channels(colour);
  return (0.299 * r + 0.587 * g + 0.114 * b) / 255;
}

/** Each pixel's brightness, stretched so that all the frames together reach from black to white. */
function stretched(frames: readonly Picture[], ignoredShare: number): Float32Array[] {
  const greys = frames.map(({ pixels }) => Float32Array.from(pixels, brightnessOf));
  const counts = new Uint32Array(256);
  for (const frame of greys)
    for (const grey of frame) counts[Math.round(grey * 255)] = (counts[Math.round(grey * 255)] ?? 0) + 1;
  const ignored = ignoredShare * counts.reduce((sum, count) => sum + count, 0);
  let [below, above] = [0, 0];
  const darkest = counts.findIndex((count) => (below += count) > ignored) / 255;
  const lightest = counts.findLastIndex((count) => (above += count) > ignored) / 255;
  if (lightest <= darkest) return greys;
  return greys.map((frame) => frame.map((grey) => Math.min(1, Math.max(0, (grey - darkest) / (lightest - darkest)))));
}

/** Bill Atkinson's pattern passes on three quarters of each error, which keeps shadows and highlights clean. */
const neighbours = [
  [1, 0],
  [2, 0],
  [-1, 1],
  [0, 1],
  [1, 1],
  [0, 2],
] as const;

function diffused(greys: Float32Array, width: number): Uint32Array {
  return new Uint32Array(greys.length).map((_, at) => {
    const grey = greys[at] ?? 0;
    const isLit = grey >= 0.5;
    for (const [across, down] of neighbours) {
      const [x, to] = [(at % width) + across, at + down * width + across];
      if (x >= 0 && x < width && to < greys.length) greys[to] = (greys[to] ?? 0) + (grey - Number(isLit)) / 8;
    }
    return isLit ? white : black;
  });
}

const bayer = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/** A fixed pattern, so what stands still in an animation neither shimmers nor has to be sent again. */
function patterned(greys: Float32Array, width: number): Uint32Array {
  return Uint32Array.from(greys, (grey, at) => {
    const rank = bayer[(Math.floor(at / width) % 4) * 4 + ((at % width) % 4)] ?? 0;
    return grey > (rank + 0.5) / bayer.length ? white : black;
  });
}

/** Where each of an artist's pixels is one of the display's, there is no room for a pattern. */
function outlined(greys: Float32Array): Uint32Array {
  return Uint32Array.from(greys, (grey) => (grey >= 0.25 ? white : black));
}

const ways = { diffused, patterned, outlined };
export type Shading = keyof typeof ways;

export function inMono(frames: readonly Picture[], shading: Shading): Picture[] {
  // A photo's few brightest and darkest specks should not set its contrast.
  const greys = stretched(frames, shading === 'diffused' ? 0.01 : 0);
  return frames.map(({ width, height }, index) => {
    return { width, height, pixels: ways[shading](greys[index] ?? new Float32Array(0), width) };
  });
}
