// The game on a rich screen: a lawn that is dug up square by square.
import { art } from '../../engine/art.js';
import { paints } from '../../engine/rich/paints.js';
import {
  type Area,
  drawPicture,
  fillArea,
  fillNight,
  fillOval,
  fillPlate,
  inset,
  square,
  strokeArea,
  unitOf,
} from '../../engine/rich/shapes.js';
import { drawFigure, partOf, write } from '../../engine/rich/writing.js';
import { black, type Colour } from '../../graphics/colour.js';
import { doubledFont } from '../../graphics/fonts/doubled.js';
import { normalFont } from '../../graphics/fonts/normal.js';
import type { Frame, Picture } from '../../graphics/frame.js';
import { drawSprite } from '../../graphics/sprite.js';
import { boardLayout } from '../board-layout.js';
import { features, shortDigits, smallTiles } from './art.js';
import { Mark } from './field.js';
import { type Face, isFinished } from './rules.js';
import type { MinefieldView } from './view.js';

const markPaints: Readonly<Record<string, Colour>> = {
  [Mark.flag]: paints.orange,
  [Mark.hit]: paints.red,
  1: paints.cyan,
  2: paints.green,
  3: paints.red,
  4: paints.violet,
  5: paints.orange,
};
const facePaints: Record<Face, Colour> = {
  playing: paints.yellow,
  won: paints.green,
  lost: paints.red,
  cleared: paints.cyan,
};
const flags = [
  art('..WOO.... ..WOOOO.. ..WOOOOOO ..WOOOO.. ..WOO.... ..W...... ..W...... .WWW..... WWWWW....'),
  art('OOO.. OOOOO OOO.. W.... W....'),
];
const leastEvenWidth = 90;
const leastLawnFlagPitch = 10;
const leastDigitPitch = 7;
const facePixels = 13;
const leastPipPitch = 4;

export function drawMine(frame: Frame, spot: Area, colour: Colour): void {
  const { left, top, width: size } = spot;
  const spike = 2 * Math.floor(size / 40) + 2 - (size % 2);
  const ball = inset(spot, Math.max(1, Math.round(size / 6)));
  const far = size - ball.left + left - spike;
  frame.fillRect(left, top + (size - spike) / 2, size, spike, colour);
  frame.fillRect(left + (size - spike) / 2, top, spike, size, colour);
  for (const x of [ball.left - left, far]) {
    for (const y of [ball.left - left, far]) if (size > 8) frame.fillRect(left + x, top + y, spike, spike, colour);
  }
  fillOval(frame, ball, colour);
  if (size > 8)
    fillOval(frame, square(left + Math.round(size / 3), top + Math.round(size / 3), Math.ceil(size / 7)), paints.white);
}

function digitFor(mark: string, pitch: number): Picture | undefined {
  const sizes = [doubledFont(normalFont), normalFont].filter(({ height }) => height + 3 <= pitch);
  return (sizes[0]?.glyphs ?? shortDigits).get(mark);
}

/** Digits where there is room, then the pips of a die, and at the last just a colour. */
export function drawCell(frame: Frame, cell: Area, mark: string, isDark: boolean, soil = black): void {
  const { left, top, width: pitch } = cell;
  const colour = markPaints[mark] ?? paints.white;
  const lawn = isDark ? paints.pine : paints.baize;
  // A small flag is easier to see with no lawn behind it, and much less to send.
  const hasLawn = mark === Mark.covered || (mark === Mark.flag && pitch >= leastLawnFlagPitch);
  fillArea(frame, cell, hasLawn ? lawn : mark === Mark.hit ? paints.red : soil);
  if (mark === Mark.covered || mark === Mark.empty) return;
  if (pitch < leastPipPitch) return fillArea(frame, cell, colour);
  const pips = pitch < leastDigitPitch && smallTiles.get(mark);
  if (pips)
    return drawSprite(frame, pips, left + pitch - leastPipPitch, top + pitch - leastPipPitch, {
      colour: mark === Mark.hit ? paints.night : colour,
    });
  if (mark === Mark.hit) return drawMine(frame, inset(cell, pitch > 10 ? 1 : 0), paints.night);
  const flag = mark === Mark.flag && flags.find(({ width }) => width < pitch);
  if (flag) return drawPicture(frame, flag, cell);
  const digit = digitFor(mark, pitch);
  if (!digit) return;
  // Where there is room, a thin digit is drawn twice over to make it bold.
  const weight = digit.height === normalFont.height ? 2 : 1;
  for (let stroke = 0; stroke < weight; stroke++) {
    const x = left + (pitch - digit.width - weight + 2) / 2 + stroke;
    drawSprite(frame, digit, x, top + (pitch - digit.height + 1) / 2, { colour });
  }
}

function drawFace(frame: Frame, face: Face, { left, top, width, height }: Area): void {
  const scale = Math.min(width, height) >= 24 ? 2 : 1;
  const size = facePixels * scale;
  const spot = square(left + ((width - size) >> 1), top + ((height - size) >> 1), size);
  const picture = features.get(face);
  fillOval(frame, spot, facePaints[face]);
  if (picture) drawSprite(frame, picture, spot.left + 2 * scale, spot.top + 3 * scale, { scale, colour: paints.night });
}

/** Mines left, the face and the seconds. A thin strip has no room for labels. */
function drawCounters(frame: Frame, view: MinefieldView, panel: Area, way: 'down' | 'across'): void {
  const unit = unitOf(frame);
  const inside = inset(panel, unit);
  // The face needs less of a narrow strip than the numbers do.
  const isNarrow = way === 'across' && inside.width < leastEvenWidth * unit;
  const part = (at: number): Area => {
    const third = partOf(inside, at, 3, way, unit);
    return isNarrow ? inset({ ...third, left: third.left - 2 * (at - 1) }, at === 1 ? 4 : -2, 0) : third;
  };
  const counters = [
    [part(0), { label: 'MINES', value: view.minesLeft, colour: paints.orange }],
    [part(2), { label: 'TIME', value: view.seconds, colour: paints.white }],
  ] as const;
  drawFace(frame, view.face, part(1));
  for (const [plate, figure] of counters) {
    if (plate.height >= 18 * unit) drawFigure(frame, figure, plate);
    else {
      fillPlate(frame, plate, paints.slate);
      write(frame, String(figure.value), plate, { colour: figure.colour });
    }
  }
}

export function drawRich(view: MinefieldView, frame: Frame): void {
  const { left, top, pitch, panel, way } = boardLayout(frame, view.width, view.height);
  const cellAt = (x: number, y: number): Area => square(left + x * pitch, top + y * pitch, pitch);
  fillNight(frame);
  for (let y = 0; y < view.height; y++) {
    for (let x = 0; x < view.width; x++) {
      drawCell(frame, cellAt(x, y), view.marks.charAt(y * view.width + x), (x + y) % 2 === 1);
    }
  }
  drawCounters(frame, view, panel, way);
  if (isFinished(view)) return;
  // Round a small cell the outline goes outside, so as not to hide what is in it.
  const outline = inset(cellAt(view.cursor.x, view.cursor.y), pitch < 7 ? -1 : 0);
  strokeArea(frame, outline, paints.yellow, pitch >= 13 ? 2 : 1);
}
