// How words reach a chain of MAX7219s, on each firmware.
import type { Pin } from '../../boards/profile.js';
import { bitOf, portOf } from '../../link/firmata/protocol.js';
import type { Job, Wire } from '../../link/scheduling/wire.js';
import { type Command, Most, shiftOut } from '../../link/sketch/commands.js';
import { msToSend, sendCommand } from '../../link/sketch/dialect.js';
import { hasFeature } from '../../link/sketch/features.js';
import { keepForDisconnect } from '../../link/sketch/kept.js';
import type { Timing } from '../common/display.js';
import { bytesPerShiftedBit, makeOutputs, sendPieces, shiftBit } from '../common/output.js';
import type { MatrixPart } from './config.js';

// MAX7219 datasheet, table 2, "Register Address Map". The eight digits are at 1 to 8.
export const Register = {
  decodeMode: 0x09,
  intensity: 0x0a,
  scanLimit: 0x0b,
  shutdown: 0x0c,
  displayTest: 0x0f,
} as const;

/** A MAX7219 word: a register's address in bits 8 to 11, and its value below. */
export type Word = number;
export const wordBits = 16;
export const noOp: Word = 0x0000;

/** What may be written to one module. Modules are in chain order, the one wired to the board first. */
export interface ModuleWords {
  /** Words that it needs, the longest overdue first. */
  readonly due: readonly Word[];
  /** Words that would change nothing. */
  readonly harmless: readonly Word[];
  /** How many of `due` have waited as long as any word of any module. Writing one of them keeps things fair. */
  readonly oldestCount: number;
}

/** How words reach a chain of MAX7219s. */
export interface MatrixBus {
  readonly timing: Timing;
  setUp(): void;
  /** Stops relying on anything written earlier. */
  distrust(): void;
  /** Picks at least one due word, and gives those picked for each module with the job that writes them. */
  write(modules: readonly ModuleWords[]): { readonly picked: readonly (readonly Word[])[]; readonly job: Job };
}

export const bitsPerPiece = 8;
const displayTestOff: Word = Register.displayTest << 8;

/** A step is a latch that fills the chain, and a frame is eight of them. */
export function stockTiming(wire: Wire, { modules }: MatrixPart): Timing {
  const stepMs = (modules * wordBits * bytesPerShiftedBit) / wire.dialect.bytesPerMs;
  return { stepMs, frameMs: 8 * stepMs };
}

/**
 * Stock Firmata has no shift-out, so every bit is clocked by the host. As with LedControl and MD_MAX72XX, CS falls, each
 * module is given a whole word, and CS rises.
 */
export class StockMatrixBus implements MatrixBus {
  readonly timing: Timing;
  /** Since CS fell. Before our first latch nobody knows: CS is low from boot, while the board blinks D13. */
  #clocks: number | undefined;
  #isClockHigh = false;
  #isDistrusted = false;

  constructor(
    private readonly wire: Wire,
    private readonly part: MatrixPart,
  ) {
    this.timing = stockTiming(wire, part);
  }

  setUp(): void {
    makeOutputs(this.wire, this.part.data, this.part.clock, this.part.cs);
  }

  distrust(): void {
    this.#countClocks();
    this.#isDistrusted = true;
  }

  write(modules: readonly ModuleWords[]): ReturnType<MatrixBus['write']> {
    const words = modules.map(({ due }) => due[0] ?? noOp);
    return { picked: words.map((word) => [word]), job: this.#send(words) };
  }

  *#send(words: readonly Word[]): Job {
    // A clone may pass over the first latch. Start-up can risk its first word, which is also the first to be refreshed.
    if (this.#clocks === undefined && words.some((word) => word !== displayTestOff)) {
      yield* this.#latch(words.map(() => noOp));
      yield;
    }
    yield* this.#latch(words);
  }

  *#latch(words: readonly Word[]): Job {
    let bits = this.#bitsFor(words);
    for (;;) {
      this.#isDistrusted = false;
      for (const isHigh of bits.splice(0, bitsPerPiece)) this.#shift(isHigh);
      if (bits.length === 0) break;
      yield;
      // The user's program has touched the clock or CS since the last piece.
      if (this.#isDistrusted) bits = this.#bitsFor(words);
    }
    this.wire.setPins([this.part.cs, true]);
    this.#clocks = 0;
  }

  /** Zeros round off a word that was left unfinished, since raising CS on it would load nonsense. */
  #bitsFor(words: readonly Word[]): boolean[] {
    const unfinished = (this.#clocks ?? 0) % wordBits;
    const zeros = new Array<boolean>((wordBits - unfinished) % wordBits).fill(false);
    const bitsOf = (word: Word): boolean[] =>
      Array.from({ length: wordBits }, (_, index) => (word & (0x8000 >> index)) !== 0);
    // What is shifted in first travels to the far end of the chain.
    return [...zeros, ...words.toReversed().flatMap(bitsOf)];
  }

  #shift(isHigh: boolean): void {
    this.#isClockHigh = false;
    shiftBit(this.wire, this.part, isHigh, [this.part.cs, false]);
    this.#countClocks();
  }

  /** Called after each write that may have moved the clock or CS, ours or the user's. */
  #countClocks(): void {
    const isHigh = (pin: Pin): boolean => (this.wire.setup.levelsOf(portOf(pin)) & bitOf(pin)) !== 0;
    const wasClockHigh = this.#isClockHigh;
    this.#isClockHigh = isHigh(this.part.clock);
    if (isHigh(this.part.cs)) this.#clocks = 0;
    else if (this.#clocks !== undefined && this.#isClockHigh && !wasClockHigh) this.#clocks++;
  }
}

const digitCount = 8;

/** The sketch clocks the chain itself, so one command carries a whole picture, or half of a large wall's. */
export class ArcadeMatrixBus implements MatrixBus {
  readonly timing: Timing;
  readonly #latchBytes: number;

  constructor(
    private readonly wire: Wire,
    private readonly part: MatrixPart,
  ) {
    this.#latchBytes = 2 * part.modules;
    const msFor = (latches: number): number => msToSend(wire, this.#noOps(latches));
    this.timing = { stepMs: msFor(1), frameMs: msFor(digitCount) };
  }

  setUp(): void {
    const { wire, part } = this;
    // CS is low from boot, while the bootloader blinks D13, so a clone may pass over the first latch.
    for (const command of this.#noOps(1)) sendCommand(wire, command);
    const repeats = hasFeature(wire, 'moreKept') ? 1 : part.modules;
    const shutDown = Array.from({ length: repeats }, () => [Register.shutdown, 0]).flat();
    keepForDisconnect(wire, shiftOut(part, shutDown, this.#latchBytes));
  }

  /** Every latch fills the whole chain, so nothing earlier is relied on. */
  distrust(): void {}

  write(modules: readonly ModuleWords[]): ReturnType<MatrixBus['write']> {
    const picked = modules.map(({ due }) => due);
    return { picked, job: sendPieces(this.wire, this.#latches(picked)) };
  }

  #noOps(count: number): Command[] {
    return this.#latches(Array.from({ length: this.part.modules }, () => new Array<Word>(count).fill(noOp)));
  }

  #latches(wordsByModule: readonly (readonly Word[])[]): Command[] {
    // What is shifted in first travels to the far end of the chain.
    const farthestFirst = wordsByModule.toReversed();
    const count = Math.max(...wordsByModule.map(({ length }) => length));
    const words = Array.from({ length: count }, (_, latch) => farthestFirst.map((own) => own[latch] ?? noOp)).flat();
    const bytes = words.flatMap((word) => [word >> 8, word & 0xff]);
    const most = Most.shiftBytes - (Most.shiftBytes % this.#latchBytes);
    return Array.from({ length: Math.ceil(bytes.length / most) }, (_, index) =>
      shiftOut(this.part, bytes.slice(index * most, (index + 1) * most), this.#latchBytes),
    );
  }
}
