import { bitsPerUartByte } from '../../core/port.js';
import type { Dialect } from '../dialect.js';
import { type Message, stockBaudRate } from '../firmata/protocol.js';
import type { Wire } from '../scheduling/wire.js';
import { encodeFrame, idleByte, Revision } from './codec.js';
import { type Command, firmata } from './commands.js';
import { answeredReadBytes, packUsPerByte, replyBufferBytes } from './costs.js';

/** A frame that lasts on the wire as long as it keeps the board busy, so no bunching of frames can overrun the board. */
export function paddedFrame(sequence: number, command: Command, baudRate: number): number[] {
  const { code, data, overlappedUs = 0, blockingUs = 0, replyBytes = 0 } = command;
  const bytes = encodeFrame(sequence, code, data);
  // The most that the line can carry, since a quick adapter may reach that.
  const bytesPerUs = baudRate / bitsPerUartByte / 1000 / 1000;
  const workBytes = Math.max(bytes.length, overlappedUs * bytesPerUs) + blockingUs * bytesPerUs;
  // A reply that fits the sketch's buffer leaves by itself, and holds the sketch up only while it is being packed.
  const heldUpBytes = replyBytes <= replyBufferBytes ? replyBytes * packUsPerByte * bytesPerUs : replyBytes;
  const length = Math.max(workBytes + heldUpBytes, replyBytes);
  while (bytes.length < Math.round(length)) bytes.push(idleByte);
  return bytes;
}

/** How the sketch is spoken to in one session: everything, plain Firmata too, goes in numbered frames. */
export class ArcadeDialect implements Dialect {
  readonly name = 'arcade';
  #sequence = 0;
  #lastTransferUs = 0;

  constructor(
    readonly baudRate: number,
    readonly bytesPerMs: number,
    readonly hasJustBooted = false,
    readonly revision: number = Revision.latest,
    readonly slowerByPercent = 0,
  ) {}

  framed(message: Message, pixelCount: number): Message {
    return this.frame(firmata(message, pixelCount));
  }

  framedPoll(read: Message): Message {
    return this.frame({ ...firmata(read), replyBytes: answeredReadBytes(read) });
  }

  paddingAfter(message: Message, pixelCount: number): number {
    return paddedFrame(0, firmata(message, pixelCount), this.baudRate).length - message.length;
  }

  /** Every frame must be sent, in the order that they are made. */
  frame(command: Command): number[] {
    const { i2c } = command;
    const overlappedUs = i2c ? i2c.transferUs + Math.max(0, i2c.unpackUs - this.#lastTransferUs) : command.overlappedUs;
    if (!command.leavesBusRunning) this.#lastTransferUs = i2c?.transferUs ?? 0;
    // A slower board needs the padding that a quicker line would.
    const baudRate = this.baudRate * (1 + this.slowerByPercent / 100);
    return paddedFrame(this.#sequence++, { ...command, overlappedUs }, baudRate);
  }
}

/** How long the wire takes over these commands. */
export function msToSend(
  { dialect: { baudRate = stockBaudRate, bytesPerMs } }: Wire,
  commands: readonly Command[],
): number {
  const rehearsal = new ArcadeDialect(baudRate, bytesPerMs);
  return commands.flatMap((command) => rehearsal.frame(command)).length / bytesPerMs;
}

/** Writes a command, unless the board has meanwhile been replaced by one without the sketch. */
export function sendCommand(wire: Wire, command: Command): void {
  if (wire.dialect instanceof ArcadeDialect) wire.sendRaw(wire.dialect.frame(command));
}
