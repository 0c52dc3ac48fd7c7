import { paints } from '../../engine/rich/paints.js';
import { fillArea, fillNight, fillOval, inset, square, unitOf, wholeOf } from '../../engine/rich/shapes.js';
import type { Surface } from '../../engine/screens/card.js';
import { doubledFont } from '../../graphics/fonts/doubled.js';
import { normalFont } from '../../graphics/fonts/normal.js';
import { scrollSideways } from '../../graphics/scroll.js';

const bulbPitch = 10;
const bulbSize = 4;

/** A theatre's sign, on a rich screen. Its bulbs stay lit, which leaves the whole wire for the letters. */
export function drawSign({ frame, speed, ageTicks }: Surface, text: string): void {
  const unit = unitOf(frame);
  const double = doubledFont(normalFont);
  const font = frame.width >= 100 ? doubledFont(double) : double;
  const board = inset(wholeOf(frame), 0, (frame.height - font.height - 20 * unit) >> 1);
  const rim = bulbPitch * unit;
  fillNight(frame);
  fillArea(frame, inset(board, 0, -rim), paints.wine);
  fillArea(frame, board, paints.slate);
  for (let x = ((frame.width % rim) + rim - bulbSize * unit) >> 1; x < frame.width - rim / 2; x += rim) {
    for (const top of [board.top - rim, board.top + board.height]) {
      fillOval(frame, square(x, top + (rim - bulbSize * unit) / 2, bulbSize * unit), paints.yellow);
    }
  }
  // A step every other tick is as smooth as the wire allows.
  const stepTicks = 2 * speed.stepTicks;
  const moved = (Math.floor(ageTicks / stepTicks) * stepTicks * font.height) / (2 * normalFont.height);
  scrollSideways(frame, text, frame.width - 2 * unit + moved, (frame.height - font.height) >> 1, {
    font,
    colour: paints.white,
  });
}
