import type { Screen } from '../../core/display.js';
import type { Picture } from '../../graphics/frame.js';
import { runsSketch } from '../../link/dialect.js';
import type { Link } from '../../link/link.js';
import type { Job } from '../../link/scheduling/wire.js';
import { type Chip, type Timing, unknown } from '../common/display.js';
import { ArcadeMatrixBus, type MatrixBus, type ModuleWords, Register, StockMatrixBus, type Word } from './buses.js';
import { flatPlace, matrixMount, type MatrixPart } from './config.js';
import { ShortLatchBus } from './short-latches.js';

const digits = [1, 2, 3, 4, 5, 6, 7, 8];
// Display test comes first: it lights every LED, whatever else is set.
const allRegisters = [
  Register.displayTest,
  Register.decodeMode,
  Register.scanLimit,
  Register.intensity,
  ...digits,
  Register.shutdown,
];
const awake = 1;

/** Where a module's pixel (x, y) is in its memory. */
export const wirings: Record<MatrixPart['wiring'], (x: number, y: number) => [digit: number, bit: number]> = {
  fc16: (x, y) => [y, 7 - x],
  parola: (x, y) => [y, x],
  icstation: (x, y) => [7 - y, x],
  generic: (x, y) => [7 - x, 7 - y],
};

interface Cell {
  readonly address: number;
  /** For a digit, the picture's pixel behind each of its bits. */
  readonly pixels: number[];
  wanted: number;
  held: number;
  /** The version at which it came to differ. */
  dueSince: number;
}

const wordOf = (address: number, value: number): Word => (address << 8) | value;
const isDue = (cell: Cell): boolean => cell.wanted !== cell.held;

/** A chain of MAX7219s, each behind an 8x8 module. */
export class Max7219 implements Chip {
  readonly screen: Screen;
  readonly refreshSteps = allRegisters.length;
  readonly canDropRefresh = true;
  /** Each module's registers, in chain order. */
  readonly #modules: Cell[][];
  #bus: MatrixBus;
  #isSetUp = false;

  constructor(
    part: MatrixPart,
    private readonly makeBus: () => MatrixBus,
  ) {
    const mount = matrixMount(part);
    this.screen = { width: mount.width, height: mount.height, depth: 'mono' };
    this.#bus = makeBus();
    const settings = new Map<number, number>([
      [Register.scanLimit, 7],
      [Register.intensity, part.brightness],
      [Register.shutdown, awake],
    ]);
    this.#modules = Array.from({ length: part.modules }, (_, link) => {
      const cells = allRegisters.map((address): Cell => ({
        address,
        pixels: [],
        wanted: settings.get(address) ?? 0,
        held: unknown,
        dueSince: 0,
      }));
      for (let place = 0; place < 64; place++) {
        const [x, y] = [place % 8, place >> 3];
        const [digit, bit] = wirings[part.wiring](x, y);
        const cell = cells.find(({ address }) => address === digits[digit]);
        if (cell) cell.pixels[bit] = mount.indexOf(...flatPlace(part, link, x, y));
      }
      return cells;
    });
  }

  get timing(): Timing {
    return this.#bus.timing;
  }

  get isBehind(): boolean {
    return this.#modules.some((cells) => cells.some(isDue));
  }

  want({ pixels }: Picture, version: number): void {
    for (const cell of this.#modules.flat()) {
      if (!isDue(cell)) cell.dueSince = version;
      if (cell.pixels.length > 0)
        cell.wanted = cell.pixels.reduce((row, index, bit) => (pixels[index] ? row | (1 << bit) : row), 0);
    }
  }

  /** The picture's pixel behind a bit of a digit, 0 to 7. Module 0 is the one that the data wire enters. */
  pixelBehind(module: number, digit: number, bit: number): number | undefined {
    return this.#modules[module]?.find(({ address }) => address === digits[digit])?.pixels[bit];
  }

  /** Changes a control register of the module that shows this pixel of the picture. */
  set(pixel: number, address: number, value: number): void {
    const cells = this.#modules.find((module) => module.some(({ pixels }) => pixels.includes(pixel)));
    const cell = cells?.find((candidate) => candidate.address === address);
    if (cell) cell.wanted = value & 0xff;
  }

  *update(version: number): Job<number> {
    // A module that may be full of noise is woken only once it has been given a picture.
    const isReady = (cell: Cell, cells: Cell[]): boolean =>
      cell.address !== Register.shutdown || cells.every((other) => other === cell || other.held !== unknown);
    const due = this.#modules.map((cells) =>
      cells.filter((cell) => isDue(cell) && isReady(cell, cells)).sort((a, b) => a.dueSince - b.dueSince),
    );
    const oldest = Math.min(...due.flat().map(({ dueSince }) => dueSince));
    const { picked, job } = this.#write(
      due.map((cells, module) => ({
        due: cells.map(({ address, wanted }) => wordOf(address, wanted)),
        harmless: (this.#modules[module] ?? []).flatMap((cell) => (isDue(cell) ? [] : wordOf(cell.address, cell.held))),
        oldestCount: cells.filter(({ dueSince }) => dueSince === oldest).length,
      })),
    );
    due.forEach((cells, module) => {
      for (const cell of cells)
        if (picked[module]?.includes(wordOf(cell.address, cell.wanted))) cell.held = cell.wanted;
    });
    const wholeVersion = Math.min(
      version,
      ...this.#modules.flat().flatMap((cell) => (isDue(cell) ? cell.dueSince - 1 : [])),
    );
    yield* job;
    return wholeVersion;
  }

  forget(): void {
    this.#bus = this.makeBus();
    this.#isSetUp = false;
    for (const cell of this.#modules.flat()) Object.assign(cell, { held: unknown, dueSince: 0 });
  }

  /** Something else has written to one of the chain's pins. */
  disturbed(): void {
    this.#bus.distrust();
  }

  *refresh(step: number): Job {
    const cells = this.#modules.map((module) => module[step]);
    yield* this.#writeAfresh(
      cells.map((cell) => (cell && cell.held !== unknown ? [wordOf(cell.address, cell.held)] : [])),
    );
  }

  *darken(): Job {
    // Display test lights every LED, even in shutdown.
    for (const address of [Register.shutdown, Register.displayTest]) {
      yield* this.#writeAfresh(this.#modules.map(() => [wordOf(address, 0)]));
      yield;
    }
  }

  /** Writes one word, or none, to each module, relying on nothing that noise may have changed. */
  *#writeAfresh(words: Word[][]): Job {
    if (words.flat().length === 0) return;
    this.#bus.distrust();
    yield* this.#write(words.map((due) => ({ due, harmless: [], oldestCount: due.length }))).job;
  }

  #write(modules: ModuleWords[]): ReturnType<MatrixBus['write']> {
    if (!this.#isSetUp) this.#bus.setUp();
    this.#isSetUp = true;
    return this.#bus.write(modules);
  }
}

export function matrixBusFor(link: Link, part: MatrixPart): MatrixBus {
  if (runsSketch(link)) return new ArcadeMatrixBus(link.wire, part);
  return part.shortLatches ? new ShortLatchBus(link.wire, part) : new StockMatrixBus(link.wire, part);
}
