import type { Cancel, Clock } from '../../core/clock.js';
import type { UartPort } from '../../core/port.js';

// A whole trial fits between two of the handshake's questions.
const answerMs = 160;
// An adapter may hold bytes from the old rate for 16 ms.
const settleMs = 20;
const byteGapMs = 3;

/** Takes a serial port to a second baud rate for one question, and back. It stays open, since opening resets the board. */
export class RateTrial {
  /** What is heard meanwhile says nothing of the rate that the port is left at. */
  isSwitching = false;
  #isRunning = false;
  #isStopped = false;
  #cancel: Cancel | undefined;

  constructor(
    private readonly port: UartPort,
    private readonly clock: Clock,
    private readonly baudRate: number,
  ) {}

  /**
   * Sends a question a byte at a time. Back to back, its bytes would read at the other rate as a write to pin 6, which
   * on an ESP32 belongs to the flash. Alone, none of them reads as a message that touches a pin.
   */
  spell(question: readonly number[]): void {
    const [first, ...rest] = question;
    if (first === undefined || this.#isStopped) return;
    this.port.write(Uint8Array.of(first));
    this.clock.after(byteGapMs, () => this.spell(rest));
  }

  /** Starts once the question at the present rate has had time for its answer. */
  run(ask: () => void): void {
    // Where a change of rate resets the board, each rate needs a whole handshake.
    if (this.#isRunning || this.port.reopensToChangeRate) return;
    this.#isRunning = true;
    const firstRate = this.port.baudRate;
    this.#switchLater(this.baudRate, () => {
      ask();
      this.#switchLater(firstRate, () => (this.#isRunning = false));
    });
  }

  /** Leaves the port at the rate that it has now. */
  stop(): void {
    this.#isStopped = true;
    this.#cancel?.();
  }

  #switchLater(baudRate: number, then: () => void): void {
    this.#after(answerMs, () => {
      this.isSwitching = true;
      // Where an adapter refuses a rate, the question just goes out at the old one.
      void Promise.allSettled([this.port.setBaudRate(baudRate)]).then(() =>
        this.#after(settleMs, () => {
          this.isSwitching = false;
          then();
        }),
      );
    });
  }

  #after(delayMs: number, callback: () => void): void {
    if (!this.#isStopped) this.#cancel = this.clock.after(delayMs, callback);
  }
}
