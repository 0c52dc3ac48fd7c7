import { paints } from '../../engine/rich/paints.js';
import type { Frame } from '../../graphics/frame.js';
import { slidingColumn } from './cover.js';
import { drawBlock, drawMoon, drawTown } from './draw-rich.js';

/** From the ground up: the first column of each third of the tower, its blocks and their colour. */
const thirds = [
  [0, 3, paints.cyan],
  [1, 2, paints.yellow],
  [1, 1, paints.violet],
] as const;

/** A tower above a town at night, with its next block sliding over it. */
export function drawPoster(frame: Frame, unit: number, ticks: number): void {
  const [width, height] = [9 * unit, 6 * unit];
  const lane = { left: (frame.width - 3 * width) >> 1, top: 0, width: 3 * width, height: frame.height - 2 * unit };
  const floors = Math.floor((lane.height - unit) / height) - 1;
  const drawAt = (column: number, floor: number, colour: number): void =>
    drawBlock(
      frame,
      { left: lane.left + column * width, top: lane.height - (floor + 1) * height, width, height },
      colour,
    );
  drawTown(frame, lane, lane.height * 0.6, unit);
  drawMoon(frame, Math.floor(frame.width / 8) - 4 * unit, 2 * unit, unit);
  for (let floor = 0; floor < floors; floor++) {
    const [first, count, colour] = thirds[Math.floor((floor * thirds.length) / floors)] ?? thirds[0];
    for (let column = first; column < first + count; column++) drawAt(column, floor, colour);
  }
  drawAt(slidingColumn(ticks), floors, paints.white);
}
