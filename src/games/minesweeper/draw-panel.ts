// The game on a big panel of colour LEDs, where a number is a colour.
import { type Colour, dimmed, orange, white, yellow } from '../../graphics/colour.js';
import { tinyFont } from '../../graphics/fonts/tiny.js';
import type { Frame } from '../../graphics/frame.js';
import { drawText } from '../../graphics/text.js';
import { colourOf, faceColours } from './art.js';
import { Mark, placeOf } from './field.js';
import { counterRows, type Layout } from './layout.js';
import type { MinefieldView } from './view.js';

/** A big panel runs dim to save current, so these are brighter than on a small one. */
const coverColour = dimmed(white, 0.14);
const rimLevel = 0.2;
/** Of a cell's four LEDs, those that the numbers up to four light, as on a die. */
const pips = [0, 3, 1, 2];
/** Under this width, the seconds would run into the count of mines. */
const leastClockWidth = 20;

function drawCell(
  frame: Frame,
  { pitch, left, top }: Layout,
  place: MinefieldView['cursor'],
  mark: string,
  colour: Colour,
): void {
  const [x, y] = [left + place.x * pitch, top + place.y * pitch];
  const side = Math.min(pitch, 2);
  const count = pitch > side ? Number(mark) : NaN;
  if (!(count <= pips.length)) return frame.fillRect(x, y, side, side, colour);
  for (const pip of pips.slice(0, count)) frame.set(x + (pip % 2), y + (pip >> 1), colour);
}

function drawCounters(frame: Frame, view: MinefieldView, { pitch, left, top }: Layout): void {
  const style = { font: tinyFont, colour: view.face === 'playing' ? orange : faceColours[view.face] };
  if (frame.width < leastClockWidth)
    drawText(frame, String(view.minesLeft), frame.width / 2, 0, { ...style, align: 'centre' });
  else {
    drawText(frame, String(view.minesLeft), left, 0, style);
    drawText(frame, String(view.seconds), frame.width - left, 0, { font: tinyFont, align: 'right' });
  }
  // Open cells are dark, so the edge of the board needs marking.
  if (pitch === 1)
    frame.strokeRect(left - 1, top - 1, view.width + 2, view.height + 2, dimmed(faceColours[view.face], rimLevel));
}

export function drawPanel(view: MinefieldView, frame: Frame, layout: Layout, showsCursor: boolean): void {
  if (layout.top > counterRows) drawCounters(frame, view, layout);
  [...view.marks].forEach((mark, cell) => {
    if (mark !== Mark.empty)
      drawCell(frame, layout, placeOf(view, cell), mark, mark === Mark.covered ? coverColour : colourOf(mark));
  });
  if (showsCursor) drawCell(frame, layout, view.cursor, Mark.covered, yellow);
}
