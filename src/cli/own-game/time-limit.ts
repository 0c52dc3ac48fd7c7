// A loop that never ends would take the keyboard, Ctrl-C and the next save down with it.
import { createContext, Script } from 'node:vm';
import { codeOf } from '../../base/errors.js';
import type { Game } from '../../engine/game.js';

export const longestCallMs = 3000;

const context = createContext();
const caller = new Script('call()');

export function withinLimit<Result>(what: string, call: () => Result, timeout: number): Result {
  context['call'] = call;
  try {
    return caller.runInContext(context, { timeout, displayErrors: false });
  } catch (error) {
    if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Error(`${what} was stopped after ${timeout / 1000} s. Look for a loop that never ends.`);
  }
}

/** The same game, but any call that takes too long throws. `work` is meant to be slow, and has a thread of its own. */
export function timeLimited(game: Game, timeout: number): Game {
  return new Proxy({} as Game, {
    get(_, name) {
      const field: unknown = Reflect.get(game, name);
      if (typeof field !== 'function' || name === 'work') return field;
      return (...args: unknown[]) => withinLimit(`${String(name)}()`, () => field.apply(game, args), timeout);
    },
  });
}
