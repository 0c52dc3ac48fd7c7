import { bytesPerMs, type Dialect } from '../dialect.js';
import type { Message } from '../firmata.js';
import { encodeFrame, idleByte } from './codec.js';
import type { Command } from './commands.js';
import { costOfPlain, type Cost } from './costs.js';

/**
 * One session with the sketch. Every message is padded to last on the wire as long as it keeps the board busy, so a
 * stream cannot overrun the board however the system bunches it.
 */
export class ArcadeDialect implements Dialect {
  readonly name = 'arcade';
  readonly idleByte = idleByte;
  #sequence = 0;

  constructor(
    readonly baudRate: number,
    readonly hasJustBooted = false,
  ) {}

  paddingAfter(message: Message, pixelCount: number): number {
    return this.#padding(message.length, costOfPlain(message, pixelCount));
  }

  /** The next frame, padded. Frames must be sent in the order that they are made. */
  frame(command: Command): number[] {
    const bytes = encodeFrame(this.#sequence++, command.code, command.data);
    return bytes.concat(new Array<number>(this.#padding(bytes.length, command)).fill(idleByte));
  }

  #padding(length: number, { overlappedUs = 0, blockingUs = 0, replyBytes = 0 }: Cost): number {
    const bytesPerUs = bytesPerMs(this.baudRate) / 1000;
    const bytes = Math.max(length, overlappedUs * bytesPerUs) + blockingUs * bytesPerUs + replyBytes;
    return Math.round(bytes) - length;
  }
}
