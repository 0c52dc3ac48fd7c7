import { paints } from '../../engine/rich/paints.js';
import { fillOval, fillPlate, square } from '../../engine/rich/shapes.js';
import type { Frame } from '../../graphics/frame.js';

const length = 9;
const bend = 0.8;
const swayTicks = 12;

/** A snake that weaves across the grass towards an apple, and never gets there. */
export function drawPoster(frame: Frame, unit: number, ticks: number): void {
  const side = 2 * Math.floor(Math.min(frame.width / 14, frame.height / 7));
  const pitch = Math.min(side / 2, Math.floor((frame.width - 3.5 * side) / length));
  const left = (frame.width - length * pitch - 3 * side) >> 1;
  const middle = (frame.height - side) >> 1;
  const sway = Math.floor(ticks / swayTicks) * (bend / 2);
  frame.pixels.fill(paints.pine);
  for (let part = 0; part < length; part++) {
    // The sway dies away towards the head, which keeps its eye on the apple.
    const reach = 0.7 * side * Math.min(1, (length - part) / 4);
    const top = middle + Math.round(reach * Math.sin(part * bend + sway));
    fillOval(frame, square(left + part * pitch, top, side), part % 3 === 1 ? paints.cyan : paints.green);
  }
  const head = left + length * pitch;
  const inset = Math.ceil(side / 6);
  const apple = head + 2 * side;
  if (ticks % 60 < 40) frame.fillRect(head + side, middle + side / 2, side / 2, unit, paints.red);
  fillPlate(frame, square(head, middle, side), paints.yellow, Math.floor(side / 3));
  for (const y of [middle + inset, middle + side - inset - 2 * unit]) {
    frame.fillRect(head + side / 2, y, 2 * unit, 2 * unit, paints.night);
  }
  fillOval(frame, square(apple, middle, side), paints.red);
  frame.fillRect(apple + side / 2, middle - unit, 2 * unit, 2 * unit, paints.green);
}
