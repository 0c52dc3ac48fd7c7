import { ticksPerSecond } from '../../engine/input.js';
import { black, type Colour, dimmed, orange, white, yellow } from '../../graphics/colour.js';
import { tinyFont } from '../../graphics/fonts/tiny.js';
import type { Frame } from '../../graphics/frame.js';
import { isRich } from '../../graphics/screens.js';
import { drawSprite } from '../../graphics/sprite.js';
import { drawCentredText, drawText, textHeight } from '../../graphics/text.js';
import { colourOf, faceColours, faces, faceSize, largeTiles, smallTiles } from './art.js';
import { drawPanel } from './draw-panel.js';
import { drawRich } from './draw-rich.js';
import { Mark, placeOf } from './field.js';
import { type Layout, layoutOf, Pitch } from './layout.js';
import type { Minesweeper } from './play.js';
import { isFinished } from './rules.js';
import { type MinefieldView, viewOf } from './view.js';

const blinkTicks = ticksPerSecond / 3;
/** Of full brightness. An LED looks far brighter than a screen's pixel at the same level. */
const coverLevel = { led: 0.06, screen: 0.4 };

/** The board where it fits, and otherwise only the counters and the face. */
export function draw(state: Minesweeper, frame: Frame): void {
  const view = viewOf(state);
  if (isRich(frame)) return drawRich(view, frame);
  const layout = layoutOf(view, frame, state.fillsPanels === true);
  if (!layout) return drawCounters(frame, view, 0);
  // A cursor with no room for an outline hides its cell, so it has to blink.
  const isBlinkedOff = layout.pitch < Pitch.pips && Math.floor(state.restTicks / blinkTicks) % 2 === 1;
  const showsCursor = !isFinished(view) && !isBlinkedOff;
  if (layout.isPanel) return drawPanel(view, frame, layout, showsCursor);
  [...view.marks].forEach((mark, cell) => drawCell(frame, layout, placeOf(view, cell), mark));
  if (layout.panelLeft !== undefined) drawCounters(frame, view, layout.panelLeft);
  if (showsCursor) drawCursor(frame, layout, view.cursor);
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

const leastWidth = { column: 48, row: 30 };
const leastColumnHeight = 64;
const columnScale = 2;
const columnGap = 7;
/** From the middle of a row to its face, which leaves room for two digits on the left and three on the right. */
const rowFaceOffset = -5;
const rowGap = 2;

/** Mines left, the face and the seconds, as many of them as fit to the right of `left`. */
function drawCounters(frame: Frame, view: MinefieldView, left: number): void {
  const width = frame.width - left;
  const [middleX, middleY] = [left + width / 2, frame.height / 2];
  if (width >= leastWidth.column && frame.height >= leastColumnHeight) drawColumn(frame, view, middleX, middleY);
  else if (width >= leastWidth.row) drawRow(frame, view, middleX, width);
  else if (view.face === 'playing') drawCentredText(frame, String(view.minesLeft), { font: tinyFont, colour: orange });
  else drawFace(frame, view, middleX - faceSize / 2, middleY - faceSize / 2, 1);
}

function drawFace(frame: Frame, { face }: MinefieldView, x: number, y: number, scale: number): void {
  const picture = faces.get(face);
  if (picture) drawSprite(frame, picture, x, y, { colour: faceColours[face], scale });
}

function drawColumn(frame: Frame, view: MinefieldView, x: number, y: number): void {
  const style = { scale: columnScale, align: 'centre' } as const;
  const reach = (faceSize * columnScale) / 2;
  const threeDigits = (count: number): string => String(count).padStart(3, '0');
  const top = y - reach - columnGap - textHeight(style);
  drawText(frame, threeDigits(view.minesLeft), x, top, { ...style, colour: orange });
  drawFace(frame, view, x - reach, y - reach, columnScale);
  drawText(frame, threeDigits(view.seconds), x, y + reach + columnGap, { ...style, colour: white });
}

function drawRow(frame: Frame, view: MinefieldView, middleX: number, width: number): void {
  const scale = Math.max(1, Math.floor(Math.min(width / leastWidth.row, frame.height / faceSize)));
  const style = { font: tinyFont, scale };
  const faceLeft = Math.floor(middleX + rowFaceOffset * scale);
  const top = Math.floor((frame.height - faceSize * scale) / 2);
  drawText(frame, String(view.minesLeft), faceLeft - rowGap * scale, top + scale, {
    ...style,
    align: 'right',
    colour: orange,
  });
  drawFace(frame, view, faceLeft, top, scale);
  drawText(frame, String(view.seconds), faceLeft + (faceSize + rowGap) * scale, top + scale, style);
}
