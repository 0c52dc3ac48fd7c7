import type { Screen } from '../../core/display.js';
import { toRgb565 } from '../../graphics/colour.js';
import type { Picture } from '../../graphics/frame.js';
import type { Link } from '../../link/link.js';
import type { Job } from '../../link/scheduling/wire.js';
import { shiftOut } from '../../link/sketch/commands.js';
import { msToSend } from '../../link/sketch/dialect.js';
import { hasFeature } from '../../link/sketch/features.js';
import { keepForDisconnect } from '../../link/sketch/kept.js';
import type { ScreenBus } from '../../link/sketch/screen/screen-bus.js';
import { type Window, windowPlace } from '../../link/sketch/screen/steps.js';
import type { Chip, Timing } from '../common/display.js';
import { Mount } from '../common/mount.js';
import { ResetPin } from '../common/reset.js';
import { changedRectangles, pixelsIn } from './changes.js';
import { addressesOf, Command, formatCommands, panelCommands, wakingMs } from './commands.js';
import type { TftPart } from './config.js';

// While one of the settings is wrong, so is all that is painted. So they are refreshed far more often than the picture.
const rowsBetweenSettings = 8;
// The side of the square that a game's smallest step is taken to change.
const stepSide = 16;

/** An ST7735 or an ST7789. */
export class St77xx implements Chip {
  readonly screen: Screen;
  /** The mounted picture's pixel behind each one of the flat picture. */
  readonly #sources: Uint16Array;
  readonly #wanted: Uint16Array;
  readonly #held: Uint16Array;
  readonly #resetPin: ResetPin;
  #state: 'unknown' | 'waking' | 'awake' | 'showing' = 'unknown';
  #isPictureBehind = false;
  #timing: Timing | undefined;

  constructor(
    private readonly part: TftPart,
    private readonly link: Link,
    private readonly bus: ScreenBus,
  ) {
    const mount = new Mount(part, part);
    const { width, height } = part;
    this.screen = { width: mount.width, height: mount.height, depth: 'colour' };
    const corner = mount.indexOf(0, 0);
    const [right, down] = [mount.indexOf(1, 0) - corner, mount.indexOf(0, 1) - corner];
    this.#sources = new Uint16Array(width * height).map(
      (_, at) => corner + (at % width) * right + Math.floor(at / width) * down,
    );
    this.#wanted = new Uint16Array(width * height);
    this.#held = new Uint16Array(width * height);
    this.#resetPin = new ResetPin(link, part.reset, wakingMs);
  }

  get timing(): Timing {
    const msToFill = (width: number, height: number): number =>
      msToSend(
        this.link.wire,
        this.bus.rehearse(new Uint16Array(width * height), [
          windowPlace({ left: 0, right: width - 1, top: 0, bottom: height - 1 }),
        ]),
      );
    return (this.#timing ??= {
      stepMs: msToFill(stepSide, stepSide),
      frameMs: msToFill(this.part.width, this.part.height),
    });
  }

  get isMissing(): boolean {
    return !hasFeature(this.link, 'tft');
  }

  get isWaiting(): boolean {
    return this.#resetPin.isWaiting;
  }

  get isBehind(): boolean {
    return !this.isMissing && (this.#state !== 'showing' || this.#isPictureBehind);
  }

  get refreshSteps(): number {
    return this.part.height;
  }

  get #whole(): Window {
    return { left: 0, right: this.part.width - 1, top: 0, bottom: this.part.height - 1 };
  }

  want({ pixels }: Picture): void {
    const [sources, wanted, held] = [this.#sources, this.#wanted, this.#held];
    let differences = 0;
    for (let at = 0; at < wanted.length; at++) {
      const colour = toRgb565(pixels[sources[at] ?? 0] ?? 0);
      wanted[at] = colour;
      differences |= colour ^ (held[at] ?? 0);
    }
    this.#isPictureBehind = differences !== 0;
  }

  /** Paints the picture as it is now, whatever comes meanwhile, so that every frame that arrives is a whole one. */
  *update(version: number): Job<number> {
    if (this.#state === 'showing') {
      yield* this.#paintWanted(changedRectangles(this.#wanted, this.#held, this.part.width));
      return version;
    }
    yield* this.#wake();
    yield* this.#paintWanted([this.#whole]);
    // After the picture, so that nobody sees the noise that the memory held.
    this.bus.send([Command.DISPON]);
    this.#state = 'showing';
    return version;
  }

  forget(): void {
    this.#state = 'unknown';
    this.#timing = undefined;
    this.bus.forget();
    this.#resetPin.forget();
  }

  *refresh(row: number): Job {
    if (this.#state !== 'showing') return;
    if (row % rowsBetweenSettings === 0) {
      const panel = panelCommands(this.part);
      const turn = (row / rowsBetweenSettings) % Math.max(1, panel.length);
      this.bus.send(...formatCommands(this.part), ...panel.slice(turn, turn + 1), [Command.DISPON], [Command.SLPOUT]);
    }
    yield* this.#paint(this.#held, [{ ...this.#whole, top: row, bottom: row }]);
  }

  /** With its backlight on, most glass is white when the chip is off. So it is left on, and black. */
  *darken(): Job {
    if (this.isMissing || this.#state === 'unknown' || this.#state === 'waking') return;
    yield* this.#paint(this.#held.fill(0), [this.#whole]);
    this.bus.send([Command.DISPON]);
  }

  *#wake(): Job {
    const { part, bus } = this;
    this.#state = 'waking';
    // This leaves CS high and the clock at rest, whatever the board did to them while it started.
    bus.send([Command.NOP]);
    keepForDisconnect(this.link.wire, shiftOut({ ...part, dc: { pin: part.dc, isHigh: false } }, [Command.DISPOFF]));
    if (part.reset === undefined) yield* this.#resetPin.waitAfter(() => bus.send([Command.SWRESET]));
    else yield* this.#resetPin.pulse();
    yield* this.#resetPin.waitAfter(() => bus.send([Command.SLPOUT]));
    bus.send(...panelCommands(part), ...formatCommands(part));
    this.#state = 'awake';
  }

  #paintWanted(rectangles: readonly Window[]): Job {
    this.#held.set(this.#wanted);
    this.#isPictureBehind = false;
    return this.#paint(this.#held, rectangles);
  }

  #paint(picture: Uint16Array, rectangles: readonly Window[]): Job {
    const places = rectangles.map((rectangle) => windowPlace(addressesOf(this.part, rectangle)));
    return this.bus.paint(pixelsIn(picture, this.part.width, rectangles), places);
  }
}
