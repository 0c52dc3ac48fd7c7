import { countBits, squareCount } from '../bitboard.js';

/** A score is the mover's lead at the end of the game, in eighths of a disc. */
export const perDisc = 8;
export const bestScore = squareCount * perDisc;
/** Beyond any score. */
export const unbounded = bestScore + 1;

/** The score of a finished game. Its empty squares go to the winner. */
export function finalScore(ownLow: number, ownHigh: number, empties: number): number {
  const lead = 2 * countBits(ownLow, ownHigh) + empties - squareCount;
  if (lead === 0) return 0;
  return perDisc * (lead > 0 ? lead + empties : lead - empties);
}
