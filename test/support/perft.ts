import { findFlips, findMoves, firstIndex, found, highBit, lowBit } from '../../src/games/othello/bitboard.js';

/** The published move counts from the opening position, for depths 1 to 11. */
export const publishedCounts = [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284, 212258800];

/** Counts the ways to play `depth` moves, making every one. A pass is a move, and a finished game is one way. */
export function perft(depth: number, ownLow: number, ownHigh: number, otherLow: number, otherHigh: number): number {
  if (depth === 0) return 1;
  findMoves(ownLow, ownHigh, otherLow, otherHigh);
  let { low, high } = found;
  if ((low | high) === 0) {
    findMoves(otherLow, otherHigh, ownLow, ownHigh);
    return (found.low | found.high) === 0 ? 1 : perft(depth - 1, otherLow, otherHigh, ownLow, ownHigh);
  }
  let count = 0;
  while ((low | high) !== 0) {
    const index = firstIndex(low, high);
    low ^= lowBit(index);
    high ^= highBit(index);
    findFlips(ownLow, ownHigh, otherLow, otherHigh, index);
    const nextLow = ownLow | found.low | lowBit(index);
    const nextHigh = ownHigh | found.high | highBit(index);
    count += perft(depth - 1, otherLow ^ found.low, otherHigh ^ found.high, nextLow, nextHigh);
  }
  return count;
}
