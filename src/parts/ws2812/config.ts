import { boards, pinName } from '../../boards/index.js';
import type { Pin } from '../../boards/profile.js';
import type { Field, Fields } from '../common/field.js';
import type { Mounting } from '../common/mount.js';
import { moduleFields, type PinReader } from '../common/pin-reader.js';
import {
  dimensions,
  flag,
  mounting,
  mountingKeys,
  mountingLines,
  percentage,
  sizeKeys,
  wholeNumber,
} from '../common/values.js';
import type { Line, PinWriter } from '../part.js';
import { linesOf, runsInColumns } from './layout.js';
import { maxPixelsOn, maxPixelsOnAnyBoard, maxStrips, pixelCountProblem, stockPinProblem } from './limits.js';

/** A grid of WS2812s. Width, height and start describe it flat. */
export interface PixelsPart extends Mounting {
  /** Each pin drives an equal band of rows, top band first, or of columns, left band first. */
  readonly pins: readonly Pin[];
  readonly width: number;
  readonly height: number;
  /** In the two serpentines, every other row or column of a strip runs backward. */
  readonly layout: 'rows' | 'serpentine' | 'columns' | 'serpentine-columns';
  /** The corner of its band where each strip's first pixel is. */
  readonly start: 'top-left' | 'top-right' | 'bottom-left' | 'bottom-right';
  /** The order in which the LEDs take their three bytes. */
  readonly order: 'GRB' | 'RGB' | 'BRG' | 'RBG' | 'GBR' | 'BGR';
  /** Percent of full power. Left out, it is as bright as a full game board can be within the power budget. */
  readonly brightness?: number;
}

const pixelsKeys = {
  pins: 'pin data din di datapin datapins',
  ...sizeKeys,
  layout: 'wiring',
  serpentine: 'zigzag',
  start: 'corner origin first firstpixel',
  order: 'colourorder colororder colour color colours colors',
  brightness: '',
  ...mountingKeys,
};

function layout({ layout: named, serpentine }: Fields<'layout' | 'serpentine'>): PixelsPart['layout'] {
  if (named && serpentine) serpentine.fail('is given as well as a layout. Keep one or the other.');
  const layouts = {
    rows: 'row progressive rowmajor horizontal',
    serpentine: 'zigzag snake serpentinerows zigzagrows',
    columns: 'column cols vertical columnmajor',
    'serpentine-columns': 'serpentinecolumn columnserpentine columnsserpentine zigzagcolumns snakecolumns',
  };
  return named?.choice(layouts) ?? (flag(serpentine) ? 'serpentine' : 'rows');
}

function pixelPercent(field: Field): number {
  const percent = percentage(field) ?? (/^[1-9]\d*$/.test(field.word) ? Number(field.word) : 0);
  return percent > 0 && percent <= 100
    ? percent
    : field.refuse('but it takes a percentage of full power, from 1% to 100%.');
}

/** @internal */
export function readPixels(part: Field, pinReader: PinReader): PixelsPart {
  const keys = moduleFields(part, pixelsKeys, 'pins');
  const pinsField = keys.pins ?? part.missing('pins', '[6]');
  const pins = pinReader.several(pinsField);
  const given = dimensions(keys);
  const [width = 8, height = 8] = [given.width, given.height].map(
    (side) => side && wholeNumber(side, 1, maxPixelsOnAnyBoard),
  );
  if (pins.length === 0 || pins.length > maxStrips) {
    pinsField.fail(
      `names ${pins.length} pins, but the firmware drives 1 to ${maxStrips} strips. Strips can be chained on one pin.`,
    );
  }
  for (const pin of pins) {
    // Our sketch reaches every pin, and which firmware the board runs is not known yet.
    const problem = boards[pinReader.board].firmware.arcade ? undefined : stockPinProblem(pin);
    if (problem) pinsField.fail(`names ${pinName(pinReader.board, pin)}, but ${problem}`);
  }
  const tooMany = pixelCountProblem(width * height, maxPixelsOn(pinReader.board));
  if (tooMany) {
    (given.width ?? given.height ?? part).fail(
      `makes a grid of ${width}x${height}, ${width * height} pixels, but ${tooMany}`,
    );
  }
  const shape = { width, height, layout: layout(keys) };
  const { count } = linesOf(shape);
  if (count % pins.length !== 0) {
    const [lines, side] = runsInColumns(shape) ? ['columns', 'width'] : ['rows', 'height'];
    pinsField.fail(
      `names ${pins.length} pins, which cannot share ${count} ${lines} equally. Use a number of pins that divides the ${side}.`,
    );
  }
  const corners = {
    'top-left': 'tl upperleft',
    'top-right': 'tr upperright',
    'bottom-left': 'bl lowerleft',
    'bottom-right': 'br lowerright',
  };
  const orders = { GRB: 'neogrb', RGB: 'neorgb', BRG: 'neobrg', RBG: 'neorbg', GBR: 'neogbr', BGR: 'neobgr' };
  if (keys.order?.word.endsWith('w'))
    keys.order.refuse('but the firmware sends three colours a pixel. Use RGB pixels (WS2812), not RGBW.');
  const brightness = keys.brightness?.word === 'auto' ? undefined : keys.brightness;
  return {
    pins,
    ...shape,
    start: keys.start?.choice(corners) ?? 'top-left',
    order: keys.order?.choice(orders) ?? 'GRB',
    ...(brightness && { brightness: pixelPercent(brightness) }),
    ...mounting(keys),
  };
}

/** @internal */
export const writePixels = (part: PixelsPart, pin: PinWriter): Line[] => [
  [
    'pins',
    `[${part.pins.map(pin).join(', ')}]`,
    `several pins share the ${runsInColumns(part) ? 'columns, left' : 'rows, top'} first`,
  ],
  ['width', part.width],
  ['height', part.height],
  ['layout', part.layout, 'rows, serpentine, columns or serpentine-columns'],
  ['start', part.start, 'the corner with the first pixel'],
  ['order', part.order],
  ['brightness', part.brightness && `${part.brightness}%`],
  ...mountingLines(part),
];
