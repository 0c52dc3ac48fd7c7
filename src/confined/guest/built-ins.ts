// Runs inside the sandbox, first. It makes QuickJS's built-ins like Node's where a game would notice.
import './maths.js';
import { services } from './services.js';

// The sandbox has these for Sprig's games. One of ours that used them would not run in Node.
for (const name of ['window', 'alert', 'requestAnimationFrame', 'cancelAnimationFrame', 'reportError', 'navigator']) {
  Reflect.deleteProperty(globalThis, name);
}

class Segmenter {
  segment(text: string): { segment: string }[] {
    const pieces = text.match(/[^]{1,200}(?= |$)|[^]{1,200}/gu) ?? [];
    const characters = pieces.flatMap((piece): string[] => JSON.parse(services.characters(JSON.stringify(piece))));
    return characters.map((segment) => ({ segment }));
  }
}

Object.assign(globalThis, { global: globalThis, Intl: { Segmenter } });

function replace(owner: object, name: string, value: unknown): void {
  Object.defineProperty(owner, name, { value });
}

for (const [owner, kind, names] of [
  [Number.prototype, 'number', ['toLocaleString']],
  [String.prototype, 'text', ['localeCompare']],
  [Date.prototype, 'date', ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString']],
] as const) {
  for (const name of names) {
    replace(owner, name, function (this: object, ...given: unknown[]) {
      const value = String(this.valueOf());
      const { result, refusal } = JSON.parse(services.inLocale(`${kind}.${name}`, JSON.stringify([value, ...given])));
      if (refusal) throw new RangeError(refusal);
      return result;
    });
  }
}

type Compare = (a: unknown, b: unknown) => number;
const { sort } = Array.prototype;
/** Node sorts a longer list by merging. */
const longestInserted = 63;

// `sort(() => Math.random() - 0.5)` is how beginners shuffle, and what it gives depends on which pairs are compared.
// Node takes the run that is in order at the start, and puts each later item in its place by halving.
replace(Array.prototype, 'sort', function (this: unknown[], compare?: Compare) {
  const isPlain = Array.isArray(this) && this.length > 1 && this.length <= longestInserted && !this.includes(undefined);
  if (!isPlain || typeof compare !== 'function') return sort.call(this, compare);
  const isFalling = compare(this[1], this[0]) < 0;
  let done = 2;
  while (done < this.length && compare(this[done], this[done - 1]) < 0 === isFalling) done++;
  const sorted = isFalling ? this.slice(0, done).reverse() : this.slice(0, done);
  for (const item of this.slice(done)) {
    let low = 0;
    for (let high = sorted.length; low < high;) {
      const middle = (low + high) >> 1;
      if (compare(item, sorted[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    sorted.splice(low, 0, item);
  }
  this.splice(0, sorted.length, ...sorted);
  return this;
});
replace(Array.prototype, 'toSorted', function (this: unknown[], compare?: Compare) {
  return Array.from(this).sort(compare);
});
