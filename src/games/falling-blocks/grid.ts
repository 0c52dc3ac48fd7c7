// What every picture of the well shares.
import { type Piece, type Shape, shapes, squaresOf } from './pieces.js';
import type { FallingBlocks } from './state.js';
import { emptyRow, isFull, wellWidth } from './well.js';

/** Where squares go: the top left of the first, and how far apart they are. */
export interface Grid {
  readonly left: number;
  readonly top: number;
  readonly size: number;
}

/** The grid that puts a piece's middle on a point. */
export function centredOn(piece: Piece, centreX: number, centreY: number, size: number): Grid {
  const middleOf = (places: number[]): number => (Math.min(...places) + Math.max(...places) + 1) / 2;
  const squares = squaresOf(piece);
  const left = centreX - size * middleOf(squares.map(({ x }) => x));
  const top = centreY - size * middleOf(squares.map(({ y }) => y));
  return { left, top, size };
}

/** The squares of the stack that are lit just now. Those of a full row have no shape, and flash. */
export function forEachSquare(
  { well, phase }: FallingBlocks,
  draw: (x: number, y: number, shape?: Shape) => void,
): void {
  const areFullRowsDark = phase.kind === 'clearing' && phase.blinksLeft % 2 === 1;
  well.forEach((row, y) => {
    if (row === emptyRow || (areFullRowsDark && isFull(row))) return;
    for (let x = 0; x < wellWidth; x++) {
      const shape = shapes.find((known) => known === row[x]);
      if (shape) draw(x, y, isFull(row) ? undefined : shape);
    }
  });
}
