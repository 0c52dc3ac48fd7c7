// A user's own `new five.Led.Matrix({ controller: 'HT16K33' })` at the addresses of the rig's backpacks.
import type { LinkedBoard } from '../../link/firmata/linked-board.js';
import { type Adoption, isPlainlyWired, type Options, optionsFrom } from '../common/adoption.js';
import { anyNumber, withinBudget } from '../common/led-matrix.js';
import type { UserContext } from '../part.js';
import { backpackAddresses, backpackMilliamps } from './config.js';
import { type Device, ledMatrix, type RunningBackpack } from './led-matrix.js';

/** One `Led.Matrix` may list the addresses of several. */
const backpacksByBoard = new WeakMap<LinkedBoard, Omit<Device, 'pixelAt'>[]>();

/** Johnny-Five writes rows first, so its "8x16" is the wide one. */
function dimensionsFrom(dims: unknown = '8x8'): { rows: number; columns: number } {
  if (typeof dims === 'string') return dimensionsFrom(dims.split('x'));
  const { rows, columns } = Array.isArray(dims) ? { rows: dims[0], columns: dims[1] } : optionsFrom(dims);
  return { rows: Number(rows), columns: Number(columns) };
}

/** The lines that Johnny-Five would drive for an LED. It takes every 8x8 of one colour to be Adafruit's. */
function linesFor(options: Options, row: number, column: number): [com: number, row: number] | undefined {
  const { rows, columns } = dimensionsFrom(options.dims);
  if (!(row >= 0 && row < rows && column >= 0 && column < columns)) return undefined;
  const turned: [number, number][] = [
    [row, column],
    [column, rows - 1 - row],
    [rows - 1 - row, columns - 1 - column],
    [columns - 1 - column, row],
  ];
  const [com, line] = turned[Number(options.rotation) || (columns === 16 ? 0 : 1)] ?? [row, column];
  return [com, rows === columns && !options.isBicolor ? (line + 7) % 8 : line];
}

export function adoptBackpack(context: UserContext, running: RunningBackpack): Adoption {
  const { linked, notify } = context;
  const { part } = running;
  const backpacks = backpacksByBoard.get(linked) ?? [];
  backpacksByBoard.set(linked, backpacks);
  const allowed = withinBudget(context, part.brightness, (level) => backpackMilliamps(part.width, level));
  backpacks.push({ ...running, allowed });

  function make(options: Options): object | undefined {
    const { controller, address, devices: count = 1 } = options;
    if (String(controller).toUpperCase() !== 'HT16K33' || !isPlainlyWired({ board: options.board }, linked))
      return undefined;
    const addresses = [options.addresses ?? address ?? backpackAddresses.slice(0, Number(count))].flat();
    const found = addresses.flatMap((wanted) => backpacks.find((other) => other.part.address === wanted) ?? []);
    if (found.length < Math.max(1, addresses.length)) return undefined;
    if (options.isBicolor) notify("The rig's matrix has one colour, so red, yellow and green all look alike.");
    const devices = found.map((backpack): Device => ({
      ...backpack,
      pixelAt(row, column) {
        const lines = linesFor(options, row, column);
        return lines && backpack.chip.pixelBehind(...lines);
      },
    }));
    const dims = dimensionsFrom(options.dims);
    const matrix = ledMatrix(linked, devices, { ...options, address: addresses[0], dims }, anyNumber);
    // As its own constructor does. The brightness stays the rig's.
    matrix.clear();
    matrix.on();
    return matrix;
  }

  return { of: linked.five.Led.Matrix, make: (value) => make(optionsFrom(value)) };
}
