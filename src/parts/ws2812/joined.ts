// The firmware holds one set of strips. So a rig's grids are laid end to end in it, and each is shown along with the rest.
import type { Pin } from '../../boards/profile.js';
import type { Link } from '../../link/link.js';
import type { Job } from '../../link/scheduling/wire.js';
import { pixelsIn, type StripWiring } from '../../link/sketch/commands.js';
import { type Display, type Turns, unknown } from '../common/display.js';
import { fullLevel, withinBudget } from './budget.js';
import { type PixelBus, pixelBusFor } from './buses.js';
import { stripsProblem } from './limits.js';

interface Grid {
  readonly strips: readonly StripWiring[];
  readonly colours: Int32Array;
  /** Its share of the current for light. */
  readonly milliamps: number;
}

export class JoinedGrids implements Turns {
  /** It can change only when a bus is made afresh, and is asked for at every turn of the link. */
  isDrivable = false;
  readonly #grids = new Map<string, Grid>();
  #bus: PixelBus | undefined;
  /** What the board has. Undefined until the strips have been set up. */
  #held: Int32Array | undefined;
  #last: Display | undefined;

  constructor(private readonly link: Link) {}

  get strips(): StripWiring[] {
    return [...this.#grids.values()].flatMap(({ strips }) => strips);
  }

  get pins(): Pin[] {
    return this.strips.map(({ pin }) => pin);
  }

  /** Whether the board holds part of a picture, which is no time to show it. */
  get isMidPicture(): boolean {
    return this.#bus?.isMidPicture ?? false;
  }

  /** One picture is sent to its end before another is begun. */
  isFreeFor(display: Display): boolean {
    return this.#last === display || !this.#last?.isWriting;
  }

  take(display: Display): void {
    this.#last = display;
  }

  /** Gives a grid these strips, in place of any that it had, and a bus that reaches only those. */
  busFor(id: string, strips: readonly StripWiring[], milliamps: number): PixelBus {
    const grid = { strips, milliamps, colours: new Int32Array(pixelsIn(strips)) };
    this.#grids.set(id, grid);
    const first = (this.#bus = pixelBusFor(this.link, this.strips));
    this.#held = undefined;
    this.isDrivable = !stripsProblem(this.pins, pixelsIn(this.strips), this.link);
    // A grid that joins later replaces the bus.
    const whole = (): { bus: PixelBus; count: number } => ({ bus: this.#bus ?? first, count: pixelsIn(this.strips) });
    return {
      get timing() {
        const { bus, count } = whole();
        const { stepMs, frameMs } = bus.timing;
        return { stepMs, frameMs: Math.max(stepMs, (frameMs * grid.colours.length) / count) };
      },
      get mostColours() {
        return whole().bus.mostColours;
      },
      setUp: () => (this.#held = undefined),
      show: (wanted, held) => this.#show(whole().bus, grid, wanted, held),
    };
  }

  *#show(bus: PixelBus, grid: Grid, wanted: Int32Array, held: Int32Array): Job {
    grid.colours.set(wanted);
    const whole = new Int32Array(pixelsIn(this.strips));
    const before = this.#held?.slice() ?? whole.slice().fill(unknown);
    let first = 0;
    for (const other of this.#grids.values()) {
      whole.set(other.colours, first);
      if (other === grid) held.forEach((colour, led) => colour === unknown && (before[first + led] = unknown));
      first += other.colours.length;
    }
    if (!this.#held) bus.setUp();
    this.#held = this.#grids.size > 1 ? this.#withinBudget(whole, bus) : whole;
    yield* bus.show(this.#held, before);
  }

  /** Each grid has dimmed itself, but sharing a palette can brighten them, and a big one's dimmest may be over its share. */
  #withinBudget(whole: Int32Array, { mostColours }: PixelBus): Int32Array {
    const budget = [...this.#grids.values()].reduce((sum, { milliamps }) => sum + milliamps, 0);
    return withinBudget(whole, fullLevel, budget, mostColours).colours;
  }
}

const gridsByLink = new WeakMap<Link, JoinedGrids>();

export function gridsOn(link: Link): JoinedGrids {
  const grids = gridsByLink.get(link) ?? new JoinedGrids(link);
  gridsByLink.set(link, grids);
  return grids;
}
