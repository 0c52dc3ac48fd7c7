// The sketch's commands for a screen that has a data/command pin: a TFT, or an SPI OLED.
import type { Link } from '../../link.js';
import type { Job } from '../../scheduling/wire.js';
import type { Command } from '../commands.js';
import { sendCommand } from '../dialect.js';
import { costsFor, cyclesPerByte, cyclesPerCommand, cyclesPerUs } from './costs.js';
import { Packer, type PixelFormat } from './packer.js';
import { Palette } from './palette.js';
import type { Place } from './steps.js';

const Code = { choose: 0x12, commands: 0x13, paint: 0x14 } as const;
const Option = { mayUseSpi: 1, clockIdlesHigh: 2, oneBytePixels: 4 } as const;
const noPin = 0;

export interface ScreenWiring {
  readonly data: number;
  readonly clock: number;
  readonly cs?: number;
  readonly dc: number;
  readonly clockIdlesHigh: boolean;
  readonly bytesPerPixel: 1 | 2;
  /** Whether the processor's own SPI can drive it just now. */
  isOnSpi(): boolean;
}

/** One of the screen's own commands: its code, then its parameters. */
export type ScreenCommand = readonly [code: number, ...parameters: number[]];

/** What the sketch remembers, which all the screens on one board share. */
class Remembered {
  static readonly #byLink = new WeakMap<Link, Remembered>();
  readonly palette = new Palette();
  choice = '';

  static on(link: Link): Remembered {
    let remembered = Remembered.#byLink.get(link);
    if (!remembered) Remembered.#byLink.set(link, (remembered = new Remembered()));
    return remembered;
  }
}

export class ScreenBus {
  readonly #remembered: Remembered;

  constructor(
    private readonly link: Link,
    private readonly wiring: ScreenWiring,
  ) {
    this.#remembered = Remembered.on(link);
  }

  get #format(): PixelFormat {
    const { bytesPerPixel } = this.wiring;
    return { bytesPerPixel, costs: costsFor(bytesPerPixel, this.wiring.isOnSpi()) };
  }

  /** The board has been set up afresh. */
  forget(): void {
    this.#remembered.palette.forget();
    this.#remembered.choice = '';
  }

  /** Sends them as one piece. */
  send(...commands: readonly ScreenCommand[]): void {
    const data = commands.flatMap(([code, ...parameters]) => [code, parameters.length, ...parameters]);
    const cycles = data.length * this.#format.costs.commandByte;
    this.#send(costed(Code.commands, data, cycles));
  }

  /** Fills each place in turn with the pixels, a command to a piece. */
  *paint(pixels: Uint8Array | Uint16Array, places: readonly Place[]): Job {
    const packer = new Packer(pixels, places, this.#format, this.#remembered.palette);
    for (let isFirst = true; !packer.isDone; isFirst = false) {
      if (!isFirst) yield;
      this.#send(paintCommand(packer));
    }
  }

  /** The commands that `paint` would send to a board with an empty palette. */
  rehearse(pixels: Uint8Array | Uint16Array, places: readonly Place[]): Command[] {
    const packer = new Packer(pixels, places, this.#format, new Palette());
    const commands: Command[] = [];
    while (!packer.isDone) commands.push(paintCommand(packer));
    return commands;
  }

  #send(toScreen: Command): void {
    const { wiring, link } = this;
    const options =
      (wiring.isOnSpi() ? Option.mayUseSpi : 0) |
      (wiring.clockIdlesHigh ? Option.clockIdlesHigh : 0) |
      (wiring.bytesPerPixel === 1 ? Option.oneBytePixels : 0);
    const choice = [wiring.data, wiring.clock, wiring.cs ?? noPin, wiring.dc, options];
    if (String(choice) !== this.#remembered.choice) sendCommand(link.wire, costed(Code.choose, choice, 0));
    this.#remembered.choice = String(choice);
    sendCommand(link.wire, toScreen);
  }
}

function costed(code: number, data: readonly number[], cycles: number): Command {
  return { code, data, overlappedUs: (cyclesPerCommand + cyclesPerByte * data.length + cycles) / cyclesPerUs };
}

function paintCommand(packer: Packer): Command {
  const { bytes, cycles } = packer.next();
  return costed(Code.paint, bytes, cycles);
}
