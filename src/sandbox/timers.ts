/** As in a browser, a timer that repeats, or that another timer set, waits at least this long. */
const shortestRepeatMs = 4;

export interface Timer {
  readonly id: number;
  readonly dueMs: number;
  readonly everyMs?: number;
}

/** When a script's timers are due. What they do stays in the sandbox. */
export class Timers {
  /** The soonest first. */
  readonly #waiting: Timer[] = [];

  get count(): number {
    return this.#waiting.length;
  }

  set(id: number, nowMs: number, delayMs: number, repeats: boolean): void {
    // A browser takes a delay as a 32-bit whole number, so NaN and Infinity are both 0.
    const waitMs = Math.max(shortestRepeatMs, delayMs | 0);
    this.#insert({ id, dueMs: nowMs + waitMs, everyMs: repeats ? waitMs : undefined });
  }

  clear(id: number): void {
    const place = this.#waiting.findIndex((timer) => timer.id === id);
    if (place >= 0) this.#waiting.splice(place, 1);
  }

  /** The next that is due by `untilMs`. One that is overdue at `nowMs` does not make up for the turns that it missed. */
  take(nowMs: number, untilMs: number): Timer | undefined {
    const [timer] = this.#waiting;
    if (!timer || timer.dueMs > untilMs) return undefined;
    this.#waiting.shift();
    if (timer.everyMs) this.#insert({ ...timer, dueMs: Math.max(nowMs, timer.dueMs) + timer.everyMs });
    return timer;
  }

  #insert(timer: Timer): void {
    this.#waiting.splice(this.#waiting.findLastIndex(({ dueMs }) => dueMs <= timer.dueMs) + 1, 0, timer);
  }
}
