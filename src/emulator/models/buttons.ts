import { buttons as buttonNames, ofPlayer2 } from '../../core/controls.js';
import type { ButtonsPart } from '../../parts/buttons/index.js';
import type { ButtonPart } from '../../parts/common/button.js';
import { CYCLES_PER_MS } from '../timeline.js';
import type { Breadboard } from './model.js';

type Contact = (isClosed: boolean) => void;

const LONGEST_CHATTER_CYCLES = CYCLES_PER_MS;

/** The rig's push buttons, wherever they are wired. */
export class Buttons {
  /** For how long a contact chatters after each move. */
  bounceMs = 0;
  readonly #contacts = new Map<string, Contact>();
  readonly #moves = new Map<string, { readonly isDown: boolean }>();

  constructor(private readonly breadboard: Pick<Breadboard, 'pins' | 'timeline' | 'random'>) {}

  add(name: string, contact: Contact): void {
    this.#contacts.set(name, contact);
    contact(false);
  }

  addOnPin(name: string, { pin, pull }: ButtonPart): void {
    const { pins } = this.breadboard;
    if (pull !== 'internal') pins.pull(pin, pull === 'up');
    this.add(name, (isClosed) => pins.drive(pin, isClosed ? pull === 'down' : undefined));
  }

  set(name: string, isDown: boolean, longestBounceMs = Infinity): void {
    const { timeline, random } = this.breadboard;
    const contact = this.#contacts.get(name);
    if (!contact || isDown === (this.#moves.get(name)?.isDown ?? false)) return;
    const move = { isDown };
    this.#moves.set(name, move);
    const settledAt = timeline.cycles + Math.round(Math.min(this.bounceMs, longestBounceMs) * CYCLES_PER_MS);
    const chatter = (isClosed: boolean): void => {
      if (this.#moves.get(name) !== move) return;
      if (timeline.cycles >= settledAt) return contact(isDown);
      contact(isClosed);
      const nextAt = Math.min(settledAt, timeline.cycles + 1 + random.below(LONGEST_CHATTER_CYCLES));
      timeline.at(nextAt, () => chatter(!isClosed));
    };
    chatter(isDown);
  }

  tap(name: string, durationMs: number): void {
    const { timeline } = this.breadboard;
    this.set(name, true);
    timeline.at(timeline.cycles + durationMs * CYCLES_PER_MS, () => this.set(name, false));
  }
}

export function connectButtons({ buttons }: Breadboard, part: ButtonsPart): undefined {
  for (const [name, button] of Object.entries(part)) buttons.addOnPin(name, button);
}

export function connectPlayer2({ buttons }: Breadboard, part: ButtonsPart): undefined {
  for (const name of buttonNames) if (part[name]) buttons.addOnPin(ofPlayer2(name), part[name]);
}
