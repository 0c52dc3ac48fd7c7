import type { Pin } from '../../boards/profile.js';
import type { Field, Fields } from '../common/field.js';
import { Mount, type Mounting } from '../common/mount.js';
import { moduleFields, type PinReader } from '../common/pin-reader.js';
import {
  driverKey,
  flag,
  mounting,
  mountingKeys,
  mountingLines,
  sixteenLevels,
  size,
  wholeNumber,
} from '../common/values.js';
import type { Line, PinWriter } from '../part.js';

/** A chain of MAX7219 modules, in one row or several. Flat, each row is 8 pixels high. */
export interface MatrixPart extends Mounting {
  readonly data: Pin;
  readonly clock: Pin;
  readonly cs: Pin;
  /** In all the rows together. */
  readonly modules: number;
  /** Left out, there is one, and `layout` and `firstRow` are left out too. */
  readonly rows?: number;
  /** With `serpentine`, every second row is upside down, so that it starts where the one before ends. */
  readonly layout?: 'rows' | 'serpentine';
  /** The row where the board's data wire enters. */
  readonly firstRow?: 'top' | 'bottom';
  /** A module's pixel (x, y) as (digit, bit): fc16 (y, 7-x), parola (y, x), icstation (7-y, x), generic (7-x, 7-y). */
  readonly wiring: 'fc16' | 'parola' | 'icstation' | 'generic';
  /** The end of the flat first row where the board's data wire enters. */
  readonly input: 'left' | 'right';
  /** The intensity register, 0 to 15. */
  readonly brightness: number;
  /** Lets stock Firmata latch after less than a word for each module. It is quicker, but a clone chip may refuse. */
  readonly shortLatches?: boolean;
}

const maxModules = 16;
export const moduleSide = 8;

/** MAX7219 datasheet: 8 mA with every segment off; eight segments of 40 mA, on for 1/32 to 31/32 of the time. */
export function moduleMilliamps(intensity: number): number {
  return 8 + (8 * 40 * (2 * intensity + 1)) / 32;
}

const matrixKeys = {
  data: 'din datain mosi copi datapin',
  clock: 'clk sck sclk clockpin clkpin',
  cs: 'load ss chipselect latch cspin',
  modules: 'devices count cascaded size',
  rows: 'lines',
  layout: 'chain chaining',
  firstRow: 'start startrow',
  wiring: 'type hardware hardwaretype',
  input: 'inputside from',
  brightness: 'intensity',
  shortLatches: 'shortlatch',
  ...mountingKeys,
  ...driverKey,
};

/** @internal A number, or the size of the picture, which also gives the rows. */
export function moduleCount(field: Field): { modules: number; rows?: number } {
  const picture = size(field);
  if (!picture) return { modules: wholeNumber(field, 1, maxModules) };
  const [across, rows] = [Number(picture.width.text) / moduleSide, Number(picture.height.text) / moduleSide];
  const modules = across * rows;
  if (
    Number.isInteger(across) &&
    Number.isInteger(rows) &&
    modules >= 1 &&
    modules <= maxModules &&
    (across > 1 || rows === 1)
  )
    return { modules, rows };
  return field.refuse(
    `but it takes how many 8x8 modules there are, 1 to ${maxModules}. For a wall, add "rows: 2". To stand them on end, add "rotation: 90".`,
  );
}

/** @internal */
export function rowCount(field: Field, modules: number): number {
  const rows = wholeNumber(field, 1, maxModules);
  if (modules % rows === 0) return rows;
  return field.refuse(`but ${modules} modules cannot make that many equal rows. "modules" counts those of every row.`);
}

function readWall(
  part: Field,
  keys: Fields<keyof typeof matrixKeys>,
): Pick<MatrixPart, 'modules' | 'rows' | 'layout' | 'firstRow'> {
  const { modules, rows: bySize } = keys.modules ? moduleCount(keys.modules) : { modules: 4 };
  if (keys.rows && !keys.modules) part.missing('modules', '8');
  const rows = keys.rows ? rowCount(keys.rows, modules) : (bySize ?? 1);
  if (bySize && bySize !== rows) keys.rows?.refuse(`but that size has ${bySize}. Delete one or the other.`);
  const layout =
    keys.layout?.choice({ rows: 'straight progressive same', serpentine: 'snake snaking zigzag' }) ?? 'rows';
  const firstRow = keys.firstRow?.choice({ top: '', bottom: '' }) ?? 'top';
  if (rows > 1) return { modules, rows, layout, firstRow };
  (keys.layout ?? keys.firstRow)?.fail(
    'belongs to a wall, but these modules are in one row. Add "rows: 2", or delete it.',
  );
  return { modules };
}

/** @internal */
export function readMatrix(part: Field, pins: PinReader): MatrixPart {
  const keys = moduleFields(part, matrixKeys);
  // The list of parts has already sent an HT16K33 to its own reader.
  keys.driver?.choice({ max7219: 'max7221 7219', ht16k33: '' });
  const wirings = { fc16: 'fc16hw', parola: 'parolahw', icstation: 'icstationhw', generic: 'generichw' };
  return {
    data: pins.digital(keys.data ?? part.missing('data', '11')),
    clock: pins.digital(keys.clock ?? part.missing('clock', '13')),
    cs: pins.digital(keys.cs ?? part.missing('cs', '10')),
    ...readWall(part, keys),
    wiring: keys.wiring?.choice(wirings) ?? 'fc16',
    input: keys.input?.choice({ left: '', right: '' }) ?? 'right',
    brightness: keys.brightness ? sixteenLevels(keys.brightness) : 0,
    ...(flag(keys.shortLatches) && { shortLatches: true }),
    ...mounting(keys),
  };
}

export function matrixMount(part: MatrixPart): Mount {
  const { modules, rows = 1 } = part;
  return new Mount({ width: (modules / rows) * moduleSide, height: rows * moduleSide }, part);
}

/** Where a module's own pixel is in the flat picture. Module 0 is the one that the data wire enters. */
export function flatPlace(part: MatrixPart, module: number, x: number, y: number): [x: number, y: number] {
  const { modules, rows = 1 } = part;
  const across = modules / rows;
  const row = Math.floor(module / across);
  const rowX = moduleSide * (part.input === 'left' ? module % across : across - 1 - (module % across)) + x;
  const top = moduleSide * (part.firstRow === 'bottom' ? rows - 1 - row : row);
  const isUpsideDown = part.layout === 'serpentine' && row % 2 === 1;
  return isUpsideDown ? [across * moduleSide - 1 - rowX, top + moduleSide - 1 - y] : [rowX, top + y];
}

/** @internal */
export const writeMatrix = (part: MatrixPart, pin: PinWriter): Line[] => [
  ['data', pin(part.data), 'DIN'],
  ['clock', pin(part.clock), 'CLK'],
  ['cs', pin(part.cs), 'CS or LOAD'],
  ['modules', part.modules],
  ['rows', part.rows],
  ['layout', part.layout, 'rows, or serpentine if every second row is upside down'],
  ['firstRow', part.firstRow, 'the row where the wires from the board go in'],
  ['wiring', part.wiring, 'fc16, parola, icstation or generic'],
  ['input', part.input, 'the end where the wires from the board go in'],
  ['brightness', part.brightness, '0 to 15'],
  ['shortLatches', part.shortLatches || undefined, 'quicker on stock firmware; not every module takes them'],
  ...mountingLines(part),
];
