// The steps of the sketch's paint command. docs/protocol.md describes them.

/** The high four bits of a step's first byte. Those below `longRun` are short runs. */
export const Step = { longRun: 9, colour: 10, indices: 11, bits: 12, raw: 13, repeat: 14, window: 15 } as const;

export const paletteSize = 16;
export const Longest = { shortRun: 9, run: 265, shortCount: 15, bitBytes: 16, commandBytes: 137 } as const;
/** The sketch refuses a command with more pixels, or with repeats inside more repeats. */
export const mostPixels = 2048;
export const mostNested = 3;
export const repeatBytes = 3;
export const windowBytes = 5;

/** Where pixels go on a TFT, by the chip's addresses, edges included. */
export interface Window {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

export const areaOf = ({ left, right, top, bottom }: Window): number => (right - left + 1) * (bottom - top + 1);

export function windowStep({ left, right, top, bottom }: Window): number[] {
  const ends = [left, right, top, bottom];
  const ninthBits = ends.reduce((bits, end, place) => bits | ((end >> 8) << place), 0);
  return [(Step.window << 4) | ninthBits, ...ends.map((end) => end & 0xff)];
}

/** A step that has a count keeps it in its low four bits if it fits, and otherwise in a byte of its own. */
export const countedStep = (step: number, count: number): number[] =>
  count <= Longest.shortCount ? [(step << 4) | count] : [step << 4, count];

export const runStep = (slot: number, length: number): number[] =>
  length <= Longest.shortRun
    ? [((length - 1) << 4) | slot]
    : [(Step.longRun << 4) | slot, length - Longest.shortRun - 1];
