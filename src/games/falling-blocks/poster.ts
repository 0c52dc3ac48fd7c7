import { paints } from '../../engine/rich/paints.js';
import { fillNight } from '../../engine/rich/shapes.js';
import type { Frame } from '../../graphics/frame.js';
import { drawBlock, shapePaints } from './draw-rich.js';
import { type Piece, shapes, squaresOf } from './pieces.js';

/** From the bottom up. */
const pile = ['IJJ.OOZZLLL.STTTJ.IIIILOO', 'IJ..OO.ZZ.L.SST.J...LLLOO', 'IJ...........S.JJ.......Z'];
/** `y` is how far above the pile each starts. */
const falling: readonly Piece[] = [
  { shape: 'T', x: 10, y: 0, turns: 2 },
  { shape: 'S', x: 5, y: 1, turns: 0 },
  { shape: 'I', x: 19, y: 1, turns: 0 },
  { shape: 'L', x: 15, y: 3, turns: 0 },
  { shape: 'O', x: 23, y: 3, turns: 0 },
  { shape: 'Z', x: 1, y: 2, turns: 0 },
];
const ticksPerRow = 20;

/** Pieces rain on a pile. A narrow frame shows the middle of it. */
export function drawPoster(frame: Frame, unit: number, ticks: number): void {
  const size = 7 * unit;
  const grid = { size, left: (frame.width - (pile[0]?.length ?? 0) * size) >> 1, top: frame.height - size };
  const rows = Math.ceil(frame.height / size);
  fillNight(frame);
  for (const piece of falling) {
    const fallen = (rows - 4 - piece.y + 2 * rows + Math.floor(ticks / ticksPerRow)) % rows;
    for (const { x, y } of squaresOf({ ...piece, y: fallen - rows + 1 }))
      drawBlock(frame, grid, x, y, shapePaints[piece.shape]);
  }
  pile.forEach((row, height) =>
    [...row].forEach((letter, x) => {
      const shape = shapes.find((known) => known === letter);
      if (shape) drawBlock(frame, grid, x, -height, shapePaints[shape]);
    }),
  );
  frame.fillRect(0, frame.height - 1, frame.width, 1, paints.steel);
}
