import { unbounded } from './score.js';

// An entry is the four words of a position, a word of bounds, and a word of depth and move.
const entryWords = 6;
const boundsWord = 4;
const workWord = 5;
export const noMove = -1;

/** What searches have found out about positions, for when another order of moves, or a deeper search, comes back. */
export class Table {
  /** What `lookUp` found: bounds on the score, and the move that was best at any depth. */
  lower = 0;
  upper = 0;
  move = noMove;
  readonly #words: Int32Array;
  readonly #hashShift: number;

  /** Holds 2 to the power of `sizeBits` positions, at 24 bytes each. */
  constructor(sizeBits: number) {
    this.#words = new Int32Array(entryWords << sizeBits);
    this.#hashShift = 33 - sizeBits;
  }

  lookUp(ownLow: number, ownHigh: number, otherLow: number, otherHigh: number, depth: number): void {
    const at = this.#placeFor(ownLow, ownHigh, otherLow, otherHigh);
    const isKnown = this.#holds(at, ownLow, ownHigh, otherLow, otherHigh);
    const isDeepEnough = isKnown && this.#depthAt(at) >= depth;
    const bounds = this.#words[at + boundsWord] ?? 0;
    this.move = isKnown ? (this.#words[at + workWord] ?? 0) & 0xff : noMove;
    this.lower = isDeepEnough ? bounds >> 16 : -unbounded;
    this.upper = isDeepEnough ? (bounds << 16) >> 16 : unbounded;
  }

  keep(
    ownLow: number,
    ownHigh: number,
    otherLow: number,
    otherHigh: number,
    depth: number,
    lower: number,
    upper: number,
    move: number,
  ): void {
    const words = this.#words;
    const at = this.#placeFor(ownLow, ownHigh, otherLow, otherHigh);
    words[at] = ownLow;
    words[at + 1] = ownHigh;
    words[at + 2] = otherLow;
    words[at + 3] = otherHigh;
    words[at + boundsWord] = (lower << 16) | (upper & 0xffff);
    words[at + workWord] = (depth << 8) | move;
  }

  /** A position may be in either of two places. A new one goes where the shallower search is. */
  #placeFor(ownLow: number, ownHigh: number, otherLow: number, otherHigh: number): number {
    const own = Math.imul(ownLow ^ (ownHigh >>> 15), 0x9e3779b1) ^ Math.imul(ownHigh ^ (ownLow >>> 13), 0x85ebca6b);
    const other =
      Math.imul(otherLow ^ (otherHigh >>> 14), 0xc2b2ae35) ^ Math.imul(otherHigh ^ (otherLow >>> 16), 0x27d4eb2f);
    const first = ((own ^ other) >>> this.#hashShift) * 2 * entryWords;
    const second = first + entryWords;
    if (this.#holds(first, ownLow, ownHigh, otherLow, otherHigh)) return first;
    if (this.#holds(second, ownLow, ownHigh, otherLow, otherHigh)) return second;
    return this.#depthAt(first) <= this.#depthAt(second) ? first : second;
  }

  #holds(at: number, ownLow: number, ownHigh: number, otherLow: number, otherHigh: number): boolean {
    const words = this.#words;
    return (
      words[at] === ownLow && words[at + 1] === ownHigh && words[at + 2] === otherLow && words[at + 3] === otherHigh
    );
  }

  #depthAt(at: number): number {
    return (this.#words[at + workWord] ?? 0) >> 8;
  }
}
