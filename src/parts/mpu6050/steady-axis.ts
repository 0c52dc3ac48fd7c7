// A hand never rests, so a pot's filter would ignore it. This one holds its value through a tremble instead.

/** As shares of the whole range. A move of about three degrees wakes the axis, and it then follows to within one. */
const wakingMove = 0.05;
const slack = 0.012;
/** It falls asleep when this many readings have not made another such move. */
const readingsAwake = 16;
const steps = 256;

export class SteadyAxis {
  #position: number | undefined;
  #lastWoken = 0;
  #readingsLeft = 0;

  /** From 0 to 1. */
  get position(): number | undefined {
    if (this.#position === undefined) return undefined;
    return Math.round(Math.min(1, Math.max(0, this.#position)) * steps) / steps;
  }

  /** `share` may be past either end. */
  read(share: number): void {
    if (this.#position === undefined) this.#position = this.#lastWoken = share;
    if (Math.abs(share - this.#lastWoken) > wakingMove) {
      this.#lastWoken = share;
      this.#readingsLeft = readingsAwake;
    }
    if (this.#readingsLeft === 0) return;
    this.#position = Math.min(share + slack, Math.max(share - slack, this.#position));
    if (--this.#readingsLeft === 0) this.#lastWoken = this.#position;
  }

  forget(): void {
    this.#position = undefined;
    this.#readingsLeft = 0;
  }
}
