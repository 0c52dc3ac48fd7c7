import type { Chance } from './chance.js';
import { FRAME_BITS, type Usart } from './mcu/usart.js';
import { CPU_HERTZ, CYCLES_PER_MS, type Timeline } from './timeline.js';

export interface LineFaults {
  isSilent: boolean;
  /** The probability that a byte is lost or spoilt, each way. */
  toBoardNoise: number;
  fromBoardNoise: number;
  usbDelayMs: number;
  maxBaudRate: number;
}

/** The adapter's rate, or `board` for one that keeps to whatever rate the firmware sets. */
export type LineRate = number | 'board';

/** ATmega328P datasheet, "Asynchronous Operational Range": with eight data bits, a receiver copes up to about here. */
const RATE_TOLERANCE = 0.045;
const IDLE_BAUD_RATE = 57_600;

/** The USB adapter and the two wires between it and the microcontroller. */
export class SerialLine {
  readonly faults: LineFaults = {
    isSilent: false,
    toBoardNoise: 0,
    fromBoardNoise: 0,
    usbDelayMs: 0,
    maxBaudRate: Infinity,
  };
  readonly counts = { bytesToBoard: 0, bytesFromBoard: 0, bytesWaiting: 0, wireBusyMs: 0 };
  #rate: LineRate = IDLE_BAUD_RATE;
  #chunks: Uint8Array[] = [];
  #offset = 0;
  #isSending = false;
  #lastReplyCycle = 0;
  #flushes = 0;

  constructor(
    private readonly timeline: Timeline,
    private readonly chance: Chance,
    private readonly usart: () => Usart | undefined,
    private readonly deliver: (byte: number) => void,
  ) {}

  /** As on a real adapter, this throws away what is waiting in both directions. */
  setRate(rate: LineRate): void {
    this.#rate = rate;
    this.flush();
  }

  flush(): void {
    this.#chunks = [];
    this.#offset = this.counts.bytesWaiting = 0;
    this.#flushes++;
  }

  fromHost(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    this.#chunks.push(bytes);
    this.counts.bytesWaiting += bytes.length;
    if (!this.#isSending) this.#sendNext(this.timeline.cycles);
  }

  fromBoard(byte: number): void {
    this.counts.bytesFromBoard++;
    const arriving = this.#cross(byte, this.faults.fromBoardNoise);
    if (arriving === undefined) return;
    const flushes = this.#flushes;
    // A delay that has just been shortened must not let this byte overtake the last.
    this.#lastReplyCycle = Math.max(
      this.#lastReplyCycle,
      this.timeline.cycles + this.faults.usbDelayMs * CYCLES_PER_MS,
    );
    this.timeline.at(this.#lastReplyCycle, () => {
      if (flushes === this.#flushes) this.deliver(arriving);
    });
  }

  get #baudRate(): number {
    return this.#rate === 'board' ? (this.usart()?.baudRate ?? IDLE_BAUD_RATE) : this.#rate;
  }

  get #isGarbling(): boolean {
    const rate = this.#baudRate;
    return rate > this.faults.maxBaudRate || Math.abs(rate / (this.usart()?.baudRate ?? rate) - 1) > RATE_TOLERANCE;
  }

  #sendNext(startCycle: number): void {
    const byte = this.#takeByte();
    this.#isSending = byte !== undefined;
    if (byte === undefined) return;
    const frameCycles = (FRAME_BITS * CPU_HERTZ) / this.#baudRate;
    const arriving = this.#cross(byte, this.faults.toBoardNoise);
    const isMisframed = arriving !== undefined && this.#isGarbling && this.chance.happens(0.5);
    // A receiver acts in the middle of the stop bit and of the next start bit. Here both are half a bit late.
    if (arriving !== undefined) this.timeline.at(startCycle + frameCycles / FRAME_BITS, () => this.usart()?.startBit());
    this.timeline.at(startCycle + frameCycles, () => {
      this.counts.bytesToBoard++;
      this.counts.wireBusyMs += frameCycles / CYCLES_PER_MS;
      if (arriving !== undefined) this.usart()?.stopBit(arriving, isMisframed);
      this.#sendNext(startCycle + frameCycles);
    });
  }

  #takeByte(): number | undefined {
    const [chunk] = this.#chunks;
    if (!chunk) return undefined;
    const byte = chunk[this.#offset++];
    this.counts.bytesWaiting--;
    if (this.#offset === chunk.length) {
      this.#chunks.shift();
      this.#offset = 0;
    }
    return byte;
  }

  /** What the far end makes of a byte, if anything. */
  #cross(byte: number, noise: number): number | undefined {
    if (this.faults.isSilent || !this.usart()) return undefined;
    if (this.#isGarbling) return this.chance.byte();
    if (!this.chance.happens(noise)) return byte;
    return this.chance.happens(0.5) ? undefined : byte ^ (1 << this.chance.below(8));
  }
}
