// What the sketch can be told to do, each with its cost on the board.
import type { Note } from '../../core/note.js';
import { type Message, Status, toSevenBits } from '../firmata/protocol.js';
import { lowByteFirst, Revision } from './codec.js';
import { type Cost, costOfPlain, paletteShowUs, showUs, stripConfigUs, twice } from './costs.js';

export interface Command extends Cost {
  readonly code: number;
  readonly data: readonly number[];
}

const Code = {
  open: 0,
  ping: 1,
  firmata: 2,
  onDisconnect: 3,
  shiftOut: 4,
  i2cWrite: 5,
  pixelConfig: 6,
  pixelRun: 7,
  effect: 8,
  music: 9,
  scan: 10,
  widePixelConfig: 11,
  widePixelRun: 12,
  paletteConfig: 13,
  paletteRun: 14,
  encoder: 0x20,
} as const;

/** The most that one command carries. */
export const Most = {
  shiftBytes: 128,
  i2cBytes: 136,
  runPixels: 45,
  paletteBytes: 135,
  effectNotes: 16,
  musicNotes: 8,
} as const;

const statusBytes = twice(5);
const checkReplies = 1;
const longestMessage = 66;
const receiveUsPerByte = 11;
// From revision 3, for bytes that are only received and copied.
const copyUsPerByte = 7;
const parseUsPerByte = 8;
const dispatchUs = 120;
const setUpPinUs = 100;
const noPin = 0;
const hostReopens = 2;
// Past these it takes the wide commands, which only a Mega has or needs.
const lastNarrow = { pin: 31, pixel: 255 };

function command(code: number, data: readonly number[], workUs = 0): Command {
  return { code, data, overlappedUs: dispatchUs + receiveUsPerByte * data.length + workUs };
}

/**
 * Starts a session. The sketch answers at the old rate, and then tries the new one. If the host `reopens` its port to
 * follow, the sketch goes on with that trial after the reset.
 */
export function open(baudRate: number, revision: number, reopens = false): Command {
  const fastestUartRate = 2_000_000;
  const options = revision >= Revision.checkedReplies ? [checkReplies | (reopens ? hostReopens : 0)] : [];
  return command(Code.open, [Math.round(fastestUartRate / baudRate) - 1, ...options]);
}

/** Does nothing. Like any numbered frame, it tells the sketch that the new rate works. */
export const nothing = command(Code.firmata, []);

/** A plain Firmata message. One that is too long for any Firmata is dropped, as the board would drop it. */
export function firmata(message: Message, pixelCount = 0): Command {
  // A frame ends by itself, so there is never a broken sysex to close first.
  const whole = message[0] === Status.endSysex ? message.slice(1) : message;
  if (whole.length > longestMessage) return nothing;
  return { ...command(Code.firmata, whole, parseUsPerByte * whole.length), ...costOfPlain(whole, pixelCount) };
}

/** Asks for the status. The filler is only there to try the line. */
export function ping(filler: readonly number[] = []): Command {
  return { ...command(Code.ping, filler), replyBytes: statusBytes };
}

/** Has the sketch keep a `shiftOut` or an `i2cWrite`, to run if the host goes away. */
export function onDisconnect(slot: number, { code, data }: Command): Command {
  return command(Code.onDisconnect, [slot, code, ...data]);
}

export const isShiftOut = ({ code }: Command): boolean => code === Code.shiftOut;

export interface ShiftPins {
  readonly data: number;
  readonly clock: number;
  readonly cs?: number;
  /** An OLED's data/command pin, and its level for these bytes. */
  readonly dc?: { readonly pin: number; readonly isHigh: boolean };
}

/** Clocks bytes out, highest bit first, raising `cs` after each `latchBytes` of them. */
export function shiftOut(pins: ShiftPins, bytes: readonly number[], latchBytes = bytes.length): Command {
  const { data, clock, cs = noPin, dc = { pin: noPin, isHigh: false } } = pins;
  const workUs = 60 + 11 * bytes.length + (8 * bytes.length) / latchBytes;
  return command(Code.shiftOut, [data, clock, cs, dc.pin, Number(dc.isHigh), latchBytes, ...bytes], workUs);
}

/** One transfer at 400 kHz, which goes on while the next command is received. */
export function i2cWrite(address: number, bytes: readonly number[]): Command {
  // This falls 0.7% short on the quickest line, which the version query after each picture more than makes up.
  const i2c = { unpackUs: 9 * bytes.length, transferUs: 130 + 26.5 * bytes.length };
  return { code: Code.i2cWrite, data: [address, ...bytes], i2c };
}

export interface StripWiring {
  readonly pin: number;
  readonly length: number;
}

export const pixelsIn = (strips: readonly StripWiring[]): number => strips.reduce((sum, { length }) => sum + length, 0);

/** Replaces the strips. They are sent green, red, blue. */
export function pixelConfig(strips: readonly StripWiring[]): Command {
  const data = strips.flatMap(({ pin, length }) => [pin, ...toSevenBits(length)]);
  const code = strips.some(({ pin }) => pin > lastNarrow.pin) ? Code.widePixelConfig : Code.pixelConfig;
  return { ...command(code, data), blockingUs: stripConfigUs(pixelsIn(strips)) };
}

/** Sets pixels from `first` on, red, green and blue each, and then shows these strips if any are given. */
export function pixelRun(first: number, bytes: readonly number[], shown: readonly StripWiring[] = []): Command {
  const pixels = pixelsIn(shown);
  const blockingUs = pixels > 0 ? showUs(pixels, shown.length) : 0;
  const [code, place] = first > lastNarrow.pixel ? [Code.widePixelRun, lowByteFirst(first)] : [Code.pixelRun, [first]];
  return { ...command(code, [Number(pixels > 0), ...place, ...bytes]), blockingUs };
}

/** Replaces the strips with ones that share a palette. */
export const paletteConfig = (strips: readonly StripWiring[]): Command => ({
  ...pixelConfig(strips),
  code: Code.paletteConfig,
});

/** Writes into the palette and the pixels that follow it, and then shows these strips if any are given. */
export function paletteRun(offset: number, bytes: readonly number[], shown: readonly StripWiring[] = []): Command {
  const pixels = pixelsIn(shown);
  const data = [Number(pixels > 0), ...lowByteFirst(offset), ...bytes];
  // The sketch goes on storing bytes during a show, so the next picture can be on its way.
  const workUs = copyUsPerByte * data.length + (pixels > 0 ? paletteShowUs(pixels, shown.length) : 0);
  return { code: Code.paletteRun, data, overlappedUs: dispatchUs + workUs };
}

const asWord = (value: number): number[] => lowByteFirst(Math.min(0xffff, Math.max(0, Math.round(value) || 0)));
const bytesOf = (tones: readonly Note[]): number[] => tones.flatMap(({ hertz, ms }) => [hertz, ms].flatMap(asWord));

/** Replaces the effect that is playing, and is heard over the music. */
export function effect(pin: number, tones: readonly Note[]): Command {
  return command(Code.effect, [pin, ...bytesOf(tones)], setUpPinUs);
}

/** Adds to the music, or with `restart` replaces it. No notes end it. */
export function music(pin: number, tones: readonly Note[], { restart = false } = {}): Command {
  return command(Code.music, [pin, Number(restart), ...bytesOf(tones)], setUpPinUs);
}

export function scanShiftRegister(pins: { data: number; clock: number; load: number }): Command {
  return command(Code.scan, [pins.data, pins.clock, pins.load], 3 * setUpPinUs);
}

/** Has the sketch count an encoder's turning, and report the count from now on. */
export function countEncoder({ a, b }: { a: number; b: number }): Command {
  const firstReadingUs = 2000;
  return { ...command(Code.encoder, [a, b], 2 * setUpPinUs), blockingUs: firstReadingUs, replyBytes: twice(2) };
}
