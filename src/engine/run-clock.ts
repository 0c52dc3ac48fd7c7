import type { Game } from './game.js';
import { ticksPerSecond } from './input.js';

/** Ticks come in bursts, so only a larger gap is put right. Time goes back only if the computer's clock has. */
const leewayMs = { behind: 200, ahead: 2000 };

export const readsClock = ({ program }: Game): boolean => program !== undefined && !program.ignoresClock;

/** The time as a game knows it. It follows the ticks, so a recording needs only the moments when it was put right. */
export class RunClock {
  #tick = 0;
  #ms: number;

  constructor(startMs = 0) {
    this.#ms = startMs;
  }

  at(tick: number): number {
    return this.#ms + Math.floor(((tick - this.#tick) * 1000) / ticksPerSecond);
  }

  set(tick: number, ms: number): void {
    [this.#tick, this.#ms] = [tick, ms];
  }

  /** The true time, if the clock has strayed from it. */
  correction(tick: number, trueMs: number | undefined): number | undefined {
    if (trueMs === undefined) return undefined;
    const behindMs = trueMs - this.at(tick);
    return behindMs > leewayMs.behind || -behindMs > leewayMs.ahead ? Math.floor(trueMs) : undefined;
  }
}
