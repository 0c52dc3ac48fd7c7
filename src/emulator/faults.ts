import { emulatedBoard } from '../boards/index.js';
import { numberIn, oneOf, refuse, trueOrFalse, wholeNumberIn } from '../core/checks.js';
import { axes, type Axis } from '../core/controls.js';
import { displaysOfRig, inputsOf, type Rig } from '../rig/rig.js';
import { emulatedBoards } from './boards.js';
import { lacks, partOf } from './checks.js';
import type { CircuitThread } from './circuit-thread.js';
import type { UsbSocket } from './usb-socket.js';

/** The probability, each way, that a byte is lost or has a bit flipped. */
export interface Noise {
  readonly toBoard?: number;
  readonly fromBoard?: number;
}

const LONGEST_BOUNCE_MS = 1000;
const LONGEST_DELAY_MS = 10_000;
const LONGEST_RISE_US = 100;
const LONGEST_PATH = 256;
const HIGHEST_READING = 1023;

/** Things that go wrong on a desk. Each lasts until it is set back, and all their randomness comes from the seed. */
export class Faults {
  readonly #rig: Rig;
  readonly #thread: CircuitThread;
  readonly #socket: UsbSocket;

  /** @internal */
  constructor(rig: Rig, thread: CircuitThread, socket: UsbSocket) {
    this.#rig = rig;
    this.#thread = thread;
    this.#socket = socket;
  }

  /** The port goes away, and the board and its parts lose power. */
  unplug(): void {
    this.#socket.unplug();
  }

  /** Plugs it in again, under another name if one is given. */
  plug(path: string = this.#socket.path): void {
    const isName = typeof path === 'string' && path.length > 0 && path.length <= LONGEST_PATH;
    this.#socket.plug(isName ? path : refuse('The port', "a short name such as 'virtual2'", path));
  }

  /** The reset button. The displays keep their pictures. The port stays open, except a Leonardo's, which comes back. */
  reset(): void {
    this.#thread.send('reset');
  }

  /** The port stays open, but no byte gets through either way. */
  silence(isOn = true): void {
    this.#thread.send('setLineFaults', { isSilent: trueOrFalse('Silence', isOn) });
  }

  /** A direction that is left out is made clean. */
  noise(noise: Noise): void {
    if (typeof noise !== 'object' || noise === null) refuse('Noise', 'like { toBoard: 0.01, fromBoard: 0.01 }', noise);
    for (const key of Object.keys(noise)) oneOf('A direction of noise', key, ['toBoard', 'fromBoard']);
    this.#thread.send('setLineFaults', {
      toBoardNoise: numberIn('toBoard', noise.toBoard ?? 0, 0, 1),
      fromBoardNoise: numberIn('fromBoard', noise.fromBoard ?? 0, 0, 1),
    });
  }

  /**
   * At the sketch's fast rates, this share of the reply bytes that cross one of the host's bring it back, as a 16U2's do.
   * With no share, it is the adapter's own.
   */
  echo(share?: number): void {
    if (share !== undefined) numberIn('The share of echoes', share, 0, 1);
    this.#thread.send('setLineFaults', { echoChance: share });
  }

  /** Every button chatters for this long when it is pressed or let go, and an encoder's contacts for up to 5 ms of it. */
  bounce(durationMs: number): void {
    this.#thread.send('setBounce', numberIn('The bounce in ms', durationMs, 0, LONGEST_BOUNCE_MS));
  }

  /** The board's replies are held for this long, on top of the adapter's own delay. */
  usbDelay(delayMs: number): void {
    this.#thread.send('setLineFaults', { usbDelayMs: numberIn('The delay in ms', delayMs, 0, LONGEST_DELAY_MS) });
  }

  /** SDA is held low, so no I2C transfer ends. */
  stuckI2c(isOn = true): void {
    this.#thread.send('setI2cStuck', trueOrFalse('A stuck bus', isOn));
  }

  /** Weak pull-ups or long wires add this many microseconds to every clock on the I2C bus. */
  slowI2c(riseUs: number): void {
    this.#thread.send('setI2cRise', numberIn('The rise time in microseconds', riseUs, 0, LONGEST_RISE_US));
  }

  /** Every pot's readings are out by up to this much, either way. */
  potNoise(counts: number): void {
    this.#thread.send('setPotNoise', wholeNumberIn('The noise in counts', counts, 0, HIGHEST_READING));
  }

  /** The wire to a pot's wiper falls out. */
  floatingPot(axis: Axis, isOn = true): void {
    const wired = axes.filter((name) => inputsOf(this.#rig).some((input) => 'pin' in input && input.control === name));
    this.#thread.send('setPotLoose', partOf(this.#rig, 'pot', axis, wired), trueOrFalse('A floating pot', isOn));
  }

  /** The tilt sensor's wires fall out. When they are put back it is asleep, as at power-on. */
  looseTilt(isOn = true): void {
    const { part } = inputsOf(this.#rig).find(({ kind }) => kind === 'tilt') ?? lacks(this.#rig, 'tilt sensor');
    this.#thread.send('setWired', part, !trueOrFalse('A loose tilt sensor', isOn));
  }

  /** A display's registers and memory become random. */
  upsetChip(display: string): void {
    const displays = displaysOfRig(this.#rig).map(({ id }) => id);
    this.#thread.call('upset', partOf(this.#rig, 'display', display, displays));
  }

  /** The adapter garbles every rate above this one. Infinity mends it. */
  maxBaudRate(baudRate: number): void {
    this.#thread.send('setLineFaults', { maxBaudRate: numberIn('The baud rate', baudRate, 0, Infinity) });
  }

  /** This page of flash stores one bit wrongly whenever it is written. With no page, none does. */
  badFlashPage(page?: number): void {
    const { flashBytes, pageBytes } = emulatedBoards[emulatedBoard(this.#rig.board)].processor;
    if (page !== undefined) wholeNumberIn('The page', page, 0, flashBytes / pageBytes - 1);
    this.#thread.send('setBadFlashPage', page);
  }
}
