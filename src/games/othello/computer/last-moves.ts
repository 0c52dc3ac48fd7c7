// The last few empty squares hold nearly all of an endgame's positions, and too few moves to be worth sorting.
import { countBits, findFlips, firstIndex, found, highBit, lowBit, squareCount } from '../bitboard.js';
import { finalScore, perDisc, unbounded } from './score.js';

export const lastMoves = 5;

const leftQuarter = 0x0f0f0f0f;

/** The quarters of this half that have an odd number of these squares. */
function oddQuarters(half: number): number {
  let columns = half ^ (half >> 16);
  columns ^= columns >> 8;
  columns ^= columns >> 2;
  columns ^= columns >> 1;
  return ((0 - (columns & 1)) & leftQuarter) | ((0 - ((columns >> 4) & 1)) & ~leftQuarter);
}

function solveOne(ownLow: number, ownHigh: number, otherLow: number, otherHigh: number): number {
  const index = firstIndex(~(ownLow | otherLow), ~(ownHigh | otherHigh));
  findFlips(ownLow, ownHigh, otherLow, otherHigh, index);
  if (found.low | found.high)
    return perDisc * (2 * countBits(ownLow | found.low, ownHigh | found.high) + 2 - squareCount);
  findFlips(otherLow, otherHigh, ownLow, ownHigh, index);
  return finalScore(ownLow ^ found.low, ownHigh ^ found.high, found.low | found.high ? 0 : 1);
}

/** Alpha-beta to the end of the game. */
export function solveLastMoves(
  ownLow: number,
  ownHigh: number,
  otherLow: number,
  otherHigh: number,
  alpha: number,
  beta: number,
  empties: number,
  hasPassed: boolean,
): number {
  const emptyLow = ~(ownLow | otherLow);
  const emptyHigh = ~(ownHigh | otherHigh);
  // Moving where an odd number of squares is left tends to win the last move there, so those go first.
  let low = emptyLow & oddQuarters(emptyLow);
  let high = emptyHigh & oddQuarters(emptyHigh);
  const evenLow = emptyLow ^ low;
  const evenHigh = emptyHigh ^ high;
  let best = -unbounded;
  for (let left = empties; left > 0; left--) {
    if ((low | high) === 0) {
      low = evenLow;
      high = evenHigh;
    }
    const index = firstIndex(low, high);
    const squareLow = lowBit(index);
    const squareHigh = highBit(index);
    low ^= squareLow;
    high ^= squareHigh;
    findFlips(ownLow, ownHigh, otherLow, otherHigh, index);
    if ((found.low | found.high) === 0) continue;
    const nextLow = otherLow ^ found.low;
    const nextHigh = otherHigh ^ found.high;
    const movedLow = ownLow | found.low | squareLow;
    const movedHigh = ownHigh | found.high | squareHigh;
    const reply =
      empties === 2
        ? solveOne(nextLow, nextHigh, movedLow, movedHigh)
        : solveLastMoves(nextLow, nextHigh, movedLow, movedHigh, 0 - beta, 0 - alpha, empties - 1, false);
    if (0 - reply <= best) continue;
    best = 0 - reply;
    if (best >= beta) return best;
    if (best > alpha) alpha = best;
  }
  if (best > -unbounded) return best;
  if (hasPassed) return finalScore(ownLow, ownHigh, empties);
  return 0 - solveLastMoves(otherLow, otherHigh, ownLow, ownHigh, 0 - beta, 0 - alpha, empties, true);
}
