import { setImmediate as nextTurn } from 'node:timers/promises';
import { constants, createContext, Script } from 'node:vm';
import type { Clock } from '../core/clock.js';
import { ArcadeError, codeOf } from '../core/errors.js';
import { Watchdog } from '../core/loop-guard.js';
import type { Parsed } from './parse.js';
import { rewrite } from './rewrite.js';
import type { Scope } from './scope.js';

const loopLimitMs = 10_000;
/** For a timer or listener whose loop had to be stopped once: it will probably be called again. */
const shortLimitMs = 10;
const sliceMs = 5;
const interruptedMessage = 'Interrupted.';

/** How Ctrl-C reaches code that does not let the event loop turn. */
export interface Interrupter {
  /** Calls `run`, during which Ctrl-C has to raise SIGINT. Left out where it always does. */
  withSignals?<Result>(run: () => Result): Result;
  /** Asked now and then by a long loop that started later: after an `await`, or in a timer. */
  isCtrlCWaiting?(): boolean;
  /** SIGINT broke into the code, and the process's own listeners were not told. */
  onSignal(): void;
}

/** Watches over the code of one line, which calls in at each top-level `await` and each lap of any loop. */
class LineMonitor {
  result: unknown;
  readonly #clock: Clock;
  readonly #interrupter: Interrupter;
  #isOver = false;
  #limitMs = loopLimitMs;
  /** Lasts until the event loop next turns. */
  #watchdog: Watchdog | undefined;

  constructor(clock: Clock, interrupter: Interrupter) {
    this.#clock = clock;
    this.#interrupter = interrupter;
  }

  /** The line has finished or was interrupted: it never comes back from an `await`. */
  end(): void {
    this.#isOver = true;
    this.result = undefined;
  }

  async wait(awaited: unknown): Promise<unknown> {
    const [outcome] = await Promise.allSettled([awaited]);
    // Awaiting what is already settled would never let a timer or a key in.
    if (this.#clock.now() - (this.#watchdog ?? this.#watch()).startMs >= sliceMs) await nextTurn();
    if (this.#isOver) return new Promise(() => {});
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  }

  lap(): void {
    (this.#watchdog ?? this.#watch()).lap();
  }

  #watch(): Watchdog {
    let fault: ArcadeError | undefined;
    const stop = (message: string): ArcadeError => {
      if (this.#isOver) this.#limitMs = shortLimitMs;
      return (fault ??= new ArcadeError(message));
    };
    setImmediate(() => (this.#watchdog = undefined));
    return (this.#watchdog = new Watchdog({
      clock: this.#clock,
      limitMs: this.#limitMs,
      // A lap may be slow here, and Ctrl-C should not have to wait for several.
      lapsPerCheck: 1,
      tooLong: () => stop('Stopped a loop that was holding up the game. Put an await inside it.'),
      interruption: () => (this.#interrupter.isCtrlCWaiting?.() ? stop(interruptedMessage) : undefined),
    }));
  }
}

// Only a script can be broken into, so this one makes the call. The code that it calls is in the main realm.
const trampoline = new Script('run()');

/** Runs scripts, one at a time, in a lasting scope. */
export class Evaluator {
  readonly scope: Scope = Object.create(null);
  readonly #trampolineContext = createContext({});
  readonly #clock: Clock;
  readonly #interrupter: Interrupter;
  #abandon: (() => void) | undefined;

  constructor(clock: Clock, interrupter: Interrupter) {
    this.#clock = clock;
    this.#interrupter = interrupter;
  }

  /** The result is boxed, so that a promise which the line did not await is not awaited for it. */
  async evaluate(parsed: Parsed, filename: string): Promise<{ value: unknown }> {
    const { code, names, hasLoop } = rewrite(parsed);
    // Only when needed, as Node never frees some scripts that have a loader. It came with Node 20.12.
    const loader = /\bimport\s*\(/.test(code) ? constants?.USE_MAIN_CONTEXT_DEFAULT_LOADER : undefined;
    const script = new Script(code, { filename, importModuleDynamically: loader });
    const start: (scope: Scope, monitor: LineMonitor) => Promise<void> = script.runInThisContext();
    for (const name of names) if (!(name in this.scope)) this.scope[name] = Reflect.get(globalThis, name);
    const monitor = new LineMonitor(this.#clock, this.#interrupter);
    try {
      await new Promise((resolve, reject) => {
        this.#abandon = () => reject(new ArcadeError(interruptedMessage));
        this.#runInterruptibly(() => void start(this.scope, monitor).then(resolve, reject), hasLoop);
      });
      return { value: monitor.result };
    } finally {
      this.#abandon = undefined;
      monitor.end();
    }
  }

  /** Gives up the script that is waiting at an `await`. False if there is none. */
  interrupt(): boolean {
    this.#abandon?.();
    return this.#abandon !== undefined;
  }

  #runInterruptibly(run: () => void, hasLoop: boolean): void {
    const { withSignals } = this.#interrupter;
    // Node unhooks SIGINT for an instant on each such run. In a fast pipe, that instant would be much of the time.
    if (!withSignals && !hasLoop) return run();
    this.#trampolineContext['run'] = run;
    const bounce = (): void => trampoline.runInContext(this.#trampolineContext, { breakOnSigint: true });
    try {
      if (withSignals) withSignals(bounce);
      else bounce();
    } catch (error) {
      if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_INTERRUPTED') throw error;
      this.interrupt();
      this.#interrupter.onSignal();
    }
  }
}
