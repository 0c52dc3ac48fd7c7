// A push button, whichever part it belongs to.
import type five from 'johnny-five';
import type { BoardName } from '../../boards/index.js';
import type { Pin } from '../../boards/profile.js';
import type { Cancel, Clock } from '../../core/clock.js';
import type { Action } from '../../core/controls.js';
import type { Link } from '../../link/link.js';
import type { PartContext } from '../part.js';
import { type Adoption, adoptionOnPin, type Options } from './adoption.js';
import type { Fields } from './field.js';
import { flag } from './values.js';
import { logicRail } from './wires.js';

export interface ButtonPart {
  readonly pin: Pin;
  /** `internal` and `up` (a resistor of its own) switch to ground; `down` switches to the board's supply. */
  readonly pull: 'internal' | 'up' | 'down';
}

export const pullKeys = { pull: 'resistor resistors', pulldown: 'pulldowns', pullup: 'pullups' };

export function readPull({ pull, pulldown, pullup }: Fields<keyof typeof pullKeys>): ButtonPart['pull'] | undefined {
  const stated = [pull, ...[pulldown, pullup].filter(flag)].filter((field) => field !== undefined);
  stated[1]?.fail('is a second word on the resistors. Keep one: "pull: internal", "pull: up" or "pull: down".');
  if (pull)
    return pull.choice({
      internal: 'inputpullup internalpullup builtin',
      up: 'pullup externalpullup',
      down: 'pulldown',
    });
  if (flag(pulldown)) return 'down';
  if (flag(pullup)) return 'internal';
  pullup?.fail(
    'is off, which leaves open what holds the pin. Write "pull: down" or "pull: up" for resistors of your own.',
  );
  return pulldown && 'internal';
}

/** 5 V across the 10 k resistor of a held button, or across a pot. */
export const inputMilliamps = 0.5;

/** What to check when a button presses itself. */
export function resistorFix(pull: ButtonPart['pull'], board: BoardName): string {
  return pull === 'internal'
    ? 'Check that it is wired between that pin and GND, with no resistor.'
    : `Check its 10 k resistor to ${pull === 'up' ? logicRail(board) : 'GND'}, and that the rig's "pull" is right.`;
}

// Contacts chatter for up to 20 ms, and a USB adapter can stretch that a little by holding reports back.
const settleMs = 30;

/** Acts on a contact's first edge, then ignores it while it settles, and catches up with wherever it has ended. */
class Debounce {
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

export interface FedButton {
  readonly button: five.Button;
  /** One more for the same contact. The rig knows its wiring, so options such as `isPullup` change nothing. */
  another(options: Options): five.Button;
  /** Takes the contact's level, chatter and all. */
  read(isDown: boolean): void;
}

/**
 * A Johnny-Five `Button` that is told its level, from a pin or from a shift register. `onEdge` hears of each press at
 * once: the button's own events wait 7 ms, and can lose a short tap.
 */
export function fedButton(
  Button: typeof five.Button,
  { board, link, pin }: { board: five.Board; link: Link; pin: Pin },
  onEdge: (isDown: boolean) => void,
): FedButton {
  const listeners: ((level: number) => void)[] = [];
  let level = 0;
  const initialize = (_options: unknown, tell: (level: number) => void): void => {
    listeners.push(tell);
    if (level === 1) tell(level);
  };
  const another = (options: Options): five.Button =>
    new Button({
      ...options,
      board,
      pin,
      controller: { initialize: { value: initialize }, toBoolean: { value: (told: number) => told === 1 } },
    });
  const debounce = new Debounce(link.clock, (isDown) => {
    onEdge(isDown);
    level = Number(isDown);
    for (const tell of listeners) tell(level);
  });
  link.on('detached', () => debounce.release());
  return { button: another({}), another, read: (isDown) => debounce.read(isDown) };
}

/** Buttons that each have a pin of their own. */
export function buttonsOnPins<Name extends Action>(
  context: Pick<PartContext, 'linked' | 'link'> & { hold(name: Name, isDown: boolean): void },
  parts: readonly (ButtonPart & { readonly name: Name })[],
): { buttons: Partial<Record<Action, five.Button>>; adoptions: Adoption[] } {
  const { linked, link } = context;
  const { Button } = linked.five;
  const started = parts.map(({ name, pin, pull }) => {
    const fed = fedButton(Button, { board: linked.board, link, pin }, (isDown) => context.hold(name, isDown));
    linked.io.digitalRead(pin, (level) => fed.read((level === 1) === (pull === 'down')));
    return { name, button: fed.button, adoption: adoptionOnPin(Button, linked, pin, fed.another) };
  });
  return {
    buttons: Object.fromEntries(started.map(({ name, button }) => [name, button])),
    adoptions: started.map(({ adoption }) => adoption),
  };
}
