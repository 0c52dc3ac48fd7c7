import type { Clock } from '../../core/clock.js';
import { type Dialect, stockDialect, stockSpeed } from '../dialect.js';
import { BoardSetup } from '../firmata/board-setup.js';
import { bitOf, I2cMode, i2cModeOf, type Message, portOf, versionQuery } from '../firmata/protocol.js';

/** Work for the wire. It writes a small piece and yields, and the link resumes it when there is room for the next. */
export type Job<Result = void> = Generator<void, Result, void>;

interface Query {
  /** How many bytes had been written, up to and including this query. */
  readonly position: number;
  readonly callback: (() => void) | undefined;
  readonly askedMs: number;
  /** How many of those the board had not confirmed. */
  readonly bytesAhead: number;
}

/** Hears how long each reply took. */
type TripListener = (tripMs: number, bytesAhead: number) => void;

/** Version queries that the board has yet to answer. It answers in order, so each reply confirms all before it. */
class Acknowledgements {
  #waiting: Query[] = [];
  #askedPosition = 0;
  #confirmedPosition = 0;

  constructor(
    private readonly clock: Clock,
    private readonly onTrip: TripListener,
  ) {}

  get askedPosition(): number {
    return this.#askedPosition;
  }

  get confirmedPosition(): number {
    return this.#confirmedPosition;
  }

  asked(position: number, callback?: () => void): void {
    this.#askedPosition = position;
    this.#waiting.push({
      position,
      callback,
      askedMs: this.clock.now(),
      bytesAhead: position - this.#confirmedPosition,
    });
  }

  answered(): void {
    const [oldest] = this.#waiting;
    if (!oldest) return;
    this.onTrip(this.clock.now() - oldest.askedMs, oldest.bytesAhead);
    this.reached(oldest.position);
  }

  /** The board has got this far, so the replies to any earlier queries were lost and must not be waited for. */
  reached(position: number): void {
    this.#confirmedPosition = Math.max(this.#confirmedPosition, position);
    while (this.#waiting[0] && this.#waiting[0].position <= position) {
      this.#waiting.shift()?.callback?.();
    }
  }

  /** Gives up on every query, without calling back. */
  forget(position: number): void {
    this.#waiting = [];
    this.#askedPosition = this.#confirmedPosition = position;
  }
}

/** What pieces are written to. It owns the output ports' levels, so that parts on one port cannot disturb each other. */
export class Wire {
  readonly setup = new BoardSetup();
  readonly acknowledgements: Acknowledgements;
  dialect: Dialect = stockDialect(stockSpeed);
  #unsent: number[] = [];
  #position = 0;
  #caughtUpPosition = 0;
  #i2cReadPosition = 0;
  /** By I2C address, so that a sensor that is always being read does not excuse replies from any other. */
  readonly #pollPositions = new Map<number | undefined, number>();

  constructor(clock: Clock, onTrip: TripListener = () => {}) {
    this.acknowledgements = new Acknowledgements(clock, onTrip);
  }

  /** How many bytes have ever been written. */
  get position(): number {
    return this.#position;
  }

  /** A plain Firmata message, remembered if it sets something up, and padded if it keeps the board busy. */
  send(message: Message): void {
    this.setup.remember(message);
    const frame = this.dialect.framed?.(message, this.setup.pixelCount);
    if (frame) this.sendRaw(frame);
    else this.#sendBare(message);
    if ((i2cModeOf(message) ?? I2cMode.write) !== I2cMode.write) this.#i2cReadPosition = this.#position;
  }

  /**
   * A short I2C read from a part that is known to answer, sent by itself every so often. Its reply fits the board's
   * buffer, so it needs none of the padding that covers a run of reads or a complaint.
   */
  poll(read: Message): void {
    const frame = this.dialect.framedPoll?.(read);
    this.sendRaw(frame ?? read);
    if (!frame) this.#fallBehind(read);
    this.#pollPositions.set(read[2], this.#position);
  }

  #fallBehind(message: Message): void {
    const backlog = this.dialect.backlogAfter?.(message, this.setup.pixelCount) ?? 0;
    this.#caughtUpPosition = Math.max(this.#caughtUpPosition, this.#position) + backlog;
  }

  #sendBare(message: Message): void {
    const { pixelCount } = this.setup;
    const padding = this.dialect.paddingAfter(message, pixelCount);
    // A board that is behind would start late, and still be deaf when the padding had gone by.
    if (padding > 0) this.#pad(this.#caughtUpPosition - this.#position - message.length);
    this.sendRaw(message);
    this.#fallBehind(message);
    this.#pad(padding);
  }

  /** Whether a reply from this I2C address may have been asked for. */
  expectsI2cReply(address: number): boolean {
    const askedPosition = Math.max(this.#i2cReadPosition, this.#pollPositions.get(address) ?? 0);
    return askedPosition > this.acknowledgements.confirmedPosition || this.setup.isReadingContinuously(address);
  }

  sendRaw(bytes: Iterable<number>): void {
    for (const byte of bytes) {
      this.#unsent.push(byte);
      this.#position++;
    }
  }

  /** Sets pins with one write for each port that changes, in the order that the ports are first named. */
  setPins(...levels: (readonly [pin: number, isHigh: boolean])[]): void {
    const ports = new Map<number, number>();
    for (const [pin, isHigh] of levels) {
      const before = ports.get(portOf(pin)) ?? this.setup.levelsOf(portOf(pin));
      ports.set(portOf(pin), isHigh ? before | bitOf(pin) : before & ~bitOf(pin));
    }
    for (const [port, after] of ports) {
      if (after !== this.setup.levelsOf(port)) this.send(this.setup.portWrite(port, after));
    }
  }

  /** Calls back once the board has acted on everything written so far. Never, if it is lost or reset first. */
  whenArrived(callback?: () => void): void {
    this.send(versionQuery);
    this.acknowledgements.asked(this.#position, callback);
  }

  /** Hands over what has been written since the last call. */
  take(): Uint8Array {
    const bytes = Uint8Array.from(this.#unsent);
    this.#unsent = [];
    return bytes;
  }

  #pad(count: number): void {
    if (count > 0) this.sendRaw(new Uint8Array(count));
  }
}
