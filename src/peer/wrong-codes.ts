import type { Clock } from '../base/clock.js';

const rememberedMs = 60_000;
const mostFromOneAddress = 5;
/** A guesser may have many addresses. This also bounds the list. */
const mostInAll = 30;

/** The last minute's wrong codes, and whether there have been too many to hear another guess. */
export class WrongCodes {
  #recent: { readonly address: string; readonly atMs: number }[] = [];
  readonly #clock: Clock;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  add(address: string): void {
    this.#recent.push({ address, atMs: this.#clock.now() });
  }

  bars(address: string): boolean {
    this.#recent = this.#recent.filter(({ atMs }) => this.#clock.now() - atMs < rememberedMs);
    const fromThere = this.#recent.filter((guess) => guess.address === address);
    return fromThere.length >= mostFromOneAddress || this.#recent.length >= mostInAll;
  }
}
