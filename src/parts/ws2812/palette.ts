// A big panel as the sketch holds it: a palette of 16 colours, and then four bits for each pixel.
import { channels } from '../../graphics/colour.js';
import { reduceColours } from '../../graphics/palette.js';
import { type Command, Most, paletteRun, type StripWiring } from '../../link/sketch/commands.js';
import { unknown } from '../common/display.js';
import { changedRuns } from './runs.js';

export const paletteColours = 16;

const paletteBytes = 3 * paletteColours;
// Sending this many unchanged bytes costs no more than starting another run.
const longestGap = 12;
// Changing a colour costs as many bytes as this many pixels.
const pixelsPerColour = 6;

export const bytesWithPalette = (pixelCount: number): number => paletteBytes + Math.ceil(pixelCount / 2);

/** Keeps a copy of the board's memory, and gives the commands that change it to each new picture. */
export class PaletteMemory {
  #bytes: Int32Array;
  #colours = new Int32Array(paletteColours);
  #slotOfPixel: Uint8Array;

  /** Of strips that have just been set up, which makes every byte zero. */
  constructor(
    private readonly strips: readonly StripWiring[],
    pixelCount: number,
  ) {
    this.#bytes = new Int32Array(bytesWithPalette(pixelCount));
    this.#slotOfPixel = new Uint8Array(pixelCount);
  }

  /** They end in a show. A pixel that is `unknown` in `held` is sent even if it has not changed. */
  commands(wanted: Int32Array, held?: Int32Array): Command[] {
    const { palette, indices } = reduceColours(wanted, paletteColours);
    const slots = this.#slotsFor(palette, indices);
    palette.forEach((colour, index) => (this.#colours[slots[index] ?? 0] = colour));
    const slotOfPixel = (this.#slotOfPixel = indices.map((index) => slots[index] ?? 0));

    const before = this.#bytes;
    const bytes = (this.#bytes = new Int32Array(before.length));
    this.#colours.forEach((colour, slot) => bytes.set(channels(colour), 3 * slot));
    for (let pixel = 0; pixel < slotOfPixel.length; pixel += 2) {
      const at = paletteBytes + pixel / 2;
      bytes[at] = ((slotOfPixel[pixel] ?? 0) << 4) | (slotOfPixel[pixel + 1] ?? 0);
      if (held?.[pixel] === unknown || held?.[pixel + 1] === unknown) before[at] = unknown;
    }

    const runs = changedRuns(bytes, before, longestGap, Most.paletteBytes);
    if (runs.length === 0) return [paletteRun(0, [], this.strips)];
    // The longest goes last, since the run that ends in a show can arrive during the show before it.
    runs.sort((a, b) => a.end - a.first - (b.end - b.first));
    return runs.map(({ first, end }, index) =>
      paletteRun(first, [...bytes.subarray(first, end)], index === runs.length - 1 ? this.strips : []),
    );
  }

  /** Each colour takes the slot that saves the most bytes. So a fade, or a step of dimming, changes only the palette. */
  #slotsFor(palette: readonly number[], indices: Uint8Array): number[] {
    const savings = Int32Array.from({ length: palette.length * paletteColours }, (_, pair) =>
      palette[Math.floor(pair / paletteColours)] === this.#colours[pair % paletteColours] ? pixelsPerColour : 0,
    );
    indices.forEach((index, pixel) => {
      const pair = index * paletteColours + (this.#slotOfPixel[pixel] ?? 0);
      savings[pair] = (savings[pair] ?? 0) + 1;
    });
    const slots: number[] = [];
    const taken = new Set<number>();
    for (const pair of [...savings.keys()].sort((a, b) => (savings[b] ?? 0) - (savings[a] ?? 0))) {
      const [index, slot] = [Math.floor(pair / paletteColours), pair % paletteColours];
      if (slots[index] !== undefined || taken.has(slot)) continue;
      slots[index] = slot;
      taken.add(slot);
    }
    return slots;
  }
}
