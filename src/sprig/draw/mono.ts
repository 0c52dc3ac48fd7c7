// Each sprite as a small lit shape on a dark floor. Where colour was all that told two apart, a pattern does.
import { black, type Colour, white } from '../../graphics/colour.js';
import type { Frame } from '../../graphics/frame.js';
import { clear, type Legend, type Scene } from '../scene.js';
import { cellOf, distance, floorOf, keptByLegend, type Look, looksOf } from './looks.js';
import { drawWords, mapArea } from './words.js';

/** Row by row: lit, dark, or undefined where what is under it shows. */
type Shape = readonly (boolean | undefined)[];

/** The share of a cell that a sprite must cover. It is less for one made of thin lines, which would be lost. */
const leastCover = { thin: 0.2, full: 0.5 };
const mostThinPixels = 50;
/** Two shapes pass for the same unless this share of their pixels differ. */
const leastDifference = 0.12;
/** A colour this far from a sprite's main one is a marking on it, such as an eye. */
const markingDistance = 110;

const patterns: readonly ((x: number, y: number, last: number) => boolean)[] = [
  () => true,
  (x, y) => (x + y) % 2 === 0,
  (x, y, last) => x % last === 0 || y % last === 0,
  (_, y) => y % 2 === 0,
  (x, y) => x % 2 === 0 && y % 2 === 0,
  (x) => x % 2 === 0,
  (x, y, last) => x === y || x + y === last,
  (x, y) => (x + y) % 4 === 0,
  (x, y) => x % 2 === 0 || y % 2 === 0,
  (x, y) => ((x >> 1) + (y >> 1)) % 2 === 0,
  (x, y) => (x - y) % 4 === 0,
];

function shapeOf({ bitmap, figure, colours }: Look, side: number): Shape {
  const [main = black] = colours[0] ?? [];
  const markings = new Set(colours.flatMap(([colour]) => (distance(colour, main) > markingDistance ? colour : [])));
  const cells = Array.from({ length: side * side }, (_, cell) => cellOf(figure, side, cell));
  const covers = cells.map((pixels) => pixels.filter((colour) => colour !== clear).length / pixels.length);
  const isThin = figure.filter((colour) => colour !== clear).length <= mostThinPixels;
  // However small a sprite is, its thickest part shows.
  const least = Math.min(isThin ? leastCover.thin : leastCover.full, Math.max(...covers)) || 1;
  const isIn = (x: number, y: number): boolean =>
    x < 0 || y < 0 || x >= side || y >= side || (covers[y * side + x] ?? 0) >= least;
  return cells.map((pixels, cell) => {
    const [x, y] = [cell % side, Math.floor(cell / side)];
    if (!isIn(x, y)) return cellOf(bitmap, side, cell).includes(clear) ? undefined : false;
    // An outline stays lit, or the sprite would shrink to its middle.
    const isEdge = !(isIn(x - 1, y) && isIn(x + 1, y) && isIn(x, y - 1) && isIn(x, y + 1));
    return isEdge || pixels.filter((colour) => markings.has(colour)).length < pixels.length / 2;
  });
}

function differ(a: Shape, b: Shape): boolean {
  let [lit, unlike] = [0, 0];
  a.forEach((pixel, at) => {
    if (pixel || b[at]) lit++;
    if (!pixel !== !b[at]) unlike++;
  });
  return unlike > leastDifference * lit;
}

/** A legend this long is a picture cut into tiles, which patterns would spoil. */
const mostPatterned = 64;

export function monoShapes(legend: Legend, floor: string, side: number): Map<string, Shape> {
  const shapes = new Map<string, Shape>();
  const taken: { readonly shape: Shape; readonly main: Colour | undefined }[] = [];
  const looks = looksOf(legend, floor);
  for (const look of looks) {
    const plain = shapeOf(look, side);
    const main = look.colours[0]?.[0];
    const patterned = (pattern: (typeof patterns)[number]): Shape =>
      plain.map((isLit, at) => isLit && pattern(at % side, Math.floor(at / side), side - 1));
    // Two frames of a walk, or two corners of a wall, have the same colours and need only not be the very same.
    const isTaken = (shape: Shape): boolean =>
      taken.some((other) =>
        other.main === main ? shape.every((it, at) => !it === !other.shape[at]) : !differ(shape, other.shape),
      );
    const isFree = (shape: Shape): boolean => shape.includes(true) && !isTaken(shape);
    const isPlain = looks.length > mostPatterned || isFree(plain);
    const shape = isPlain ? plain : (patterns.map(patterned).find(isFree) ?? plain);
    taken.push({ shape, main });
    for (const type of look.types) shapes.set(type, shape);
  }
  return shapes;
}

const kept = keptByLegend<Map<string, Shape>>();
/** A larger tile would show no more of a 16x16 sprite. */
const largestTile = 64;

export function drawInMono(scene: Scene, frame: Frame): void {
  const area = mapArea(scene, frame, Math.floor);
  const { left, top, tile } = area;
  const side = Math.min(largestTile, Math.ceil(tile));
  const floor = floorOf(scene);
  const shapes = kept(scene.legend, `${side} ${floor}`, () => monoShapes(scene.legend, floor, side));
  const [width, height] = [Math.floor(scene.width * tile), Math.floor(scene.height * tile)];
  // The floor is dark, so dots mark where the map ends.
  for (let x = -2; scene.hasMap && x < width + 2; x += 2)
    for (const y of [-2, height + 1]) frame.set(left + x, top + y);
  for (let y = 0; y < height; y += 2) for (const x of [-2, width + 1]) frame.set(left + x, top + y);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const stack = scene.stackAt(Math.floor(x / tile), Math.floor(y / tile)) + scene.background;
      const cell = (y % side) * side + (x % side);
      let isLit: boolean | undefined;
      for (let depth = 0; depth < stack.length; depth++) isLit ??= shapes.get(stack.charAt(depth))?.[cell];
      if (isLit) frame.set(left + x, top + y, white);
    }
  }
  drawWords(scene, frame, area);
}
