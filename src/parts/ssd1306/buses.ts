// How commands and picture bytes reach an OLED, on each firmware.
import type { Pin } from '../../boards/profile.js';
import { runsSketch } from '../../link/dialect.js';
import { I2cMode, sysex, Sysex, toSevenBits } from '../../link/firmata/protocol.js';
import type { Link } from '../../link/link.js';
import type { Job, Wire } from '../../link/scheduling/wire.js';
import { type Command, i2cWrite, Most, shiftOut } from '../../link/sketch/commands.js';
import { msToSend, sendCommand } from '../../link/sketch/dialect.js';
import { hasFeature } from '../../link/sketch/features.js';
import { keepForDisconnect } from '../../link/sketch/kept.js';
import { ScreenBus } from '../../link/sketch/screen/screen-bus.js';
import { commandedPlace } from '../../link/sketch/screen/steps.js';
import type { Timing } from '../common/display.js';
import { bytesPerShiftedBit, makeOutputs, sendPieces, shiftBit } from '../common/output.js';
import { Command as OledCommand } from './commands.js';
import type { OledPart } from './config.js';

/** How commands and picture bytes reach an OLED. */
export interface OledBus {
  readonly timing: Timing;
  /** What moving to another part of the screen costs, counted in picture bytes. */
  readonly addressCost: number;
  /** How many picture bytes one refresh step writes. It must divide 128. */
  readonly refreshBytes: number;
  /** Sets up the pins, other than reset. */
  setUp(): Job;
  command(bytes: readonly number[]): Job;
  data(bytes: Uint8Array): Job;
  /** For a bus that does better than `command` and then `data`. */
  dataAt?(address: readonly number[], bytes: Uint8Array): Job;
  /** For one that does better again with a whole picture's runs at once. */
  allData?(runs: readonly AddressedRun[]): Job;
}

export interface AddressedRun {
  readonly address: readonly number[];
  readonly bytes: Uint8Array;
}

// SSD1306 datasheet, 8.1.5.2: the control byte says what the rest of an I2C write is.
export const Control = { commands: 0x00, data: 0x40 } as const;
// A sysex holds 64 bytes, and each byte for the bus takes two.
const bytesPerI2cWrite = 29;
const i2cOverheadBytes = 7;

function timingOf(wire: Wire, part: OledPart, wireBytesPerByte: number, bytesInAStep: number): Timing {
  const byteMs = wireBytesPerByte / wire.dialect.bytesPerMs;
  return { stepMs: bytesInAStep * byteMs, frameMs: ((part.width * part.height) / 8) * byteMs };
}

/** CS is low from boot, so an SPI OLED on D13 has counted the board's blinks as bits. Raising CS starts the count again. */
function deselect(wire: Wire, cs: Pin | undefined): void {
  if (cs === undefined) return;
  makeOutputs(wire, cs);
  wire.setPins([cs, true]);
}

export class StockI2cBus implements OledBus {
  readonly timing: Timing;
  // A command message of 19 bytes and one more data message, at two bytes a picture byte.
  readonly addressCost = 13;
  readonly refreshBytes = 16;

  constructor(
    private readonly wire: Wire,
    private readonly part: OledPart & { bus: 'i2c' },
  ) {
    this.timing = timingOf(wire, part, 2 + i2cOverheadBytes / bytesPerI2cWrite, 32);
  }

  *setUp(): Job {
    this.wire.send(sysex(Sysex.i2cConfig, 0, 0));
    yield;
  }

  command(bytes: readonly number[]): Job {
    return this.#write(Control.commands, [...bytes]);
  }

  data(bytes: Uint8Array): Job {
    return this.#write(Control.data, [...bytes]);
  }

  *#write(control: number, bytes: number[]): Job {
    while (bytes.length > 0) {
      const data = toSevenBits(control);
      for (const byte of bytes.splice(0, bytesPerI2cWrite)) data.push(...toSevenBits(byte));
      this.wire.send(sysex(Sysex.i2cRequest, this.part.address, I2cMode.write, ...data));
      yield;
    }
  }
}

/** Stock Firmata has no SPI, so every bit is clocked by the host. */
class StockSpiBus implements OledBus {
  readonly timing: Timing;
  readonly addressCost = 3;
  readonly refreshBytes = 2;

  constructor(
    private readonly wire: Wire,
    private readonly part: OledPart & { bus: 'spi' },
  ) {
    this.timing = timingOf(wire, part, 8 * bytesPerShiftedBit, 9);
  }

  *setUp(): Job {
    const { data, clock, dc, cs } = this.part;
    makeOutputs(this.wire, data, clock, dc);
    deselect(this.wire, cs);
    yield;
  }

  command(bytes: readonly number[]): Job {
    return this.#write(false, bytes);
  }

  data(bytes: Uint8Array): Job {
    return this.#write(true, bytes);
  }

  *#write(isData: boolean, bytes: Iterable<number>): Job {
    const { wire, part } = this;
    const select = (isSelected: boolean): [Pin, boolean][] => (part.cs === undefined ? [] : [[part.cs, !isSelected]]);
    for (const byte of bytes) {
      for (let bit = 7; bit >= 0; bit--)
        shiftBit(wire, part, ((byte >> bit) & 1) === 1, [part.dc, isData], ...select(true));
      yield;
    }
    // Letting go restarts the chip's count of bits, so a clock edge lost to noise spoils no more than this write.
    wire.setPins(...select(false));
  }
}

// SSD1306 datasheet, 8.1.5.2: with the Co bit set, another control byte follows the next byte.
const oneCommand = 0x80;
const bytesInAStep = 32;
// The chip may have been left waiting for a command's arguments.
const turnOff = [OledCommand.noOperation, OledCommand.noOperation, OledCommand.off];

/** An OLED on I2C at 400 kHz, or on any pins as SPI, a page to a command. */
class ArcadeOledBus implements OledBus {
  readonly timing: Timing;
  // One more frame, and the address in it.
  readonly addressCost = 20;
  readonly refreshBytes = 64;

  constructor(
    private readonly wire: Wire,
    private readonly part: OledPart,
  ) {
    const msFor = (count: number): number => msToSend(wire, this.#writes(true, new Array<number>(count).fill(0)));
    this.timing = { stepMs: msFor(bytesInAStep), frameMs: msFor((part.width * part.height) / 8) };
  }

  *setUp(): Job {
    const { wire, part } = this;
    // The question of whether it is there is plain Firmata, which needs this first.
    if (part.bus === 'i2c') wire.send(sysex(Sysex.i2cConfig, 0, 0));
    else deselect(wire, part.cs);
    keepForDisconnect(wire, this.#write(false, turnOff));
    yield;
  }

  command(bytes: readonly number[]): Job {
    return sendPieces(this.wire, this.#writes(false, bytes));
  }

  *data(bytes: Uint8Array): Job {
    yield* sendPieces(this.wire, ...this.#writes(true, [...bytes]).map((write) => [write]));
    yield;
  }

  /** On I2C, a page and its address go as one transfer, which leaves the bus no pause between pages. */
  *dataAt(address: readonly number[], bytes: Uint8Array): Job {
    const prefix = [...address.flatMap((byte) => [oneCommand, byte]), Control.data];
    if (this.part.bus === 'i2c' && prefix.length + bytes.length <= Most.i2cBytes) {
      sendCommand(this.wire, i2cWrite(this.part.address, [...prefix, ...bytes]));
      return yield;
    }
    yield* this.command(address);
    yield* this.data(bytes);
  }

  #writes(isData: boolean, bytes: readonly number[]): Command[] {
    return Array.from({ length: Math.ceil(bytes.length / Most.shiftBytes) }, (_, index) =>
      this.#write(isData, bytes.slice(index * Most.shiftBytes, (index + 1) * Most.shiftBytes)),
    );
  }

  #write(isData: boolean, bytes: readonly number[]): Command {
    const { part } = this;
    if (part.bus === 'i2c') return i2cWrite(part.address, [isData ? Control.data : Control.commands, ...bytes]);
    return shiftOut({ ...part, dc: { pin: part.dc, isHigh: isData } }, bytes);
  }
}

/** An SPI OLED on a sketch that unpacks runs and repeats, so that most pictures are a fraction of their size. */
class PackedSpiBus extends ArcadeOledBus {
  readonly #screen: ScreenBus;

  constructor(link: Link, part: OledPart & { bus: 'spi' }, isOnSpi: () => boolean) {
    super(link.wire, part);
    this.#screen = new ScreenBus(link, { ...part, clockIdlesHigh: false, bytesPerPixel: 1, isOnSpi });
    this.#screen.forget();
  }

  allData(runs: readonly AddressedRun[]): Job {
    const fourCommands = (address: readonly number[]): number[] =>
      [0, 1, 2, 3].map((at) => address[at] ?? OledCommand.noOperation);
    const places = runs.map(({ address, bytes }) => commandedPlace(fourCommands(address), bytes.length));
    return this.#screen.paint(Uint8Array.from(runs.flatMap(({ bytes }) => [...bytes])), places);
  }
}

export function oledBusFor(link: Link, part: OledPart, isOnSpi = (): boolean => false): OledBus {
  if (part.bus === 'spi' && hasFeature(link, 'packedOled')) return new PackedSpiBus(link, part, isOnSpi);
  if (runsSketch(link)) return new ArcadeOledBus(link.wire, part);
  return part.bus === 'i2c' ? new StockI2cBus(link.wire, part) : new StockSpiBus(link.wire, part);
}
