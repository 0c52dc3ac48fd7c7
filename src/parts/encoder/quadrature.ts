// An encoder's two contacts open and close a quarter of a cycle apart, and which is ahead tells the way that it turns.
import type { Turn } from '../../core/controls.js';

/** How much of the contacts' cycle passes from one click to the next. */
export type Cycle = 'whole' | 'half';

export const quartersOf = { whole: 4, half: 2 } as const;

/** From 0, with both contacts open, to 3. It goes up as the knob turns clockwise, when A closes first. */
export const phaseOf = (isAHigh: boolean, isBHigh: boolean): number => (isAHigh ? 0 : 1) ^ (isBHigh ? 0 : 3);

/** The shortest way from one phase to another. It is 2 if both contacts have changed, which could be either way. */
export const quartersBetween = (from: number, to: number): number => ((to - from + 1) & 3) - 1;

/** A knob that clicked this lately is still turning the same way. */
const spinningMs = 150;

/** Counts a click only on reaching the next resting place, so bounce, which rocks one contact to and fro, makes none. */
export class ClickCounter {
  /** Quarters from the last resting place. */
  #offset: number;
  /** Half a cycle from that place, but not known on which side. */
  #isLost = false;
  #last: { readonly turn: Turn; readonly atMs: number } | undefined;

  constructor(
    private readonly cycle: Cycle,
    phase: number,
  ) {
    this.#offset = quartersBetween(0, phase) % quartersOf[cycle];
    this.#isLost = this.#offset === 2;
  }

  /** Gives the clicks that this many quarters complete. */
  move(quarters: number, nowMs: number): Turn[] {
    if (quarters === 0) return [];
    if (this.#isLost) this.#offset = 2 * Math.sign(quarters);
    this.#isLost = false;
    this.#offset += quarters;
    const turn = this.#offset > 0 ? 1 : -1;
    const count = Math.floor(Math.abs(this.#offset) / quartersOf[this.cycle]);
    this.#offset -= turn * count * quartersOf[this.cycle];
    if (count > 0) this.#last = { turn, atMs: nowMs };
    return Array<Turn>(count).fill(turn);
  }

  /** Both contacts changed while the board was busy. It is taken to have gone on as it was going, if that is known. */
  skip(nowMs: number): Turn[] {
    const spin = this.#last && nowMs - this.#last.atMs < spinningMs ? this.#last.turn : 0;
    const way = this.#isLost ? spin : (Math.abs(this.#offset) < 2 && spin) || Math.sign(this.#offset);
    if (way !== 0) return this.move(2 * way, nowMs);
    this.#isLost = this.cycle === 'whole' && !this.#isLost;
    this.#offset = this.#isLost ? 2 : 0;
    return [];
  }
}
