// A game's timers count ticks, so they stop in a pause and fire at the same moment in a replay.
import { refuse } from '../core/checks.js';
import { ticksPerSecond } from '../engine/input.js';

/** Stands where a browser gives a number and Node an object. */
class Timer {
  constructor(
    public dueTick: number,
    readonly everyTicks: number | undefined,
    readonly fire: () => void,
  ) {}

  ref(): this {
    return this;
  }

  unref(): this {
    return this;
  }
}

const mostTimers = 1000;

export class Timers {
  hasBeenUsed = false;
  readonly #waiting = new Set<Timer>();

  /** `returned` is given what each callback returns, which may be a promise. */
  constructor(
    private readonly tick: () => number,
    private readonly returned: (result: unknown) => void,
  ) {}

  /** What takes the place of the usual globals. */
  get globals(): Record<string, unknown> {
    const setter =
      (name: string, repeats: boolean) =>
      (callback: unknown, ms: unknown = 0, ...args: unknown[]) =>
        this.#add(name, callback, Number(ms) || 0, repeats, args);
    const clear = (timer: Timer): void => void this.#waiting.delete(timer);
    return {
      setTimeout: setter('setTimeout', false),
      setInterval: setter('setInterval', true),
      clearTimeout: clear,
      clearInterval: clear,
    };
  }

  /** Call before each update. */
  fireDue(): void {
    // A sum of fractions of a tick may come out a little over.
    const isDue = ({ dueTick }: Timer): boolean => dueTick <= this.tick() + 1e-6;
    for (const timer of [...this.#waiting].filter(isDue)) {
      // An interval shorter than a tick fires several times in it.
      while (this.#waiting.has(timer) && isDue(timer)) {
        if (timer.everyTicks === undefined) this.#waiting.delete(timer);
        else timer.dueTick += timer.everyTicks;
        timer.fire();
      }
    }
  }

  #add(name: string, callback: unknown, ms: number, repeats: boolean, args: readonly unknown[]): Timer {
    if (typeof callback !== 'function') {
      refuse(
        `What ${name} is given first`,
        `a function with no () after its name, as in ${name}(jump, 1000)`,
        callback,
      );
    }
    if (this.#waiting.size >= mostTimers) {
      throw new Error(
        `${mostTimers} timers are waiting. update and draw run sixty times a second, so call ${name} in start.`,
      );
    }
    const ticks = (Math.max(1, ms) * ticksPerSecond) / 1000;
    const timer = new Timer(this.tick() + ticks, repeats ? ticks : undefined, () => this.returned(callback(...args)));
    this.#waiting.add(timer);
    this.hasBeenUsed = true;
    return timer;
  }
}
