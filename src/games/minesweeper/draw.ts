import type { MinefieldView } from '../../engine/minefield-view.js';
import { ticksPerSecond } from '../../engine/input.js';
import { black, dimmed, white, yellow, type Colour } from '../../graphics/colour.js';
import { tinyFont } from '../../graphics/fonts/tiny.js';
import type { Frame } from '../../graphics/frame.js';
import { drawSprite } from '../../graphics/sprite.js';
import { drawText } from '../../graphics/text.js';
import { colourOf, largeTiles, smallTiles } from './art.js';
import { drawCounters } from './draw-counters.js';
import { Mark, placeOf } from './field.js';
import { layoutOf, Pitch, type Layout } from './layout.js';
import type { Minesweeper } from './play.js';
import { isFinished } from './rules.js';
import { viewOf } from './view.js';

const blinkTicks = ticksPerSecond / 3;
/** Of full brightness. An LED looks far brighter than a screen's pixel at the same level. */
const coverLevel = { led: 0.06, screen: 0.4 };

/** The board where it fits, and otherwise only the counters and the face. */
export function draw(state: Minesweeper, frame: Frame): void {
  const view = viewOf(state);
  const layout = layoutOf(view, frame);
  if (!layout) return drawCounters(frame, view, 0);
  [...view.marks].forEach((mark, cell) => drawCell(frame, layout, placeOf(view, cell), mark));
  if (layout.panelLeft !== undefined) drawCounters(frame, view, layout.panelLeft);
  // A cursor of one pixel hides its cell, so it has to blink.
  const isBlinkedOff = layout.pitch === Pitch.colours && Math.floor(state.restTicks / blinkTicks) % 2 === 1;
  if (!isFinished(view) && !isBlinkedOff) drawCursor(frame, layout, view.cursor);
}

function shadeOf(mark: string, pitch: number): Colour {
  if (mark !== Mark.covered) return colourOf(mark);
  return dimmed(white, pitch === Pitch.colours ? coverLevel.led : coverLevel.screen);
}

function drawCell(frame: Frame, { pitch, left, top }: Layout, place: MinefieldView['cursor'], mark: string): void {
  if (mark === Mark.empty) return;
  const [x, y] = [left + place.x * pitch, top + place.y * pitch];
  const colour = shadeOf(mark, pitch);
  if (pitch === Pitch.colours) return frame.set(x, y, colour);
  const tile = (pitch === Pitch.digits ? largeTiles : smallTiles).get(mark);
  if (pitch === Pitch.digits && mark === Mark.hit && tile) {
    frame.fillRect(x, y, pitch, pitch, colour);
    drawSprite(frame, tile, x + 1, y + 1, { colour: black });
  } else if (tile) drawSprite(frame, tile, x + 1, y + 1, { colour });
  else drawText(frame, mark, x + 2, y + 1, { font: tinyFont, colour });
}

function drawCursor(frame: Frame, { pitch, left, top }: Layout, { x, y }: MinefieldView['cursor']): void {
  // Small tiles share the gap between them, so the outline takes the next cell's as well.
  const side = pitch === Pitch.pips ? pitch + 1 : pitch;
  frame.strokeRect(left + x * pitch, top + y * pitch, side, side, yellow);
}
