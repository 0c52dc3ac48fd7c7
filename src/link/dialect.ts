import { uartBytesPerSecond } from '../core/port.js';
import {
  I2cMode,
  i2cModeOf,
  isSysex,
  type Message,
  PixelCommand,
  Status,
  stockBaudRate,
  Sysex,
} from './firmata/protocol.js';

/** How the firmware on the board is spoken to, and how fast. */
export interface Dialect {
  readonly name: 'stock' | 'arcade';
  /** The port's speed, once both ends have settled on it. */
  readonly bytesPerMs: number;
  /** Set where the port states no speed. `bytesPerMs` is then only an estimate, and the link goes by replies. */
  readonly isPacedByReplies?: boolean;
  /** On a serial port. */
  readonly baudRate?: number;
  /** Set by a firmware that can say so itself: at a fast rate, its start-up reports cannot be read. */
  readonly hasJustBooted?: boolean;
  /** How many idle bytes must follow a plain Firmata message, so that what comes next finds the board listening. */
  paddingAfter(message: Message, pixelCount: number): number;
  /** How many bytes pile up in the board's receive buffer while it acts on a message. Left out, none do. */
  backlogAfter?(message: Message, pixelCount: number): number;
  /** For a firmware that takes nothing bare: the message in its frame, which is longer by `paddingAfter`. */
  framed?(message: Message, pixelCount: number): Message;
  /** The same, for `Wire.poll`. */
  framedPoll?(read: Message): Message;
}

const showMsPerPixel = 0.033;
const showSetUpMs = 0.3;
// A genuine board's USB chip runs 2% fast. Over more pixels than an Uno holds, that would use up the padding's margin.
const longShow = { fromPixel: 216, moreMsPerPixel: 0.0015 };
// The time to send a long reply, less what the board's 64-byte transmit and receive buffers absorb.
const capabilityReportMs = 80;
const i2cReplyMs = 8;
// A byte for the bus takes 0.1 ms at 100 kHz, and is two bytes of a message.
const i2cMsPerMessageByte = 0.055;
// Up to 14 bytes at 100 kHz, and the reply put into the transmit buffer.
const shortReadMs = 2.5;
const fillMsPerPixel = 0.01;

function busyMs(message: Message, pixelCount: number): number {
  // Interrupts are off while NeoPixels are written, so bytes that arrive then are lost.
  if (isSysex(message, Sysex.pixel) && message[2] === PixelCommand.show) {
    return (
      showSetUpMs + pixelCount * showMsPerPixel + Math.max(0, pixelCount - longShow.fromPixel) * longShow.moreMsPerPixel
    );
  }
  if (isSysex(message, Sysex.capabilityQuery)) return capabilityReportMs;
  if (i2cModeOf(message) === I2cMode.read) return i2cReplyMs;
  return message[0] === Status.systemReset ? i2cReplyMs : 0;
}

function workMs(message: Message, pixelCount: number): number {
  if (i2cModeOf(message) === I2cMode.write) return message.length * i2cMsPerMessageByte;
  if (i2cModeOf(message) === I2cMode.read) return shortReadMs;
  return isSysex(message, Sysex.pixel) && message[2] === PixelCommand.setStrip ? pixelCount * fillMsPerPixel : 0;
}

/** That of a serial port at Firmata's usual rate, at which every game is made to play. */
export const stockSpeed = { bytesPerSecond: uartBytesPerSecond(stockBaudRate), baudRate: stockBaudRate };

// About what a 100 kHz I2C bus takes, which is what holds up a board on native USB or the network.
const unmeteredBytesPerMs = 20;

/** Plain Firmata, at this port's speed. */
export function stockDialect({ bytesPerSecond, baudRate }: { bytesPerSecond: number; baudRate?: number }): Dialect {
  const isPacedByReplies = bytesPerSecond === Infinity;
  // Only a serial line needs padding, but there may be one behind a Wi-Fi bridge.
  const lineBytesPerMs = (isPacedByReplies ? stockSpeed.bytesPerSecond : bytesPerSecond) / 1000;
  return {
    name: 'stock',
    bytesPerMs: isPacedByReplies ? unmeteredBytesPerMs : lineBytesPerMs,
    isPacedByReplies,
    baudRate,
    paddingAfter: (message, pixelCount) => Math.ceil(busyMs(message, pixelCount) * lineBytesPerMs),
    backlogAfter: (message, pixelCount) => Math.ceil(workMs(message, pixelCount) * lineBytesPerMs),
  };
}

export const runsSketch = ({ dialect }: { readonly dialect: Dialect }): boolean => dialect.name === 'arcade';
