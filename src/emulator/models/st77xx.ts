// The controller of a colour TFT. ST7735 datasheet: "Serial interface", "Memory Data Write/Read Direction", the
// "Reset Table" and the system commands, all of which the ST7789 shares.
import type { Random } from '../random.js';
import { CYCLES_PER_MS } from '../timeline.js';

// prettier-ignore
const Code = {
  SWRESET: 0x01, SLPIN: 0x10, SLPOUT: 0x11, PTLON: 0x12, NORON: 0x13, INVOFF: 0x20, INVON: 0x21, DISPOFF: 0x28,
  DISPON: 0x29, CASET: 0x2a, RASET: 0x2b, RAMWR: 0x2c, MADCTL: 0x36, IDMOFF: 0x38, IDMON: 0x39, COLMOD: 0x3a,
} as const;
const MADCTL = { MY: 0x80, MX: 0x40, MV: 0x20, RGB: 0x08 } as const;
/** COLMOD's low three bits. */
const Format = { twelveBits: 3, sixteenBits: 5, eighteenBits: 6 } as const;
/** Some versions of the datasheet allow commands after 5 ms. This takes the longest wait that any asks for. */
const WAKING_CYCLES = 120 * CYCLES_PER_MS;

export interface TftRegisters {
  isAsleep: boolean;
  isOn: boolean;
  isInverted: boolean;
  /** Eight colours only. */
  isIdle: boolean;
  isPartial: boolean;
  madctl: number;
  colmod: number;
}

/** From a channel of so many bits to eight, with full still full. */
const widened = (value: number, bits: number): number => (value << (8 - bits)) | (value >> (2 * bits - 8));

export class St77xx {
  /** As 0xRRGGBB, in the order in which the channels arrived. */
  readonly memory: Uint32Array;
  readonly registers: TftRegisters = {
    isAsleep: true,
    isOn: false,
    isInverted: false,
    isIdle: false,
    isPartial: false,
    madctl: 0,
    colmod: Format.eighteenBits,
  };
  /** Whether it has been told where pixels go, and has yet to be given them all. */
  isMidWindow = false;
  #deafUntil = 0;
  #command = 0;
  #count = 0;
  /** The bytes so far of a pixel or of an address. */
  #gathered = 0;
  /** XS, XE, YS and YE. */
  readonly #window = new Int32Array(4);
  #x = 0;
  #y = 0;

  constructor(
    readonly columns: number,
    readonly rows: number,
  ) {
    this.memory = new Uint32Array(columns * rows);
  }

  get isBgr(): boolean {
    return (this.registers.madctl & MADCTL.RGB) !== 0;
  }

  isListening(cycle: number): boolean {
    return cycle >= this.#deafUntil;
  }

  /** At power-on, and by the RESX pin. */
  reset(cycle: number): void {
    Object.assign(this.registers, { madctl: 0, colmod: Format.eighteenBits });
    this.#softReset(cycle);
  }

  scramble(random: Random): void {
    for (let at = 0; at < this.memory.length; at++) this.memory[at] = random.below(0x1000000);
  }

  upset(random: Random): void {
    const coin = (): boolean => random.happens(0.5);
    const flags = { isAsleep: coin(), isOn: coin(), isInverted: coin(), isIdle: coin(), isPartial: coin() };
    Object.assign(this.registers, flags, { madctl: random.byte(), colmod: random.byte() });
    this.#window.set(this.#window.map(() => random.byte()));
    this.#command = random.byte();
    this.scramble(random);
  }

  command(code: number, cycle: number): void {
    const { registers } = this;
    this.#command = code;
    this.#count = this.#gathered = 0;
    this.isMidWindow = code === Code.RAMWR;
    if (code === Code.RAMWR) [this.#x = 0, , this.#y = 0] = this.#window;
    else if (code === Code.SWRESET) this.#softReset(cycle);
    else if (code === Code.INVOFF || code === Code.INVON) registers.isInverted = code === Code.INVON;
    else if (code === Code.DISPOFF || code === Code.DISPON) registers.isOn = code === Code.DISPON;
    else if (code === Code.IDMOFF || code === Code.IDMON) registers.isIdle = code === Code.IDMON;
    else if (code === Code.NORON || code === Code.PTLON) registers.isPartial = code === Code.PTLON;
    else if (code === (registers.isAsleep ? Code.SLPOUT : Code.SLPIN)) {
      registers.isAsleep = !registers.isAsleep;
      this.#deafUntil = cycle + WAKING_CYCLES;
    }
  }

  data(byte: number): void {
    const index = this.#count++;
    this.#gathered = ((this.#gathered << 8) | byte) & 0xffffff;
    if (this.#command === Code.RAMWR) return this.#takePixelByte(index);
    if (this.#command === Code.MADCTL && index === 0) this.registers.madctl = byte;
    if (this.#command === Code.COLMOD && index === 0) this.registers.colmod = byte;
    if ((this.#command === Code.CASET || this.#command === Code.RASET) && (index === 1 || index === 3)) {
      this.#window[(this.#command === Code.RASET ? 2 : 0) + (index >> 1)] = this.#gathered & 0xffff;
    }
  }

  /** SWRESET leaves MADCTL, COLMOD and the memory as they were. */
  #softReset(cycle: number): void {
    Object.assign(this.registers, { isAsleep: true, isOn: false, isInverted: false, isIdle: false, isPartial: false });
    this.#window.set([0, this.columns - 1, 0, this.rows - 1]);
    this.#command = 0;
    this.isMidWindow = false;
    this.#deafUntil = cycle + WAKING_CYCLES;
  }

  #takePixelByte(index: number): void {
    const bits = this.#gathered;
    const format = this.registers.colmod & 7;
    if (format === Format.sixteenBits) {
      if (index % 2 === 1)
        this.#store(widened((bits >> 11) & 31, 5), widened((bits >> 5) & 63, 6), widened(bits & 31, 5));
    } else if (format === Format.twelveBits) {
      const pixel = index % 3 === 1 ? bits >> 4 : bits;
      if (index % 3 > 0)
        this.#store(widened((pixel >> 8) & 15, 4), widened((pixel >> 4) & 15, 4), widened(pixel & 15, 4));
    } else if (index % 3 === 2) {
      this.#store(widened(bits >> 18, 6), widened((bits >> 10) & 63, 6), widened((bits >> 2) & 63, 6));
    }
  }

  #store(first: number, green: number, last: number): void {
    const { columns, rows } = this;
    const { madctl } = this.registers;
    const window = this.#window;
    let column = madctl & MADCTL.MV ? this.#y : this.#x;
    let row = madctl & MADCTL.MV ? this.#x : this.#y;
    // "Data of out of range will be ignored."
    if (column < columns && row < rows) {
      if (madctl & MADCTL.MX) column = columns - 1 - column;
      if (madctl & MADCTL.MY) row = rows - 1 - row;
      this.memory[row * columns + column] = (first << 16) | (green << 8) | last;
    }
    this.isMidWindow = true;
    if (this.#x++ < (window[1] ?? 0)) return;
    this.#x = window[0] ?? 0;
    if (this.#y++ < (window[3] ?? 0)) return;
    this.#y = window[2] ?? 0;
    this.isMidWindow = false;
  }
}
