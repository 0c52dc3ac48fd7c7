import type { Palette } from './palette.js';
import { copyBytes, Longest, mostNested, paletteSize, repeatBytes, shortestCopy } from './steps.js';

/** A step of the command being packed, from which a repeat could start. */
export interface Source {
  readonly pixel: number;
  readonly offset: number;
  readonly paletteTime: number;
  /** How many repeats deep it goes. */
  readonly depth: number;
}

export interface Match {
  readonly source: Source;
  readonly length: number;
  readonly depth: number;
}

/** Pixels that the command has in full, from which a copy could take some. */
export interface Written {
  readonly pixel: number;
  readonly offset: number;
  readonly length: number;
}

// How far ahead to look for more uses of a colour before giving it a slot.
const lookAhead = 320;

/** Finds what recurs among the pixels that are being packed. It changes nothing. */
export class Finder {
  constructor(
    private readonly pixels: Uint8Array | Uint16Array,
    private readonly palette: Palette,
    private readonly bytesPerPixel: number,
  ) {}

  runAt(start: number, end: number): number {
    const { pixels } = this;
    let at = start + 1;
    while (at < end && pixels[at] === pixels[start]) at++;
    return at - start;
  }

  /** Whether the colour here comes often enough to be cheaper in the palette than written out. */
  deservesSlot(start: number): boolean {
    const { pixels } = this;
    const end = Math.min(pixels.length, start + lookAhead);
    let wanted = this.bytesPerPixel === 1 ? 12 : 4;
    // After this many other new colours, it would probably have lost its slot again.
    let rivals = 2 * paletteSize;
    for (let at = start; at < end && wanted > 0 && rivals > 0; at++) {
      if (pixels[at] === pixels[start]) wanted--;
      else if (pixels[at] !== pixels[at - 1] && !this.palette.has(pixels[at] ?? 0)) rivals--;
    }
    return wanted === 0;
  }

  /** The longest stretch from `start` that earlier steps have painted already, if a repeat is the cheaper way. */
  bestMatch(start: number, end: number, sources: readonly Source[]): Match | undefined {
    const { pixels } = this;
    const longest = end - start;
    let best: Source | undefined;
    let bestLength = repeatBytes;
    let tooDeepAt = Infinity;
    for (let index = sources.length - 1, source = sources[index]; source; source = sources[--index]) {
      const { pixel: from, depth } = source;
      if (depth === mostNested) tooDeepAt = from;
      if (pixels[from + bestLength] !== pixels[start + bestLength]) continue;
      const most = Math.min(longest, tooDeepAt - from);
      let length = 0;
      while (length < most && pixels[from + length] === pixels[start + length]) length++;
      if (length > bestLength) [best, bestLength] = [source, length];
    }
    if (!best || !this.#costsMoreThan(repeatBytes, start, start + bestLength)) return undefined;
    const { pixel: from } = best;
    const passed = sources.filter(({ pixel }) => pixel >= from && pixel < from + bestLength);
    return { source: best, length: bestLength, depth: 1 + Math.max(...passed.map(({ depth }) => depth)) };
  }

  #costsMoreThan(stepBytes: number, start: number, end: number): boolean {
    let bytes = 0;
    for (let at = start, length; at < end && bytes <= stepBytes; at += length) {
      length = this.runAt(at, Math.min(end, at + Longest.run));
      if (!this.palette.has(this.pixels[at] ?? 0)) bytes += this.bytesPerPixel;
      else bytes += length > Longest.shortRun ? 2 : Math.min(1, length / 2);
    }
    return bytes > stepBytes;
  }

  /** The longest stretch from `start` that is already written out in full, if a copy is the cheaper way. */
  bestCopy(start: number, end: number, written: readonly Written[]): Written | undefined {
    const { pixels } = this;
    const longest = Math.min(Longest.copy, end - start);
    let best: Written | undefined;
    for (const { pixel, offset, length: count } of written) {
      for (let skipped = 0; skipped + shortestCopy <= count; skipped++) {
        const [from, most] = [pixel + skipped, Math.min(longest, count - skipped)];
        let length = 0;
        while (length < most && pixels[from + length] === pixels[start + length]) length++;
        if (length < shortestCopy || length <= (best?.length ?? 0)) continue;
        best = { pixel: from, offset: offset + skipped * this.bytesPerPixel, length };
      }
    }
    // Breaking off a step for it costs a byte too.
    return best && this.#costsMoreThan(copyBytes + 1, start, start + best.length) ? best : undefined;
  }
}
