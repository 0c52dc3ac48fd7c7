import type five from 'johnny-five';
import { wholeNumberBelow } from '../../core/checks.js';
import { black, white } from '../../graphics/colour.js';
import type { LinkedBoard } from '../../link/firmata/linked-board.js';
import type { Options } from '../common/adoption.js';
import type { Display } from '../common/display.js';
import { deviceMethod, type NumberCheck, perDevice, pokeAt } from '../common/led-matrix.js';
import { Register } from './buses.js';
import type { MatrixPart } from './config.js';
import type { Max7219 } from './driver.js';

const eight = [0, 1, 2, 3, 4, 5, 6, 7];

export interface RunningMatrix {
  readonly part: MatrixPart;
  readonly chip: Max7219;
  readonly display: Display;
}

/** How one `Led.Matrix` sees the modules. */
export interface MatrixView {
  readonly devices: number;
  readonly options?: Options;
  /** The picture's pixel behind an LED, if there is such an LED. */
  pixelAt(module: number, row: number, column: number): number | undefined;
  readonly number: NumberCheck;
  /** The intensity to give the chip in place of this one. */
  allowed?(intensity: number): number;
}

/** Modules count from the top left as words are read, and a number that is out of range is refused. */
function asSeen({ part, chip: { screen } }: RunningMatrix): MatrixView {
  const across = screen.width / 8;
  const pixelAt = (module: number, row: number, column: number): number =>
    (Math.floor(module / across) * 8 + row) * screen.width + (module % across) * 8 + column;
  return { devices: part.modules, pixelAt, number: wholeNumberBelow };
}

/** A Johnny-Five `Led.Matrix` whose drawing becomes pokes on the display. */
export function ledMatrix(linked: LinkedBoard, running: RunningMatrix, view = asSeen(running)): five.Led.Matrix {
  const { part, chip, display } = running;
  const { devices, pixelAt, number } = view;
  const modules = Array.from({ length: devices }, (_, module) => module);

  const method = perDevice.bind(undefined, devices, number);

  function led(module: number, row: unknown, column: unknown, isOn: unknown): void {
    pokeAt(display, pixelAt(module, number(8, row, 'The row'), number(8, column, 'The column')), isOn ? white : black);
  }

  function row(module: number, index: unknown, value: unknown): void {
    const bits = number(256, typeof value === 'string' ? Number.parseInt(value, 2) : value, "A row's value");
    for (const column of eight) led(module, index, column, bits & (0x80 >> column));
  }

  function send(module: number, register: unknown, value: unknown): void {
    const address = number(16, register, 'The register');
    if (eight.includes(address - 1)) return row(module, address - 1, value);
    const pixel = pixelAt(module, 0, 0);
    if (pixel === undefined) return;
    // The chip reads only the low bits of a control register, so a brightness past 100 would wrap round to dim.
    const level = Math.max(0, Math.min(address === Register.decodeMode ? 255 : 15, Math.floor(Number(value)) || 0));
    chip.set(pixel, address, (address === Register.intensity ? view.allowed?.(level) : undefined) ?? level);
    display.settingChanged();
  }

  const shownRow = (module: number, index: number): number =>
    eight.reduce(
      (bits, column) => (bits << 1) | Number(Boolean(display.picture.pixels[pixelAt(module, index, column) ?? -1])),
      0,
    );

  const matrix = new linked.five.Led.Matrix({
    ...view.options,
    board: linked.board,
    pins: { data: part.data, clock: part.clock, cs: part.cs },
    devices,
    controller: {
      OP: { value: {} },
      initialize: { value: () => {} },
      led: method(3, led),
      row: method(2, row),
      send: method(2, send),
      scanLimit: method(1, (module, limit) => send(module, Register.scanLimit, limit)),
      device: deviceMethod(devices, number),
      clear: method(0, (module) => {
        for (const y of eight) for (const x of eight) pokeAt(display, pixelAt(module, y, x), undefined);
      }),
    },
  });
  return Object.defineProperty(matrix, 'memory', {
    get: () => modules.flatMap((module) => eight.map((index) => shownRow(module, index))),
  });
}
