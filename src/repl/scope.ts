/** The prompt's own variables. A name that is not here is looked up among the host's globals. */
export type Scope = Record<string, unknown>;

export interface Completion {
  /** The part of a name that has been typed. */
  readonly stem: string;
  readonly names: readonly string[];
}

function propertiesOf(value: unknown): string[] {
  const names: string[] = [];
  // The last prototype holds only what every object has.
  for (let owner: unknown = Object(value); owner !== null;) {
    const next: unknown = Object.getPrototypeOf(owner);
    if (next !== null || owner === value) names.push(...Object.getOwnPropertyNames(owner));
    owner = next;
  }
  return names.filter((name) => /^[a-z$][\w$]*$/i.test(name) && name !== 'constructor');
}

/** The names that could finish `text`. It follows `a.b.c`, and calls nothing. */
export function complete(scope: Scope, globals: unknown, text: string): Completion {
  const path = (/[\w$.]*$/.exec(text.slice(-200))?.[0] ?? '').split('.');
  const stem = path.pop() ?? '';
  const [first] = path;
  let candidates: string[];
  if (first === undefined) {
    candidates = [...propertiesOf(scope), ...(stem ? propertiesOf(globals) : [])];
  } else {
    try {
      const root = first in scope ? scope : globals;
      candidates = propertiesOf(path.reduce<unknown>((owner, name) => Reflect.get(Object(owner), name), root));
    } catch {
      // A getter threw, so there is nothing to offer.
      candidates = [];
    }
  }
  return { stem, names: [...new Set(candidates)].filter((name) => name.startsWith(stem)).sort() };
}
