import type { InputMessage } from '../../app/messages.js';
import type { View } from '../../app/view.js';
import type { Cancel, Clock } from '../../core/clock.js';
import type { KeyBinding } from '../../engine/game.js';
import { HeldKeys, RepeatDetector } from './held-keys.js';
import type { Key } from './key-decoder.js';

/** A held key repeats, or will come up. After this long with no word of either, its release has been lost. */
const longestSilenceMs = 10_000;

/** Whoever is at the keyboard can type a high score's name, whatever buttons the rig has. */
export const isNaming = ({ progress }: View): boolean => progress.phase === 'naming';

/** Whether letters are text just now, and not the game's keys. */
export const isTyping = (view: View): boolean => isNaming(view) || view.progress.searchText !== undefined;

/** Sends keys to the game, by its key map. */
export class GameKeys {
  readonly #send: (message: InputMessage) => void;
  readonly #clock: Clock;
  readonly #held: HeldKeys;
  readonly #repeats = new RepeatDetector();
  /** The last key pressed, if no release was expected of it. */
  #guessed: string | undefined;
  #cancelSilence: Cancel | undefined;

  constructor(send: (message: InputMessage) => void, clock: Clock) {
    this.#send = send;
    this.#clock = clock;
    this.#held = new HeldKeys(send, clock);
  }

  /** `hasReleases` says that the terminal will report when this key comes up. */
  press(key: Key, view: View, hasReleases: boolean): void {
    const mapped = key.text?.trim().toLowerCase() || key.name;
    const binding = view.game.keys.find(({ keys }) => keys.includes(mapped));
    const gapMs = this.#repeats.repeatGapMs(key.name, this.#clock.now());
    if (hasReleases) this.#watchForSilence();
    if (!binding) return;
    const bound = { key: mapped, actions: binding.actions ?? [] };
    const wasGuessed = this.#guessed === key.name;
    this.#guessed = hasReleases ? undefined : key.name;
    if (key.phase === 'repeat') {
      // An arrow's press looks the same under the kitty protocol, so its repeat can be the first sign of a release to come.
      if (wasGuessed && !isOneOff(binding)) this.#held.press(key.name, bound);
      return;
    }
    if (hasReleases) {
      this.#held.press(key.name, bound);
    } else if (gapMs !== undefined && isOneOff(binding)) {
      return;
    } else if (view.game.turnBased || isTyping(view)) {
      // Every press counts here, however quick, and a held key steps at the keyboard's own rate.
      this.#send({ type: 'tap', key: mapped });
    } else if (gapMs === undefined) {
      this.#held.pressBriefly(key.name, bound);
    } else {
      this.#held.prolong(key.name, bound, gapMs);
    }
  }

  release(key: Key): void {
    // Ctrl may have gone down since the key did.
    this.#held.release(key.name.replace(/^(ctrl|alt)\+/, ''));
  }

  releaseAll(): void {
    this.#cancelSilence?.();
    this.#held.releaseAll();
  }

  /** False for a key that is no part of typing a name or a search. The arrows and Enter are buttons, as on the rig. */
  type({ name, text, phase }: Key, view: View): boolean {
    if (name === 'backspace') this.#send({ type: 'erase' });
    else if (name === 'enter' || !text) return false;
    else {
      // A key that was being held as the game ended is not a name.
      const isRepeat = phase ? phase === 'repeat' : this.#repeats.repeatGapMs(name, this.#clock.now()) !== undefined;
      if (!isRepeat || !isNaming(view)) this.#send({ type: 'type', text });
    }
    return true;
  }

  #watchForSilence(): void {
    this.#cancelSilence?.();
    this.#cancelSilence = this.#clock.after(longestSilenceMs, () => this.releaseAll());
  }
}

function isOneOff({ actions = [], command }: KeyBinding): boolean {
  return command !== undefined || actions.some((action) => action === 'pause' || action === 'restart');
}
