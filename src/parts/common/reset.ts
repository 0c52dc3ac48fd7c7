import type { Pin } from '../../boards/profile.js';
import type { Link } from '../../link/link.js';
import type { Job, Wire } from '../../link/scheduling/wire.js';
import { makeOutputs } from './output.js';

/** The two edges of a reset pulse. Once the board has acted on each, the chip must be left alone for a while. */
export function resetSteps(pin: Pin | undefined): ((wire: Wire) => void)[] {
  if (pin === undefined) return [];
  const fall = (wire: Wire): void => {
    makeOutputs(wire, pin);
    // A pin that was an output already keeps its level, so only a write is sure to lower it.
    wire.setPins([pin, true]);
    wire.setPins([pin, false]);
  };
  return [fall, (wire) => wire.setPins([pin, true])];
}

/** A chip's reset pin, if it has one, and its waits. The wire is free for other parts during those. */
export class ResetPin {
  #wait: object | undefined;

  constructor(
    private readonly link: Link,
    private readonly pin: Pin | undefined,
    private readonly waitMs: number,
  ) {}

  /** While it is, no job of this class may be resumed. */
  get isWaiting(): boolean {
    return this.#wait !== undefined;
  }

  forget(): void {
    this.#wait = undefined;
  }

  *pulse(): Job {
    for (const step of resetSteps(this.pin)) yield* this.waitAfter(step);
  }

  /** The wait begins when the board has acted on what is written. */
  *waitAfter(write: (wire: Wire) => void): Job {
    const { link } = this;
    const wait = (this.#wait = {});
    const end = (): void => {
      if (this.#wait === wait) this.#wait = undefined;
      link.wake();
    };
    write(link.wire);
    link.wire.whenArrived(() => link.clock.after(this.waitMs, end));
    yield;
  }
}
