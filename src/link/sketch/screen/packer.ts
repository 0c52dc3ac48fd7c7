// Packs pixels into the steps of paint commands. It is greedy: at each place it takes the step that saves most there.
import type { ScreenCosts, StepCost } from './costs.js';
import { Finder, type Match, type Source, type Written } from './finder.js';
import type { Palette } from './palette.js';
import {
  copyBytes,
  countedStep,
  Longest,
  mostPixels,
  paletteSize,
  type Place,
  repeatBytes,
  runStep,
  shortestCopy,
  Step,
} from './steps.js';

export interface PixelFormat {
  readonly bytesPerPixel: 1 | 2;
  readonly costs: ScreenCosts;
}

export interface Packed {
  readonly bytes: readonly number[];
  /** How long the board takes to paint them. */
  readonly cycles: number;
}

/** A way to spell out the next pixels, and the bytes that it saves over runs. */
interface Spelling {
  readonly length: number;
  readonly saving: number;
}

// The board reads no button while it paints, so a command ends after 3.5 ms.
const mostCycles = 56_000;
// A spelling is given up when it has fallen this many bytes behind its best.
const mostLostBytes = 2;
const none: Spelling = { length: 0, saving: 0 };

/** One picture's changed pixels, on their way to the board a command at a time. */
export class Packer {
  /** Pixels that are already packed. */
  #done = 0;
  #nextPlace = 0;
  #placeEnd = 0;
  readonly #finder: Finder;
  /** All of its colours, if the palette has room for them. */
  readonly #fewColours: readonly number[] | undefined;

  // The command being packed.
  #bytes: number[] = [];
  #sources: Source[] = [];
  #written: Written[] = [];
  #cycles = 0;
  #first = 0;
  /** What each of its pixels costs, with the step that it begins, since a repeat pays that again. */
  readonly #pixelCycles = new Uint16Array(mostPixels + 1);

  /** `pixels` fill each of the places in turn. */
  constructor(
    private readonly pixels: Uint8Array | Uint16Array,
    private readonly places: readonly Place[],
    private readonly format: PixelFormat,
    private readonly palette: Palette,
  ) {
    this.#finder = new Finder(pixels, palette, format.bytesPerPixel);
    const colours = new Set<number>();
    for (let at = 0; at < pixels.length && colours.size <= paletteSize; at++) {
      if (pixels[at] !== pixels[at - 1]) colours.add(pixels[at] ?? 0);
    }
    this.#fewColours = colours.size <= paletteSize ? [...colours] : undefined;
  }

  get isDone(): boolean {
    return this.#done === this.pixels.length;
  }

  /** The next command. It counts on the palette as it is now, so it must be sent before any other is packed. */
  next(): Packed {
    this.#bytes = [];
    this.#sources = [];
    this.#written = [];
    this.#cycles = 0;
    this.#first = this.#done;
    this.#pixelCycles.fill(0);
    this.#loadFewColours();
    while (!this.isDone && this.#cycles < mostCycles && this.#done - this.#first < mostPixels && this.#addStep());
    return { bytes: this.#bytes, cycles: this.#cycles };
  }

  /** Before any pixel, so that no spelling is cut short for want of one, and no repeat has to load one again. */
  #loadFewColours(): void {
    const colours = this.#fewColours ?? [];
    for (const colour of colours) if (this.palette.has(colour)) this.palette.use(colour);
    for (const colour of colours) if (!this.palette.has(colour)) this.#addColour(colour);
    this.#pixelCycles[0] = 0;
  }

  get #room(): number {
    return Longest.commandBytes - this.#bytes.length;
  }

  get #costs(): ScreenCosts {
    return this.format.costs;
  }

  /** Where a step of this kind must end. */
  #limit([, pixelCycles] = this.#costs.longRun): number {
    const affordable = Math.ceil((mostCycles - this.#cycles) / pixelCycles);
    return Math.min(this.#placeEnd, this.#first + mostPixels, this.#done + Math.max(1, affordable));
  }

  /** Returns false if there is no room for one. */
  #addStep(): boolean {
    if (this.#done === this.#placeEnd) return this.#addPlace();
    const match = this.#room >= repeatBytes ? this.#matchAt(this.#done, this.#sources) : undefined;
    const copy = this.#room >= copyBytes ? this.#copyAt(this.#done, this.#written) : undefined;
    if (copy && copy.length * repeatBytes >= (match?.length ?? 0) * copyBytes) return this.#addCopy(copy);
    // Two colours can be spelt out so cheaply that a short repeat may be the worse way.
    if (match && (match.length > 8 * (repeatBytes + 2) || this.#asBits().length < 2 * match.length))
      return this.#addRepeat(match);

    const colour = this.pixels[this.#done] ?? 0;
    if (!this.palette.has(colour))
      return this.#finder.deservesSlot(this.#done) ? this.#addColour(colour) : this.#addRaw();
    const [bits, indices] = [this.#asBits(), this.#asIndices()];
    if (bits.saving > indices.saving) return this.#addBits(bits.length);
    if (indices.saving > 0) return this.#addIndices(indices.length);
    const longest = this.#room > 1 ? Longest.run : Longest.shortRun;
    const length = this.#finder.runAt(this.#done, Math.min(this.#limit(), this.#done + longest));
    const cost = length > Longest.shortRun ? this.#costs.longRun : this.#costs.shortRun;
    return this.#room > 0 && this.#add(() => runStep(this.palette.use(colour), length), length, cost);
  }

  #matchAt(start: number, sources: readonly Source[]): Match | undefined {
    return this.#finder.bestMatch(start, this.#limit(), sources);
  }

  #copyAt(start: number, written: readonly Written[]): Written | undefined {
    return this.#finder.bestCopy(start, this.#limit(this.#costs.raw), written);
  }

  #source(depth = 0): Source {
    return { pixel: this.#done, offset: this.#bytes.length, paletteTime: this.palette.time, depth };
  }

  /** Adds a step that paints this many pixels. */
  #add(bytesOf: () => number[], length: number, [stepCycles, each]: StepCost): true {
    this.#sources.push(this.#source());
    this.#bytes.push(...bytesOf());
    const start = this.#done - this.#first;
    const before = this.#pixelCycles[start] ?? 0;
    this.#pixelCycles.fill(each, start, start + length)[start] = before + each + stepCycles;
    this.#cycles += stepCycles + each * length;
    this.#done += length;
    return true;
  }

  /** Adds a step that paints nothing. A repeat passes through it, so the next pixel bears that cost. */
  #addBetween(bytes: readonly number[], cycles: number): true {
    const next = this.#done - this.#first;
    this.#bytes.push(...bytes);
    this.#pixelCycles[next] = (this.#pixelCycles[next] ?? 0) + this.#costs.colour;
    this.#cycles += cycles;
    return true;
  }

  #addPlace(): boolean {
    const place = this.places[this.#nextPlace];
    if (!place || this.#room < place.step.length) return false;
    this.#nextPlace++;
    this.#placeEnd += place.pixelCount;
    return this.#addBetween(place.step, this.#costs.place);
  }

  #bytesOf(colour: number): number[] {
    return this.format.bytesPerPixel === 1 ? [colour] : [colour & 0xff, colour >> 8];
  }

  #addColour(colour: number): boolean {
    if (this.#room < 1 + this.format.bytesPerPixel) return false;
    const { slot, lastUsedAt } = this.palette.add(colour);
    // Steps that used the slot would paint the new colour if they were repeated.
    this.#sources = this.#sources.filter(({ paletteTime }) => paletteTime >= lastUsedAt);
    return this.#addBetween([(Step.colour << 4) | slot, ...this.#bytesOf(colour)], this.#costs.colour);
  }

  #addCopy({ offset, length }: Written): true {
    return this.#add(() => [(Step.copy << 4) | (length - shortestCopy), offset], length, this.#costs.raw);
  }

  #addRepeat({ source, length: longest, depth }: Match): true {
    const cycles = this.#pixelCycles;
    const [from, to] = [source.pixel - this.#first, this.#done - this.#first];
    const between = cycles[to] ?? 0;
    this.#cycles += this.#costs.repeat;
    let length = 0;
    do {
      // Each time round, a repeat also passes through whatever lies just before it.
      const isRoundAgain = length > 0 && length % (to - from) === 0;
      const cost = (cycles[from + (length % (to - from))] ?? 0) + (isRoundAgain ? between + this.#costs.turn : 0);
      cycles[to + length] = length === 0 ? cost + between + this.#costs.repeat : cost;
      this.#cycles += cost;
    } while (++length < longest && this.#cycles < mostCycles);
    this.#sources.push(this.#source(depth));
    this.#bytes.push((Step.repeat << 4) | (length >> 8), length & 0xff, source.offset);
    this.#done += length;
    // The colours in it count as used now, or a repeat of this repeat could outlive one of them.
    for (let at = this.#done - length; at < this.#done; at += this.#finder.runAt(at, this.#done)) {
      const colour = this.pixels[at] ?? 0;
      if (this.palette.has(colour)) this.palette.use(colour);
    }
    return true;
  }

  /** The best length for a step that spells out `perByte` pixels in each byte, among those that it `canSpell`. */
  #spelling(headerBytes: number, perByte: number, end: number, canSpell: (colour: number) => boolean): Spelling {
    const start = this.#done;
    let sources: Source[] | undefined;
    let best = none;
    let lead = -headerBytes;
    let runBytes = 0;
    for (let at = start; at < end && canSpell(this.pixels[at] ?? 0);) {
      const match = at > start && this.#matchAt(at, (sources ??= [...this.#sources, this.#source()]));
      if (match && match.length > (perByte - 1) * (repeatBytes + headerBytes)) break;
      const run = this.#finder.runAt(at, end);
      at += run;
      runBytes += run > Longest.shortRun ? 2 : 1;
      const bytes = Math.floor((at - start) / perByte);
      // What does not fill a byte is left to the next step.
      const saving = runBytes - headerBytes - Math.ceil((at - start) / perByte);
      if (saving >= best.saving && saving > 0 && bytes > 0) best = { length: bytes * perByte, saving };
      lead = Math.max(lead, saving);
      if (saving < lead - mostLostBytes) break;
    }
    return best;
  }

  #asIndices(): Spelling {
    const end = Math.min(this.#limit(this.#costs.indices), this.#done + 2 * this.#countable(1));
    return this.#spelling(1, 2, end, (colour) => this.palette.has(colour));
  }

  /** How many items of this size fit in a step that has a count. */
  #countable(bytesEach: number): number {
    const short = Math.min(Longest.shortCount, Math.floor((this.#room - 1) / bytesEach));
    return Math.max(short, Math.floor((this.#room - 2) / bytesEach));
  }

  #addIndices(length: number): true {
    const { pixels, palette } = this;
    const slotAt = (at: number): number => palette.use(pixels[this.#done + at] ?? 0);
    const pairs = (): number[] =>
      Array.from({ length: length / 2 }, (_, at) => (slotAt(2 * at) << 4) | slotAt(2 * at + 1));
    return this.#add(() => [...countedStep(Step.indices, length / 2), ...pairs()], length, this.#costs.indices);
  }

  /** The colour here, and the next one that differs. */
  #twoColours(): [number, number] {
    const zero = this.pixels[this.#done] ?? 0;
    return [zero, this.pixels[this.#done + this.#finder.runAt(this.#done, this.#limit())] ?? zero];
  }

  #asBits(): Spelling {
    const [zero, one] = this.#twoColours();
    if (!this.palette.has(zero) || !this.palette.has(one)) return none;
    const end = Math.min(this.#limit(this.#costs.bits), this.#done + 8 * Math.min(Longest.bitBytes, this.#room - 2));
    return this.#spelling(2, 8, end, (colour) => colour === zero || colour === one);
  }

  #addBits(length: number): true {
    const [zero, one] = this.#twoColours();
    const bits = new Array<number>(length / 8).fill(0);
    for (let at = 0; at < length; at++) {
      if (this.pixels[this.#done + at] !== zero) bits[at >> 3] = (bits[at >> 3] ?? 0) | (0x80 >> (at & 7));
    }
    const header = (): number[] => [
      (Step.bits << 4) | (bits.length - 1),
      (this.palette.use(zero) << 4) | this.palette.use(one),
    ];
    return this.#add(() => [...header(), ...bits], length, this.#costs.bits);
  }

  /** Writes pixels out in full, up to a place where some other step would save more than it costs to come back. */
  #addRaw(): boolean {
    const { pixels, palette, format } = this;
    const start = this.#done;
    const end = Math.min(this.#limit(this.#costs.raw), start + this.#countable(format.bytesPerPixel));
    if (end <= start) return false;
    const sources = [...this.#sources, this.#source()];
    // Leaving and coming back costs a byte or two, which this many cheap pixels make up for.
    const cheapCount = format.bytesPerPixel === 1 ? 4 : 3;
    const leavesAt = (at: number): boolean => {
      const ahead = pixels.subarray(at, at + cheapCount);
      if (ahead.every((colour) => palette.has(colour))) return true;
      if (this.#finder.runAt(at, at + ahead.length) === cheapCount && this.#finder.deservesSlot(at)) return true;
      const written = [...this.#written, { pixel: start, offset: 0, length: at - start }];
      return (this.#matchAt(at, sources) ?? this.#copyAt(at, written)) !== undefined;
    };
    let at = start + 1;
    while (at < end && !leavesAt(at)) at++;
    const bytes = [...pixels.subarray(start, at)].flatMap((colour) => this.#bytesOf(colour));
    const header = countedStep(Step.raw, at - start);
    this.#written.push({ pixel: start, offset: this.#bytes.length + header.length, length: at - start });
    return this.#add(() => [...header, ...bytes], at - start, this.#costs.raw);
  }
}
