// Looking inside whatever a game keeps, which may be anything, and may hold itself.
import { hashOf } from '../engine/program.js';

export const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** Such as `Object`, `Array` or `Map`. Unlike `instanceof`, it knows those that `structuredClone` makes in a test. */
export const kindOf = (value: unknown): string => Object.prototype.toString.call(value).slice('[object '.length, -1);

const isMap = (value: object): value is Map<unknown, unknown> => kindOf(value) === 'Map';
const isSet = (value: object): value is Set<unknown> => kindOf(value) === 'Set';
const isTyped = (value: object): value is Uint8Array => ArrayBuffer.isView(value) && 'length' in value;

/** All that is directly inside, as one list. An object's or a Map's keys and values take turns. A getter is not run. */
function contentsOf(value: object): unknown[] {
  if (Array.isArray(value)) return value.slice();
  if (isSet(value) || isTyped(value)) return [...value];
  if (isMap(value)) return [...value].flat();
  if (kindOf(value) === 'Date') return [Number(value)];
  const contents: unknown[] = [];
  for (const key of Object.keys(value)) {
    const { get, value: field = get } = Object.getOwnPropertyDescriptor(value, key) ?? {};
    // JSON leaves these out, and a state that has been through it is still the same state.
    if (field !== undefined) contents.push(key, field);
  }
  return contents;
}

/** Each object that can be reached from these, with its contents. */
export function objectsIn(roots: readonly unknown[], isOurs?: (value: object) => boolean): Map<object, unknown[]> {
  const found = new Map<object, unknown[]>();
  const add = (value: unknown): void => {
    if (!(isObject(value) || typeof value === 'function') || found.has(value) || isOurs?.(value)) return;
    found.set(value, contentsOf(value));
  };
  roots.forEach(add);
  // A Map's loop takes in what is added on the way, so a long chain needs no deep stack.
  for (const contents of found.values()) contents.forEach(add);
  return found;
}

/** A number that changes when anything that can be reached from the value does. */
export function fingerprint(
  root: unknown,
  isOurs?: (value: object) => boolean,
  wordsOf: (value: unknown) => string = String,
): number {
  const objects = objectsIn([root], isOurs);
  const places = new Map<unknown, number>([...objects.keys()].map((object, place) => [object, place]));
  const textOf = (value: unknown): string =>
    isObject(value) || typeof value === 'function' ? `@${places.get(value)}` : `${typeof value}${wordsOf(value)}`;
  let hash = hashOf(textOf(root));
  for (const [object, contents] of objects) {
    const text = typeof object === 'function' ? wordsOf(object) : '';
    hash = isTyped(object) ? hashOf(contents.join(), hash) : hashOf(`[${text}${contents.map(textOf).join()}`, hash);
  }
  return hash;
}

/** A function's text depends on what compiled it, and the last digit of `Math.pow` on what runs it. */
function portableWords(value: unknown): string {
  if (typeof value === 'function') return '';
  const isRounded = typeof value === 'number' && !Number.isInteger(value);
  return String(isRounded ? Math.fround(value) : value);
}

/** The same in Node and in a page. */
export const portableFingerprint = (root: unknown): number => fingerprint(root, undefined, portableWords);

function emptyLike(value: object): object {
  if (Array.isArray(value)) return [];
  if (isTyped(value)) return value.slice();
  if (kindOf(value) === 'Date') return new Date(0);
  if (isMap(value) || isSet(value)) return isMap(value) ? new Map() : new Set();
  const getters = Object.entries(Object.getOwnPropertyDescriptors(value)).filter(([, { get }]) => get);
  return Object.create(Object.getPrototypeOf(value), Object.fromEntries(getters));
}

function fill(copy: object, contents: readonly unknown[]): void {
  if (Array.isArray(copy) || isTyped(copy)) Object.assign(copy, contents);
  else if (copy instanceof Date) copy.setTime(Number(contents[0]));
  else if (isSet(copy)) contents.forEach((item) => copy.add(item));
  else {
    for (let at = 0; at < contents.length; at += 2) {
      if (isMap(copy)) copy.set(contents[at], contents[at + 1]);
      else if (!Object.hasOwn(copy, String(contents[at]))) Reflect.set(copy, String(contents[at]), contents[at + 1]);
    }
  }
}

const areSame = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, at) => Object.is(item, b[at]));

/**
 * Gives what later gives the state as it is now. Whatever has not been changed in the meantime is the very same object,
 * so `before.board !== after.board` means the same whether a game copies its state or changes it in place.
 */
export function remember(state: unknown): () => unknown {
  const objects = objectsIn([state]);
  return () => {
    const copies = new Map<unknown, object>();
    for (const [object, contents] of objects) {
      if (!areSame(contents, contentsOf(object))) copies.set(object, emptyLike(object));
    }
    // Whatever holds a changed object has changed too. Holders were found first, so going backwards is mostly enough.
    for (let count = 0; count < copies.size;) {
      count = copies.size;
      for (const [object, contents] of [...objects].reverse()) {
        if (!copies.has(object) && contents.some((item) => copies.has(item))) copies.set(object, emptyLike(object));
      }
    }
    const asItWas = (value: unknown): unknown => copies.get(value) ?? value;
    for (const [object, contents] of objects) {
      const copy = copies.get(object);
      if (copy) fill(copy, contents.map(asItWas));
    }
    return asItWas(state);
  };
}
