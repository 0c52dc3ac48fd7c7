import type { MinefieldView } from '../../engine/minefield-view.js';
import { orange, white } from '../../graphics/colour.js';
import { tinyFont } from '../../graphics/fonts/tiny.js';
import type { Frame } from '../../graphics/frame.js';
import { drawSprite } from '../../graphics/sprite.js';
import { drawCentredText, drawText, textHeight } from '../../graphics/text.js';
import { faceColours, faces, faceSize } from './art.js';

const leastWidth = { column: 48, row: 30 };
const leastColumnHeight = 64;
const columnScale = 2;
const columnGap = 7;
/** From the middle of a row to its face, which leaves room for two digits on the left and three on the right. */
const rowFaceOffset = -5;
const rowGap = 2;

/** Mines left, the face and the seconds, as many of them as fit to the right of `left`. */
export function drawCounters(frame: Frame, view: MinefieldView, left: number): void {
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
