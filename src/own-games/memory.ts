// Whether all that a running game remembers is in its state. If not, only its inputs can bring it back.
import { findNotPlain } from '../engine/plain-state.js';
import type { Copy } from './evaluate.js';
import type { Script } from './script.js';
import { fingerprint, isObject, kindOf, objectsIn } from './values.js';

const canBeSeenInto = /^(Object|Array|Map|Set|Date|RegExp|\w+\d+(Clamped)?Array)$/;

export class Memory {
  readonly #isOurs: (value: object) => boolean;
  readonly #asLoaded: readonly number[];
  readonly #plainFunctions: ReadonlySet<string>;

  constructor(
    private readonly script: Script,
    private readonly copy: Copy,
  ) {
    const ours = new Set([copy.library, ...Object.values(copy.library)]);
    this.#isOurs = (value) => ours.has(value);
    this.#asLoaded = this.#fingerprints();
    this.#plainFunctions = new Set(script.plainFunctions.map(([start, end]) => script.code.slice(start, end)));
  }

  /** Changes when the state or any variable does. */
  fingerprint(state: unknown): number {
    return fingerprint([state, ...this.#roots], this.#isOurs);
  }

  /** The top-level variables that are not as they were when the file had just loaded. The game itself has no name. */
  get changed(): string[] {
    const now = this.#fingerprints();
    return [...this.script.variables, ''].filter((_, at) => now[at] !== this.#asLoaded[at]);
  }

  /** `changesInPlace` makes it matter that two names for one object would be two objects after a save. */
  isAllIn(state: unknown, changesInPlace: boolean): boolean {
    if (this.script.hasSecrets || this.copy.timers.hasBeenUsed || findNotPlain(state)) return false;
    const outside = objectsIn(this.#roots, this.#isOurs);
    if ([...outside.keys()].some((value) => !this.#isOpen(value)) || this.changed.length > 0) return false;
    const inside = [state, ...[...objectsIn([state]).values()].flat()];
    if (inside.some((value) => typeof value === 'function')) return false;
    if (!changesInPlace) return true;
    const held = inside.filter(isObject);
    return new Set(held).size === held.length && !held.some((value) => outside.has(value));
  }

  get #roots(): unknown[] {
    return [...this.copy.variables(), this.copy.exported];
  }

  #fingerprints(): number[] {
    return this.#roots.map((value) => fingerprint(value, this.#isOurs));
  }

  /** A function that was made inside another may have variables that nothing else can see. */
  #isOpen(value: object): boolean {
    if (typeof value !== 'function') return canBeSeenInto.test(kindOf(value));
    const text = String(value);
    return this.#plainFunctions.has(text) || /^function \w+\(\) \{\s+\[native code\]/.test(text);
  }
}
