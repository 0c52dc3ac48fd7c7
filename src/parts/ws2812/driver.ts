import type { Screen } from '../../core/display.js';
import { ArcadeError } from '../../core/errors.js';
import { black, channels, type Colour, rgb } from '../../graphics/colour.js';
import type { Picture } from '../../graphics/frame.js';
import type { Job } from '../../link/scheduling/wire.js';
import { pixelsIn, type StripWiring } from '../../link/sketch/commands.js';
import { type Chip, type Timing, unknown } from '../common/display.js';
import { Mount } from '../common/mount.js';
import { Pokes } from '../common/pokes.js';
import { darkPixelMilliamps, gameLevel, leastLitMilliamps, withinBudget } from './budget.js';
import type { PixelBus } from './buses.js';
import type { PixelsPart } from './config.js';
import { pixelsAlongStrips } from './layout.js';
import { maxStrips } from './limits.js';

/** The board always sends green, red, blue. Swapping channels here serves all six orders; node-pixel knows three. */
function inWireOrder(colour: Colour, order: PixelsPart['order']): Colour {
  if (order === 'GRB') return colour;
  const levels = channels(colour);
  const [first = 0, second = 0, third = 0] = [...order].map((initial) => levels['RGB'.indexOf(initial)]);
  return rgb(second, first, third);
}

/** A user's own strip, on a pin that is not one of the grid's. */
export type ExtraStrip = StripWiring & Pick<PixelsPart, 'order'>;

// A picture that takes the wire longer than this is refreshed a slice at a time, so that no press waits for all of it.
const longestRefreshMs = 400;
const slicePixels = 64;
// Setting the strips up again empties the board's copy, so all of it must follow. With slices that is done this seldom.
const roundsPerSetUp = 15;

const noColours = (length: number): Uint32Array => new Uint32Array(length);

/** A grid of WS2812s on one to eight pins, kept within a current budget. */
export class Ws2812 implements Chip {
  readonly screen: Screen;
  /** What a full channel is sent as just now. */
  level: number;
  /** Hears of each picture that the budget has made dimmer than usual. */
  onDimmed?: (level: number) => void;
  readonly #gameLevel: number;
  readonly #pixelOfLed: number[];
  #extras: (ExtraStrip & { readonly pokes: Pokes })[] = [];
  #wanted: Int32Array;
  #held: Int32Array;
  #bus: PixelBus;
  #isSetUp = false;
  #refreshRounds = 0;

  constructor(
    private readonly part: PixelsPart,
    private readonly budgetMilliamps: number,
    private readonly makeBus: (strips: readonly StripWiring[], milliamps: number) => PixelBus,
    private readonly isSupported: () => boolean,
  ) {
    const mount = new Mount(part, part);
    this.screen = { width: mount.width, height: mount.height, depth: 'colour' };
    this.#pixelOfLed = pixelsAlongStrips(part, mount);
    this.level = this.#gameLevel = gameLevel(this.#pixelOfLed.length, budgetMilliamps, part.brightness);
    this.#wanted = this.#all(black);
    this.#held = this.#all(unknown);
    this.#bus = makeBus(this.strips, this.#lightMilliamps);
  }

  get strips(): StripWiring[] {
    const { pins } = this.part;
    return [...pins.map((pin) => ({ pin, length: this.#pixelOfLed.length / pins.length })), ...this.#extras];
  }

  /** The rig's budget has not counted what a user's own strips draw while they are dark. */
  get #lightMilliamps(): number {
    return this.budgetMilliamps - pixelsIn(this.#extras) * darkPixelMilliamps;
  }

  /** Drives these too, in place of any earlier ones on their pins. Gives each pin's colours, to draw into. */
  addStrips(
    strips: readonly ExtraStrip[],
    ofOtherGrids: readonly StripWiring[],
    maxPixels: number,
    onChange: () => void,
  ): Map<number, Pokes> {
    if (strips.length === 0) return new Map();
    const added = strips.map((strip) => ({ ...strip, pokes: new Pokes({ width: strip.length, height: 1 }, onChange) }));
    const extras = [...this.#extras.filter((old) => strips.every(({ pin }) => pin !== old.pin)), ...added];
    const extraCount = extras.reduce((sum, { length }) => sum + length, 0);
    const stripCount = this.part.pins.length + extras.length + ofOtherGrids.length;
    const pixelCount = this.#pixelOfLed.length + extraCount + pixelsIn(ofOtherGrids);
    if (stripCount > maxStrips || pixelCount > maxPixels) {
      throw new ArcadeError(
        `With the rig's own, that makes ${stripCount} strips and ${pixelCount} NeoPixels, but this board holds at most ` +
          `${maxStrips} and ${maxPixels}. Use fewer, or a rig with no NeoPixels.`,
      );
    }
    if (extraCount * darkPixelMilliamps + leastLitMilliamps(pixelCount) > this.budgetMilliamps) {
      throw new ArcadeError(
        `The rig's budget has no current left for ${extraCount} more NeoPixels. Use fewer, or an outside supply and a higher power.maxMilliamps.`,
      );
    }
    this.#extras = extras;
    this.forget();
    onChange();
    return new Map(added.map(({ pin, pokes }) => [pin, pokes]));
  }

  get timing(): Timing {
    return this.#bus.timing;
  }

  /** How many colours it can show at once, if there is a limit. */
  get mostColours(): number | undefined {
    return this.#bus.mostColours;
  }

  get refreshSteps(): number {
    return this.timing.frameMs > longestRefreshMs ? Math.ceil(this.#held.length / slicePixels) : 1;
  }

  get isMissing(): boolean {
    return !this.isSupported();
  }

  get isBehind(): boolean {
    return !this.isMissing && this.#wanted.some((colour, led) => colour !== this.#held[led]);
  }

  want({ pixels }: Picture): void {
    const leds = this.#pixelOfLed.map((index) => inWireOrder(pixels[index] ?? black, this.part.order));
    for (const { pokes, length, order } of this.#extras) {
      const shown = noColours(length);
      pokes.cover(noColours(length), shown);
      leds.push(...shown.map((colour) => inWireOrder(colour, order)));
    }
    const { level, colours } = withinBudget(
      Int32Array.from(leds),
      this.#gameLevel,
      this.#lightMilliamps,
      this.mostColours,
    );
    this.level = level;
    this.#wanted = colours;
    if (level < this.#gameLevel) this.onDimmed?.(level);
  }

  *update(version: number): Job<number> {
    const before = this.#held;
    this.#held = this.#wanted;
    yield* this.#isSetUp ? this.#bus.show(this.#held, before) : this.#showAfresh(this.#held);
    return version;
  }

  forget(): void {
    this.#bus = this.makeBus(this.strips, this.#lightMilliamps);
    this.#isSetUp = false;
    this.#held = this.#all(unknown);
  }

  *refresh(step: number): Job {
    if (!this.#isSetUp) return;
    const held = this.#held;
    const isWhole = this.refreshSteps === 1 || (step === 0 && ++this.#refreshRounds % roundsPerSetUp === 0);
    if (isWhole) yield* this.#showAfresh(held);
    else yield* this.#bus.show(held, held.slice().fill(unknown, step * slicePixels, (step + 1) * slicePixels));
  }

  *darken(): Job {
    if (!this.isMissing) yield* this.#showAfresh(this.#all(black));
  }

  *#showAfresh(colours: Int32Array): Job {
    this.#bus.setUp();
    this.#isSetUp = true;
    yield* this.#bus.show(colours, this.#all(unknown));
  }

  #all(value: number): Int32Array {
    return new Int32Array(this.strips.reduce((sum, { length }) => sum + length, 0)).fill(value);
  }
}
