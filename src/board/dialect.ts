import { I2cMode, isSysex, PixelCommand, Status, stockBaudRate, Sysex, type Message } from './firmata.js';

/** How the firmware on the board is spoken to. */
export interface Dialect {
  readonly name: 'stock' | 'arcade';
  readonly baudRate: number;
  /** How many idle bytes must follow a plain Firmata message, so that what comes next finds the board listening. */
  paddingAfter(message: Message, pixelCount: number): number;
}

// Start and stop bits make each byte cost ten bits on the wire.
export const bytesPerMs = (baudRate: number): number => baudRate / 10 / 1000;

const showMsPerPixel = 0.033;
const showSetUpMs = 0.3;
// The time to send a long reply, less what the board's 64-byte transmit and receive buffers absorb.
const capabilityReportMs = 80;
const i2cReplyMs = 8;

function busyMs(message: Message, pixelCount: number): number {
  // Interrupts are off while NeoPixels are written, so bytes that arrive then are lost.
  if (isSysex(message, Sysex.pixel) && message[2] === PixelCommand.show) {
    return showSetUpMs + pixelCount * showMsPerPixel;
  }
  if (isSysex(message, Sysex.capabilityQuery)) return capabilityReportMs;
  if (isSysex(message, Sysex.i2cRequest) && ((message[3] ?? 0) & I2cMode.mask) === I2cMode.read) return i2cReplyMs;
  return message[0] === Status.systemReset ? i2cReplyMs : 0;
}

export const stockDialect: Dialect = {
  name: 'stock',
  baudRate: stockBaudRate,
  paddingAfter: (message, pixelCount) => Math.ceil(busyMs(message, pixelCount) * bytesPerMs(stockBaudRate)),
};
