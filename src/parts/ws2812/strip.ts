import nodePixel, { type Pixel, type Strip } from 'node-pixel';
import { shown, wholeNumberBelow } from '../../core/checks.js';
import { ArcadeError } from '../../core/errors.js';
import { channels, type Colour, colourFrom } from '../../graphics/colour.js';
import { cssLevels } from '../../graphics/css-colour.js';
import { runLateReadyListeners } from '../../link/firmata/late-ready.js';
import { fromSevenBits, PinMode, PixelCommand } from '../../link/firmata/protocol.js';
import type { Display } from '../common/display.js';
import { plainStripProblem, type ReportedPins, stockPinProblem, usualMaxPixels } from './limits.js';

interface Io {
  readonly pins?: ReportedPins;
}

type StandIn = ConstructorParameters<typeof Strip>[0]['firmata'];

/** As much of a `Strip`'s options as says where it is wired. */
interface StripWiring {
  readonly controller?: unknown;
  readonly board?: { readonly io?: Io };
  readonly firmata?: Io;
  readonly data?: unknown;
  readonly length?: unknown;
  readonly strips?: readonly { readonly pin?: unknown; readonly length?: unknown }[];
}

/** Why NeoPixels cannot be on a pin, to follow a "but". */
export type PinCheck = (pin: number) => string | undefined;

/** node-pixel checks no pin. It sends 'A0' as 0, and the firmware drives some other pin for one that it cannot reach. */
export function checkPins(
  { controller = 'FIRMATA', board, firmata = board?.io, data, strips }: StripWiring = {},
  problemOf: PinCheck = stockPinProblem,
): void {
  if (controller !== 'FIRMATA') return;
  const pins = strips?.length ? strips.map(({ pin }) => pin) : data ? [data] : [];
  for (const given of pins) {
    const pin = Number(given);
    if (!Number.isInteger(pin) || pin < 0)
      throw new ArcadeError(`A strip's pin must be a number, not ${shown(given)}. On an Uno, A0 is 14.`);
    const problem = problemOf(pin);
    if (problem) throw new ArcadeError(`The strip is on pin ${pin}, but ${problem}`);
    if (firmata?.pins && !firmata.pins[pin]?.supportedModes.includes(PinMode.output))
      throw new ArcadeError(`This board has no pin ${pin} that can drive a strip. Try 2 to 13.`);
  }
}

/** node-pixel's limit is an Uno's, and only its JavaScript has it: it emits an error while the strip is being made. */
class LongStrip extends nodePixel.Strip {
  override emit(event: string | symbol, ...values: unknown[]): boolean {
    const isLimit = event === 'error' && String(values[0]).includes('Maximum number of pixels');
    return !isLimit && super.emit(event, ...values);
  }
}

/** Whether it has more pixels than node-pixel allows. Throws if the board has no room for them either. */
function isLong({ controller = 'FIRMATA', board, firmata = board?.io, length, strips }: StripWiring = {}): boolean {
  const count = (strips?.length ? strips : [{ length }]).reduce((sum, strip) => sum + Number(strip.length), 0);
  if (controller !== 'FIRMATA' || !(count > usualMaxPixels)) return false;
  // A stand-in has no pins, and its pixels have been counted already.
  const problem = firmata?.pins && plainStripProblem(count, firmata.pins);
  if (problem) throw new ArcadeError(`The strip has ${count} pixels, but ${problem}`);
  return true;
}

/** Making a strip prints a notice about gamma, and Node's one warning about `new Buffer`. Neither is the user's doing. */
function quietly<Result>(make: () => Result): Result {
  const { info } = console;
  // A browser has no process.
  const node: { emitWarning?: unknown } = globalThis.process ?? {};
  const { emitWarning } = node;
  console.info = node.emitWarning = () => {};
  try {
    return make();
  } finally {
    console.info = info;
    node.emitWarning = emitWarning;
  }
}

/** node-pixel takes no number, and reads `hsl()` as if it were `rgb()`. What is no colour is still left to it. */
function takingOurColours(strip: Strip): Strip {
  const isOurs = (colour: unknown): boolean =>
    typeof colour === 'number' || (typeof colour === 'string' && cssLevels(colour).length > 0);
  const pixels = Array.from({ length: strip.length }).flatMap((_, index) => strip.pixel(index) ?? []);
  for (const painted of [strip, ...pixels]) {
    const paint = painted.color;
    const color = (colour: unknown, ...rest: unknown[]): unknown =>
      Reflect.apply(paint, painted, [isOurs(colour) ? channels(colourFrom(colour)) : colour, ...rest]);
    Object.assign(painted, { color, colour: color });
  }
  return strip;
}

/** node-pixel, with a `Strip` that refuses a wrong pin, takes our colours, and prints nothing when it is made. */
export const pixel: typeof nodePixel = {
  ...nodePixel,
  Strip: new Proxy(nodePixel.Strip, {
    construct(Strip, options, made) {
      checkPins(options[0]);
      // The prompt has a proxy of its own in front of this one. A user's subclass is left as it is.
      const kind = isLong(options[0]) && made.prototype === Strip.prototype ? LongStrip : made;
      return takingOurColours(quietly(() => Reflect.construct(Strip, options, kind)));
    },
    // The library's own works without `new` too.
    apply: (_Strip, _self, options) => Reflect.construct(pixel.Strip, options),
  }),
};

/** A `Strip` keeps its state private, so it is given this in place of the board, and its messages are read back. */
export function standInFor(length: number, stage: (index: number, colour: Colour) => void, show: () => void): StandIn {
  function write(bytes: Uint8Array, done?: () => void): void {
    const [, , command, ...data] = bytes.subarray(0, -1);
    if (command === PixelCommand.show) show();
    if (command === PixelCommand.setPixel) stage(fromSevenBits(data.slice(0, 2)), fromSevenBits(data.slice(2)));
    if (command === PixelCommand.setStrip)
      for (let index = 0; index < length; index++) stage(index, fromSevenBits(data));
    done?.();
  }
  return { firmware: { name: 'node_pixel_firmata.ino' }, transport: { write } };
}

/** A node-pixel `Strip` whose drawing becomes pokes on the display. Pixels count along its rows from the top left. */
export function pixelStrip(display: Display): Strip {
  const { pokes } = display;
  const { width, height } = display.chip.screen;
  const length = width * height;
  const stage = (index: number, colour: number): void => pokes.stage(index % width, Math.floor(index / width), colour);

  const firmata = standInFor(length, stage, () => pokes.publish());
  const strip = new pixel.Strip({ firmata, strips: [{ pin: 0, length }], gamma: 1 });
  runLateReadyListeners(strip);

  function adopt(pixel: Pixel): void {
    const paint = pixel.color.bind(pixel);
    pixel.color = pixel.colour = (colour, options) => {
      if (colour !== undefined) return paint(channels(colourFrom(colour)), options);
      const shown = pokes.stagedAt(pixel.address) ?? display.picture.pixels[pixel.address] ?? 0;
      paint(channels(shown), { sendmsg: false });
      return structuredClone(paint());
    };
  }
  for (let index = 0; index < length; index++) {
    const pixel = strip.pixel(index);
    if (pixel) adopt(pixel);
  }

  const pixelAt = strip.pixel.bind(strip);
  strip.pixel = (index) => pixelAt(wholeNumberBelow(length, index, "The pixel's number"));
  const fill = strip.color.bind(strip);
  const shift = strip.shift.bind(strip);
  strip.color = strip.colour = (colour) => fill(channels(colourFrom(colour)));
  strip.off = strip.clear = () => pokes.clear();
  // Its message has room for 31 places only, so the pokes are moved here.
  strip.shift = (places, direction, wraps) => {
    shift(wholeNumberBelow(length + 1, places, 'The number of places'), direction, wraps);
    pokes.rotateStaged(direction === nodePixel.FORWARD ? places : -places);
  };
  return strip;
}
