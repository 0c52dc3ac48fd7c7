import type { InputMessage } from '../../app/messages.js';
import type { Cancel, Clock } from '../../core/clock.js';
import { type AnyAction, player2Buttons } from '../../core/controls.js';

/** A press lasts long enough to move a paddle, and ends well before the engine would repeat it. */
const pressMs = 120;
/** The range of the delay before a keyboard's first repeat, and the longest time between the later ones. */
const firstRepeatMs = { least: 180, most: 1100 };
const slowestRepeatMs = 110;
/** A hold outlasts its last repeat by one interval and this. */
const jitterMs = 45;
/** Presses this close together were sent by a program or bunched by a network. */
const bunchedMs = 4;
/** How long one player's hold lasts after the other's key has taken the keyboard's repeat. */
const repeatStolenMs = 350;

/** In a game for two, one has up and down, and the other has `a` and `b` or buttons of their own. */
const players: readonly (readonly AnyAction[])[] = [
  ['up', 'down'],
  ['a', 'b', ...player2Buttons],
];

function playerOf(actions: readonly AnyAction[]): number {
  return players.findIndex((own) => actions.every((action) => own.includes(action)));
}

/** A key by the name that the game's key map has for it, and the buttons that it holds. */
interface BoundKey {
  readonly key: string;
  readonly actions: readonly AnyAction[];
}

interface Hold extends BoundKey {
  isRepeating: boolean;
  cancelRelease?: Cancel;
}

/** Tells a keyboard's own repeats from presses, by their timing. */
export class RepeatDetector {
  #last = { name: '', atMs: 0, gapMs: Infinity, isRepeat: false };

  /** The time since the last event, if this one repeats it. The first repeat cannot be told from a second press. */
  repeatGapMs(name: string, atMs: number): number | undefined {
    const last = this.#last;
    const gapMs = name === last.name ? atMs - last.atMs : Infinity;
    const followsFirstRepeat = last.gapMs >= firstRepeatMs.least && last.gapMs <= firstRepeatMs.most;
    const isRepeat = gapMs <= slowestRepeatMs && (last.isRepeat || (followsFirstRepeat && gapMs > bunchedMs));
    this.#last = { name, atMs, gapMs, isRepeat };
    return isRepeat ? gapMs : undefined;
  }
}

/** Holds buttons for keys: until they are released if the terminal says when, and otherwise for a guessed time. */
export class HeldKeys {
  readonly #send: (message: InputMessage) => void;
  readonly #clock: Clock;
  readonly #holds = new Map<string, Hold>();

  constructor(send: (message: InputMessage) => void, clock: Clock) {
    this.#send = send;
    this.#clock = clock;
  }

  press(name: string, bound: BoundKey): Hold {
    this.release(name);
    const hold = { ...bound, isRepeating: false };
    this.#holds.set(name, hold);
    this.#send({ type: 'key', key: bound.key, isDown: true });
    return hold;
  }

  release(name: string): void {
    const hold = this.#holds.get(name);
    this.#holds.delete(name);
    hold?.cancelRelease?.();
    if (hold) this.#send({ type: 'key', key: hold.key, isDown: false });
  }

  releaseAll(): void {
    for (const name of this.#holds.keys()) this.release(name);
  }

  /** A press whose release will not be reported. It ends the other holds, except the other player's. */
  pressBriefly(name: string, bound: BoundKey): void {
    const player = playerOf(bound.actions);
    for (const [otherName, other] of this.#holds) {
      const isOtherPlayer = player >= 0 && playerOf(other.actions) === 1 - player;
      if (!isOtherPlayer) this.release(otherName);
      else if (other.isRepeating) this.#releaseAfter(repeatStolenMs, otherName, other);
      other.isRepeating = false;
    }
    this.#releaseAfter(pressMs, name, this.press(name, bound));
  }

  /** A repeat, which carries the hold on with no new press. */
  prolong(name: string, bound: BoundKey, gapMs: number): void {
    const hold = this.#holds.get(name) ?? this.press(name, bound);
    hold.isRepeating = true;
    this.#releaseAfter(gapMs > bunchedMs ? gapMs + jitterMs : pressMs, name, hold);
  }

  #releaseAfter(delayMs: number, name: string, hold: Hold): void {
    hold.cancelRelease?.();
    hold.cancelRelease = this.#clock.after(delayMs, () => this.release(name));
  }
}
