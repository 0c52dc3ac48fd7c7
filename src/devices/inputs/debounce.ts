import type { Cancel, Clock } from '../../base/clock.js';

// Contacts chatter for up to 20 ms, and a USB adapter can stretch that a little by holding reports back.
const settleMs = 30;

/** Acts on a contact's first edge, then ignores it while it settles, and catches up with wherever it has ended. */
export class Debounce {
  #level = false;
  #reported = false;
  #lastEdgeMs = 0;
  #cancelSettling: Cancel | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly onChange: (isDown: boolean) => void,
  ) {}

  read(isDown: boolean): void {
    if (isDown !== this.#level) this.#lastEdgeMs = this.clock.now();
    this.#level = isDown;
    if (this.#cancelSettling || isDown === this.#reported) return;
    this.#reported = isDown;
    // Counted from the edge itself: the release of a short tap is reported late, and must not hide the next tap.
    this.#cancelSettling = this.clock.after(this.#lastEdgeMs + settleMs - this.clock.now(), () => {
      this.#cancelSettling = undefined;
      this.read(this.#level);
    });
    this.onChange(isDown);
  }

  /** Lets go at once, as when the board is lost. */
  release(): void {
    this.#cancelSettling?.();
    this.#cancelSettling = undefined;
    this.#level = false;
    if (!this.#reported) return;
    this.#reported = false;
    this.onChange(false);
  }
}
