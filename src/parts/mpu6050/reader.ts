// Johnny-Five would have the board read the chip by itself, for ever. That upsets the timing of NeoPixels on stock
// firmware, floods the wire with complaints if the chip is missing, and never wakes one that has lost its power. So the
// link asks for each reading instead, between the displays' pieces.
import { type Cancel, every } from '../../core/clock.js';
import { hex } from '../../core/text.js';
import {
  fromSevenBits,
  I2cMode,
  isSysex,
  type Message,
  Sysex,
  sysex,
  toSevenBits,
} from '../../link/firmata/protocol.js';
import type { Link } from '../../link/link.js';
import type { Lane, Source } from '../../link/scheduling/lanes.js';
import { hasFeature } from '../../link/sketch/features.js';
import { isReadComplaint } from '../common/i2c-probe.js';
import { Presence, type PresenceContext } from '../common/presence.js';

// MPU-6000 and MPU-6050 Register Map and Descriptions, sections 4.3, 4.17 and 4.28.
const Register = { CONFIG: 0x1a, ACCEL_XOUT_H: 0x3b, PWR_MGMT_1: 0x6b } as const;
const awake = 0x00;
/** DLPF_CFG for 21 Hz, about half the rate at which it is read, so that a buzzer's shaking is not taken for a tilt. */
const lowPass = 4;
/** Acceleration, temperature and rotation. */
const readingBytes = 14;

export const pollMs = 25;
/** Longer than the chip takes to wake, or a slow network to answer. */
const pollsUntilLost = 16;
/** The chip may not answer for this long after it gets power. */
const startUpMs = 100;
const wakesUntilMute = 3;

/** Whether any axis has changed by more than an eighth of a g, to judge by its high byte. */
function isJump(before: readonly number[], after: readonly number[]): boolean {
  const signed = (byte = 0): number => (byte << 24) >> 24;
  return [0, 2, 4].some((at) => Math.abs(signed(after[at]) - signed(before[at])) > 8);
}

export interface ReadingListener {
  /** The chip's registers from ACCEL_XOUT_H on. */
  reading(bytes: number[]): void;
  /** May be called again while it is still missing. */
  lost(): void;
}

/** Keeps an MPU6050 awake, and reads it forty times a second for as long as it is there. */
export class Mpu6050Reader implements Source {
  readonly name = 'tilt';
  readonly #link: Link;
  readonly #presence: Presence;
  readonly #stopPolling: Cancel;
  #isClosed = false;
  #startedMs: number;
  #due: 'wake' | 'poll' | undefined;
  #unansweredPolls = 0;
  #fruitlessWakes = 0;
  #lastReading = '';
  /** The last reading that was handed on, unless one has been held back since. */
  #trusted: readonly number[] | undefined;
  #followsComplaint = false;

  constructor(
    private readonly address: number,
    private readonly context: PresenceContext,
    private readonly listener: ReadingListener,
  ) {
    const link = (this.#link = context.link);
    this.#presence = new Presence(address, context, () => (this.#due = 'wake'));
    link.on('message', (message) => this.#hear(message));
    this.#startedMs = link.clock.now();
    link.on('restored', () => {
      this.#startedMs = link.clock.now();
      this.#startAfresh();
    });
    this.#stopPolling = every(link.clock, pollMs, () => {
      if (this.#presence.hasAnswered) this.#due ??= 'poll';
      if (this.#presence.isMissing) listener.lost();
      link.wake();
    });
    link.add(this);
  }

  get isMissing(): boolean {
    return this.#presence.isMissing;
  }

  close(): void {
    this.#isClosed = true;
    this.#stopPolling();
  }

  lane(): Lane | undefined {
    const hasWork = this.#presence.isDue || (this.#presence.hasAnswered && this.#due);
    const isReady = this.#link.clock.now() >= this.#startedMs + startUpMs;
    return hasWork && isReady && !this.#isClosed ? 'urgent' : undefined;
  }

  writePiece(): void {
    const { wire } = this.#link;
    const due = this.#due;
    this.#due = undefined;
    if (this.#presence.isDue) {
      wire.send(sysex(Sysex.i2cConfig, 0, 0));
      this.#presence.ask();
    } else if (due === 'wake') {
      this.#wake();
    } else if (++this.#unansweredPolls > pollsUntilLost) {
      this.listener.lost();
      this.#startAfresh();
    } else {
      wire.poll(this.#request(I2cMode.read, Register.ACCEL_XOUT_H, readingBytes));
    }
  }

  #request(mode: number, ...bytes: number[]): Message {
    return sysex(Sysex.i2cRequest, this.address, mode, ...bytes.flatMap((byte) => toSevenBits(byte)));
  }

  #startAfresh(): void {
    this.#unansweredPolls = 0;
    this.#presence.forget();
  }

  #wake(): void {
    const { wire } = this.#link;
    wire.send(this.#request(I2cMode.write, Register.PWR_MGMT_1, awake));
    wire.send(this.#request(I2cMode.write, Register.CONFIG, lowPass));
    if (++this.#fruitlessWakes !== wakesUntilMute) return;
    this.context.notify(
      `A part answers at ${hex(this.address)}, but gives no readings, so we carry on without tilt. Check that it is an MPU6050: a clock module has the same address.`,
    );
  }

  #hear(message: Message): void {
    // After a complaint, stock Firmata sends whatever it last read from any part.
    const isStale = this.#followsComplaint;
    this.#followsComplaint = isReadComplaint(message);
    if (isStale || this.#isClosed || !isSysex(message, Sysex.i2cReply)) return;
    const halves = message.slice(2, -1);
    if (halves.length !== 2 * (2 + readingBytes)) return;
    const [address, register, ...bytes] = halves.flatMap((_, at) =>
      at % 2 ? [] : fromSevenBits(halves.slice(at, at + 2)),
    );
    if (address !== this.address || register !== Register.ACCEL_XOUT_H) return;
    // Asleep, the chip gives zeros or its last reading. Awake, its noise makes every one different.
    const isFresh = String(bytes) !== this.#lastReading && bytes.some((byte) => byte !== 0);
    this.#lastReading = String(bytes);
    if (!isFresh) return;
    this.#unansweredPolls = this.#fruitlessWakes = 0;
    // Stock Firmata has no checksum, so a sudden jump waits for the next reading to bear it out.
    const isInDoubt = !hasFeature(this.#link, 'checkedReplies') && this.#trusted && isJump(this.#trusted, bytes);
    this.#trusted = isInDoubt ? undefined : bytes;
    if (!isInDoubt) this.listener.reading(bytes);
  }
}
