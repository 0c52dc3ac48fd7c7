// A colour TFT module: a controller, the glass that is bonded to some of its outputs, and the wires to it.
import type { Pin } from '../../boards/profile.js';
import type { TftPart } from '../../parts/st77xx/config.js';
import { Alarm, CYCLES_PER_MS, CYCLES_PER_US } from '../timeline.js';
import type { Breadboard, FlatPicture, Model } from './model.js';
import { St77xx, type TftRegisters } from './st77xx.js';

const WHITE = 0xffffff;
/** "RESX low pulse width": a shorter one is rejected as a spike. */
const SHORTEST_RESET_CYCLES = 10 * CYCLES_PER_US;
/** A change is reported once the bus has been quiet for this long, with no window left half full. */
const BURST_GAP_CYCLES = 250 * CYCLES_PER_US;
/** And otherwise as often as the glass is scanned. */
const SCAN_CYCLES = 16 * CYCLES_PER_MS;

/** Where the flat picture's top left is in the memory, and how far a step right and a step down go there. */
interface Glass {
  readonly corner: number;
  readonly right: number;
  readonly down: number;
}

/** An ST7735's GM pins give it 128x160 addresses, 132x132 or 132x162. Where the glass lies tells which. */
function controllerOf({ driver, width, height, columnOffset, rowOffset }: TftPart): St77xx {
  if (driver === 'st7789') return new St77xx(240, 320);
  const isSmall = columnOffset % 4 === 0 && columnOffset + height <= 128 && rowOffset + width <= 160;
  if (isSmall) return new St77xx(128, 160);
  return new St77xx(132, rowOffset + width <= 132 ? 132 : 162);
}

/** An ST7735's glass is upright with the memory's last row at the top. Flat, an oblong one has that on the left. */
function glassOf({ driver, width, height, columnOffset, rowOffset }: TftPart, { columns, rows }: St77xx): Glass {
  if (driver === 'st7789') return { corner: rowOffset * columns + columnOffset, right: 1, down: columns };
  const firstRow = (rows - 1 - rowOffset) * columns;
  if (width === height) return { corner: firstRow + columns - 1 - columnOffset, right: -1, down: -columns };
  return { corner: firstRow + columnOffset, right: -columns, down: 1 };
}

export class Tft implements Model {
  readonly #controller: St77xx;
  readonly #glass: Glass;
  readonly #burstEnd: Alarm;
  readonly #scan: Alarm;
  #isPowered = false;
  #isInReset = false;
  #lastByteAt = 0;
  #byte = 0;
  #bits = 0;

  constructor(
    private readonly breadboard: Breadboard,
    private readonly part: TftPart,
  ) {
    const { pins, timeline } = breadboard;
    this.#controller = controllerOf(part);
    this.#glass = glassOf(part, this.#controller);
    this.#scan = new Alarm(timeline, () => breadboard.pictureChanged(this.#lastByteAt));
    this.#burstEnd = new Alarm(timeline, () => {
      if (this.#controller.isMidWindow) return;
      this.#scan.cancel();
      breadboard.pictureChanged(this.#lastByteAt);
    });
    if (part.reset !== undefined) this.#wireReset(part.reset);
    if (part.cs !== undefined) pins.watch(part.cs, () => (this.#bits = 0));
    pins.watchClock(part.clock, {
      edge: (isHigh) => isHigh && this.#isSelected && this.#takeBits(Number(pins.level(part.data)), 1),
      spiByte: (data, byte) => {
        if (this.#isSelected) this.#takeBits(data === part.data ? byte : pins.level(part.data) ? 0xff : 0, 8);
      },
    });
  }

  get registers(): TftRegisters {
    return this.#controller.registers;
  }

  picture(): FlatPicture {
    const { width, height, order, invert: isIps } = this.part;
    const { registers, memory, isBgr } = this.#controller;
    const pixels = new Uint32Array(width * height);
    const picture = { width, height, depth: 'colour', pixels } as const;
    if (!this.#isPowered) return picture;
    // Undriven, the backlight shines through ordinary glass, and not through IPS.
    if (registers.isAsleep || !registers.isOn || registers.isPartial)
      return { ...picture, pixels: pixels.fill(isIps ? 0 : WHITE) };

    const { corner, right, down } = this.#glass;
    const negative = registers.isInverted === isIps ? 0 : WHITE;
    const isSwapped = isBgr !== (order === 'BGR');
    const { isIdle } = registers;
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0, from = corner + y * down; x < width; x++, from += right) {
        let colour = memory[from] ?? 0;
        if (isIdle) colour = ((colour & 0x808080) >> 7) * 0xff;
        if (isSwapped) colour = ((colour & 0xff) << 16) | (colour & 0xff00) | (colour >> 16);
        pixels[at++] = colour ^ negative;
      }
    }
    return picture;
  }

  setPower(isOn: boolean): void {
    this.#isPowered = isOn;
    this.#bits = 0;
    this.#controller.reset(this.breadboard.timeline.cycles);
    this.#controller.scramble(this.breadboard.random);
  }

  upset(): void {
    this.#controller.upset(this.breadboard.random);
  }

  get #isSelected(): boolean {
    const { cs } = this.part;
    return !this.#isInReset && (cs === undefined || !this.breadboard.pins.level(cs));
  }

  #takeBits(value: number, count: number): void {
    this.#byte = ((this.#byte << count) | value) & 0xffff;
    this.#bits += count;
    if (this.#bits < 8) return;
    this.#bits -= 8;
    const { pins, timeline } = this.breadboard;
    const { cycles } = timeline;
    if (!this.#controller.isListening(cycles)) return;
    const byte = (this.#byte >> this.#bits) & 0xff;
    // D/CX is read at a byte's eighth clock.
    if (pins.level(this.part.dc)) this.#controller.data(byte);
    else this.#controller.command(byte, cycles);
    this.#lastByteAt = cycles;
    if (!this.#controller.isMidWindow) this.#burstEnd.set(BURST_GAP_CYCLES);
    if (!this.#scan.isSet) this.#scan.set(SCAN_CYCLES);
  }

  #wireReset(pin: Pin): void {
    const { pins, timeline } = this.breadboard;
    let fellAt = 0;
    pins.pull(pin, true);
    pins.watch(pin, (isHigh) => {
      this.#isInReset = !isHigh;
      if (!isHigh) fellAt = timeline.cycles;
      else if (timeline.cycles - fellAt >= SHORTEST_RESET_CYCLES) {
        this.#controller.reset(timeline.cycles);
        // With CS tied low, the real modules lose a bit unless the clock rests high.
        this.#bits = this.part.cs === undefined && !pins.level(this.part.clock) ? 1 : 0;
        this.breadboard.pictureChanged(timeline.cycles);
      }
    });
  }
}
