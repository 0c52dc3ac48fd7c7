import type { Screen } from '../../core/display.js';
import type { I2cBus } from '../mcu/twi.js';
import type { Pins } from '../pins.js';
import type { Random } from '../random.js';
import type { Timeline } from '../timeline.js';
import type { Buttons } from './buttons.js';
import type { Pots } from './pots.js';

/** What a part shows while it lies flat, row by row. A mono part gives 0 or 1 for each pixel, to keep messages small. */
export interface FlatPicture extends Screen {
  readonly pixels: Uint8Array | Uint32Array;
}

/** What a part is plugged into. */
export interface Breadboard {
  readonly pins: Pins;
  readonly i2c: I2cBus;
  readonly timeline: Timeline;
  /** The part's own. */
  readonly random: Random;
  /** A part adds to these whatever of it the player works. */
  readonly buttons: Buttons;
  readonly pots: Pots;
  /** Says that the part may look different, and since which cycle. */
  pictureChanged(atCycle: number): void;
  pitchChanged(hertz: number, atCycle: number): void;
}

/** What the circuit may ask of a part, beyond what goes over its wires. */
export interface Model {
  /** Only a display has this. */
  picture?(): FlatPicture;
  /** Whether even a picture like the last one is reported. */
  readonly reportsEveryFrame?: boolean;
  readonly registers?: unknown;
  /** Without power a display is dark, and it comes back with its memory random. */
  setPower?(isOn: boolean): void;
  /** What a spike on the supply does: random registers and memory. */
  upset?(): void;
  /** An encoder is turned, clockwise for a positive count, after any turns that it is still making. */
  turn?(clicks: number, clicksPerSecond: number): void;
  /** A tilt sensor's right side, and the side nearest the player, are tipped down by so many degrees. */
  tilt?(right: number, towards: number): void;
  /** All its wires fall out, or are put back. */
  setWired?(isWired: boolean): void;
  /** A remote's key has been pressed, and held for this many repeats. */
  receiveInfrared?(code: number, repeats: number): void;
}
