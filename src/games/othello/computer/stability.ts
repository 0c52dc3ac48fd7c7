import { countBits, innerColumns, squareCount } from '../bitboard.js';
import { perDisc } from './score.js';

const sideColumns = ~innerColumns;
const topRow = 0xff;
const bottomRow = 0xff << 24;

function fullRows(filled: number): number {
  let run = filled & (filled >> 4);
  run &= run >> 2;
  return Math.imul(run & (run >> 1) & 0x01010101, 0xff);
}

function fullColumns(filled: number): number {
  const run = filled & (filled >> 16);
  return Math.imul(run & (run >> 8) & 0xff, 0x01010101);
}

/**
 * The most that the mover could score, given the other side's discs that can never be turned. Along each of its four
 * lines such a disc is at the edge, in a full row or column, or next to another like it.
 */
export function scoreCeiling(ownLow: number, ownHigh: number, otherLow: number, otherHigh: number): number {
  const acrossLow = sideColumns | fullRows(ownLow | otherLow);
  const acrossHigh = sideColumns | fullRows(ownHigh | otherHigh);
  const down = fullColumns((ownLow | otherLow) & (ownHigh | otherHigh));
  let low = 0;
  let high = 0;
  for (;;) {
    const nextLow =
      otherLow &
      (acrossLow | (low << 1) | (low >>> 1)) &
      (topRow | down | (low << 8) | (low >>> 8) | (high << 24)) &
      (topRow | sideColumns | (low << 7) | (low >>> 7) | (high << 25)) &
      (topRow | sideColumns | (low << 9) | (low >>> 9) | (high << 23));
    const nextHigh =
      otherHigh &
      (acrossHigh | (high << 1) | (high >>> 1)) &
      (bottomRow | down | (high << 8) | (high >>> 8) | (low >>> 24)) &
      (bottomRow | sideColumns | (high << 7) | (high >>> 7) | (low >>> 25)) &
      (bottomRow | sideColumns | (high << 9) | (high >>> 9) | (low >>> 23));
    if (nextLow === low && nextHigh === high) return perDisc * (squareCount - 2 * countBits(low, high));
    low = nextLow;
    high = nextHigh;
  }
}
