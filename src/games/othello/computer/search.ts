// Principal variation search. A position is passed as four numbers, so that nothing is allocated along the way.
import { countBits, findFlips, findMoves, firstIndex, found, highBit, lowBit, squareCount } from '../bitboard.js';
import type { Budget } from './budget.js';
import type { Evaluate } from './evaluate.js';
import { lastMoves, solveLastMoves } from './last-moves.js';
import { finalScore, perDisc, unbounded } from './score.js';
import { scoreCeiling } from './stability.js';
import { noMove, type Table } from './table.js';

/**
 * The mover's score, looking `depth` moves ahead: exact if that is the number of empty squares, which it must not pass.
 * A score at or below `alpha` is only an upper bound, and one at or above `beta` a lower bound.
 */
export type Search = (
  ownLow: number,
  ownHigh: number,
  otherLow: number,
  otherHigh: number,
  alpha: number,
  beta: number,
  depth: number,
  empties: number,
) => number;

const cornersLow = 0x00000081;
const cornersHigh = 0x81000000 | 0;
const indexBits = 6;
/** The last moves are not counted one by one. They take about as long as this many other positions. */
const lastMovesCost = 8;
const guessFromDepth = 3;
const guessFromEmpties = 11;

export function searchWith(evaluate: Evaluate, table: Table, budget: Budget): Search {
  /** A list of moves for each number of empty squares. Each is a square, with its `outlook` in the bits above. */
  const lists = new Int32Array(squareCount * squareCount);

  /** How good a position looks for the side that is to reply, for trying the likeliest moves first. */
  function outlook(
    ownLow: number,
    ownHigh: number,
    otherLow: number,
    otherHigh: number,
    depth: number,
    empties: number,
  ): number {
    const isSolving = depth === empties;
    if (!isSolving && depth >= guessFromDepth - 1) {
      return search(ownLow, ownHigh, otherLow, otherHigh, -unbounded, unbounded, depth >= 7 ? 2 : 0, empties);
    }
    // A move that leaves few replies is quick to search, and usually good.
    findMoves(ownLow, ownHigh, otherLow, otherHigh);
    const replies = countBits(found.low, found.high) + countBits(found.low & cornersLow, found.high & cornersHigh);
    if (!isSolving || empties < guessFromEmpties) return replies;
    const guess = search(ownLow, ownHigh, otherLow, otherHigh, -unbounded, unbounded, empties >= 17 ? 2 : 0, empties);
    return guess + 3 * perDisc * replies;
  }

  /** Sorts the moves in `low` and `high` into the list for this many empty squares. Returns where the list ends. */
  function listMoves(
    ownLow: number,
    ownHigh: number,
    otherLow: number,
    otherHigh: number,
    low: number,
    high: number,
    depth: number,
    empties: number,
  ): number {
    const first = empties * squareCount;
    const isForced = countBits(low, high) === 1;
    let end = first;
    for (; (low | high) !== 0; end++) {
      const index = firstIndex(low, high);
      low ^= lowBit(index);
      high ^= highBit(index);
      let entry = index;
      if (depth > 1 && !isForced) {
        findFlips(ownLow, ownHigh, otherLow, otherHigh, index);
        const movedLow = ownLow | found.low | lowBit(index);
        const movedHigh = ownHigh | found.high | highBit(index);
        entry |=
          outlook(otherLow ^ found.low, otherHigh ^ found.high, movedLow, movedHigh, depth - 1, empties - 1) <<
          indexBits;
      }
      let at = end;
      for (; at > first && (lists[at - 1] ?? 0) > entry; at--) lists[at] = lists[at - 1] ?? 0;
      lists[at] = entry;
    }
    return end;
  }

  const search: Search = (ownLow, ownHigh, otherLow, otherHigh, alpha, beta, depth, empties) => {
    // Stable discs are worth finding only if the other side has enough discs of any kind.
    if (depth === empties && alpha >= perDisc * (squareCount - 2 * countBits(otherLow, otherHigh))) {
      const most = scoreCeiling(ownLow, ownHigh, otherLow, otherHigh);
      if (most <= alpha) return most;
    }
    if (depth === empties && empties <= lastMoves) {
      budget.spend(lastMovesCost);
      return solveLastMoves(ownLow, ownHigh, otherLow, otherHigh, alpha, beta, empties, false);
    }
    budget.spend(1);
    if (depth === 0) return evaluate(ownLow, ownHigh, otherLow, otherHigh, empties);

    findMoves(ownLow, ownHigh, otherLow, otherHigh);
    let { low, high } = found;
    if ((low | high) === 0) {
      findMoves(otherLow, otherHigh, ownLow, ownHigh);
      if ((found.low | found.high) === 0) return finalScore(ownLow, ownHigh, empties);
      return 0 - search(otherLow, otherHigh, ownLow, ownHigh, 0 - beta, 0 - alpha, depth, empties);
    }

    table.lookUp(ownLow, ownHigh, otherLow, otherHigh, depth);
    const { lower, upper, move: favourite } = table;
    if (lower >= beta || lower === upper) return lower;
    if (upper <= alpha) return upper;

    let best = -unbounded;
    let bestMove = favourite;
    let at = empties * squareCount;
    let end = at;
    // The table's move is tried before the others are sorted, as it often settles the matter.
    if (favourite !== noMove) {
      lists[end++] = favourite;
      low ^= lowBit(favourite);
      high ^= highBit(favourite);
    }
    while (best < beta) {
      if (at === end) {
        if ((low | high) === 0) break;
        at = empties * squareCount;
        end = listMoves(ownLow, ownHigh, otherLow, otherHigh, low, high, depth, empties);
        low = high = 0;
      }
      const index = (lists[at++] ?? 0) & (squareCount - 1);
      findFlips(ownLow, ownHigh, otherLow, otherHigh, index);
      const nextLow = otherLow ^ found.low;
      const nextHigh = otherHigh ^ found.high;
      const movedLow = ownLow | found.low | lowBit(index);
      const movedHigh = ownHigh | found.high | highBit(index);
      const floor = Math.max(alpha, best);
      // After the first move it is enough to show that another is no better, which a window of one does quickly.
      const ceiling = best === -unbounded || depth === 1 ? beta : floor + 1;
      let score = 0 - search(nextLow, nextHigh, movedLow, movedHigh, 0 - ceiling, 0 - floor, depth - 1, empties - 1);
      if (score >= ceiling && score < beta) {
        score = 0 - search(nextLow, nextHigh, movedLow, movedHigh, 0 - beta, 0 - floor, depth - 1, empties - 1);
      }
      if (score > best) {
        best = score;
        bestMove = index;
      }
    }
    const isUpperBound = best <= alpha;
    table.keep(
      ownLow,
      ownHigh,
      otherLow,
      otherHigh,
      depth,
      isUpperBound ? lower : best,
      best >= beta ? upper : best,
      bestMove,
    );
    return best;
  };
  return search;
}
