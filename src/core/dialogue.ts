import type { DisplayTraits, Screen } from './display.js';

export interface Choice<Value> {
  readonly name: string;
  readonly value: Value;
  /** How it is shown once it has been chosen. */
  readonly short?: string;
  /** Shown while the cursor is on it. */
  readonly description?: string;
  readonly checked?: boolean;
}

export interface ProgressBar {
  show(label: string, fraction: number): void;
  end(): void;
}

/** Talking to the user outside a game. Unless it says otherwise, cancelling a question quits. */
export interface Dialogue {
  /** Whether there is anyone to answer. No answer is read from a pipe. */
  readonly isInteractive: boolean;
  /** `lead` goes before the text, whose later lines are indented to match. */
  say(text: string, lead?: string): void;
  /** Lines that are not wrapped, such as a table or a command to paste. */
  print(...lines: string[]): void;
  progressBar(): ProgressBar;
  show(name: string, picture: Screen & { readonly pixels: Uint32Array }, look: DisplayTraits['look']): void;
  confirm(question: string): Promise<boolean>;
  /** For what cannot be undone: Enter alone means no, and so does cancelling. */
  confirmDestructive(question: string): Promise<boolean>;
  choose<Value>(question: string, choices: readonly Choice<Value>[]): Promise<Value>;
  chooseMany<Value>(question: string, choices: readonly Choice<Value>[]): Promise<Value[]>;
  /** Asks again for as long as `read` throws. */
  type<Value>(question: string, suggestion: string | undefined, read: (text: string) => Value): Promise<Value>;
  /** Keeps a text up to date until Enter is pressed or `done` is aborted. It must fit the rows that it is given. */
  watch(text: (rows: number) => string, done?: AbortSignal): Promise<void>;
  /** The same dialogue, with a key that makes any question throw `GoingBack`. */
  withBackKey?(): Dialogue;
  /** See `remembered`. */
  remember?<Result>(work: () => Promise<Result>): Promise<Result>;
}

/** The user wants the question before. It is no failure. */
export class GoingBack extends Error {}

/**
 * A talk goes back by running again from its start. This work is then passed over and gives what it gave before, unless
 * the question to go back to is inside it. Use it for what is slow, and for what the user does rather than says.
 */
export function remembered<Result>(dialogue: Dialogue, work: () => Promise<Result>): Promise<Result> {
  return dialogue.remember?.(work) ?? work();
}
