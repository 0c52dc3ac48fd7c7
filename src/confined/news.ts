import { ticksPerSecond } from '../engine/input.js';
import { limits } from './limits.js';

/** The lines that a game has printed or given as news. After a first burst, one a second gets through. */
export class News {
  readonly #waiting: string[] = [];
  #left: number = limits.newsLines;
  #hasLost = false;

  add(line: string): void {
    if (this.#left >= 1) {
      this.#left--;
      this.#waiting.push(line);
    } else if (!this.#hasLost) {
      this.#hasLost = true;
      this.#waiting.push('It prints more than a line a second, so some are not shown.');
    }
  }

  /** Call once a tick. */
  take(): string[] {
    this.#left = Math.min(limits.newsLines, this.#left + 1 / ticksPerSecond);
    return this.#waiting.splice(0);
  }
}
