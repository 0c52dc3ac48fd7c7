// How long the sketch takes over things, in microseconds: timed on the virtual Uno, and rounded up.
import { fromSevenBits, I2cMode, type Message, PixelCommand, Status, statusOf, Sysex } from '../firmata/protocol.js';
import { reportBytes } from './codec.js';

export interface Cost {
  /** Work that goes on while the next message is arriving, this one's own reception included. */
  readonly overlappedUs?: number;
  /** Work during which the sketch reads nothing. */
  readonly blockingUs?: number;
  readonly replyBytes?: number;
  /** It never waits for an I2C transfer, so the frame after it can still be unpacked during that. */
  readonly leavesBusRunning?: boolean;
  /** An I2C transfer, and the unpacking that must come first. One frame's unpacking overlaps the last one's transfer. */
  readonly i2c?: { readonly unpackUs: number; readonly transferUs: number };
}

/** The bytes on the wire for a reply of this length: it goes twice, with a byte between. */
export const twice = (length: number): number => 2 * reportBytes(length) + 1;

export const replyBufferBytes = 32;
export const packUsPerByte = 8;

const mostPixels = 216;
// A Mega's.
const longestCapabilities = 690;
const longestMapping = 75;
const slowI2cUsPerByte = 100;
const mostI2cReadBytes = 32;
/** Covers every text that the sketch sends in place of doing as it is asked. */
const complaintBytes = twice(70);

/** The pause for the last show to latch, then 24 bits a pixel with the serial port tended between bytes. */
export const showUs = (pixels: number, strips: number): number => 350 + 36 * pixels + 25 * strips;

/** From a palette. The last show latches while this one's command is being read. */
export const paletteShowUs = (pixels: number, strips: number): number => 60 + 33.7 * pixels + 25 * strips;

/** Clearing the memory, and setting up each pin. */
export const stripConfigUs = (pixels: number): number => Math.max(1500, 1200 + 1.25 * pixels);

function pixelCost(command: number | undefined, pixels: number): Cost {
  const mostStrips = 8;
  if (command === PixelCommand.setPixel) return { blockingUs: 20 };
  if (command === PixelCommand.config) return { blockingUs: stripConfigUs(pixels), replyBytes: complaintBytes };
  if (command === PixelCommand.setStrip || command === PixelCommand.shift) return { blockingUs: 60 + 6 * pixels };
  return { blockingUs: showUs(pixels, mostStrips) + 2 * pixels };
}

const bytesToRead = (request: Message): number => Math.min(mostI2cReadBytes, fromSevenBits(request.slice(-3, -1)));

/** The reply to an I2C read, if the part is there. */
export const answeredReadBytes = (request: Message): number => twice(7 + 2 * bytesToRead(request));

function i2cCost(request: Message): Cost {
  const mode = (request[3] ?? 0) & I2cMode.mask;
  if (mode === I2cMode.write) return { blockingUs: 100 + (request.length / 2) * slowI2cUsPerByte };
  const count = bytesToRead(request);
  return { blockingUs: (count + 4) * slowI2cUsPerByte, replyBytes: complaintBytes + twice(2 * count) };
}

function sysexCost(message: Message, pixels: number): Cost {
  switch (message[1]) {
    case Sysex.pixel:
      return pixelCost(message[2], pixels);
    case Sysex.i2cRequest:
      return i2cCost(message);
    case Sysex.capabilityQuery:
      return { blockingUs: 1000, replyBytes: twice(longestCapabilities) };
    case Sysex.firmware:
    case Sysex.analogMappingQuery:
      return { blockingUs: 1000, replyBytes: twice(longestMapping) };
    case Sysex.pinStateQuery:
      return { blockingUs: 40, replyBytes: twice(7) };
    default:
      return { blockingUs: 300 };
  }
}

/** A plain Firmata message. `pixelCount` is 0 when the strips were set up by a frame, or not at all. */
export function costOfPlain(message: Message, pixelCount: number): Cost {
  switch (statusOf(message)) {
    case Status.startSysex:
      return sysexCost(message, pixelCount || mostPixels);
    // Either may read an analog pin and report it.
    case Status.pinMode:
    case Status.reportAnalog:
      return { blockingUs: 280, replyBytes: reportBytes(3) };
    case Status.analog:
      return { blockingUs: 120 };
    case Status.reportDigital:
      return { blockingUs: 60, replyBytes: twice(3) };
    case Status.version:
      return { blockingUs: 60, replyBytes: twice(3), leavesBusRunning: true };
    default:
      return { blockingUs: 120 };
  }
}
