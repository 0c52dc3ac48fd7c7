// Pictures in the manner of the games that people write for these screens.
import { Random } from '../../src/emulator/random.js';
import { black, white } from '../../src/graphics/colour.js';
import type { Frame } from '../../src/graphics/frame.js';
import { fillDisc } from '../../src/graphics/shapes.js';
import { drawText } from '../../src/graphics/text.js';
import { anyColours } from '../../test/support/tft.js';
import type { Draw } from '../sketch/frames.js';

export const tileSide = 16;
const tileKinds = 8;

/** Tiles of 16x16 in 16 colours, four to a tile, in blotches a few pixels wide. */
export function tileDrawer(seed: number): (frame: Frame, place: number, kind: number) => void {
  const random = new Random(seed, 'tiles');
  const colours = anyColours(random, 16);
  const tiles = Array.from({ length: tileKinds }, (_, kind) => {
    const tile: number[] = [];
    for (let at = 0; at < tileSide * tileSide; at++) {
      const neighbour = random.happens(0.75) ? tile[at - (random.happens(0.5) ? 1 : tileSide)] : undefined;
      tile.push(neighbour ?? colours[(2 * kind + random.below(4)) % colours.length] ?? black);
    }
    return tile;
  });
  return (frame, place, kind) => {
    const across = frame.width / tileSide;
    const [left, top] = [(place % across) * tileSide, Math.floor(place / across) * tileSide];
    tiles[kind % tileKinds]?.forEach((colour, at) => frame.set(left + (at % tileSide), top + at / tileSide, colour));
  };
}

/** A platform game going by at a pixel a frame: clouds, dithered hills, brick ground, crates, a runner and a score. */
export const sideScroller: Draw = (frame, count) => {
  const { width, height } = frame;
  const ground = height - 13;
  frame.clear();
  for (let cloud = 0; cloud < 4; cloud++) {
    const x = ((((cloud * 47 - count / 3) % 180) + 180) % 180) - 26;
    for (const puff of [0, 1, 2]) fillDisc(frame, x + 6 * puff, 14 + 3 * (cloud % 3) - 2 * (puff % 2), 9, white);
  }
  for (let x = 0; x < width; x++) {
    const [far, near] = [x + (count >> 1), x + count];
    const ridge = Math.round(ground - 13 + 7 * Math.sin(far / 13) + 3 * Math.sin(far / 5));
    for (let y = ridge; y < ground; y++) frame.set(x, y, y === ridge || (far + 2 * y) % 4 === 0 ? white : black);
    for (let y = ground; y < height; y++) {
      const course = Math.floor((y - ground) / 4);
      frame.set(x, y, (y - ground) % 4 === 0 || (near + 4 * course) % 8 === 0 ? white : black);
    }
    const [inX, crate] = [near % 37, 11];
    for (let inY = 0; inY < crate && inX < crate; inY++) {
      const isPlank = [inX, inY].some((along) => along % (crate - 1) === 0) || inX === inY || inX + inY === crate - 1;
      frame.set(x, ground - crate + inY, isPlank ? white : black);
    }
  }
  const jump = Math.round(16 * Math.abs(Math.sin(count / 12)));
  frame.fillRect(20, ground - 10 - jump, 7, 10, white);
  drawText(frame, `SCORE ${count}`, 1, 0);
};

/** Smooth shades with a camera's grain, so that hardly two neighbours are the same. */
export function photo(frame: Frame): void {
  const random = new Random(1, 'grain');
  const shade = (along: number): number => 120 + 100 * Math.sin(along) + random.below(30);
  for (let y = 0; y < frame.height; y++) {
    for (let x = 0; x < frame.width; x++) frame.set(x, y, [shade(x / 31), shade(y / 23), shade((x + y) / 41)]);
  }
}

// prettier-ignore
const overworldTiles = [
  ['........', '..#.....', '.#.#....', '........', '......#.', '.....#.#', '........', '#.......'],
  ['########', '#...#...', '#...#...', '########', '..#...#.', '..#...#.', '########', '#...#...'],
  ['..####..', '.#.##.#.', '#.####.#', '########', '.######.', '...##...', '...##...', '..####..'],
  ['.##..##.', '#..##..#', '........', '..##..##', '##..##..', '........', '.##..##.', '#..##..#'],
];

/** A map of grass, walls, trees and water that fills the screen and scrolls diagonally, so that every byte changes. */
export const overworld: Draw = (frame, count) => {
  const [random, side] = [new Random(1, 'overworld'), 64];
  const map: number[] = [];
  for (let at = 0; at < side * side; at++) {
    const neighbour = random.happens(0.6) ? map[at - (random.happens(0.5) ? 1 : side)] : undefined;
    map.push(neighbour ?? (random.happens(0.5) ? 0 : random.below(overworldTiles.length)));
  }
  frame.pixels.forEach((_, at) => {
    const [x, y] = [(at % frame.width) + count, Math.floor(at / frame.width) + count];
    const tile = overworldTiles[map[((y >> 3) % side) * side + ((x >> 3) % side)] ?? 0];
    frame.pixels[at] = tile?.[y & 7]?.[x & 7] === '#' ? white : black;
  });
  frame.fillRect(60, 28, 8, 8, white);
};
