import type { Board, Led } from 'johnny-five';
import type Oled from 'oled-js';
import type { PinName } from '../boards/profile.js';
import { refuse } from '../core/checks.js';
import { UsageError } from '../core/errors.js';
import type { AnyColour } from '../graphics/colour.js';
import { Frame } from '../graphics/frame.js';
import type { Mounting } from '../parts/common/mount.js';
import type { BackpackPart } from '../parts/ht16k33/config.js';
import type { MatrixPart } from '../parts/max7219/config.js';
import { max7219 } from '../parts/max7219/index.js';
import type { PartType, RunningPart } from '../parts/part.js';
import type { OledPart } from '../parts/ssd1306/config.js';
import { ssd1306 } from '../parts/ssd1306/index.js';
import type { Tft } from '../parts/st77xx/component.js';
import type { TftPart } from '../parts/st77xx/config.js';
import { st77xx } from '../parts/st77xx/index.js';
import type { PixelsPart } from '../parts/ws2812/config.js';
import { ws2812 } from '../parts/ws2812/index.js';
import { contextFor, startPart } from '../rig/parts.js';
import { partsOf } from '../rig/rig.js';
import { Attachment } from './attachment.js';

/** What every display has beside its library's own methods. */
export interface Painting {
  /** Draws a whole new picture into a blank frame. Only what has changed is sent, and the newest picture wins. */
  paint(draw: (frame: Frame) => void): void;
  /** Waits until the board has confirmed the current picture, or a newer one. Rejects if the board is lost. */
  idle(): Promise<void>;
}

type Wiring<Part, Pins extends keyof Part> = Partial<Omit<Part, Pins>> & {
  readonly board: Board;
  readonly power?: { readonly maxMilliamps: number };
};

export type MatrixOptions = Wiring<MatrixPart, 'data' | 'clock' | 'cs'> & Record<'data' | 'clock' | 'cs', PinName>;
export type BackpackOptions = Wiring<BackpackPart, 'driver'> & Pick<BackpackPart, 'driver'>;
export type StripOptions = Wiring<PixelsPart, 'pins'> & { readonly pins: readonly PinName[] };
export interface OledOptions
  extends
    Partial<Mounting & Pick<OledPart, 'driver' | 'bus' | 'width' | 'height'>>,
    Partial<Record<'data' | 'clock' | 'dc' | 'cs' | 'reset', PinName>> {
  readonly board: Board;
  readonly address?: number;
}

export type TftOptions = Wiring<TftPart, 'data' | 'clock' | 'dc' | 'cs' | 'reset'> &
  Record<'data' | 'clock' | 'dc', PinName> &
  Partial<Record<'cs' | 'reset', PinName>>;

/** A node-pixel `Strip`, which has no published types. */
export interface Strip {
  readonly length: number;
  pixel(index: number): { color(colour: AnyColour): unknown; off(): void } | undefined;
  color(colour: AnyColour): void;
  show(): void;
  off(): void;
}

/** Starts a display from a program's options, which are the keys that it has in a rig file. */
function startDisplay<Config, Component extends object>(
  caller: string,
  type: PartType<string, Config, Component>,
  options: { readonly board: Board; readonly power?: unknown },
): Component & Painting {
  const attachment = Attachment.of(options?.board, caller);
  const { power, ...wiring } = { ...options, board: undefined };
  const rig = attachment.claim(caller, { power, [type.key]: wiring });
  const context = contextFor(type.key, rig, attachment.linked, { notify: attachment.options.notify });
  const [part] = partsOf(rig);
  const problem = part?.type.problem?.(part.config, context.link, rig.board);
  if (problem) throw new UsageError(problem);
  // Every chip under one key gives the same class of component.
  const { component, display } = (part ? startPart(part, context) : {}) as RunningPart<Component>;
  if (!component || !display) throw new RangeError(`The ${type.title} is not a display.`);
  attachment.displays.push(display);
  return Object.assign(component, {
    paint(draw: (frame: Frame) => void) {
      if (typeof draw !== 'function') refuse('What paint is given', 'a function that draws into a frame', draw);
      const frame = new Frame(display.chip.screen);
      draw(frame);
      display.show(frame);
    },
    idle: () => attachment.wait(display.idle()),
  });
}

/** A row or a wall of MAX7219 modules, or an HT16K33 backpack, as a Johnny-Five `Led.Matrix`. */
export function fastMatrix(options: MatrixOptions | BackpackOptions): Led.Matrix & Painting {
  return startDisplay('fastMatrix', max7219, options);
}

/** An SSD1306, SSD1309 or SH1106, as an oled-js `Oled`. */
export function fastOled(options: OledOptions): InstanceType<typeof Oled> & Painting {
  return startDisplay('fastOled', ssd1306, options);
}

/** An ST7735 or ST7789 colour screen. It needs our sketch. */
export function fastTft(options: TftOptions): Tft & Painting {
  return startDisplay('fastTft', st77xx, options);
}

/** NeoPixels, as a node-pixel `Strip` that stays within a current budget. */
export function fastStrip(options: StripOptions): Strip & Painting {
  const attachment = Attachment.of(options?.board, 'fastStrip');
  if (!attachment.connection.link.boardInfo?.hasPixels) {
    throw new UsageError(
      'The firmware on this board cannot drive NeoPixels. On an Uno, Nano, Mega, Leonardo or Micro, run "npx j5-arcade flash". No other board has such firmware.',
    );
  }
  if (attachment.displays.some(({ name }) => name === ws2812.key)) {
    throw new UsageError(
      'The firmware holds one set of NeoPixels. Give one fastStrip every pin, as in "pins: [6, 7]".',
    );
  }
  return startDisplay('fastStrip', ws2812, options);
}
