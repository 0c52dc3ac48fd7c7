// MAX7219 datasheet, "Serial-Addressing Modes" and tables 2 to 10.
import type { MatrixPart } from '../../parts/max7219/config.js';
import type { Breadboard, FlatPicture, Model } from './model.js';

export interface Max7219Registers {
  readonly digits: readonly number[];
  readonly decodeMode: number;
  readonly intensity: number;
  readonly scanLimit: number;
  readonly isShutDown: boolean;
  readonly isTesting: boolean;
}

const Register = { digit0: 0x1, decodeMode: 0x9, intensity: 0xa, scanLimit: 0xb, shutdown: 0xc, test: 0xf } as const;
const REGISTERS = 16;
const WORD_BITS = 16;
const SIDE = 8;
const DECIMAL_POINT = 0x80;
/** Segments A to G for 0 to 9, -, E, H, L, P and blank. */
const CODE_B = [0x7e, 0x30, 0x6d, 0x79, 0x33, 0x5b, 0x5f, 0x70, 0x7f, 0x7b, 0x01, 0x4f, 0x37, 0x0e, 0x67, 0x00];

/** The digit line and the segment bit that each kind of module joins to its LED at (x, y). */
const WIRINGS: Record<MatrixPart['wiring'], (x: number, y: number) => [digit: number, bit: number]> = {
  fc16: (x, y) => [y, 7 - x],
  parola: (x, y) => [y, x],
  icstation: (x, y) => [7 - y, x],
  generic: (x, y) => [7 - x, 7 - y],
};

class Max7219 {
  readonly memory = new Uint8Array(REGISTERS);
  shiftRegister = 0;

  /** Returns the bit that leaves by DOUT. */
  shift(bit: number): number {
    const leaving = this.shiftRegister >> 15;
    this.shiftRegister = ((this.shiftRegister << 1) | bit) & 0xffff;
    return leaving;
  }

  load(): void {
    this.memory[(this.shiftRegister >> 8) & 0xf] = this.shiftRegister;
  }

  get registers(): Max7219Registers {
    const read = (register: number): number => this.memory[register] ?? 0;
    return {
      digits: [...this.memory.subarray(Register.digit0, Register.digit0 + SIDE)],
      decodeMode: read(Register.decodeMode),
      intensity: read(Register.intensity) & 0xf,
      scanLimit: read(Register.scanLimit) & 0x7,
      isShutDown: (read(Register.shutdown) & 1) === 0,
      isTesting: (read(Register.test) & 1) === 1,
    };
  }

  /** The lit segments of each digit. */
  get segments(): number[] {
    const { digits, decodeMode, scanLimit, isShutDown, isTesting } = this.registers;
    return digits.map((value, digit) => {
      if (isTesting) return 0xff;
      if (isShutDown || digit > scanLimit) return 0;
      return (decodeMode >> digit) & 1 ? (value & DECIMAL_POINT) | (CODE_B[value & 0xf] ?? 0) : value;
    });
  }
}

/**
 * Maxim's chip shifts at any time, and loads whatever it holds. Most modules have a clone, of which no more is known than
 * that it works with the public drivers. So the chain is strict, unless its rig says that it takes short latches: it
 * listens only while CS is low, keeps nothing from one latch to the next, and loads only after whole words.
 */
export class Max7219Chain implements Model {
  /** The first is the one that the board's data wire enters. */
  readonly #chips: Max7219[];
  /** Since CS fell. */
  #clocks = 0;

  constructor(
    private readonly breadboard: Breadboard,
    private readonly part: MatrixPart,
  ) {
    const { pins, timeline, pictureChanged } = breadboard;
    this.#chips = Array.from({ length: part.modules }, () => new Max7219());
    const isStrict = !part.shortLatches;
    // The resistor in the wiring diagram.
    pins.pull(part.cs, false);
    pins.watch(part.clock, (isHigh) => {
      if (!isHigh) return;
      this.#clocks++;
      this.#chips.reduce((bit, chip) => chip.shift(bit), Number(pins.level(part.data)));
    });
    pins.watch(part.cs, (isHigh) => {
      if (isHigh) {
        if (isStrict && this.#clocks % WORD_BITS !== 0) return;
        for (const chip of this.#chips) chip.load();
        pictureChanged(timeline.cycles);
      } else if (isStrict) {
        this.#clocks = 0;
        for (const chip of this.#chips) chip.shiftRegister = 0;
      }
    });
  }

  get registers(): Max7219Registers[] {
    return this.#chips.map((chip) => chip.registers);
  }

  picture(): FlatPicture {
    const { modules, rows = 1, input, layout, firstRow } = this.part;
    const across = modules / rows;
    const strips = Array.from({ length: rows }, (_, row) => {
      const chips = this.#chips.slice(row * across, (row + 1) * across);
      const strip = this.#strip(input === 'left' ? chips : chips.reverse());
      // Half a turn puts a picture's last pixel first.
      return layout === 'serpentine' && row % 2 === 1 ? strip.reverse() : strip;
    });
    if (firstRow === 'bottom') strips.reverse();
    const pixels = new Uint8Array(modules * SIDE * SIDE);
    strips.forEach((strip, row) => pixels.set(strip, row * strip.length));
    return { width: across * SIDE, height: rows * SIDE, depth: 'mono', pixels };
  }

  /** One row of modules, the right way up. */
  #strip(fromLeft: readonly Max7219[]): Uint8Array {
    const width = fromLeft.length * SIDE;
    const pixels = new Uint8Array(width * SIDE);
    fromLeft.forEach(({ segments }, module) => {
      for (let y = 0; y < SIDE; y++) {
        for (let x = 0; x < SIDE; x++) {
          const [digit, bit] = WIRINGS[this.part.wiring](x, y);
          pixels[y * width + module * SIDE + x] = ((segments[digit] ?? 0) >> bit) & 1;
        }
      }
    });
    return pixels;
  }

  /** "Initial Power-Up": the control registers are reset, which shuts the chip down. Its other memory is not. */
  setPower(): void {
    this.upset();
    this.#clocks = 0;
    for (const { memory } of this.#chips) memory.fill(0, Register.decodeMode);
  }

  upset(): void {
    for (const chip of this.#chips) {
      this.breadboard.random.fill(chip.memory);
      chip.shiftRegister = this.breadboard.random.below(0x10000);
    }
  }
}
