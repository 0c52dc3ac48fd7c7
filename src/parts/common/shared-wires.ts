// Displays on the same clock wire take turns, since each reads every bit that goes by while its CS is low.
import { runsSketch } from '../../link/dialect.js';
import { bitOf, portOf } from '../../link/firmata/protocol.js';
import type { Link } from '../../link/link.js';
import type { SpiUse } from '../part.js';
import type { Display, Turns } from './display.js';
import { makeOutputs } from './output.js';

class SharedClock implements Turns {
  readonly users = new Map<Display, SpiUse>();
  /** Whoever wrote last, since the board was set up. */
  #last: Display | undefined;

  constructor(private readonly link: Link) {
    link.on('restored', () => (this.#last = undefined));
  }

  /** Each of our sketch's commands ends with CS high. On stock firmware, a latch takes many pieces. */
  isFreeFor(display: Display): boolean {
    const last = this.#last;
    if (!last || last === display || !last.isWriting || runsSketch(this.link)) return true;
    const { latches, cs } = this.users.get(last) ?? {};
    return !latches || cs === undefined || (this.link.wire.setup.levelsOf(portOf(cs)) & bitOf(cs)) !== 0;
  }

  take(display: Display): void {
    if (this.#last === display || this.users.size < 2) return;
    const { wire } = this.link;
    for (const [other, { latches, cs }] of this.users) {
      // A screen is left between two bytes, and selects itself again with the next.
      if (other === display || latches || cs === undefined) continue;
      if (!this.#last) makeOutputs(wire, cs);
      wire.setPins([cs, true]);
    }
    this.#last = display;
    display.chip.disturbed?.();
  }
}

const clocksByLink = new WeakMap<Link, Map<number, SharedClock>>();

/** Has a display take turns with any others that have, or later get, the same clock pin. */
export function shareWires(link: Link, display: Display, use: SpiUse): void {
  const clocks = clocksByLink.get(link) ?? new Map<number, SharedClock>();
  const clock = clocks.get(use.clock) ?? new SharedClock(link);
  clocksByLink.set(link, clocks.set(use.clock, clock));
  clock.users.set(display, use);
  display.turns = clock;
}
