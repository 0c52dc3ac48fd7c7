import { art, drawArt, inks, shading } from '../../engine/art.js';
import { type Colour, white } from '../../graphics/colour.js';
import type { Frame } from '../../graphics/frame.js';

export const icon = art(`
  ..wwWWW.
  ........
  ...MM...
  ........
  ..YYYY..
  ........
  .CCCCCC.
  .CCCCCC.`);

const moon = art('.YYY. YYY.. YY... YY... YYY.Y .YYY.');
const block = { width: 6, height: 4 };
/** From the ground up: the first column of each floor, its blocks and their colour. */
const tower: readonly (readonly [number, number, Colour])[] = [
  [0, 3, inks.C],
  [0, 3, inks.C],
  [0, 3, inks.C],
  [1, 2, inks.Y],
  [1, 2, inks.Y],
  [1, 1, inks.M],
  [1, 1, inks.M],
];
/** The columns that the top block slides through. */
const slide = [3, 2, 1, 0, -1, 0, 1, 2];
const ticksPerColumn = 12;
/** From the tower outward. */
const houseHeights = { left: [11, 17, 8, 14, 10, 6], right: [8, 13, 19, 10, 15, 7] };
const houseWidth = 9;
const stars = [-58, 4, -41, 9, -27, 2, -16, 10, 17, 13, 26, 5, 40, 2, 57, 9];

export const slidingColumn = (ticks: number): number => slide[Math.floor(ticks / ticksPerColumn) % slide.length] ?? 0;

function drawHouse(frame: Frame, x: number, height: number): void {
  const top = frame.height - height;
  frame.fillRect(x, top, houseWidth - 2, height, shading(frame, inks.B));
  frame.strokeRect(x, top, houseWidth - 2, height + 1, inks.B);
  for (let y = top + 2; y < frame.height - 1; y += 3) frame.set(x + 2 + 2 * ((x + y) & 1), y, inks.Y);
}

/** A tower above a town at night, with its next block sliding over it. */
export function drawCover(frame: Frame, ticks: number): void {
  const middle = Math.floor(frame.width / 2);
  const left = middle - 1.5 * block.width;
  const drawBlock = (column: number, floor: number, colour: Colour): void => {
    const top = frame.height - (floor + 1) * block.height + 1;
    frame.fillRect(left + column * block.width, top, block.width - 1, block.height - 1, colour);
  };
  houseHeights.left.forEach((height, at) => drawHouse(frame, left - (at + 1) * houseWidth, height));
  houseHeights.right.forEach((height, at) => drawHouse(frame, left + 3 * block.width + 1 + at * houseWidth, height));
  for (let at = 0; at < stars.length; at += 2) frame.set(middle + (stars[at] ?? 0), stars[at + 1] ?? 0);
  drawArt(frame, moon, middle - 52, 1);
  tower.forEach(([first, count, colour], floor) => {
    for (let column = first; column < first + count; column++) drawBlock(column, floor, colour);
  });
  drawBlock(slidingColumn(ticks), tower.length, white);
}
