import type { Strip } from 'node-pixel';
import { type BoardName, firmwareAdvice } from '../../boards/index.js';
import type { Link } from '../../link/link.js';
import { pixelsIn } from '../../link/sketch/commands.js';
import { Display } from '../common/display.js';
import { Mount } from '../common/mount.js';
import { claimPins } from '../common/output.js';
import { capacitor, type Component, lead, ledGrid, type Rail } from '../common/wires.js';
import { type DriverContext, type PartType, pinsUsedAs } from '../part.js';
import { darkPixelMilliamps, leastLitMilliamps, pixelChannelMilliamps, wellLitMilliamps } from './budget.js';
import { followHeldShows } from './buses.js';
import { type PixelsPart, readPixels, writePixels } from './config.js';
import { Ws2812 } from './driver.js';
import { gridsOn, JoinedGrids } from './joined.js';
import { linesOf, runsInColumns } from './layout.js';
import { maxPixelsOn, maxStrips, pixelCountProblem, stripsProblem, usualMaxPixels } from './limits.js';
import { adoptStrips, watchStrips } from './own-strip.js';
import { findPixels } from './setup.js';
import { pixel, pixelStrip } from './strip.js';

/** Softens the edges that can kill a strip's first LED. */
const damper = { ohms: 330 };

/** With no more steps than this in each channel, a person sees that colours are missing. */
const starvedLevel = 4;
const starvedNotice =
  'The current budget has dimmed this picture so far that it loses colours. The NeoPixels need their own 5 V supply, or a ' +
  'bigger one: write what it gives in the rig, as in "power: { maxMilliamps: 4000 }", and run "j5-arcade wiring".';

function components(part: PixelsPart, rail: Rail): Component[] {
  const { pins, start } = part;
  const { count, length } = linesOf(part);
  const lines = count / pins.length;
  const [line, size] = runsInColumns(part) ? ['column', `${lines}x${length}`] : ['row', `${length}x${lines}`];
  const band = (index: number): string =>
    lines === 1 ? ` ${line} ${index + 1}` : ` ${line}s ${index * lines + 1} to ${(index + 1) * lines}`;
  const notes = [`Use the end marked DIN, not DOUT. Lying flat, it is ${start.replace('-', ' ')}.`];
  if (isBig(part) && rail === 'LED 5V')
    notes.push("Take the supply straight to the panel's power wires: a breadboard carries only about 1 A.");
  const strips = pins.map((pin, index) => ({
    name: `NeoPixel${pins.length > 1 ? band(index) : ' grid'}`,
    item: lines === 1 ? `strip of ${length} WS2812 NeoPixels` : `${size} grid of WS2812 NeoPixels`,
    note: index === 0 ? notes.join(' ') : undefined,
    icon: ledGrid(['#ff5c5c', '#4cd964', '#5ca8ff', '#ffd84d']),
    wires: [lead('5V', rail), lead('DIN', pin, damper), lead('GND', 'GND')],
  }));
  return [
    ...strips,
    capacitor('470 µF', 'Close to the NeoPixels. Mind which way round it goes.', ['+', '− (striped side)'], rail),
  ];
}

const isBig = ({ width, height }: PixelsPart): boolean => width * height > usualMaxPixels;

const countIn = (parts: readonly PixelsPart[]): number =>
  parts.reduce((sum, { width, height }) => sum + width * height, 0);

const problem = (
  part: PixelsPart,
  link: Link,
  board: BoardName,
  all: readonly PixelsPart[] = [part],
): string | undefined => stripsProblem(part.pins, countIn(all), link, board);

/** By itself, as `setup` and `doctor` drive it, unless it is given others to join. */
function driver(
  part: PixelsPart,
  { link, spareMilliamps }: DriverContext,
  id = '',
  grids = new JoinedGrids(link),
): Ws2812 {
  const isSupported = (): boolean => grids.isDrivable && (link.boardInfo?.hasPixels ?? false);
  return new Ws2812(part, spareMilliamps, (strips, milliamps) => grids.busFor(id, strips, milliamps), isSupported);
}

function problemTogether(parts: readonly PixelsPart[], board: BoardName): string | undefined {
  const pins = parts.flatMap((part) => part.pins).length;
  if (pins > maxStrips) return `has ${pins} pins in all, but the firmware drives at most ${maxStrips}. Use fewer.`;
  const count = countIn(parts);
  const tooMany = pixelCountProblem(count, maxPixelsOn(board));
  return tooMany && `has ${count} NeoPixels in all, but ${tooMany}`;
}

/** A grid of WS2812 NeoPixels. */
export const ws2812: PartType<'pixels', PixelsPart, Strip> = {
  key: 'pixels',
  aliases: 'neopixels neopixel ws2812 ws2812b strip',
  title: 'NeoPixels',
  problemTogether,
  needs: 'node-pixel',
  warnings: (_part, { maxPixels = usualMaxPixels, title }, all) =>
    countIn(all) > maxPixels
      ? [
          `Stock firmware has no room for so many NeoPixels on the ${title}. Put our sketch on it: run "j5-arcade flash --firmware arcade".`,
        ]
      : [],
  sketchFeatures: (part) => (isBig(part) ? ['palettePixels'] : []),
  problem,
  read: readPixels,
  write: writePixels,
  pins: ({ pins }) => pins.flatMap((pin) => pinsUsedAs('output', { pins: pin })),

  current: ({ width, height }) => ({
    what: 'NeoPixels, dark',
    milliamps: width * height * darkPixelMilliamps,
    dimmed: {
      what: 'NeoPixels',
      leastMilliamps: leastLitMilliamps(width * height),
      goodMilliamps: wellLitMilliamps(width * height),
      whiteMilliamps: width * height * 3 * pixelChannelMilliamps,
    },
  }),
  mayNeedSupply: true,
  components: (part, { ledRail }) => components(part, ledRail),

  display: {
    traits: {
      title: 'NeoPixel grid',
      caption: 'NeoPixels',
      look: 'leds',
      depth: 'colour',
      canStandOnEnd: true,
      // Any other has room for a portrait game as it lies, or would gain little.
      onlyOnEndIf: { leastRatio: 4, mostHeight: 15 },
      commonSizes: [
        { width: 8, height: 8, label: 'an 8x8 NeoPixel grid' },
        { width: 16, height: 16, label: 'a 16x16 NeoPixel panel' },
      ],
    },
    mount: (part) => new Mount(part, part),
    driver,
  },

  start(part, context) {
    const { link } = context;
    const grids = gridsOn(link);
    const chip = driver(part, context, context.id, grids);
    const display = new Display(context.id, chip, link);
    claimPins(link, ...part.pins);
    display.whenShown = followHeldShows(link, grids);
    display.turns = grids;
    chip.onDimmed = (level) => {
      if (!isBig(part) || level > starvedLevel) return;
      chip.onDimmed = undefined;
      context.notify(starvedNotice);
    };
    const trouble = link.boardInfo?.hasPixels && stripsProblem(grids.pins, pixelsIn(grids.strips), link, context.board);
    if (trouble) {
      context.notify(`${trouble} Everything else works.`);
    } else if (display.chip.isMissing) {
      context.notify(
        `The board runs ${link.boardInfo?.firmwareName}, which cannot drive NeoPixels. Everything else works. ${firmwareAdvice(context.board, 'stock')}`,
      );
    }
    return { display, component: pixelStrip(display), adoptions: [adoptStrips(part, chip, display, context)] };
  },
  watchOthers: watchStrips,

  packages: [['pixel', 'node-pixel', pixel]],
  repl: {
    global: 'strip',
    examples: [
      ["strip.pixel(0).color('green'); strip.show()", 'node-pixel'],
      ['strip.off()', 'remove its pokes'],
    ],
  },

  setup: { title: 'NeoPixel grid', order: 8, find: findPixels },
};
