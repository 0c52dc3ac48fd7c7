// What the page and the console's worker ask of each other.
import type { ChosenPort } from '../hosts/browser/web-serial.js';
import type { Contents } from './contents.js';

export interface RealBoard {
  readonly chosen: ChosenPort;
  /** Set to flash it first. If nothing is written, it is played on only if it `connectsAnyway`. */
  readonly flashing?: { readonly connectsAnyway: boolean };
}

export interface StartOptions {
  readonly contents: Contents;
  /** Left out, the board is the virtual one. */
  readonly real?: RealBoard;
  /** What the virtual board runs. Left out, it is our sketch wherever there is one. */
  readonly firmware?: 'stock' | 'arcade';
  /** The name of the game to open on, in place of the menu. */
  readonly game?: string;
  /** Whether to carry on that game's save. */
  readonly resume?: boolean;
}

/** The prompt cannot be reached while a loop runs, so there the loop's own limit is the only quick way out. */
export const loopLimitMs = 3000;

export interface LogLine {
  readonly text: string;
  readonly kind: 'output' | 'notice' | 'error';
  /** Output that only repeats what was entered at the prompt. */
  readonly isEcho?: boolean;
}

export interface Question {
  /** What leads up to it, such as a table of pins. */
  readonly lines: readonly string[];
  readonly text: string;
  readonly choices: readonly { readonly name: string; readonly description?: string }[];
  /** The one that Enter takes. */
  readonly usual: number;
}

export interface Progress {
  readonly label: string;
  readonly fraction: number;
}

export interface BoardState {
  /** What the bar says of it. */
  readonly words: string;
  readonly firmware: 'stock' | 'arcade';
  /** Whether there is a sketch of ours for it. */
  readonly hasChoice: boolean;
  readonly isLost: boolean;
}

/** The page, as the worker sees it. */
export interface PageSide {
  log(line: LogLine): void;
  board(state: BoardState): void;
  /** Gives the index of the choice, or undefined if the question is closed. */
  ask(question: Question): Promise<number | undefined>;
  /** Asks for a new console in place of this one. */
  restart(): void;
  /** Closes the question that is up. */
  withdraw(): void;
  progress(progress: Progress | undefined): void;
}
