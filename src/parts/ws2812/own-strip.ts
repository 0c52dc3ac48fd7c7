// A user's own `new pixel.Strip`. The firmware holds one set of strips, so beside the rig's it must share their driver.
import nodePixel, { type Strip } from 'node-pixel';
import { pinName } from '../../boards/index.js';
import type { Pin } from '../../boards/profile.js';
import { wholeNumberIn } from '../../core/checks.js';
import { ArcadeError } from '../../core/errors.js';
import type { Colour } from '../../graphics/colour.js';
import { runLateReadyListeners } from '../../link/firmata/late-ready.js';
import type { LinkedBoard } from '../../link/firmata/linked-board.js';
import { PinMode } from '../../link/firmata/protocol.js';
import { pixelsIn } from '../../link/sketch/commands.js';
import { type Adoption, type Options, optionsFrom } from '../common/adoption.js';
import type { Display } from '../common/display.js';
import { Mount } from '../common/mount.js';
import type { Pokes } from '../common/pokes.js';
import type { PartContext, UserContext } from '../part.js';
import { darkPixelMilliamps, pixelChannelMilliamps } from './budget.js';
import type { PixelsPart } from './config.js';
import type { ExtraStrip, Ws2812 } from './driver.js';
import { gridsOn } from './joined.js';
import { pixelsAlongStrips } from './layout.js';
import { maxPixelsFor, maxPixelsOnAnyBoard, pixelPinProblem, plainStripProblem } from './limits.js';
import { checkPins, type PinCheck, pixel, standInFor } from './strip.js';

// What node-pixel takes for an option that is left out, and its numbers for the colour orders.
const usual = { pin: 6, length: 6 };
const orders = ['GRB', 'RGB', 'BRG'] as const;

/** The strips that these options describe, if they are on this board's own pins. */
function stripsFrom(options: Options, { io }: LinkedBoard, problemOf?: PinCheck): ExtraStrip[] | undefined {
  const { controller = 'FIRMATA', board, firmata = optionsFrom(board).io, strips, data, length, color_order } = options;
  if (controller !== 'FIRMATA' || firmata !== io) return undefined;
  checkPins(options, problemOf);
  const one = { pin: data || usual.pin, length: length || usual.length, color_order };
  return (Array.isArray(strips) && strips.length > 0 ? strips : [one]).map(optionsFrom).map((strip) => ({
    pin: Number(strip.pin),
    length: wholeNumberIn("A strip's length", Number(strip.length), 1, maxPixelsOnAnyBoard, ArcadeError),
    order: orders[Number(strip.color_order)] ?? 'GRB',
  }));
}

/** Where an LED's colour is kept. Undefined for one past the end of the rig's strip. */
type Led = { readonly pokes: Pokes; readonly index: number } | undefined;

/** node-pixel's own `Strip`, whose pixels count along the wires. */
function stripOver(leds: readonly Led[], options: Options): Strip {
  const stage = (at: number, colour: Colour | undefined): void => leds[at]?.pokes.stageAt(leds[at].index, colour);
  const stageAll = (colourAt: (at: number) => Colour | undefined): void =>
    leds.map((_, at) => colourAt(at)).forEach((colour, at) => stage(at, colour));
  const show = (): void => new Set(leds.map((led) => led?.pokes)).forEach((pokes) => pokes?.publish());
  // As the firmware does when it is given new strips.
  stageAll(() => undefined);

  const strip = new pixel.Strip({
    firmata: standInFor(leds.length, stage, show),
    strips: [{ pin: 0, length: leds.length }],
    gamma: Number(options.gamma) || undefined,
  });
  runLateReadyListeners(strip);
  strip.off = strip.clear = () => {
    strip.color([0, 0, 0]);
    stageAll(() => undefined);
    show();
  };
  const shift = strip.shift.bind(strip);
  // Its message has room for 31 places only, so the colours are moved here.
  strip.shift = (places, direction, wraps) => {
    shift(places, direction, wraps);
    if (!(places > 0)) return;
    const step = (direction === nodePixel.FORWARD ? -places : places) % leds.length;
    stageAll((at) => {
      const from = leds.at((at + step) % leds.length);
      return from?.pokes.stagedAt(from.index);
    });
  };
  return strip;
}

/** On the rig's pins a strip draws pokes. On other pins it joins the rig's strips, and shares their current. */
export function adoptStrips(part: PixelsPart, chip: Ws2812, display: Display, context: PartContext): Adoption {
  const { linked, board, notify } = context;
  const pixelOfLed = pixelsAlongStrips(part, new Mount(part, part));
  const ledsPerPin = pixelOfLed.length / part.pins.length;

  function rigLeds(pin: Pin, length: number): Led[] {
    if (length > ledsPerPin)
      notify(
        `The rig has ${ledsPerPin} NeoPixels on ${pinName(board, pin)}, so only that many of your ${length} can light.`,
      );
    const indexes = pixelOfLed.slice(part.pins.indexOf(pin) * ledsPerPin).slice(0, ledsPerPin);
    return Array.from({ length }, (_, at) =>
      indexes[at] === undefined ? undefined : { pokes: display.pokes, index: indexes[at] },
    );
  }

  return {
    of: pixel.Strip,
    make(value) {
      const options = optionsFrom(value);
      const strips = chip.isMissing
        ? undefined
        : stripsFrom(options, linked, (pin) => pixelPinProblem(pin, context.link));
      if (!strips) return undefined;
      const extras = strips.filter(({ pin }) => !part.pins.includes(pin));
      const others = gridsOn(context.link).strips.filter(({ pin }) => chip.strips.every((own) => own.pin !== pin));
      if (others.some((other) => extras.some(({ pin }) => pin === other.pin))) {
        if (extras.length === strips.length) return undefined;
        throw new ArcadeError("Those pins belong to two of the rig's grids. Make a Strip for each.");
      }
      const extraPokes = chip.addStrips(extras, others, maxPixelsFor(context.link), () => display.settingChanged());
      if (extras.length > 0 && chip.mostColours)
        notify(`With this many NeoPixels, your strip and the rig's share ${chip.mostColours} colours at a time.`);
      for (const { pin } of extras) linked.io.pinMode(pin, PinMode.output);
      const leds = strips.flatMap(({ pin, length }) => {
        const pokes = extraPokes.get(pin);
        return pokes ? Array.from({ length }, (_, index) => ({ pokes, index })) : rigLeds(pin, length);
      });
      return stripOver(leds, options);
    },
  };
}

/** On a rig with no NeoPixels a strip is left to node-pixel, which dims nothing. */
export function watchStrips({ linked, unusedMilliamps, notify }: UserContext): Adoption {
  return {
    of: pixel.Strip,
    make(value) {
      const strips = stripsFrom(optionsFrom(value), linked);
      if (!strips || !linked.transport.link.boardInfo?.hasPixels) return undefined;
      const count = pixelsIn(strips);
      // The strip itself refuses these.
      if (plainStripProblem(count, linked.io.pins)) return undefined;
      // node-pixel sets no mode, and that is how a clash with the rig's pins is noticed.
      for (const { pin } of strips) linked.io.pinMode(pin, PinMode.output);
      const whiteMilliamps = count * (darkPixelMilliamps + 3 * pixelChannelMilliamps);
      if (whiteMilliamps <= unusedMilliamps) return undefined;
      const pins = strips.map(({ pin }) => pin);
      notify(
        `All white, your ${count} NeoPixels would take ${whiteMilliamps} mA, and the rig's budget leaves ${unusedMilliamps} mA. ` +
          `To have them dimmed to fit, add "pixels: { pins: [${pins.join(', ')}], ` +
          `width: ${Math.max(...strips.map(({ length }) => length))}, height: ${pins.length} }" to the rig.`,
      );
      return undefined;
    },
  };
}
