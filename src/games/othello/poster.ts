import { square } from '../../engine/rich/shapes.js';
import type { Frame } from '../../graphics/frame.js';
import { drawBaize, drawDisc, spotIn } from './draw-rich.js';

/** Round the middle of the board. `r` is a disc that is turning red. */
const position = ['....B.....', '..RBrR....', '...RBBR.B.', '.....R....'];

/** A game under way, close up. */
export function drawPoster(frame: Frame, unit: number): void {
  const pitch = 18 * unit;
  const [across, down] = [Math.ceil(frame.width / pitch / 2), Math.ceil(frame.height / pitch / 2)];
  for (let y = -down; y < down; y++) {
    for (let x = -across; x < across; x++) {
      const cell = square((frame.width >> 1) + x * pitch, (frame.height >> 1) + y * pitch, pitch);
      const mark = position[y + 2]?.[x + 5] ?? '.';
      drawBaize(frame, cell, x + across, y + down);
      if (mark !== '.') drawDisc(frame, spotIn(cell), mark === 'B' ? 'blue' : 'red', mark === 'r' ? 0.5 : 1);
    }
  }
}
