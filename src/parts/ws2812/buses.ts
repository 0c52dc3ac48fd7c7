// How colours reach the NeoPixels, on each firmware.
import { channels } from '../../graphics/colour.js';
import { runsSketch } from '../../link/dialect.js';
import { PixelCommand, sysex, Sysex, toSevenBits } from '../../link/firmata/protocol.js';
import type { Link } from '../../link/link.js';
import type { Job, Wire } from '../../link/scheduling/wire.js';
import {
  type Command,
  Most,
  paletteConfig,
  pixelConfig,
  pixelRun,
  pixelsIn,
  type StripWiring,
} from '../../link/sketch/commands.js';
import { msToSend, sendCommand } from '../../link/sketch/dialect.js';
import { hasFeature } from '../../link/sketch/features.js';
import { onStatus } from '../../link/sketch/reliable-channel.js';
import { type Timing, unknown } from '../common/display.js';
import { makeOutputs } from '../common/output.js';
import { fullColourPixelsFor, usualMaxPixels } from './limits.js';
import { bytesWithPalette, paletteColours, PaletteMemory } from './palette.js';
import { changedRuns } from './runs.js';

/** How colours reach the NeoPixels. Pixels are in strip order, and their bytes leave the board green, red, blue. */
export interface PixelBus {
  readonly timing: Timing;
  readonly isMidPicture?: boolean;
  /** How many colours one picture may have, if there is a limit. */
  readonly mostColours?: number;
  /** Has the strips set up afresh, by the time of the next `show`. */
  setUp(): void;
  /** Shows `wanted` all at once. `held` is what the board has now, or `unknown`. */
  show(wanted: Int32Array, held: Int32Array): Job;
}

const bytesPerPixel = 10;
const pixelsPerPiece = 5;
const pixelsInAStep = 6;

function commonest(colours: Int32Array): number {
  const counts = new Map<number, number>();
  for (const colour of colours) counts.set(colour, (counts.get(colour) ?? 0) + 1);
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}

/** node-pixel's messages, which cost ten bytes a pixel. The dialect pads each show. */
class StockPixelBus implements PixelBus {
  readonly timing: Timing;

  constructor(
    private readonly wire: Wire,
    private readonly strips: readonly StripWiring[],
  ) {
    const pixelMs = bytesPerPixel / wire.dialect.bytesPerMs;
    this.timing = { stepMs: pixelsInAStep * pixelMs, frameMs: pixelsIn(strips) * pixelMs };
  }

  setUp(): void {
    makeOutputs(this.wire, ...this.strips.map(({ pin }) => pin));
    this.#send(PixelCommand.config, ...this.strips.flatMap(({ pin, length }) => [pin, ...toSevenBits(length)]));
  }

  *show(wanted: Int32Array, held: Int32Array): Job {
    const differingFrom = (base: (index: number) => number | undefined): number[] =>
      [...wanted.keys()].filter((index) => wanted[index] !== base(index));
    const fill = commonest(wanted);
    const changed = differingFrom((index) => held[index]);
    const unlikeFill = differingFrom(() => fill);
    const isFillCheaper = unlikeFill.length < changed.length;

    if (isFillCheaper) this.#send(PixelCommand.setStrip, ...toSevenBits(fill, 4));
    for (const [count, index] of (isFillCheaper ? unlikeFill : changed).entries()) {
      if (count > 0 && count % pixelsPerPiece === 0) yield;
      this.#send(PixelCommand.setPixel, ...toSevenBits(index), ...toSevenBits(wanted[index] ?? 0, 4));
    }
    this.#send(PixelCommand.show);
  }

  #send(command: number, ...data: number[]): void {
    this.wire.send(sysex(Sysex.pixel, command, ...data));
  }
}

// Sending this many unchanged pixels costs no more than starting another run.
const longestGap = 4;
// About 10 ms of the wire, and all of an 8x8 grid.
const runsPerPiece = 4;

/** The ways in which the board can hold these strips. */
type Forms = 'full colour' | 'palette' | 'either';

/** Runs of changed pixels: at three bytes a pixel, or at four bits with a palette. */
class ArcadePixelBus implements PixelBus {
  readonly timing: Timing;
  readonly mostColours: number | undefined;
  isMidPicture = false;
  /** Undefined until the strips have been set up. */
  #form: PaletteMemory | 'full colour' | undefined;

  constructor(
    private readonly wire: Wire,
    private readonly strips: readonly StripWiring[],
    private readonly forms: Forms,
  ) {
    this.mostColours = forms === 'palette' ? paletteColours : undefined;
    const dark = new Int32Array(pixelsIn(strips));
    // Games have few colours, so they go by the palette's speed where there is one.
    const msFor = (wanted: Int32Array): number =>
      msToSend(
        wire,
        forms === 'full colour' ? this.#runs(wanted, dark) : new PaletteMemory(strips, dark.length).commands(wanted),
      );
    this.timing = { stepMs: msFor(dark.with(0, 1)), frameMs: msFor(dark.map((_, index) => 1 + (index % 2))) };
  }

  setUp(): void {
    this.#form = undefined;
  }

  *show(wanted: Int32Array, held: Int32Array): Job {
    this.isMidPicture = true;
    for (const [index, command] of this.#commands(wanted, held).entries()) {
      if (index > 0 && index % runsPerPiece === 0) yield;
      sendCommand(this.wire, command);
    }
    this.isMidPicture = false;
  }

  #commands(wanted: Int32Array, held: Int32Array): Command[] {
    if (this.#suitsPalette(wanted, held)) {
      if (this.#form instanceof PaletteMemory) return this.#form.commands(wanted, held);
      this.#form = new PaletteMemory(this.strips, wanted.length);
      return [paletteConfig(this.strips), ...this.#form.commands(wanted)];
    }
    if (this.#form === 'full colour') return this.#runs(wanted, held);
    this.#form = 'full colour';
    return [pixelConfig(this.strips), ...this.#runs(wanted, held.slice().fill(unknown))];
  }

  /** A board with room for either changes to a palette once that sends less, and back for a picture with more colours. */
  #suitsPalette(wanted: Int32Array, held: Int32Array): boolean {
    if (this.forms !== 'either') return this.forms === 'palette';
    if (new Set(wanted).size > paletteColours) return false;
    if (this.#form !== 'full colour') return true;
    return 3 * wanted.filter((colour, index) => colour !== held[index]).length > bytesWithPalette(wanted.length);
  }

  #runs(wanted: Int32Array, held: Int32Array): Command[] {
    const runs = changedRuns(wanted, held, longestGap, Most.runPixels);
    return runs.map(({ first, end }, index) => {
      const bytes = [...wanted.subarray(first, end)].flatMap((colour) => channels(colour));
      return pixelRun(first, bytes, index === runs.length - 1 ? this.strips : []);
    });
  }
}

/**
 * The sketch passes over a NeoPixel show that would spoil an infrared code. This sends it again when the code has ended,
 * and gives the way to wait until the pixels that the board has been sent are lit.
 */
export function followHeldShows(
  link: Link,
  chip: { readonly strips: readonly StripWiring[]; readonly isMidPicture: boolean },
): (callback: () => void) => void {
  let waiting: (() => void)[] | undefined;
  link.on('detached', () => (waiting = undefined));
  // A picture that is on its way ends in a show of its own.
  const showAgain = (): void => void (chip.isMidPicture || sendCommand(link.wire, pixelRun(0, [], chip.strips)));
  onStatus(link, ({ isShowHeld, isShowOwed }) => {
    if (isShowOwed) link.sendUrgent(showAgain);
    if (isShowHeld) return void (waiting ??= []);
    // The newest first: only that picture was ever shown.
    for (const callback of waiting?.reverse() ?? []) callback();
    waiting = undefined;
  });
  return (callback) => (waiting ? void waiting.push(callback) : callback());
}

export function pixelBusFor(link: Link, strips: readonly StripWiring[]): PixelBus {
  if (!runsSketch(link)) return new StockPixelBus(link.wire, strips);
  const count = pixelsIn(strips);
  const isBig = count > usualMaxPixels && hasFeature(link, 'palettePixels');
  const bigForms = count > fullColourPixelsFor(link.boardInfo?.pins) ? 'palette' : 'either';
  return new ArcadePixelBus(link.wire, strips, isBig ? bigForms : 'full colour');
}
