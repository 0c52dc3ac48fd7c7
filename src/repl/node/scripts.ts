import { constants, createContext, Script } from 'node:vm';
import { codeOf } from '../../core/errors.js';
import type { ScriptRunner } from '../host.js';

/** How Ctrl-C reaches code that does not let the event loop turn. */
export interface Interrupter {
  /** Calls `run`, during which Ctrl-C has to raise SIGINT. Left out where it always does. */
  withSignals?<Result>(run: () => Result): Result;
  /** Asked now and then by a long loop that started later: after an `await`, or in a timer. */
  isCtrlCWaiting?(): boolean;
  /** SIGINT broke into the code, and the process's own listeners were not told. */
  onSignal(): void;
}

// Only a script can be broken into, so this one makes the call. The code that it calls is in the main realm.
const trampoline = new Script('run()');

export function nodeScripts({ withSignals, isCtrlCWaiting, onSignal }: Interrupter): ScriptRunner {
  const trampolineContext = createContext({});
  return {
    loopLimitMs: 10_000,
    evaluate(code, filename) {
      // Only when needed, as Node never frees some scripts that have a loader. It came with Node 20.12.
      const loader = /\bimport\s*\(/.test(code) ? constants?.USE_MAIN_CONTEXT_DEFAULT_LOADER : undefined;
      return new Script(code, { filename, importModuleDynamically: loader }).runInThisContext();
    },
    defer: (callback) => void setImmediate(callback),
    runBreakably(run, hasLoop, onBreak) {
      // Node unhooks SIGINT for an instant on each such run. In a fast pipe, that instant would be much of the time.
      if (!withSignals && !hasLoop) return run();
      trampolineContext['run'] = run;
      const bounce = (): void => trampoline.runInContext(trampolineContext, { breakOnSigint: true });
      try {
        if (withSignals) withSignals(bounce);
        else bounce();
      } catch (error) {
        if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_INTERRUPTED') throw error;
        onBreak();
        onSignal();
      }
    },
    isBreakWaiting: isCtrlCWaiting,
  };
}
