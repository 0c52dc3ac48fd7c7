// What the sketch can be told to do, each with its cost on the board.
import { toSevenBits } from '../firmata.js';
import { lowByteFirst } from './codec.js';
import { showUs, stripConfigUs, type Cost } from './costs.js';

export interface Command extends Cost {
  readonly code: number;
  readonly data: readonly number[];
}

const Code = {
  open: 0,
  resume: 1,
  ping: 2,
  farewell: 3,
  shiftOut: 4,
  i2cWrite: 5,
  pixelConfig: 6,
  pixelRun: 7,
  effect: 8,
  music: 9,
  remote: 10,
  scan: 11,
} as const;

/** The most that one command carries. */
export const Most = { shiftBytes: 128, i2cBytes: 136, runPixels: 45, effectNotes: 16, musicNotes: 8 } as const;

const statusBytes = 10;
const receiveUsPerByte = 11;
const dispatchUs = 120;
const setUpPinUs = 100;
const noPin = 0;

function command(code: number, data: readonly number[], workUs = 0): Command {
  return { code, data, overlappedUs: dispatchUs + receiveUsPerByte * data.length + workUs };
}

/** Starts a session. The sketch answers at the old rate, and then tries the new one. */
export function open(baudRate: number): Command {
  const fastestUartRate = 2_000_000;
  return command(Code.open, [Math.round(fastestUartRate / baudRate) - 1]);
}

/** Confirms the rate, and ends the dropping of frames that follows a loss. */
export const resume = command(Code.resume, []);

/** Asks for the status. The filler is only there to try the line. */
export function ping(filler: readonly number[] = []): Command {
  return { ...command(Code.ping, filler), replyBytes: statusBytes };
}

/** Has the sketch keep a `shiftOut` or an `i2cWrite`, to run if the host goes away. */
export function farewell(display: 'matrix' | 'oled', { code, data }: Command): Command {
  return command(Code.farewell, [display === 'matrix' ? 0 : 1, code, ...data]);
}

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
  return { code: Code.i2cWrite, data: [address, ...bytes], overlappedUs: 130 + 27.5 * bytes.length };
}

export interface StripWiring {
  readonly pin: number;
  readonly length: number;
}

/** Replaces the strips, which then take their bytes in the order that they are given. */
export function pixelConfig(strips: readonly StripWiring[]): Command {
  const orderAsGiven = 1 << 5;
  const data = strips.flatMap(({ pin, length }) => [orderAsGiven | pin, ...toSevenBits(length)]);
  return { ...command(Code.pixelConfig, data), blockingUs: stripConfigUs };
}

/** Sets pixels from `first` on, three bytes each, and then shows these strips if any are given. */
export function pixelRun(first: number, bytes: readonly number[], shown: readonly StripWiring[] = []): Command {
  const pixels = shown.reduce((sum, { length }) => sum + length, 0);
  const blockingUs = pixels > 0 ? showUs(pixels, shown.length) : 0;
  return { ...command(Code.pixelRun, [Number(pixels > 0), first, ...bytes]), blockingUs };
}

export interface Tone {
  /** 0 is a rest. */
  readonly hertz: number;
  readonly ms: number;
}

const asWord = (value: number): number[] => lowByteFirst(Math.min(0xffff, Math.max(0, Math.round(value) || 0)));
const bytesOf = (tones: readonly Tone[]): number[] => tones.flatMap(({ hertz, ms }) => [hertz, ms].flatMap(asWord));

/** Replaces the effect that is playing, and is heard over the music. */
export function effect(pin: number, tones: readonly Tone[]): Command {
  return command(Code.effect, [pin, ...bytesOf(tones)], setUpPinUs);
}

/** Adds to the music, or with `restart` replaces it. `count` is the running count of the first note. No notes end it. */
export function music(pin: number, count: number, tones: readonly Tone[], { restart = false } = {}): Command {
  return command(Code.music, [pin, Number(restart), count & 0xff, ...bytesOf(tones)], setUpPinUs);
}

export function listenToRemote(pin: number): Command {
  return command(Code.remote, [pin], setUpPinUs);
}

export function scanShiftRegister(pins: { data: number; clock: number; load: number }): Command {
  return command(Code.scan, [pins.data, pins.clock, pins.load], 3 * setUpPinUs);
}
