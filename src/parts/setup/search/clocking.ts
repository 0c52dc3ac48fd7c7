// What the searches for chips with a clock wire have in common.
import type { Pin } from '../../../boards/profile.js';
import { runsSketch } from '../../../link/dialect.js';
import { shiftOut } from '../../../link/sketch/commands.js';
import { sendCommand } from '../../../link/sketch/dialect.js';
import type { Job, Wire } from '../../../link/scheduling/wire.js';
import { makeOutputs, shiftBit } from '../../common/output.js';
import type { PinSearch } from './search.js';

export interface Pair {
  readonly data: Pin;
  readonly clock: Pin;
}

/** Few, and so quick to try: an earlier display's own wires, the usual ones, and then the rest. */
export function pairsToTry({ pins, shared }: PinSearch, usual: readonly Pair[]): [likely: Pair[], others: Pair[]] {
  const sharedAs = (wire: keyof Pair): Pin[] => shared.filter(({ shares }) => shares === wire).map(({ pin }) => pin);
  const pairsOf = (clocks: readonly Pin[], datas: readonly Pin[]): Pair[] =>
    [...new Set(clocks)].flatMap((clock) =>
      [...new Set(datas)].flatMap((data) => (data === clock ? [] : { data, clock })),
    );
  const isUsual = (pair: Pair): boolean => usual.some(({ data, clock }) => data === pair.data && clock === pair.clock);
  const free = pairsOf(pins, pins);
  return [
    [...pairsOf(sharedAs('clock'), sharedAs('data')), ...free.filter(isUsual)],
    free.filter((pair) => !isUsual(pair)),
  ];
}

export function pulse(wire: Wire, ...pins: Pin[]): void {
  for (const isHigh of [true, false]) wire.setPins(...pins.map((pin) => [pin, isHigh] as const));
}

export const bitsOf = (bytes: readonly number[]): boolean[] =>
  bytes.flatMap((byte) => [7, 6, 5, 4, 3, 2, 1, 0].map((bit) => ((byte >> bit) & 1) === 1));

/** Clocks bytes out, highest bit first. Then the data pin goes high, if it is not, and both end low. */
export function* shift(wire: Wire, pair: Pair, bytes: readonly number[]): Job {
  if (runsSketch(wire)) {
    sendCommand(wire, shiftOut(pair, bytes));
    // The sketch keeps the pins for itself until they are given a mode.
    makeOutputs(wire, pair.data, pair.clock);
  } else {
    for (const byte of bytes) {
      for (const isHigh of bitsOf([byte])) shiftBit(wire, pair, isHigh);
      yield;
    }
    wire.setPins([pair.clock, false]);
  }
  pulse(wire, pair.data);
  yield;
}

/** Two port writes, each of which is in a frame on our sketch. */
export const msToPulse = (wire: Wire): number => (runsSketch(wire) ? 20 : 6) / wire.dialect.bytesPerMs;

/** About how long that many bytes take to `shift`. Bit by bit, data and clock may be on different ports. */
export const msToShift = (wire: Wire, bytes: number): number =>
  msToPulse(wire) * (runsSketch(wire) ? 3 : 9 * bytes + 1);
