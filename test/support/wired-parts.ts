// A rig's chip models on the pins of a board that is not emulated. Whatever plays the firmware works the pins.
import type { Cancel, Clock } from '../../src/core/clock.js';
import type { Action, Axis } from '../../src/core/controls.js';
import type { I2cDevice } from '../../src/emulator/mcu/twi.js';
import { Buttons } from '../../src/emulator/models/buttons.js';
import { models } from '../../src/emulator/models/index.js';
import type { Model } from '../../src/emulator/models/model.js';
import { Pots } from '../../src/emulator/models/pots.js';
import { mount } from '../../src/emulator/outputs.js';
import { type PinMode, Pins, SUPPLY_VOLTS } from '../../src/emulator/pins.js';
import { Random } from '../../src/emulator/random.js';
import { CYCLES_PER_MS, type Timeline } from '../../src/emulator/timeline.js';
import { textPicture } from '../../src/graphics/text-picture.js';
import { modelName, partsOf, type Rig } from '../../src/rig/rig.js';

export interface Header {
  readonly pinCount: number;
  readonly sda: number;
  readonly scl: number;
}

export class WiredParts {
  readonly #pins: Pins;
  readonly #devices: I2cDevice[] = [];
  readonly #models = new Map<string, { model: Model; config: object }>();
  readonly #buttons: Buttons;
  readonly #pots: Pots;
  readonly #listeners = new Set<(display: string, atMs: number) => void>();
  readonly #outputLevels: boolean[] = [];

  constructor(
    rig: Rig | undefined,
    private readonly header: Header,
    private readonly clock: Clock,
  ) {
    const timeline: Timeline = {
      get cycles() {
        return Math.round(clock.now() * CYCLES_PER_MS);
      },
      at: (cycle, callback) => clock.after(cycle / CYCLES_PER_MS - clock.now(), callback),
    };
    const random = (purpose: string) => new Random(1, purpose);
    const pins = (this.#pins = new Pins(timeline, random('pins'), header.pinCount));
    const buttons = (this.#buttons = new Buttons({ pins, timeline, random: random('buttons') }));
    const pots = (this.#pots = new Pots({ pins, random: random('pots') }));
    const i2c = { pins: { SDA: header.sda, SCL: header.scl }, devices: this.#devices, isStuck: false, riseCycles: 0 };
    for (const { id, type, config } of rig ? partsOf(rig) : []) {
      const pictureChanged = () => this.#listeners.forEach((listener) => listener(id, clock.now()));
      const breadboard = { pins, i2c, timeline, buttons, pots, random: random(id), pictureChanged, pitchChanged() {} };
      this.#models.set(id, { model: models[modelName(type)](breadboard, config) ?? {}, config: config as object });
    }
    this.powerUp();
  }

  /** What a person would see on the part as it is mounted. */
  picture(display: string) {
    const { model, config = {} } = this.#models.get(display) ?? {};
    if (!model?.picture) throw new Error(`The rig has no display called "${display}".`);
    return mount(model.picture(), config);
  }

  text(display: string): string[] {
    return textPicture(this.picture(display));
  }

  /** Called whenever a chip has latched something, which may look no different. */
  onPicture(listener: (display: string, atMs: number) => void): Cancel {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  setButton(name: Action, isDown: boolean): void {
    this.#buttons.set(name, isDown);
  }

  tapButton(name: Action, durationMs = 50): void {
    this.#buttons.tap(name, durationMs);
  }

  /** From 0, left or up as the player sees it, to 1. */
  setPot(axis: Axis, position: number): void {
    this.#pots.turn('knob', axis, position);
  }

  setJoystick(x: number, y: number): void {
    this.#pots.turn('stick', 'x', x);
    this.#pots.turn('stick', 'y', y);
  }

  /** The displays come up dark, with their memory random. */
  powerUp(): void {
    for (const { model } of this.#models.values()) model.setPower?.(true);
  }

  /** The processor is in reset, and lets go of every pin. */
  releasePins(): void {
    for (let pin = 0; pin < this.header.pinCount; pin++) {
      this.pinMode(pin, 'input');
      this.#outputLevels[pin] = false;
    }
  }

  pinMode(pin: number, mode: PinMode): void {
    const level = mode === 'output' ? this.#outputLevels[pin] : mode === 'pullup';
    this.#pins.setPort([pin], Number(mode === 'output'), Number(level ?? false));
  }

  /** Unlike an AVR's, it never switches a pull-up. */
  digitalWrite(pin: number, level: boolean): void {
    this.#outputLevels[pin] = level;
    if (this.#pins.mode(pin) === 'output') this.pinMode(pin, 'output');
  }

  /** A pin with nothing on it keeps its last level, so a button without its pull-up sticks. */
  digitalRead(pin: number): boolean {
    return this.#pins.level(pin);
  }

  analogRead(pin: number, bits: number): number {
    const steps = 2 ** bits;
    return Math.min(steps - 1, Math.max(0, Math.floor((this.#pins.volts(pin) / SUPPLY_VOLTS) * steps)));
  }

  /** Returns whether anything acknowledged the address. */
  i2cWrite(address: number, bytes: Iterable<number>): boolean {
    const device = this.#devices.find((each) => each.select(address));
    for (const byte of bytes) device?.write(byte);
    device?.release();
    return device !== undefined;
  }

  i2cRead(address: number, count: number): number[] {
    const device = this.#devices.find((each) => each.select(address));
    const bytes = device ? Array.from({ length: count }, () => device.read()) : [];
    device?.release();
    return bytes;
  }
}
