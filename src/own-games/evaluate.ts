// One copy of a user's game: its code is run afresh, so it has top-level variables of its own.
import type { Clock } from '../core/clock.js';
import { Watchdog } from '../core/loop-guard.js';
import { about, assertGame, isThenable } from '../engine/contract.js';
import { type Game, type GameOptions, Refusal } from '../engine/game.js';
import { libraryName } from './bundle.js';
import { checkedLibrary } from './checked-library.js';
import type { Warn } from './mistakes.js';
import { lapName, runScript, type Script } from './script.js';
import { type Moment, Surroundings } from './surroundings.js';
import { Timers } from './timers.js';

/** What the place where a game runs gives it. */
export interface GameHost {
  /** Times each call into the game. With none, a call may take as long as it likes. */
  readonly clock?: Pick<Clock, 'now'>;
  /** For anything that the game imports and the bundle does not hold. */
  require?(name: string): unknown;
  readonly globals?: object;
  /** Takes the place of the game's own name. */
  readonly name?: string;
}

const limitMs = 2000;

/** The default export, or else whichever has a game's `update`. */
function gameAmong(exported: unknown): unknown {
  const named: Record<string, unknown> = Object(exported);
  return named['default'] ?? [exported, ...Object.values(named)].find((value) => 'update' in Object(value));
}

/** With those that it inherits, as from its class. */
function fieldsOf(value: object | null): string[] {
  const parent = value && Object.getPrototypeOf(value);
  return parent
    ? [...Object.getOwnPropertyNames(value), ...fieldsOf(parent)].filter((name) => name !== 'constructor')
    : [];
}

export class Copy {
  /** Every function of it keeps to the time limit. */
  readonly game: Game;
  /** As the file exported it. */
  readonly exported: object;
  readonly variables: () => unknown[];
  readonly surroundings: Surroundings;
  readonly timers: Timers;
  readonly library: object;
  #watchdog: Watchdog | undefined;
  /** What an async function of the game's has thrown since it returned. */
  readonly #lateErrors: unknown[] = [];

  constructor(
    script: Script,
    private readonly host: GameHost,
    moment: Moment,
    { warn, playSound }: { warn: Warn; playSound(sound: unknown): void },
  ) {
    this.surroundings = new Surroundings(moment);
    this.timers = new Timers(moment.tick, (result) => this.#watched(result));
    this.library = { ...checkedLibrary(warn), playSound };
    const module = { exports: {} };
    const globals = {
      ...this.surroundings.globals,
      ...this.timers.globals,
      ...host.globals,
      module,
      exports: module.exports,
      require: (name: string): unknown => (name === libraryName ? this.library : host.require?.(name)),
      [lapName]: () => this.#watchdog?.lap(),
    };
    this.variables = this.call('Loading', () => runScript(script, globals));
    const exported = gameAmong(module.exports);
    if (exported === undefined) throw new Refusal('It exports no game. Write: export default { update, draw };');
    if (typeof exported === 'function') {
      throw new Refusal(
        `It exports a function or a class, and not a game. Write: export default ${/^class\b/.test(String(exported)) ? `new ${exported.name}()` : '{ update, draw }'};`,
      );
    }
    this.exported = Object(exported);
    const fileName = /([^/\\]+?)(\.\w+)?$/.exec(script.path)?.[1];
    const fields = this.#fields();
    const called = ['update', 'draw'].find((name) => name in fields && typeof fields[name] !== 'function');
    if (called && /\b(update|draw): *\w+\(\)/.test(script.code)) {
      throw about(called, new Refusal(`Leave out the () after ${called}. It is called for you.`));
    }
    const { name = fileName, start = () => {} } = fields;
    const game = { ...fields, name: host.name ?? name, start };
    assertGame(game);
    this.game = game;
  }

  /** Runs some of the game's code, and throws if that loops for too long. */
  call<Result>(what: string, run: () => Result): Result {
    const { clock } = this.host;
    const tooLong = (): Error =>
      new Error(
        `${what} was stopped here after ${limitMs / 1000} s. Look for a loop that never ends. Time and the buttons stand still until it returns.`,
      );
    if (this.#lateErrors.length > 0) throw this.#lateErrors.splice(0)[0];
    this.surroundings.enter(what);
    this.#watchdog = clock && new Watchdog({ clock, limitMs, lapsPerCheck: 16, tooLong });
    try {
      return this.#watched(run());
    } finally {
      this.#watchdog = undefined;
    }
  }

  #watched<Result>(result: Result): Result {
    if (isThenable(result)) Promise.resolve(result).catch((error: unknown) => this.#lateErrors.push(error));
    return result;
  }

  #fields(): Record<string, unknown> {
    const { exported } = this;
    const limited = (name: string): unknown => {
      const field: unknown = Reflect.get(exported, name);
      if (typeof field !== 'function') return field;
      // Looked up on each call, since a game may swap one of its functions for another.
      return (...args: unknown[]) =>
        this.call(`${name}()`, () => Reflect.apply(Reflect.get(exported, name), exported, args));
    };
    return Object.fromEntries([...Object.keys(exported), ...fieldsOf(exported)].map((name) => [name, limited(name)]));
  }
}

const silent = { warn() {}, playSound() {} };

/** A copy that is never played. It has the game's name and pictures. */
export function copyForMenu(script: Script, host: GameHost): Copy {
  return new Copy(script, host, { seed: 0, tick: () => 0, now: Date.now, isUnseen: () => false }, silent);
}

/** A copy for `work`. Its top-level variables start as those of the run with these options did. */
export function copyForWork(script: Script, host: GameHost, { seed = 0, startMs = 0 }: Partial<GameOptions>): Copy {
  let isLoading = true;
  const copy = new Copy(script, host, { seed, tick: () => 0, now: () => startMs, isUnseen: () => isLoading }, silent);
  isLoading = false;
  copy.surroundings.isReal = true;
  return copy;
}
