// All that the prompt needs of the place where it runs. Node's is in node/, and the page's in src/standalone/worker.
import type { Cancel } from '../core/clock.js';

export interface PromptHost {
  readonly scripts: ScriptRunner;
  readonly inspector: Inspector;
  /** The prompt's `process`. Its `exit` is made to quit as `.exit` does. */
  readonly process: object;
  /** Hears what is thrown in a timer or a listener, and of a promise that fails unheard. */
  onUncaught(listener: (error: unknown) => void): Cancel;
}

export interface ScriptRunner {
  /** How long a loop may hold the game up. */
  readonly loopLimitMs: number;
  /** The value of an expression, as a script among the host's globals. */
  evaluate(code: string, filename: string): unknown;
  /** Calls back once timers and input have had a turn. */
  defer(callback: () => void): void;
  /** Calls `run`, and then `onBreak` if the user broke into it. Left out where nothing can. */
  runBreakably?(run: () => void, hasLoop: boolean, onBreak: () => void): void;
  /** Asked now and then by a long loop that started later: after an `await`, or in a timer. */
  isBreakWaiting?(): boolean;
}

/** As in Node's `util`. */
export interface Inspector {
  inspect(value: unknown, options: { depth: number; maxStringLength?: number | null }): string;
  isError(value: unknown): value is Error;
}
