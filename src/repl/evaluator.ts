import type { Clock } from '../core/clock.js';
import { ArcadeError } from '../core/errors.js';
import { Watchdog } from '../core/loop-guard.js';
import type { ScriptRunner } from './host.js';
import type { Parsed } from './parse.js';
import { rewrite } from './rewrite.js';
import type { Scope } from './scope.js';

/** For a timer or listener whose loop had to be stopped once: it will probably be called again. */
const shortLimitMs = 10;
const sliceMs = 5;
const interruptedMessage = 'Interrupted.';

/** Watches over the code of one line, which calls in at each top-level `await` and each lap of any loop. */
class LineMonitor {
  result: unknown;
  readonly #clock: Clock;
  readonly #scripts: ScriptRunner;
  #isOver = false;
  #limitMs: number;
  /** Lasts until the event loop next turns. */
  #watchdog: Watchdog | undefined;

  constructor(clock: Clock, scripts: ScriptRunner) {
    this.#clock = clock;
    this.#scripts = scripts;
    this.#limitMs = scripts.loopLimitMs;
  }

  /** The line has finished or was interrupted: it never comes back from an `await`. */
  end(): void {
    this.#isOver = true;
    this.result = undefined;
  }

  async wait(awaited: unknown): Promise<unknown> {
    const [outcome] = await Promise.allSettled([awaited]);
    // Awaiting what is already settled would never let a timer or a key in.
    if (this.#clock.now() - (this.#watchdog ?? this.#watch()).startMs >= sliceMs)
      await new Promise<void>(this.#scripts.defer);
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
    this.#scripts.defer(() => (this.#watchdog = undefined));
    return (this.#watchdog = new Watchdog({
      clock: this.#clock,
      limitMs: this.#limitMs,
      // A lap may be slow here, and Ctrl-C should not have to wait for several.
      lapsPerCheck: 1,
      tooLong: () => stop('Stopped a loop that was holding up the game. Put an await inside it.'),
      interruption: () => (this.#scripts.isBreakWaiting?.() ? stop(interruptedMessage) : undefined),
    }));
  }
}

/** Runs scripts, one at a time, in a lasting scope. */
export class Evaluator {
  readonly scope: Scope = Object.create(null);
  readonly #clock: Clock;
  readonly #scripts: ScriptRunner;
  #abandon: (() => void) | undefined;

  constructor(clock: Clock, scripts: ScriptRunner) {
    this.#clock = clock;
    this.#scripts = scripts;
  }

  /** The result is boxed, so that a promise which the line did not await is not awaited for it. */
  async evaluate(parsed: Parsed, filename: string): Promise<{ value: unknown }> {
    const { code, names, hasLoop } = rewrite(parsed);
    const start = this.#scripts.evaluate(code, filename) as (scope: Scope, monitor: LineMonitor) => Promise<void>;
    for (const name of names) if (!(name in this.scope)) this.scope[name] = Reflect.get(globalThis, name);
    const monitor = new LineMonitor(this.#clock, this.#scripts);
    try {
      await new Promise((resolve, reject) => {
        this.#abandon = () => reject(new ArcadeError(interruptedMessage));
        const run = (): void => void start(this.scope, monitor).then(resolve, reject);
        if (this.#scripts.runBreakably) this.#scripts.runBreakably(run, hasLoop, this.#abandon);
        else run();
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
}
