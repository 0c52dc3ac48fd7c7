import type { Pin } from '../../boards/profile.js';
import { listed } from '../../core/text.js';
import { type Field, type Fields, present } from '../common/field.js';
import type { Mounting, Size } from '../common/mount.js';
import { isRail, moduleFields, type PinReader } from '../common/pin-reader.js';
import { dimensions, flag, mounting, mountingKeys, mountingLines, sizeKeys, wholeNumber } from '../common/values.js';
import type { Line, PinWriter } from '../part.js';

export interface TftWiring {
  readonly data: Pin;
  readonly clock: Pin;
  readonly dc: Pin;
  readonly cs?: Pin;
  readonly reset?: Pin;
}

/** Where the glass lies in the chip's memory: what Arduino libraries call colstart and rowstart. */
export interface TftOffsets {
  readonly columnOffset: number;
  readonly rowOffset: number;
}

/** Flat, an oblong module lies on its long side. */
export interface TftPart extends TftWiring, TftOffsets, Size, Mounting {
  readonly driver: 'st7735' | 'st7789';
  readonly order: 'RGB' | 'BGR';
  /** Whether the glass shows a negative unless the chip inverts, as IPS glass does. */
  readonly invert: boolean;
  /** Whether to leave the processor's SPI alone, for wires that cannot carry 8 MHz. */
  readonly slow: boolean;
}

export type TftKind = Pick<TftPart, 'driver' | 'width' | 'height'>;

export const tftKinds: readonly [TftKind, ...TftKind[]] = [
  { driver: 'st7735', width: 160, height: 128 },
  { driver: 'st7735', width: 128, height: 128 },
  { driver: 'st7735', width: 160, height: 80 },
  { driver: 'st7789', width: 240, height: 240 },
];

const memories = { st7735: { columns: 132, rows: 162 }, st7789: { columns: 240, rows: 320 } } as const;

export const sizeName = ({ width, height }: Size): string => `${width}x${height}`;

/** What a module is taken for when the rig says no more. Every ST7789 module has IPS glass. */
export const plainModule = ({ driver }: TftKind) =>
  ({ columnOffset: 0, rowOffset: 0, order: 'RGB', invert: driver === 'st7789', slow: false }) as const;

const tftKeys = {
  driver: 'chip controller type model',
  ...sizeKeys,
  data: 'sda din mosi copi sdi si',
  clock: 'scl clk sck sclk',
  cs: 'ss chipselect tftcs',
  dc: 'a0 ao rs',
  reset: 'res rst resetpin',
  columnOffset: 'colstart coloffset columnstart',
  rowOffset: 'rowstart',
  order: 'colourorder colororder',
  invert: 'inverted inversion invertcolours invertcolors ips',
  slow: '',
  backlight: 'led blk bl lite',
  ...mountingKeys,
};
type Keys = Fields<keyof typeof tftKeys>;

function readKind(keys: Keys): TftKind {
  const driver = keys.driver?.choice({ st7735: '7735 st7735r st7735s', st7789: '7789 st7789v st7789vw st7789v2' });
  const given = dimensions(keys);
  const [width, height] = [given.width, given.height].map((side) => side && wholeNumber(side, 1, 9999));
  const sized = tftKinds.filter(
    (kind) => (width ?? kind.width) === kind.width && (height ?? kind.height) === kind.height,
  );
  const kind = sized.find((other) => (driver ?? other.driver) === other.driver);
  if (kind) return kind;

  const blamed = keys.size ?? given.width ?? given.height ?? keys.driver;
  const onItsSide = tftKinds.find((other) => other.width === height && other.height === width);
  const sizes = listed(
    tftKinds.map((other) => `${sizeName(other)} (${other.driver})`),
    'and',
  );
  const fix =
    onItsSide && sized.length === 0
      ? `Write it as ${sizeName(onItsSide)}, and add "rotation: 90" if it stands upright.`
      : `The TFTs that work are ${sizes}.`;
  const size = width && height ? sizeName({ width, height }) : String(width ?? height);
  return blamed?.fail(`makes it ${size}${driver ? ` with an ${driver}` : ''}. ${fix}`) ?? tftKinds[0];
}

function readWiring(part: Field, keys: Keys, pins: PinReader): TftWiring {
  const data = pins.digital(keys.data ?? part.missing('data', '11'));
  const clock = pins.digital(keys.clock ?? part.missing('clock', '13'));
  const dc = pins.digital(keys.dc ?? part.missing('dc', '9'));
  const cs = keys.cs && isRail(keys.cs, 'ground') ? undefined : pins.optional(keys.cs);
  // Adafruit's library writes -1 for no reset pin.
  const reset =
    keys.reset && (keys.reset.word === '-1' || isRail(keys.reset, 'power')) ? undefined : pins.optional(keys.reset);
  if (cs === undefined && reset === undefined) {
    part.fail(
      'has no cs and no reset, and needs one of them to tell where a byte begins. ' +
        'Add it, as in "cs: 10", or as in "reset: 8" if the module has no CS pin.',
    );
  }
  return { data, clock, dc, ...(cs !== undefined && { cs }), ...(reset !== undefined && { reset }) };
}

/** @internal */
export function readTft(part: Field, pins: PinReader): TftPart {
  const keys = moduleFields(part, tftKeys);
  const backlight = present(keys.backlight);
  if (backlight && !isRail(backlight, 'power'))
    backlight.refuse('but nothing switches the backlight. Wire it to 3V3, and leave the key out.');
  const kind = readKind(keys);
  const plain = plainModule(kind);
  // The chip's rows run across the long side.
  const { columns, rows } = memories[kind.driver];
  return {
    ...kind,
    ...readWiring(part, keys, pins),
    columnOffset: keys.columnOffset ? wholeNumber(keys.columnOffset, 0, columns - kind.height) : 0,
    rowOffset: keys.rowOffset ? wholeNumber(keys.rowOffset, 0, rows - kind.width) : 0,
    order: keys.order?.choice({ RGB: '', BGR: '' }) ?? plain.order,
    invert: keys.invert ? flag(keys.invert) : plain.invert,
    slow: flag(keys.slow),
    ...mounting(keys),
  };
}

/** @internal */
export const writeTft = (part: TftPart, pin: PinWriter): Line[] => [
  ['driver', part.driver, 'st7735 or st7789'],
  ['size', sizeName(part)],
  ['data', pin(part.data), 'SDA, MOSI or DIN'],
  ['clock', pin(part.clock), 'SCK or SCL'],
  ['cs', pin(part.cs)],
  ['dc', pin(part.dc), 'DC, A0 or RS'],
  ['reset', pin(part.reset)],
  ['columnOffset', part.columnOffset],
  ['rowOffset', part.rowOffset],
  ['order', part.order, 'RGB or BGR'],
  ['invert', part.invert, 'change it if the picture is a negative'],
  ['slow', part.slow || undefined],
  ...mountingLines(part),
];
