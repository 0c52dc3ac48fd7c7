// A picture in a few colours, chosen by k-means: each is the average of the pixels that are nearest to it.
import { black, channels, type Colour, rgb } from './colour.js';

export interface Paletted {
  readonly palette: Colour[];
  /** Each pixel's place in the palette. */
  readonly indices: Uint8Array;
}

/** One of the picture's colours, and the nearest of those chosen so far. */
interface Shade {
  readonly colour: Colour;
  readonly count: number;
  nearest: number;
  distance: number;
}

// Most of the gain comes in the first few, and this runs for every frame.
const rounds = 5;

function squaredDistance(a: Colour, b: Colour): number {
  const [red, green, blue] = [(a >> 16) - (b >> 16), ((a >> 8) & 0xff) - ((b >> 8) & 0xff), (a & 0xff) - (b & 0xff)];
  return red * red + green * green + blue * blue;
}

function offer(shades: readonly Shade[], colour: Colour, index: number): void {
  for (const shade of shades) {
    const distance = squaredDistance(shade.colour, colour);
    if (distance >= shade.distance) continue;
    shade.distance = distance;
    shade.nearest = index;
  }
}

/** Adds the worst served colour until there are enough, so that a small bright detail gets one of its own. */
function fillUp(palette: Colour[], shades: readonly Shade[], most: number): void {
  const errorOf = ({ count, distance }: Shade): number => count * distance;
  while (palette.length < most) {
    const { colour } = shades.reduce((worst, shade) => (errorOf(shade) > errorOf(worst) ? shade : worst));
    offer(shades, colour, palette.push(colour) - 1);
  }
}

/** Of each group of shades. Two groups may round to one colour, which frees a place. */
function averages(shades: readonly Shade[]): Colour[] {
  const sums = new Map<number, { red: number; green: number; blue: number; count: number }>();
  for (const { colour, count, nearest } of shades) {
    const sum = sums.get(nearest) ?? { red: 0, green: 0, blue: 0, count: 0 };
    const [red, green, blue] = channels(colour);
    sum.red += red * count;
    sum.green += green * count;
    sum.blue += blue * count;
    sum.count += count;
    sums.set(nearest, sum);
  }
  const colours = [...sums.values()].map(({ red, green, blue, count }) =>
    rgb(Math.round(red / count), Math.round(green / count), Math.round(blue / count)),
  );
  return [...new Set(colours)].filter((colour) => colour !== black);
}

function choosePalette(shades: readonly Shade[], most: number): Colour[] {
  let palette: Colour[] = [];
  fillUp(palette, shades, most);
  for (let round = 0; round < rounds; round++) {
    palette = averages(shades);
    for (const shade of shades) shade.distance = Infinity;
    palette.forEach((colour, index) => offer(shades, colour, index));
    fillUp(palette, shades, most);
  }
  return palette;
}

/** At most this many colours, from 2 to 256. A picture with no more is exact. Black stays black, and nothing else becomes it. */
export function reduceColours(pixels: ArrayLike<Colour>, most: number): Paletted {
  const counts = new Map<Colour, number>();
  for (let at = 0; at < pixels.length; at++) {
    const colour = pixels[at] ?? black;
    counts.set(colour, (counts.get(colour) ?? 0) + 1);
  }
  let palette = [...counts.keys()];
  let indexOf = new Map(palette.map((colour, index) => [colour, index]));
  if (palette.length > most) {
    const hasBlack = counts.delete(black);
    const shades = [...counts].map(([colour, count]) => ({ colour, count, nearest: 0, distance: Infinity }));
    palette = choosePalette(shades, most - Number(hasBlack));
    indexOf = new Map(shades.map(({ colour, nearest }) => [colour, nearest]));
    if (hasBlack) indexOf.set(black, palette.push(black) - 1);
  }
  const indices = new Uint8Array(pixels.length);
  for (let at = 0; at < pixels.length; at++) indices[at] = indexOf.get(pixels[at] ?? black) ?? 0;
  return { palette, indices };
}
