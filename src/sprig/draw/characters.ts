// For the terminal: the map in half blocks, at several sizes, with its text in real letters.
import type { Character, CharacterPicture } from '../../graphics/characters.js';
import { black, type Colour, white } from '../../graphics/colour.js';
import { type Scene, textGrid, tileSide } from '../scene.js';
import { cellOf, distance, floorOf, isAlike, tally } from './looks.js';
import { linesOf, placePhrases } from './words.js';

const tileSides = [16, 12, 10, 8, 7, 6, 5, 4, 3, 2, 1];
/** In half blocks, for a map too large to have one for each tile. */
const shrunkHeights = [96, 64, 48, 36, 24];
const largest = { width: 200, height: 128 };
/** In a cell, a pixel of a sprite counts for this many of the floor, so that a thin one is not lost. */
const spriteWeight = 3;
const leastContrast = 120;

/** A cell's colour, and whether that is only the floor. */
interface Dot {
  readonly colour: Colour;
  readonly isFloor: boolean;
}

interface Floor {
  readonly type: string;
  readonly colour: Colour;
}

const margin: Dot = { colour: black, isFloor: true };

const halfway = (a: Colour, b: Colour): Colour => ((a & 0xfefefe) >> 1) + ((b & 0xfefefe) >> 1);

function shrunkTile(scene: Scene, stack: string, floor: Floor, side: number): Dot[] {
  const layers = [stack, floor.type, stack.slice(1)].map((types) => scene.composed(types));
  const cells = Array.from({ length: side * side }, (_, cell) => {
    const [all = [], bare = [], covered = []] = layers.map((bitmap) => cellOf(bitmap, side, cell));
    const isOwn = (colour: Colour, at: number): boolean => colour !== bare[at] && !isAlike(colour, floor.colour);
    return {
      all,
      own: all.filter(isOwn),
      top: all.filter((colour, at) => isOwn(colour, at) && colour !== covered[at]),
    };
  });
  // However small the topmost sprite is, its thickest part shows.
  const thickest = Math.max(1, ...cells.map(({ top }) => top.length));
  return cells.map(({ all, own, top }) => {
    const isSprite = own.length * spriteWeight >= all.length - own.length;
    const [colour = black] = tally(top.length === thickest ? top : isSprite ? own : all)[0] ?? [];
    // As one dot, a black figure would pass for a black wall.
    const isFaint = side === 1 && top.length > 0 && top.length < all.length / 2;
    return { colour: isFaint ? halfway(colour, 0x808080) : colour, isFloor: isAlike(colour, floor.colour) };
  });
}

/** Without colours, the floor is blank and the rest is solid. */
function halves(top: Dot, bottom: Dot): Character {
  if (top.colour === bottom.colour) return { text: top.isFloor ? ' ' : '█', ink: top.colour, paper: top.colour };
  if (top.isFloor) return { text: '▄', ink: bottom.colour, paper: top.colour };
  return { text: '▀', ink: top.colour, paper: bottom.colour };
}

/** Shrunk tiles, by their side and stack. They last as long as the legend and the background do. */
const keptTiles = new WeakMap<Scene['legend'], Map<string, Dot[]>>();

function pictureOf(scene: Scene, floor: Floor, tile: number): CharacterPicture {
  const lines = linesOf(scene);
  const [width, height] = [Math.floor(scene.width * tile), Math.floor(scene.height * tile)];
  // The same size with text and without, unless the text needs more rows, so that the picture does not jump.
  const room = {
    width: Math.max(width, textGrid.columns + 1),
    height: 2 * Math.max(Math.ceil(height / 2), lines.length, 1),
  };
  const area = { left: (room.width - width) >> 1, top: (room.height - height) >> 1, tile: tile || 2 };
  const side = Math.min(tileSide, Math.ceil(tile));
  const tiles = keptTiles.get(scene.legend) ?? new Map<string, Dot[]>();
  keptTiles.set(scene.legend, tiles.size > 5000 ? new Map() : tiles);
  const dotAt = (x: number, y: number): Dot => {
    if (x < 0 || y < 0 || x >= width || y >= height) return margin;
    const stack = scene.stackAt(Math.floor(x / tile), Math.floor(y / tile));
    const key = `${side} ${floor.type} ${scene.background} ${stack}`;
    const dots = tiles.get(key) ?? shrunkTile(scene, stack, floor, side);
    tiles.set(key, dots);
    return dots[(y % side) * side + (x % side)] ?? margin;
  };
  const rows = Array.from({ length: room.height / 2 }, (_, row) =>
    Array.from({ length: room.width }, (_, column) => {
      const [x, y] = [column - area.left, 2 * row - area.top];
      return halves(dotAt(x, y), dotAt(x, y + 1));
    }),
  );
  const spacing = { widthOf: ({ length }: string) => length, gap: 1, lineHeight: 2 };
  for (const { text, colour, x, y } of placePhrases(scene, lines, room, area, spacing)) {
    const row = rows[y >> 1] ?? [];
    const [under = black] = tally(row.slice(x, x + text.length).map(({ paper }) => paper))[0] ?? [];
    const paper = [under, black, white].find((it) => distance(it, colour) >= leastContrast);
    text.split('').forEach((letter, at) => x + at < row.length && (row[x + at] = { text: letter, ink: colour, paper }));
  }
  return { rows, focus: { column: room.width >> 1, row: rows.length >> 1 } };
}

const drawn = new WeakMap<Scene, CharacterPicture[]>();

/** Largest first. */
export function inCharacters(scene: Scene): readonly CharacterPicture[] {
  let pictures = drawn.get(scene);
  if (pictures) return pictures;
  const type = floorOf(scene);
  const floor = { type, colour: tally(scene.composed(type))[0]?.[0] ?? black };
  const shrunk = shrunkHeights.map((height) => Math.min(height / scene.height, (2 * height) / scene.width));
  const tiles = [...tileSides, ...shrunk.filter((tile) => tile < 1)].filter(
    (tile) => scene.width * tile <= largest.width && scene.height * tile <= largest.height,
  );
  drawn.set(scene, (pictures = (scene.hasMap ? tiles : [0]).map((tile) => pictureOf(scene, floor, tile))));
  return pictures;
}
