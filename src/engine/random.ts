/** The whole state of a generator: keep it in the game's state, and the same seed gives the same game. */
export type Seed = number;

/** A number from 0 up to 1, and the seed to use next. The generator is Mulberry32. */
export function random(seed: Seed): [value: number, next: Seed] {
  const next = (seed + 0x6d2b79f5) >>> 0;
  let mixed = Math.imul(next ^ (next >>> 15), next | 1);
  mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
  return [((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32, next];
}

/** A whole number from 0 to `count - 1`. */
export function randomBelow(seed: Seed, count: number): [value: number, next: Seed] {
  const [value, next] = random(seed);
  return [Math.floor(value * count), next];
}

export function shuffled<Item>(seed: Seed, items: readonly Item[]): [items: Item[], next: Seed] {
  const result: Item[] = [];
  for (const item of items) {
    let place: number;
    [place, seed] = randomBelow(seed, result.length + 1);
    result.splice(place, 0, item);
  }
  return [result, seed];
}
