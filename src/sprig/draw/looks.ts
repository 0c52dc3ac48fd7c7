// What a small display needs to know of a scene's sprites: which is only the floor, and what marks out each of the rest.
import { channels, type Colour } from '../../graphics/colour.js';
import { type Bitmap, clear, type Legend, paper, type Scene, tileSide } from '../scene.js';

/** Where sprites fill this share of the tiles, the commonest of them is the floor. */
const pavedShare = 0.9;

export function distance(a: Colour, b: Colour): number {
  const other = channels(b);
  return Math.hypot(...channels(a).map((level, index) => level - (other[index] ?? 0)));
}

/** Each item with how often it comes, the commonest first. */
export function tally<Item>(items: Iterable<Item>): [item: Item, count: number][] {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

const solidity = new WeakMap<Bitmap, boolean>();

function isOpaque(bitmap: Bitmap | undefined): boolean {
  if (bitmap && !solidity.has(bitmap)) solidity.set(bitmap, !bitmap.includes(clear));
  return bitmap !== undefined && solidity.get(bitmap) === true;
}

/** The type that is left dark. It is '' for the plain white that is under everything. */
export function floorOf({ stacks, legend, background, width, height }: Scene): string {
  const paving = [...stacks.values()].flatMap((stack) => {
    return stack.split('').findLast((type) => isOpaque(legend.bitmaps.get(type))) ?? [];
  });
  return paving.length >= pavedShare * width * height ? (tally(paving)[0]?.[0] ?? background) : background;
}

export interface Look {
  /** The types that have this same bitmap. A trap that is drawn like a wall must still look like one. */
  readonly types: string[];
  readonly bitmap: Bitmap;
  /** The same, but clear wherever it looks like the floor. */
  readonly figure: Bitmap;
  /** The figure's colours with their counts, the commonest first. Empty for a sprite that cannot be seen. */
  readonly colours: readonly (readonly [Colour, number])[];
}

/** Sprig's white is not quite the paper's, but passes for it. */
export const isAlike = (a: Colour, b: Colour): boolean => a === b || (Math.min(a, b) > 0xf00000 && distance(a, b) < 20);

/** In the legend's order, which in most games has the player first. */
export function looksOf({ order, bitmaps }: Legend, floor: string): Look[] {
  const ground = (bitmaps.get(floor) ?? new Int32Array(tileSide ** 2).fill(clear)).map((colour) =>
    colour === clear ? paper : colour,
  );
  const [plain = paper] = tally(ground)[0] ?? [];
  const isFloor = (colour: Colour, at: number): boolean => colour === ground[at] || isAlike(colour, plain);
  const looks = new Map<string, Look>();
  for (const type of new Set([...order.split(''), ...bitmaps.keys()])) {
    const bitmap = bitmaps.get(type);
    if (!bitmap) continue;
    const key = bitmap.join();
    let look = looks.get(key);
    if (!look) {
      const figure = bitmap.map((colour, at) => (isFloor(colour, at) ? clear : colour));
      looks.set(key, (look = { types: [], bitmap, figure, colours: tally(figure.filter((it) => it !== clear)) }));
    }
    look.types.push(type);
  }
  return [...looks.values()];
}

/** Remembers what was last made of each legend, which seldom changes. `key` is all else that it depends on. */
export function keptByLegend<Made>(): (legend: Legend, key: string, make: () => Made) => Made {
  const kept = new WeakMap<Legend, { key: string; made: Made }>();
  return (legend, key, make) => {
    const last = kept.get(legend);
    if (last?.key === key) return last.made;
    const made = make();
    kept.set(legend, { key, made });
    return made;
  };
}

/** The pixels of a bitmap that fall in one of `side` by `side` cells. */
export function cellOf(bitmap: Bitmap, side: number, cell: number): number[] {
  const span = (index: number): [number, number] => {
    const start = Math.floor((index * tileSide) / side);
    return [start, Math.max(start + 1, Math.floor(((index + 1) * tileSide) / side))];
  };
  const [[left, right], [top, bottom]] = [span(cell % side), span(Math.floor(cell / side))];
  const pixels: number[] = [];
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) pixels.push(bitmap[y * tileSide + x] ?? clear);
  return pixels;
}
