import type { Cancel } from '../../core/clock.js';
import { hex } from '../../core/text.js';
import type { PartContext } from '../part.js';
import { probeI2c } from './i2c-probe.js';

const askAgainMs = 3000;

export type PresenceContext = Pick<PartContext, 'link' | 'title' | 'isAddressFree' | 'notify' | 'changed'>;

/** Whether an I2C part can be spoken to. One that is absent, or that hangs the bus, is reported once. */
export class Presence {
  #state: 'there' | 'absent' | 'hangs' = 'there';
  #question: 'due' | 'settled' | { hasMissed: boolean } = 'due';
  #hasMissed = false;
  #mayAsk = true;
  #cancelAskingAgain: Cancel | undefined;

  /** `found` hears that it has answered, and needs setting up. */
  constructor(
    private readonly address: number,
    private readonly context: PresenceContext,
    private readonly found: () => void,
  ) {
    const { link, title } = context;
    link.on('detached', () => {
      this.#cancelAskingAgain?.();
      // Pulling the cable may have been to mend the wiring, so a part that hung then gets another chance.
      this.#mayAsk = true;
    });
    link.on('silent', () => {
      if (!link.isRiskingHang) return;
      this.#mayAsk = false;
      this.#report(
        'hangs',
        `The ${title} hangs the I2C bus, so we carry on without it. Check its power and its SDA and SCL wires, then plug the board in again.`,
      );
    });
  }

  /** It is taken to be there until it has shown otherwise. */
  get isMissing(): boolean {
    return this.#state !== 'there';
  }

  get isDue(): boolean {
    return this.#question === 'due';
  }

  get isAsking(): boolean {
    return typeof this.#question === 'object';
  }

  get hasAnswered(): boolean {
    return this.#question === 'settled' && !this.isMissing;
  }

  forget(): void {
    this.#cancelAskingAgain?.();
    this.#question = this.#mayAsk ? 'due' : 'settled';
  }

  /** Call it while writing a piece. */
  ask(): void {
    const question = (this.#question = { hasMissed: this.#hasMissed });
    probeI2c(this.context.link, this.address, (isThere) => {
      if (this.#question !== question) return;
      this.#hasMissed = !isThere;
      // One miss may be line noise.
      this.#question = isThere || question.hasMissed ? 'settled' : 'due';
      if (isThere) {
        this.#become('there');
        this.found();
      } else if (question.hasMissed) this.#carryOnWithout();
    });
  }

  #carryOnWithout(): void {
    const { title, isAddressFree } = this.context;
    const other = this.address ^ 1;
    const orTry = isAddressFree(other)
      ? `try address ${hex(other)} in the rig`
      : "the address pads on the module's back";
    this.#cancelAskingAgain = this.context.link.clock.after(askAgainMs, () => {
      this.#question = 'due';
      this.context.link.wake();
    });
    this.#report(
      'absent',
      `No ${title} answers at ${hex(this.address)}, so we carry on without it. Check its wires, or ${orTry}.`,
    );
  }

  #report(state: 'absent' | 'hangs', message: string): void {
    if (this.#state !== state) this.context.notify(message);
    this.#become(state);
  }

  #become(state: 'there' | 'absent' | 'hangs'): void {
    const wasMissing = this.isMissing;
    this.#state = state;
    if (this.isMissing !== wasMissing) this.context.changed();
  }
}
