// InvenSense's "MPU-6000 and MPU-6050 Register Map and Descriptions", with the noise and the offsets of its product
// specification. The FIFO, the interrupts, the auxiliary bus and the low-power cycle are left out, and the gyroscope
// feels only its own bias.
import type { TiltPart } from '../../parts/mpu6050/config.js';
import type { I2cDevice } from '../mcu/twi.js';
import { CYCLES_PER_MS } from '../timeline.js';
import type { Breadboard, Model } from './model.js';

const CONFIG = 0x1a;
const GYRO_CONFIG = 0x1b;
const ACCEL_CONFIG = 0x1c;
const ACCEL_XOUT_H = 0x3b;
const GYRO_ZOUT_L = 0x48;
const PWR_MGMT_1 = 0x6b;
const WHO_AM_I = 0x75;
const REGISTER_COUNT = 0x80;
const Power = { DEVICE_RESET: 0x80, SLEEP: 0x40 } as const;
/** Whichever way AD0 is wired. */
const IDENTITY = 0x68;

/** After power comes, until it may be spoken to; and after waking, until it measures. */
const START_UP_MS = 100;
const WAKING_MS = 30;
/** By DLPF_CFG, for the accelerometer. */
const BANDWIDTHS_HZ = [260, 184, 94, 44, 21, 10, 5, 260];
const NOISE_G_PER_ROOT_HZ = 400e-6;
const MOST_OFFSET_G = [0.05, 0.05, 0.08];
const MOST_BIAS_DEGREES = 20;
const GYRO_NOISE_DEGREES = 0.05;
const ROOM_CELSIUS = 24;

const radians = (degrees: number): number => (degrees * Math.PI) / 180;

export class Mpu6050 implements Model, I2cDevice {
  readonly #registers = new Uint8Array(REGISTER_COUNT);
  readonly #offsetsG: number[];
  readonly #biases: number[];
  #tiltDegrees = { right: 0, towards: 0 };
  #pointer = 0;
  #hasPointer = false;
  #hasSupply = false;
  #isWired = true;
  #readyCycle = 0;
  #measuringCycle = 0;

  constructor(
    private readonly breadboard: Breadboard,
    private readonly part: TiltPart,
  ) {
    this.#offsetsG = MOST_OFFSET_G.map((most) => this.#within(most));
    this.#biases = MOST_OFFSET_G.map(() => this.#within(MOST_BIAS_DEGREES));
    breadboard.i2c.devices.push(this);
  }

  setPower(isOn: boolean): void {
    this.#hasSupply = isOn;
    this.#reset();
  }

  setWired(isWired: boolean): void {
    if (isWired !== this.#isWired) this.#reset();
    this.#isWired = isWired;
  }

  tilt(right: number, towards: number): void {
    this.#tiltDegrees = { right, towards };
  }

  select(address: number): boolean {
    const isReady = this.#hasSupply && this.#isWired && this.#now >= this.#readyCycle;
    if (!isReady || address !== this.part.address) return false;
    this.#hasPointer = false;
    // The registers that are read are copied only while the bus is idle, so one transfer gets one moment.
    if (!(this.#get(PWR_MGMT_1) & Power.SLEEP) && this.#now >= this.#measuringCycle) this.#measure();
    return true;
  }

  write(byte: number): void {
    if (this.#hasPointer) this.#store(this.#advance(), byte);
    else this.#pointer = byte % REGISTER_COUNT;
    this.#hasPointer = true;
  }

  read(): number {
    return this.#get(this.#advance());
  }

  release(): void {}

  get #now(): number {
    return this.breadboard.timeline.cycles;
  }

  #get(register: number): number {
    return this.#registers[register] ?? 0;
  }

  #advance(): number {
    const register = this.#pointer;
    this.#pointer = (register + 1) % REGISTER_COUNT;
    return register;
  }

  #reset(): void {
    this.#registers.fill(0);
    this.#registers[PWR_MGMT_1] = Power.SLEEP;
    this.#registers[WHO_AM_I] = IDENTITY;
    this.#readyCycle = this.#now + START_UP_MS * CYCLES_PER_MS;
  }

  #store(register: number, value: number): void {
    const isAsleep = (this.#get(PWR_MGMT_1) & Power.SLEEP) !== 0;
    if (register === PWR_MGMT_1 && value & Power.DEVICE_RESET) return this.#reset();
    if (register === PWR_MGMT_1 && isAsleep) this.#measuringCycle = this.#now + WAKING_MS * CYCLES_PER_MS;
    // The map does not promise that a sleeping chip keeps a setting, and drivers wake it first.
    else if (isAsleep) return;
    const isReadOnly = register === WHO_AM_I || (register >= ACCEL_XOUT_H && register <= GYRO_ZOUT_L);
    if (!isReadOnly) this.#registers[register] = value;
  }

  /** The push that holds it up, along each of the chip's own axes, in g. */
  #acceleration(): number[] {
    const { right, towards } = this.#tiltDegrees;
    // Along the board's right, far and upper sides.
    const [east, north] = [-Math.sin(radians(right)), Math.sin(radians(towards))];
    const length = Math.max(1, Math.hypot(east, north));
    const up = Math.sqrt(Math.max(0, 1 - east ** 2 - north ** 2));
    const [cos, sin] = [Math.cos(radians(this.part.rotation)), Math.sin(radians(this.part.rotation))];
    const face = this.part.mirror ? -1 : 1;
    return [(face * (east * cos - north * sin)) / length, (east * sin + north * cos) / length, face * up];
  }

  #measure(): void {
    const rangeOf = (register: number): number => (this.#get(register) >> 3) & 3;
    const noiseG = NOISE_G_PER_ROOT_HZ * Math.sqrt(BANDWIDTHS_HZ[this.#get(CONFIG) & 7] ?? 0);
    const accelerations = this.#acceleration().map((g, axis) => g + (this.#offsetsG[axis] ?? 0) + this.#noise(noiseG));
    const counts = [
      ...accelerations.map((g) => g * (16_384 >> rangeOf(ACCEL_CONFIG))),
      (ROOM_CELSIUS + this.#noise(0.05) - 36.53) * 340,
      ...this.#biases.map((bias) => ((bias + this.#noise(GYRO_NOISE_DEGREES)) * 131) / 2 ** rangeOf(GYRO_CONFIG)),
    ];
    const view = new DataView(this.#registers.buffer, ACCEL_XOUT_H);
    counts.forEach((count, place) => view.setInt16(2 * place, Math.max(-0x8000, Math.min(0x7fff, Math.round(count)))));
  }

  #within(most: number): number {
    return most * (2 * this.breadboard.random.fraction() - 1);
  }

  /** Near enough to a bell curve with this standard deviation. */
  #noise(deviation: number): number {
    return this.#within(deviation) + this.#within(deviation) + this.#within(deviation);
  }
}
