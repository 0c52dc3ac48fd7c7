// A game from a user's file may keep things outside its state: in variables, or in another interpreter.
import type { Game, GameOptions } from './game.js';

/** What one run of a program is told. */
export interface RunContext {
  readonly options: GameOptions;
  /** How many updates are done. During an update it is that update's `input.tick`. */
  tick(): number;
  /** The recorded time, in milliseconds since 1970. It stands still within a tick. */
  now(): number;
  /** True while ticks are played that nobody sees, as when a saved game is caught up. */
  isUnseen(): boolean;
  /** Tells the player something, once a run. Nothing is said of unseen ticks. */
  notify(notice: string): void;
}

/** One run's own copy of a program. The same options, times and inputs must bring every copy to the same place. */
export interface Instance<State = unknown> {
  /** Its state need not be JSON. */
  readonly game: Game<State>;
  /** A number that stands for the game as it is now, and that a replay which has gone astray would not give. */
  check(state: State): number;
  /** The state as JSON, if a new instance could carry on from that alone. Otherwise the inputs are saved. */
  wholeState?(state: State): unknown;
  /** Called in place of `start`, with what `wholeState` gave. */
  carryOn?(state: State): void;
  /** The run is over, and nothing of this instance is called again. */
  free?(): void;
}

export interface Program {
  /** A checksum of its code. */
  readonly source: string;
  /** It never asks what time it is, so its clock need not be put right, which keeps its saves small. */
  readonly ignoresClock?: boolean;
  instance(context: RunContext): Instance;
}

/** FNV-1a over a text's characters or a picture's pixels, for an instance's `check`. Give one to the next to join them. */
export function hashOf(items: string | ArrayLike<number>, hash = 0x811c9dc5): number {
  const isText = typeof items === 'string';
  for (let at = 0; at < items.length; at++) {
    hash = Math.imul(hash ^ (isText ? items.charCodeAt(at) : (items[at] ?? 0)), 0x01000193);
    // Multiplying carries only upwards, so without this a pixel's red would never reach the low bits.
    hash ^= hash >>> 15;
  }
  return hash >>> 0;
}
