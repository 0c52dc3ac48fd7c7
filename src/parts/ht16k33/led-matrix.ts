import type five from 'johnny-five';
import { refuse, wholeNumberBelow } from '../../core/checks.js';
import { black, white } from '../../graphics/colour.js';
import type { LinkedBoard } from '../../link/firmata/linked-board.js';
import type { Options } from '../common/adoption.js';
import type { Display } from '../common/display.js';
import { deviceMethod, type NumberCheck, perDevice, pokeAt } from '../common/led-matrix.js';
import type { BackpackPart } from './config.js';
import { type Ht16k33, Register } from './driver.js';

export interface RunningBackpack {
  readonly part: BackpackPart;
  readonly chip: Ht16k33;
  readonly display: Display;
}

/** How one `Led.Matrix` sees one backpack. */
export interface Device extends RunningBackpack {
  /** The picture's pixel behind an LED, if there is such an LED. */
  pixelAt(row: number, column: number): number | undefined;
  /** The brightness to give the chip in place of this one. */
  allowed?(brightness: number): number;
}

const displayOn = 0b001;
const blinkMask = 0b110;
const blinkBits = new Map<unknown, number>([
  [false, 0b000],
  ['fast', 0b010],
  ['normal', 0b100],
  ['slow', 0b110],
]);

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** A Johnny-Five `Led.Matrix` whose drawing becomes pokes on the displays. */
export function ledMatrix(
  linked: LinkedBoard,
  devices: readonly Device[],
  options: Options & { readonly dims: { readonly rows: number; readonly columns: number } },
  number: NumberCheck,
): five.Led.Matrix {
  const { rows, columns } = options.dims;
  const method = (count: number, apply: (device: Device, ...values: unknown[]) => void): PropertyDescriptor =>
    perDevice(devices.length, number, count, (index, ...values) => devices[index] && apply(devices[index], ...values));

  function led({ display, pixelAt }: Device, row: unknown, column: unknown, isOn: unknown): void {
    pokeAt(display, pixelAt(number(rows, row, 'The row'), number(columns, column, 'The column')), isOn ? white : black);
  }

  function row(device: Device, index: unknown, value: unknown): void {
    const given = typeof value === 'string' ? Number.parseInt(value.padEnd(columns, '0'), 2) : value;
    const bits = number(2 ** columns, given, "A row's value");
    for (const column of upTo(columns)) led(device, index, column, (bits >> (columns - 1 - column)) & 1);
  }

  function send({ chip, display, allowed }: Device, opcode: unknown, data: unknown): void {
    // The chip reads only four bits, so a brightness past 100 would wrap round to dim.
    const value = Math.max(0, Math.min(15, Math.floor(Number(data)) || 0)) | (Number(opcode) & 0x0f);
    const register = Number(opcode) & 0xf0;
    if (register === Register.dimming) chip.set(register, allowed?.(value) ?? value);
    if (register === Register.display) chip.set(register, value);
    // In standby the chip would take no picture, so `off` turns off only its LEDs.
    if (register === Register.system)
      chip.set(Register.display, (chip.setting(Register.display) & blinkMask) | (value & displayOn));
    display.settingChanged();
  }

  function blink(device: Device, rate: unknown): void {
    const bits = blinkBits.get(rate) ?? refuse('The rate', "'slow', 'normal', 'fast' or false", rate);
    send(device, Register.display, bits | (device.chip.setting(Register.display) & displayOn));
  }

  const addresses = devices.map(({ part }) => part.address);
  const matrix = new linked.five.Led.Matrix({
    ...options,
    board: linked.board,
    devices: devices.length,
    pins: undefined,
    controller: {
      OP: { value: { SHUTDOWN: Register.system, BRIGHTNESS: Register.dimming, BLINK: Register.display } },
      initialize: { value: () => {} },
      led: method(3, led),
      row: method(2, row),
      send: method(2, send),
      blink: method(1, blink),
      writeDisplay: method(0, () => {}),
      device: deviceMethod(devices.length, number),
      clear: method(0, ({ display, pixelAt }) => {
        for (const y of upTo(rows)) for (const x of upTo(columns)) pokeAt(display, pixelAt(y, x), undefined);
      }),
    },
  });
  return Object.assign(matrix, { addresses });
}

/** Rows and columns are those of the picture as it is mounted, and a number that is out of range is refused. */
export function matrixAsSeen(linked: LinkedBoard, running: RunningBackpack): five.Led.Matrix {
  const { width, height } = running.chip.screen;
  const device: Device = { ...running, pixelAt: (row, column) => row * width + column };
  const options = { address: running.part.address, dims: { rows: height, columns: width } };
  return ledMatrix(linked, [device], options, wholeNumberBelow);
}
