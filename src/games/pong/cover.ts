import { art, inks, shading } from '../../engine/art.js';
import { dimmed, white } from '../../graphics/colour.js';
import type { Frame } from '../../graphics/frame.js';
import { fillDisc } from '../../graphics/shapes.js';

export const icon = art(`
  C.......
  C.......
  C.y.....
  C..WW...
  ...WW..O
  .......O
  .......O
  .......O`);

const paddle = { width: 3, height: 11 };
const ballSize = 4;
const courtColour = dimmed(white, 0.5);
const trailTicks = [4, 7, 10, 13];

/** Goes from 0 to `length` and back, for ever. */
export const bounced = (distance: number, length: number): number =>
  length - Math.abs((distance % (2 * length)) - length);

/** A rally that nobody loses. */
export function drawCover(frame: Frame, ticks: number): void {
  const { width, height } = frame;
  const across = width - 2 * paddle.width - ballSize;
  const ballAt = (tick: number): [x: number, y: number] => [
    paddle.width + bounced(Math.floor(0.75 * across) + tick, across),
    2 + bounced(52 + tick / 2, height - ballSize - 4),
  ];
  frame.fillRect(0, 0, width, height, shading(frame, inks.B, 0.14));
  for (const y of [0, height - 1]) frame.fillRect(0, y, width, 1, courtColour);
  for (let y = 3; y < height - 2; y += 4) frame.fillRect(width / 2, y, 1, 2, courtColour);
  for (const ago of trailTicks) {
    const [x, y] = ballAt(ticks - ago);
    frame.set(x + ballSize / 2, y + ballSize / 2, dimmed(inks.Y, 1 - ago / 20));
  }
  const [x, y] = ballAt(ticks);
  fillDisc(frame, x, y, ballSize, white);
  // The nearer the ball, the more closely a paddle follows it.
  const topAt = (nearness: number): number => {
    const centre = height / 2 + (y + ballSize / 2 - height / 2) * (2 * nearness - 1);
    return Math.max(2, Math.min(height - 2 - paddle.height, centre - paddle.height / 2));
  };
  frame.fillRect(0, topAt(1 - x / width), paddle.width, paddle.height, inks.C);
  frame.fillRect(width - paddle.width, topAt(x / width), paddle.width, paddle.height, inks.O);
}
