// A 38 kHz receiver, whose output is low while it sees the carrier, and an NEC remote pointed at it.
import type { Pin } from '../../boards/profile.js';
import type { IrPart } from '../../parts/remote/index.js';
import { CYCLES_PER_MS, CYCLES_PER_US } from '../timeline.js';
import type { Breadboard, Model } from './model.js';

/** Every NEC mark and space is a whole number of these. */
const UNIT_CYCLES = 562.5 * CYCLES_PER_US;
const FRAME_CYCLES = 108 * CYCLES_PER_MS;
type Burst = readonly [markUnits: number, spaceUnits: number];
const Nec = { leader: [16, 8], repeat: [16, 4], zero: [1, 1], one: [1, 3], end: [1, 0] } as const;

export class IrReceiver implements Model {
  /** Two presses at once overlap in the air, and spoil each other. */
  #marks = 0;

  constructor(
    private readonly breadboard: Breadboard,
    private readonly part: IrPart,
  ) {
    for (const pin of [part.power, part.ground])
      if (pin !== undefined) breadboard.pins.watchMode(pin, () => this.#update());
    this.#update();
  }

  receiveInfrared(code: number, repeats: number): void {
    const bits = Array.from({ length: 32 }, (_, index) => ((code >>> (31 - index)) & 1 ? Nec.one : Nec.zero));
    this.#sendFrame([Nec.leader, ...bits, Nec.end], this.breadboard.timeline.cycles, repeats);
  }

  #sendFrame(bursts: readonly Burst[], startCycle: number, repeats: number): void {
    const { timeline } = this.breadboard;
    let cycle = startCycle;
    for (const [mark, space] of bursts) {
      timeline.at(cycle, () => this.#update(+1));
      timeline.at(cycle + mark * UNIT_CYCLES, () => this.#update(-1));
      cycle += (mark + space) * UNIT_CYCLES;
    }
    if (repeats > 0)
      timeline.at(cycle, () => this.#sendFrame([Nec.repeat, Nec.end], startCycle + FRAME_CYCLES, repeats - 1));
  }

  #update(moreMarks = 0): void {
    this.#marks += moreMarks;
    const isPowered = this.#isHeld(this.part.power, true) && this.#isHeld(this.part.ground, false);
    // A transistor pulls its output low, and a resistor high.
    this.breadboard.pins.pull(this.part.pin, isPowered || undefined);
    this.breadboard.pins.drive(this.part.pin, isPowered && this.#marks > 0 ? false : undefined);
  }

  /** A lead that is on no pin is on the supply. */
  #isHeld(pin: Pin | undefined, level: boolean): boolean {
    const { pins } = this.breadboard;
    return pin === undefined || (pins.mode(pin) === 'output' && pins.level(pin) === level);
  }
}
