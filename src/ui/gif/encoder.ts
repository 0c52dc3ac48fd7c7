import { GifWriter } from 'omggif';
import type { Picture } from '../../graphics/frame.js';

interface Patch {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly palette: number[];
  readonly indices: number[];
  readonly startMs: number;
}

const mostColours = 256;
/** Index 0 of every palette lets the picture before show through. */
const unchanged = 0;
const notAColour = 0xffffffff;
/** Low bits are dropped until a picture's colours fit a palette. The last mask leaves 128. */
const colourMasks = [0xffffff, 0xf8f8f8, 0xf0f0f0, 0xe0e0e0, 0xc0e0c0];
/** Browsers take a shorter delay to mean a tenth of a second. */
const shortestDelayCs = 2;
const longestDelayCs = 0xffff;
const headerBytes = 1024;

/** Writes a GIF that loops for ever. Each picture is stored as the rectangle in which it differs from the last. */
export class GifEncoder {
  readonly #writer: GifWriter;
  readonly #width: number;
  readonly #shown: Uint32Array;
  /** omggif writes into a buffer that it cannot grow, so this holds one picture at a time. */
  readonly #scratch: Uint8Array;
  readonly #chunks: Uint8Array[] = [];
  /** A picture is written once its length is known, which is when the next one comes. */
  #waiting: Patch | undefined;

  constructor(width: number, height: number) {
    this.#width = width;
    this.#shown = new Uint32Array(width * height).fill(notAColour);
    // LZW spends at most twelve bits on a pixel.
    this.#scratch = new Uint8Array(2 * width * height + headerBytes);
    this.#writer = new GifWriter(this.#scratch, width, height, { loop: 0 });
  }

  /** The picture shows from that time on. */
  add({ pixels }: Picture, startMs: number): void {
    const patch = this.#patchTo(pixels, startMs);
    if (!patch) return;
    this.#write(startMs);
    this.#waiting = patch;
    this.#shown.set(pixels);
  }

  finish(endMs: number): Uint8Array {
    this.#write(endMs);
    this.#keep(this.#writer.end());
    return Buffer.concat(this.#chunks);
  }

  #patchTo(pixels: Uint32Array, startMs: number): Patch | undefined {
    const [shown, stride] = [this.#shown, this.#width];
    let [left, right, top, bottom] = [stride, -1, -1, -1];
    for (let at = 0; at < pixels.length; at++) {
      if (pixels[at] === shown[at]) continue;
      left = Math.min(left, at % stride);
      right = Math.max(right, at % stride);
      bottom = Math.floor(at / stride);
      if (top < 0) top = bottom;
    }
    if (top < 0) return undefined;

    const [width, height] = [right - left + 1, bottom - top + 1];
    const indices = new Array<number>(width * height).fill(unchanged);
    const indexOf = new Map<number, number>();
    for (const mask of colourMasks) {
      indexOf.clear();
      for (let y = 0; y < height; y++) {
        for (let x = 0, at = (top + y) * stride + left; x < width; x++, at++) {
          if (pixels[at] === shown[at]) continue;
          const colour = (pixels[at] ?? 0) & mask;
          if (!indexOf.has(colour)) indexOf.set(colour, indexOf.size + 1);
          indices[y * width + x] = indexOf.get(colour) ?? unchanged;
        }
      }
      if (indexOf.size < mostColours) break;
    }
    const colours = [0, ...indexOf.keys()];
    const palette = Array.from({ length: 2 ** Math.ceil(Math.log2(colours.length)) }, (_, at) => colours[at] ?? 0);
    return { left, top, width, height, palette, indices, startMs };
  }

  #write(endMs: number): void {
    if (!this.#waiting) return;
    const { left, top, width, height, palette, indices, startMs } = this.#waiting;
    // Both ends are rounded, rather than the length, so that the roundings do not add up.
    const lengthCs = Math.round(endMs / 10) - Math.round(startMs / 10);
    const delay = Math.min(longestDelayCs, Math.max(shortestDelayCs, lengthCs));
    const leaveInPlace = 1;
    const options = { palette, delay, transparent: unchanged, disposal: leaveInPlace };
    this.#keep(this.#writer.addFrame(left, top, width, height, indices, options));
  }

  #keep(length: number): void {
    this.#chunks.push(this.#scratch.slice(0, length));
    this.#writer.setOutputBufferPosition(0);
  }
}
