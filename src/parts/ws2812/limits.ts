// How many NeoPixels a board holds, and on which pins.
import {
  type BoardName,
  boardProfiles,
  boards,
  boardWithAnalogPins,
  pinName,
  withArticle,
} from '../../boards/index.js';
import type { Pin } from '../../boards/profile.js';
import { listed } from '../../core/text.js';
import { runsSketch } from '../../link/dialect.js';
import { PinMode } from '../../link/firmata/protocol.js';
import type { Link } from '../../link/link.js';
import { hasFeature, sketchNeeded } from '../../link/sketch/features.js';

export const maxStrips = 8;
/** node-pixel's own limit, which is what 2 kB of RAM has room for. */
export const usualMaxPixels = 216;
/** What our sketch holds in that RAM, at four bits a pixel. */
const maxPalettePixels = 512;
/** node-pixel's firmware keeps five bits of a strip's pin (ws2812.cpp, PIXEL_CONFIG). */
const lastStockPin = 31;

export type ReportedPins = readonly { readonly supportedModes: readonly number[] }[];

const fullColourPixelsOn = (board: BoardName | undefined): number =>
  (board && boards[board].maxPixels) ?? usualMaxPixels;

/** With the best firmware that there is for it. */
export const maxPixelsOn = (board: BoardName | undefined): number =>
  Math.max(fullColourPixelsOn(board), board && boards[board].firmware.arcade ? maxPalettePixels : 0);

export const maxPixelsOnAnyBoard = Math.max(...boardProfiles.map(({ name }) => maxPixelsOn(name)));

/** The board that is really there, whatever the rig says. */
const boardWith = (pins: ReportedPins = []): BoardName | undefined =>
  boardWithAnalogPins([...pins.keys()].filter((pin) => pins[pin]?.supportedModes.includes(PinMode.analog)));

export const fullColourPixelsFor = (pins?: ReportedPins): number => fullColourPixelsOn(boardWith(pins));

/** For the board and the firmware that are there just now. */
export const maxPixelsFor = (link: Link): number =>
  (hasFeature(link, 'palettePixels') ? maxPixelsOn : fullColourPixelsOn)(boardWith(link.boardInfo?.pins));

/** Why so many do not fit and what to do, to follow a "but". Undefined if they fit. */
export function pixelCountProblem(count: number, most: number, roomOn = maxPixelsOn): string | undefined {
  if (count <= most) return undefined;
  const others = boardProfiles.flatMap(({ name, title }) => {
    if (count > roomOn(name)) return [];
    const how = count > fullColourPixelsOn(name) ? ' with our sketch' : '';
    return `${withArticle(title)} ("board: ${name}"), which holds ${roomOn(name)}${how}`;
  });
  return `this board holds at most ${most}. Use fewer${others.length > 0 ? `, or ${listed(others)}` : ''}.`;
}

/** The same, for the board and the firmware that are there just now. */
export function roomProblem(count: number, link: Link): string | undefined {
  const most = maxPixelsFor(link);
  if (count <= most) return undefined;
  return (
    pixelCountProblem(count, maxPixelsOn(boardWith(link.boardInfo?.pins))) ??
    `the board's firmware has room for at most ${most}. A bigger panel ${sketchNeeded(link, 'palettePixels')}`
  );
}

/** The same, for a strip that node-pixel drives by itself, which it does only in full colour. */
export function plainStripProblem(count: number, pins: ReportedPins): string | undefined {
  const problem = pixelCountProblem(count, fullColourPixelsFor(pins), fullColourPixelsOn);
  const most = maxPixelsOn(boardWith(pins));
  return problem && count <= most
    ? `${problem} With our sketch this one drives ${most}, as the "pixels" of a rig or through fastStrip.`
    : problem;
}

/** Why node-pixel's messages cannot reach `pin`, to follow a "but". Undefined if they can. */
export function stockPinProblem(pin: Pin, otherFix = ''): string | undefined {
  if (pin <= lastStockPin) return undefined;
  return (
    `node-pixel reaches NeoPixels only up to D${lastStockPin}, and would drive D${pin & lastStockPin} instead. ` +
    `Move the wire to one of D2 to D${lastStockPin}${otherFix}.`
  );
}

/** The same, for the firmware that the board runs just now. */
export const pixelPinProblem = (pin: Pin, link: Pick<Link, 'dialect'>): string | undefined =>
  runsSketch(link) ? undefined : stockPinProblem(pin, ', or run "j5-arcade flash --firmware arcade"');

/** Why firmware that drives NeoPixels cannot drive these, and the fix. Undefined if it can. */
export function stripsProblem(pins: readonly Pin[], count: number, link: Link, board?: BoardName): string | undefined {
  const tooMany = roomProblem(count, link);
  if (tooMany) return `There are ${count} NeoPixels, but ${tooMany}`;
  for (const pin of pins) {
    const problem = pixelPinProblem(pin, link);
    if (problem) return `The NeoPixels are on ${board ? pinName(board, pin) : `pin ${pin}`}, but ${problem}`;
  }
  return undefined;
}
