import { paints } from '../../engine/rich/paints.js';
import { fillOval, inset, wholeOf } from '../../engine/rich/shapes.js';
import type { Frame } from '../../graphics/frame.js';
import { clamp, sides } from './court.js';
import { bounced } from './cover.js';
import { ballAt, drawCourt, drawPaddle } from './draw-rich.js';

const crossingTicks = 100;
const fallingTicks = 64;
const trailTicks = [14, 7];

/** A rally that never ends. */
export function drawPoster(frame: Frame, unit: number, ticks: number): void {
  const court = inset(wholeOf(frame), 0, 2 * unit);
  const placeAt = (tick: number): [across: number, down: number] => [
    bounced(tick + 75, crossingTicks) / crossingTicks,
    bounced(tick + 44, fallingTicks) / fallingTicks,
  ];
  const [across, down] = placeAt(ticks);
  const length = 14 * unit;
  drawCourt(frame, court, unit);
  for (const ago of trailTicks) fillOval(frame, inset(ballAt(court, ...placeAt(ticks - ago), unit), unit), paints.mist);
  fillOval(frame, ballAt(court, across, down, unit), paints.white);
  for (const side of sides) {
    // The nearer the ball, the more closely a paddle follows it.
    const following = 2 * (side === 'left' ? 1 - across : across) - 1;
    const top = clamp(0.5 + (down - 0.5) * following, 0, 1) * (court.height - length);
    drawPaddle(frame, side, court.top + Math.round(top), length, unit);
  }
}
