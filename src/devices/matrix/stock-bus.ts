import { bytesPerMs } from '../../board/dialect.js';
import { stockBaudRate } from '../../board/firmata.js';
import type { Job, Wire } from '../../board/wire.js';
import type { MatrixPart } from '../../rig/rig.js';
import { unknown, type Timing } from '../chip.js';
import { bytesPerShiftedBit, makeOutputs, shiftBit } from '../shift-out.js';
import type { MatrixBus, ModuleWords, Word } from './bus.js';
import { bitsToShift, planLatch, type ChainBits } from './latch-plan.js';

const bitsPerPiece = 8;

/** Stock Firmata has no shift-out, so every bit is clocked by the host, a latch at a time. */
export class StockMatrixBus implements MatrixBus {
  readonly timing: Timing;
  readonly #chain: ChainBits;

  constructor(
    private readonly wire: Wire,
    private readonly part: MatrixPart,
  ) {
    this.#chain = new Int8Array(part.modules * 16).fill(unknown);
    const stepMs = (this.#chain.length * bytesPerShiftedBit) / bytesPerMs(stockBaudRate);
    this.timing = { stepMs, frameMs: 8 * stepMs };
  }

  setUp(): void {
    makeOutputs(this.wire, this.part.data, this.part.clock, this.part.cs);
  }

  distrust(): void {
    this.#chain.fill(unknown);
  }

  write(modules: readonly ModuleWords[]): ReturnType<MatrixBus['write']> {
    const words = planLatch(this.#chain, modules);
    return { picked: words.map((word) => [word]), job: this.#latch(words) };
  }

  *#latch(words: readonly Word[]): Job {
    const { wire, part } = this;
    // Worked out again for each piece, in case the user's program has touched the clock in between.
    for (let bits = bitsToShift(this.#chain, words); ; bits = bitsToShift(this.#chain, words)) {
      for (const bit of bits.slice(0, bitsPerPiece)) {
        shiftBit(wire, part, bit, [part.cs, false]);
        this.#chain.copyWithin(1, 0)[0] = Number(bit);
      }
      if (bits.length <= bitsPerPiece) break;
      yield;
    }
    wire.setPins([part.cs, false]);
    wire.setPins([part.cs, true]);
  }
}
