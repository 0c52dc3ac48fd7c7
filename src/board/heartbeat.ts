import { every, type Cancel, type Clock } from '../base/clock.js';
import { isSysex, PinMode, Sysex, sysex, type Message } from './firmata.js';
import type { Greeting } from './handshake.js';
import type { Wire } from './wire.js';

const beatMs = 300;
// Counted in beats, not in time, so that a laptop waking from sleep does not blame the board.
const beatsUntilSilent = 5;
const beatsPerReminder = 2;
const checkedModes: readonly number[] = [PinMode.input, PinMode.output, PinMode.pullUp];
const anyPin = 2;

export interface HeartbeatListener {
  /** Runs `write` and sends what it wrote at once, however much is unacknowledged. */
  sendNow(write: () => void): void;
  silent(): void;
  /** A pin is not in the mode that it was given: noise has reset or changed it. */
  wrongMode(): void;
}

/** Asks the board for one pin's mode after another. That shows that it is alive, and that its pins are as we left them. */
export class Heartbeat {
  readonly stop: Cancel;
  #beats = 0;
  #unansweredBeats = 0;
  #question: { pin: number; mode: number | undefined; position: number } | undefined;

  constructor(
    clock: Clock,
    private readonly wire: Wire,
    private readonly pins: Greeting['pins'],
    private readonly listener: HeartbeatListener,
  ) {
    this.stop = every(clock, beatMs, () => {
      if (++this.#unansweredBeats > beatsUntilSilent) listener.silent();
      else listener.sendNow(() => this.#ask());
    });
  }

  heardReply(): void {
    this.#unansweredBeats = 0;
  }

  /** Takes the message if it answers the last beat. */
  takes(message: Message): boolean {
    const question = this.#question;
    if (!question || !isSysex(message, Sysex.pinState) || message[2] !== question.pin) return false;
    this.#question = undefined;
    this.heardReply();
    this.wire.acknowledgements.reached(question.position);
    if (question.mode !== undefined && message[3] !== question.mode) this.listener.wrongMode();
    return true;
  }

  #ask(): void {
    const { setup } = this.wire;
    const checked = [...setup.modes].filter(([pin, mode]) => this.#canCheck(pin, mode));
    const [pin, mode] = checked[this.#beats % checked.length] ?? [anyPin, undefined];
    // A board that is stuck inside a sysex swallows this question, but is freed by its last byte.
    this.wire.send(sysex(Sysex.pinStateQuery, pin));
    this.#question = { pin, mode, position: this.wire.position };

    if (++this.#beats % beatsPerReminder !== 0) return;
    const reminders = setup.reminders();
    for (const message of reminders[(this.#beats / beatsPerReminder) % reminders.length] ?? []) this.wire.send(message);
  }

  #canCheck(pin: number, mode: number): boolean {
    const supported = this.pins[pin]?.modes ?? [];
    // The firmware ignores a mode that a pin lacks, and takes over the I2C pins by itself.
    return checkedModes.includes(mode) && supported.includes(mode) && !supported.includes(PinMode.i2c);
  }
}
