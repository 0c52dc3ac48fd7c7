// The steps of the sketch's paint command. docs/protocol.md describes them.

/** The high four bits of a step's first byte. Those below `copy` are short runs. */
export const Step = { copy: 8, longRun: 9, colour: 10, indices: 11, bits: 12, raw: 13, repeat: 14, place: 15 } as const;

export const paletteSize = 16;
export const Longest = { shortRun: 8, run: 264, copy: 18, shortCount: 15, bitBytes: 16, commandBytes: 137 } as const;
/** The sketch refuses a command with more pixels, or with repeats inside more repeats. */
export const mostPixels = 2048;
export const mostNested = 3;
export const repeatBytes = 3;
export const copyBytes = 2;
export const shortestCopy = 3;

/** Where pixels go on a TFT, by the chip's addresses, edges included. */
export interface Window {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

export const areaOf = ({ left, right, top, bottom }: Window): number => (right - left + 1) * (bottom - top + 1);

/** Somewhere on a screen: the step that goes there, and how many pixels fill it. */
export interface Place {
  readonly step: readonly number[];
  readonly pixelCount: number;
}

export function windowPlace(window: Window): Place {
  const ends = [window.left, window.right, window.top, window.bottom];
  const ninthBits = ends.reduce((bits, end, place) => bits | ((end >> 8) << place), 0);
  return { step: [(Step.place << 4) | ninthBits, ...ends.map((end) => end & 0xff)], pixelCount: areaOf(window) };
}

/** On a screen with one-byte pixels, where four of its own commands lead. */
export const commandedPlace = (commands: readonly number[], pixelCount: number): Place => ({
  step: [Step.place << 4, ...commands],
  pixelCount,
});

/** A step that has a count keeps it in its low four bits if it fits, and otherwise in a byte of its own. */
export const countedStep = (step: number, count: number): number[] =>
  count <= Longest.shortCount ? [(step << 4) | count] : [step << 4, count];

export const runStep = (slot: number, length: number): number[] =>
  length <= Longest.shortRun
    ? [((length - 1) << 4) | slot]
    : [(Step.longRun << 4) | slot, length - Longest.shortRun - 1];
