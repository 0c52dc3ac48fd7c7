import type { AnyAction, Button, Turn } from '../core/controls.js';
import type { Screen } from '../graphics/frame.js';

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json | undefined };

export const ticksPerSecond = 60;

/**
 * Something that happened outside the game: a click, a computer's or a peer's move, a generated board. It may come from
 * a page or a file, so a game checks every field. A click on a display is `{ type: 'click', x, y }`, in the pixels of a
 * frame whose `width`, `height` and `depth` come with it.
 */
export interface Command {
  readonly type: string;
  readonly [field: string]: Json | undefined;
}

/** One player's buttons on one tick. */
export interface PlayerInput {
  readonly held: ReadonlySet<Button>;
  /** Went down on this tick. The shortest tap is still held for one tick. */
  readonly pressed: ReadonlySet<Button>;
  readonly released: ReadonlySet<Button>;
  /** `pressed`, and again at intervals while a button is held. */
  readonly repeated: ReadonlySet<Button>;
}

/** Everything that a game may know about one tick. */
export interface Input extends PlayerInput {
  /** Counts this game's updates from 0. It stands still during a pause. */
  readonly tick: number;
  /** The tick whose frame the player can see: at best `tick - 1`, and older on a slow wire. */
  readonly seenTick: number;
  /** The second player's buttons. The console always gives them, but an input that a test makes may leave them out. */
  readonly player2?: PlayerInput;
  /** There when this tick's press of `left` (-1) or `right` (1) is a click of an encoder. */
  readonly turn?: Turn;
  /** From 0 to 1. Absent when there is no such pot, or it is not trusted. A pot at rest repeats its value exactly. */
  readonly x?: number;
  readonly y?: number;
  readonly commands: readonly Command[];
}

/** Where the rig, the keyboard, a page and the REPL send what the player does. */
export interface ControlSink {
  /** A button is down while any source holds it. */
  hold(source: string, action: AnyAction, isDown: boolean): void;
  /** A press and release of its own, after any that are queued. Several actions are held together. */
  tap(...actions: AnyAction[]): void;
  command(command: Command): void;
}

export function clickCommand(x: number, y: number, { width, height, depth }: Screen): Command {
  return { type: 'click', x, y, width, height, depth };
}

/** The frame that a click fell on. A game may be on several displays, or have moved from the one that it began on. */
export function clickedScreen({ width, height, depth }: Command, usual: Screen): Screen {
  const isGiven = typeof width === 'number' && typeof height === 'number' && (depth === 'mono' || depth === 'colour');
  return isGiven ? { width, height, depth } : usual;
}
