import { hex } from '../../core/text.js';
import type { Field } from '../common/field.js';
import type { Mounting } from '../common/mount.js';
import { moduleFields, type PinReader } from '../common/pin-reader.js';
import {
  dimensions,
  driverKey,
  mounting,
  mountingKeys,
  mountingLines,
  readings,
  sixteenLevels,
  sizeKeys,
} from '../common/values.js';
import type { Line } from '../part.js';

/** An LED matrix with an HT16K33 on its back. Flat, it is 8 or 16 pixels wide. */
export interface BackpackPart extends Mounting {
  readonly driver: 'ht16k33';
  /** 0x70 to 0x77. */
  readonly address: number;
  readonly width: 8 | 16;
  readonly height: 8;
  /** Adafruit's 8x8 has its columns turned by one, and `mini` is Adafruit's 0.8 inch 16x8 or a copy of that. */
  readonly wiring: 'adafruit' | 'plain' | 'mini';
  /** 0 to 15. */
  readonly brightness: number;
}

export const backpackAddresses = [0x70, 0x71, 0x72, 0x73, 0x74, 0x75, 0x76, 0x77] as const;
export const usualBrightness = 3;

/** The chip's COM line and ROW line that light a flat module's pixel (x, y). */
export function linesOf({ wiring, width }: BackpackPart, x: number, y: number): [com: number, row: number] {
  if (wiring === 'mini') return [x % 8, (x & 8) + 7 - y];
  return [y, wiring === 'adafruit' && width === 8 ? (x + 7) % 8 : x];
}

/** A ROW line gives up to 40 mA. The LEDs have eight turns in nine, and are on for 1/16 to 16/16 of each. */
export const backpackMilliamps = (width: number, brightness: number): number =>
  2 + Math.ceil((width * 40 * 8 * (brightness + 1)) / (9 * 16));

function readAddress(field: Field): number {
  const meant = readings(field.word.replace(/\.0$/, ''));
  // Some listings give the address with the read/write bit after it: 0xE0 for 0x70.
  const address = backpackAddresses.find((known) => meant.includes(known) || meant.includes(known << 1));
  return (
    address ?? field.refuse('but an HT16K33 answers at 0x70 to 0x77. It is 0x70 unless a pad on its back is soldered.')
  );
}

const backpackKeys = {
  ...driverKey,
  address: 'addr i2caddress',
  ...sizeKeys,
  wiring: 'type hardware',
  brightness: 'intensity',
  sda: 'data dat',
  scl: 'clock clk',
  cs: 'load ss',
  modules: 'devices',
  ...mountingKeys,
};

/** @internal */
export function readBackpack(part: Field, pins: PinReader): BackpackPart {
  const keys = moduleFields(part, backpackKeys, 'driver');
  keys.cs?.fail('belongs to a MAX7219, but an HT16K33 is on I2C. Delete it, or delete the driver and the address.');
  keys.modules?.fail('belongs to a MAX7219. For a wide backpack write "size: 16x8", and for two of them make a list.');
  pins.i2c(part, keys, { owner: 'the HT16K33 matrix', fix: 'Move the wire there.' });
  const size = dimensions(keys);
  const sizes = 'but a backpack is 8x8 or 16x8. For one that stands on end, add "rotation: 90".';
  if (size.height && !size.height.match({ 8: '8px' })) size.height.refuse(sizes);
  const width =
    size.width && (size.width.match({ '8': '8px', '16': '16px' }) ?? size.width.refuse(sizes)) === '16' ? 16 : 8;
  const wiring =
    keys.wiring?.choice({ adafruit: '', plain: 'generic', mini: 'featherwing adafruitmini' }) ?? 'adafruit';
  if (wiring === 'mini' && width === 8)
    keys.wiring?.refuse('which is for a 16x8. Add "size: 16x8", or write "wiring: adafruit" for Adafruit\'s mini 8x8.');
  return {
    driver: 'ht16k33',
    address: keys.address ? readAddress(keys.address) : backpackAddresses[0],
    width,
    height: 8,
    wiring,
    brightness: keys.brightness ? sixteenLevels(keys.brightness) : usualBrightness,
    ...mounting(keys),
  };
}

/** @internal */
export const writeBackpack = (part: BackpackPart): Line[] => [
  ['driver', part.driver],
  ['address', hex(part.address), '0x70 to 0x77'],
  ['size', `${part.width}x${part.height}`],
  ['wiring', part.wiring, 'adafruit, plain or mini'],
  ['brightness', part.brightness, '0 to 15'],
  ...mountingLines(part),
];
