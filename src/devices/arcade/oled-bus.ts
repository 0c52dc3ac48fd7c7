import { farewell, i2cWrite, Most, shiftOut, type Command } from '../../board/arcade/commands.js';
import { msToSend, sendCommand } from '../../board/arcade/dialect.js';
import { Sysex, sysex } from '../../board/firmata.js';
import type { Job, Wire } from '../../board/wire.js';
import type { OledPart } from '../../rig/rig.js';
import type { Timing } from '../chip.js';
import type { OledBus } from '../oled/bus.js';
import { Command as OledCommand } from '../oled/commands.js';
import { Control, pulseReset } from '../oled/stock-buses.js';
import { sendPieces } from './pieces.js';

const bytesInAStep = 32;
// The chip may have been left waiting for a command's arguments.
const turnOff = [OledCommand.noOperation, OledCommand.noOperation, OledCommand.off];

/** An OLED on I2C at 400 kHz, or on any pins as SPI, a page to a command. */
export class ArcadeOledBus implements OledBus {
  readonly timing: Timing;
  // One more frame for the address, and one for the data.
  readonly addressCost = 20;
  readonly mendBytes = 64;

  constructor(
    private readonly wire: Wire,
    private readonly part: OledPart,
  ) {
    const msFor = (count: number): number => msToSend(wire, this.#writes(true, new Array<number>(count).fill(0)));
    this.timing = { stepMs: msFor(bytesInAStep), frameMs: msFor((part.width * part.height) / 8) };
  }

  *setUp(): Job {
    const { wire, part } = this;
    pulseReset(wire, part.reset);
    // The question of whether it is there is plain Firmata, which needs this first.
    if (part.bus === 'i2c') wire.send(sysex(Sysex.i2cConfig, 0, 0));
    sendCommand(wire, farewell('oled', this.#write(false, turnOff)));
    yield;
  }

  command(bytes: readonly number[]): Job {
    return sendPieces(this.wire, this.#writes(false, bytes));
  }

  *data(bytes: Uint8Array): Job {
    yield* sendPieces(this.wire, ...this.#writes(true, [...bytes]).map((write) => [write]));
    yield;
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
