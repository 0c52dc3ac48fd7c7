// Whether a state would come back the same from a save.

export interface NotPlain {
  /** The keys that lead to it from the state. */
  readonly keys: readonly string[];
  /** Such as `Map`, `BigInt` or `cycle`. */
  readonly kind: string;
  /** What is wrong and what to do. There is none for what a game may fairly keep, such as `Infinity`. */
  readonly advice?: string;
}

const fixes: Readonly<Record<string, string>> = {
  Map: 'Use a plain object, such as { a: 1 }.',
  Set: 'Use an array.',
  BigInt: 'Use a number, or keep it as a string.',
  Date: 'Keep Date.now(), which is a number.',
};
const deepest = 1000;

function pathOf(keys: readonly string[]): string {
  return `state${keys.map((key) => (/^\d+$/.test(key) ? `[${key}]` : `.${key}`)).join('')}`;
}

/** The first thing in a state that JSON would lose or change. One that has advice goes before one that has none. */
export function findNotPlain(state: unknown): NotPlain | undefined {
  const keys: string[] = [];
  /** The objects that lead here, and all that have been looked into. */
  const [holders, seen] = [[] as unknown[], new Set<unknown>()];
  let harmless: NotPlain | undefined;

  function found(kind: string, problem?: string): NotPlain | undefined {
    if (problem) return { keys: [...keys], kind, advice: `${pathOf(keys)} ${problem}` };
    return void (harmless ??= { keys: [...keys], kind });
  }

  function search(value: unknown): NotPlain | undefined {
    if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
      return undefined;
    const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
    if (fixes[kind]) return found(kind, `is a ${kind}, which cannot be saved. ${fixes[kind]}`);
    // JSON leaves out a field with no value, which reads the same afterwards.
    if (value === undefined && !Array.isArray(holders.at(-1))) return undefined;
    if (typeof value !== 'object' || keys.length > deepest) return found(kind);
    if (holders.includes(value)) {
      const holder = pathOf(keys.slice(0, holders.indexOf(value)));
      return found(
        'cycle',
        `leads back to ${holder}, and such a circle cannot be saved. Keep a name or a number there.`,
      );
    }
    if (seen.has(value)) return undefined;
    seen.add(value);
    const isPlain = Array.isArray(value) || Object.getPrototypeOf(Object.getPrototypeOf(value) ?? {}) === null;
    if (!isPlain) found(kind);
    if (ArrayBuffer.isView(value)) return undefined;
    holders.push(value);
    for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      keys.push(String(key));
      const fault = search(item);
      if (fault) return fault;
      keys.pop();
    }
    return void holders.pop();
  }

  return search(state) ?? harmless;
}
