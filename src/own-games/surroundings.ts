// The chance, time and console that one run of a game sees in place of the real ones.
import { ticksPerSecond } from '../engine/input.js';
import { hashOf, type RunContext } from '../engine/program.js';
import { random } from '../engine/random.js';

export type Moment = Pick<RunContext, 'tick' | 'now' | 'isUnseen'> & { readonly seed: number };

export class Surroundings {
  /** For `work`, whose answers are recorded, and which needs a clock that moves. */
  isReal = false;
  #seed = 0;

  constructor(private readonly moment: Moment) {}

  /** Each call into the game on each tick has numbers of its own, so an extra `draw` takes none from `update`. */
  enter(call: string): void {
    this.#seed = hashOf(`${this.moment.seed} ${this.moment.tick()} ${call}`);
  }

  get globals(): Record<string, unknown> {
    const { moment } = this;
    const now = (): number => (this.isReal ? Date.now() : moment.now());
    const playedMs = (): number => (this.isReal ? performance.now() : (moment.tick() * 1000) / ticksPerSecond);
    return {
      Math: Object.create(Math, { random: { value: () => this.#random(), writable: true } }),
      Date: new Proxy(Date, {
        apply: () => new Date(now()).toString(),
        construct: (_, args, subclass) => Reflect.construct(Date, args.length > 0 ? args : [now()], subclass),
        get: (_, name) => (name === 'now' ? now : Reflect.get(Date, name)),
      }),
      performance: { now: playedMs },
      console: new Proxy({}, { get: (_, name) => (moment.isUnseen() ? () => {} : Reflect.get(console, name)) }),
    };
  }

  #random(): number {
    if (this.isReal) return Math.random();
    const [value, seed] = random(this.#seed);
    this.#seed = seed;
    return value;
  }
}
