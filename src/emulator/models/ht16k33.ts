// HT16K33 datasheet: "Standby Mode", "Display Memory", "Write Operation" and "Command Summary".
import type { BackpackPart } from '../../parts/ht16k33/config.js';
import type { I2cDevice } from '../mcu/twi.js';
import { Alarm, CYCLES_PER_MS } from '../timeline.js';
import type { Breadboard, FlatPicture, Model } from './model.js';

export interface Ht16k33Registers {
  readonly isRunning: boolean;
  readonly isOn: boolean;
  /** 0 for steady, then 2, 1 and 0.5 Hz. */
  readonly blink: number;
  readonly dimming: number;
  /** ROW15 is the interrupt pin, and lights nothing. */
  readonly hasInterrupt: boolean;
}

/** By the top four bits of a transfer's first byte. */
const Command = { address: 0x0, system: 0x2, display: 0x8, rowInt: 0xa, dimming: 0xe } as const;
const AT_POWER_ON: Ht16k33Registers = { isRunning: false, isOn: false, blink: 0, dimming: 15, hasInterrupt: false };
const RAM_BYTES = 16;
const HALF_BLINK_MS = [0, 250, 500, 1000];
const DEAF_CYCLES = CYCLES_PER_MS;

/** The flat module's LED between a COM line and a ROW line, if it has one. */
function ledAt({ wiring, width }: BackpackPart, com: number, row: number): [x: number, y: number] | undefined {
  if (row >= width) return undefined;
  if (wiring === 'mini') return row < 8 ? [com, 7 - row] : [8 + com, 15 - row];
  // On Adafruit's 8x8, ROW7 is the first column and ROW0 the second.
  if (wiring === 'adafruit' && width === 8) return [row === 7 ? 0 : row + 1, com];
  return [row, com];
}

/** It takes one command a transfer, and in standby only the one that wakes it. Its memory starts out random. */
export class Ht16k33 implements Model, I2cDevice {
  registers = AT_POWER_ON;
  readonly #ram = new Uint8Array(RAM_BYTES);
  readonly #blinker: Alarm;
  #pointer = 0;
  #expects: 'command' | 'data' | 'nothing' = 'nothing';
  #isBlinkedOff = false;
  #listensAt = 0;

  constructor(
    private readonly breadboard: Breadboard,
    private readonly part: BackpackPart,
  ) {
    breadboard.i2c.devices.push(this);
    for (const pin of Object.values(breadboard.i2c.pins)) breadboard.pins.pull(pin, true);
    this.#blinker = new Alarm(breadboard.timeline, () => {
      this.#isBlinkedOff = !this.#isBlinkedOff;
      this.release();
    });
  }

  picture(): FlatPicture {
    const { width, height } = this.part;
    const { isRunning, isOn, blink, hasInterrupt } = this.registers;
    const pixels = new Uint8Array(width * height);
    const isLit = isRunning && isOn && !(blink && this.#isBlinkedOff);
    for (let com = 0; com < 8 && isLit; com++) {
      for (let row = 0; row < (hasInterrupt ? 15 : 16); row++) {
        const led = ledAt(this.part, com, row);
        if (led) pixels[led[1] * width + led[0]] = ((this.#ram[2 * com + (row >> 3)] ?? 0) >> (row & 7)) & 1;
      }
    }
    return { width, height, depth: 'mono', pixels };
  }

  setPower(): void {
    this.upset();
    this.registers = AT_POWER_ON;
    this.#pointer = 0;
    this.#listensAt = this.breadboard.timeline.cycles + DEAF_CYCLES;
  }

  upset(): void {
    const { random } = this.breadboard;
    random.fill(this.#ram);
    const [isRunning, isOn, hasInterrupt] = [random.happens(0.5), random.happens(0.5), random.happens(0.5)];
    this.registers = { isRunning, isOn, hasInterrupt, blink: random.below(4), dimming: random.below(16) };
  }

  select(address: number): boolean {
    this.#expects = 'command';
    return address === this.part.address && this.breadboard.timeline.cycles >= this.#listensAt;
  }

  write(byte: number): void {
    if (this.#expects === 'data') this.#ram[this.#advance()] = byte;
    if (this.#expects !== 'command') return;
    this.#expects = 'nothing';
    if (this.registers.isRunning || byte >> 4 === Command.system) this.#command(byte >> 4, byte & 0xf);
  }

  read(): number {
    return this.#ram[this.#advance()] ?? 0;
  }

  release(): void {
    const halfMs = HALF_BLINK_MS[this.registers.blink];
    if (halfMs && !this.#blinker.isSet) this.#blinker.set(halfMs * CYCLES_PER_MS);
    this.breadboard.pictureChanged(this.breadboard.timeline.cycles);
  }

  #advance(): number {
    const at = this.#pointer;
    this.#pointer = (at + 1) % RAM_BYTES;
    return at;
  }

  #command(command: number, value: number): void {
    const isSet = (value & 1) === 1;
    const set = (changes: Partial<Ht16k33Registers>): void => void (this.registers = { ...this.registers, ...changes });
    if (command === Command.system) set({ isRunning: isSet });
    if (command === Command.display) set({ isOn: isSet, blink: (value >> 1) & 3 });
    if (command === Command.rowInt) set({ hasInterrupt: isSet });
    if (command === Command.dimming) set({ dimming: value });
    if (command !== Command.address) return;
    this.#pointer = value;
    this.#expects = 'data';
  }
}
