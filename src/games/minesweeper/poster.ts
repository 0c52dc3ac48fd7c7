import { paints } from '../../engine/rich/paints.js';
import { square } from '../../engine/rich/shapes.js';
import type { Frame } from '../../graphics/frame.js';
import { drawCell, drawMine } from './draw-rich.js';
import { Mark } from './field.js';

const field = ['001F#########F10', '0012#########210', '0001#########100', '0112#########211', '01F###########F1'];

/** A mine, among the squares that gave it away. */
export function drawPoster(frame: Frame, unit: number): void {
  const pitch = 12 * unit;
  const [across, down] = [Math.ceil(frame.width / pitch / 2), Math.ceil(frame.height / pitch / 2)];
  const top = (frame.height - pitch) >> 1;
  for (let y = -down; y <= down; y++) {
    for (let x = -across; x < across; x++) {
      const mark = field[y + 2]?.[x < 0 ? x + 6 : x + 10] ?? (Math.abs(x + 0.5) > 4 ? Mark.empty : Mark.covered);
      drawCell(
        frame,
        square((frame.width >> 1) + x * pitch, top + y * pitch, pitch),
        mark,
        (x + y) % 2 !== 0,
        paints.night,
      );
    }
  }
  const size = Math.min(frame.height - 4 * unit, frame.width - 4 * unit, 44 * unit) & ~1;
  const spot = square((frame.width - size) >> 1, (frame.height - size) >> 1, size);
  drawMine(frame, { ...spot, left: spot.left - unit, top: spot.top - unit }, paints.mist);
  drawMine(frame, spot, paints.night);
}
