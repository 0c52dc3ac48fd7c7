import { shading } from '../../engine/art.js';
import { isPanel } from '../../engine/screens/motion.js';
import { blue, type Colour, cyan, dimmed, green, magenta, orange, red, white, yellow } from '../../graphics/colour.js';
import { tinyFont } from '../../graphics/fonts/tiny.js';
import type { Frame } from '../../graphics/frame.js';
import { isBigGrid, isRich } from '../../graphics/screens.js';
import { drawTextColumn } from '../../graphics/scroll.js';
import { drawText, fittingStyle, linePitch, textHeight, textWidth, wrapped } from '../../graphics/text.js';
import { hasFinePixels, isSlow } from '../display.js';
import { drawRich, drawRichSpare } from './draw-rich.js';
import { centredOn, forEachSquare, type Grid } from './grid.js';
import { isInstant } from './pace.js';
import { entering, type Piece, type Shape, squaresOf, widestPiece } from './pieces.js';
import { type FallingBlocks, levelOf, rowsEachLevel } from './state.js';
import { dropped, wellWidth } from './well.js';

// Pure blue is hard to see on a black screen.
const skyBlue = blue | dimmed(green, 0.35);
const colours: Record<Shape, Colour> = { I: cyan, J: skyBlue, L: orange, O: yellow, S: green, T: magenta, Z: red };
const trimColour = dimmed(white, 0.5);
const leastPanelWidth = 36;
const leastSizeWithGaps = 4;
const pageHeight = 8;
/** Room on a grid of LEDs for two digits. */
const leastSideWidth = 7;
const faintLevel = 0.15;

const gapOf = (size: number): number => (size >= leastSizeWithGaps ? 1 : 0);

function drawSquare(frame: Frame, { left, top, size }: Grid, x: number, y: number, colour: Colour): void {
  const side = size - gapOf(size);
  frame.fillRect(left + x * size, top + y * size, side, side, colour);
}

function drawPiece(frame: Frame, grid: Grid, piece: Piece): void {
  for (const { x, y } of squaresOf(piece)) drawSquare(frame, grid, x, y, colours[piece.shape]);
}

/** The next piece on its own, centred on a point. */
function drawNext(state: FallingBlocks, frame: Frame, centreX: number, centreY: number, size: number): void {
  if (!state.showsNext) return;
  const piece = entering(state.next);
  drawPiece(frame, centredOn(piece, centreX, centreY, size), piece);
}

/** The well stands on the bottom edge. In a frame too short for it, the view follows the piece. */
function wellGrid({ well, phase }: FallingBlocks, frame: Frame): Grid {
  const size = Math.max(1, Math.floor(Math.min(frame.height / well.length, frame.width / wellWidth)));
  const standing = frame.height - well.length * size;
  const following = phase.kind === 'falling' ? Math.floor(frame.height / 2) - phase.piece.y * size : standing;
  const top = Math.max(standing, Math.min(0, following));
  return { left: Math.floor((frame.width - wellWidth * size) / 2), top, size };
}

function drawStack(state: FallingBlocks, frame: Frame, grid: Grid): void {
  forEachSquare(state, (x, y, shape) => drawSquare(frame, grid, x, y, shape ? colours[shape] : white));
}

/** A dot in each square where the piece would land. */
function drawShadow(frame: Frame, { left, top, size }: Grid, landed: Piece): void {
  const inset = Math.floor((size - 1) / 2);
  for (const { x, y } of squaresOf(landed)) {
    frame.set(left + x * size + inset, top + y * size + inset, colours[landed.shape]);
  }
}

/** On colour LEDs, the piece itself, faintly. */
function drawGlow(frame: Frame, grid: Grid, landed: Piece): void {
  for (const { x, y } of squaresOf(landed)) drawSquare(frame, grid, x, y, dimmed(colours[landed.shape], faintLevel));
}

/** Figures on the left and the next piece on the right. Each line keeps within one page of an OLED. */
function drawPanels(state: FallingBlocks, frame: Frame, panelWidth: number): void {
  const [leftMiddle, rightMiddle] = [panelWidth / 2 - 1, frame.width - panelWidth / 2 + 1];
  const lowerTop = frame.height / 2;
  const margin = frame.height >= 8 * pageHeight ? pageHeight : 0;
  const drawLabel = (label: string, x: number, top: number): void => {
    // Labels would add seconds to the start on a slow screen.
    if (isSlow(state.speed)) return;
    drawText(frame, label, x, top + margin + 1, { font: tinyFont, align: 'centre', colour: trimColour });
  };
  const drawFigure = (label: string, value: number, x: number, top: number): void => {
    const style = fittingStyle(String(value), panelWidth - 2, pageHeight) ?? { font: tinyFont };
    drawLabel(label, x, top);
    drawText(frame, String(value), x, top + margin + pageHeight, { ...style, align: 'centre' });
  };
  drawFigure('SCORE', state.score, leftMiddle, 0);
  drawFigure('LEVEL', levelOf(state), leftMiddle, lowerTop);
  drawFigure('ROWS', state.clearedRows, rightMiddle, lowerTop);
  drawLabel('NEXT', rightMiddle, 0);
  drawNext(state, frame, rightMiddle, margin + pageHeight * 1.5, pageHeight / 2);
}

/** Beside the well on a big grid: the next piece, the level, a dot for each of its rows, and the score if it fits. */
function drawSide(state: FallingBlocks, frame: Frame, left: number, size: number): void {
  const width = frame.width - left;
  const middle = left + width / 2;
  const style = { font: tinyFont, align: 'centre' } as const;
  const levelTop = 2 * size + 3;
  const dotsTop = levelTop + tinyFont.height + 2;
  const scoreTop = dotsTop + 6;
  const across = rowsEachLevel / 2;
  drawNext(state, frame, middle, 1 + size, size);
  drawText(frame, String(levelOf(state)), middle, levelTop, { ...style, colour: cyan });
  for (let dot = 0; dot < rowsEachLevel; dot++) {
    const colour = dot < state.clearedRows % rowsEachLevel ? green : shading(frame, green, faintLevel);
    frame.set(middle + ((dot % across) - (across - 1) / 2) * size, dotsTop + 2 * Math.floor(dot / across), colour);
  }
  const lines = wrapped(String(state.score), (line) => textWidth(line, style) <= width);
  if (scoreTop + lines.length * linePitch(style) - 1 > frame.height) return;
  lines.forEach((line, at) =>
    drawText(frame, line, middle, scoreTop + at * linePitch(style), { ...style, colour: yellow }),
  );
}

export function draw(state: FallingBlocks, frame: Frame): void {
  if (isRich(frame)) return drawRich(state, frame);
  const { well, phase } = state;
  const centred = wellGrid(state, frame);
  const sideLeft = wellWidth * centred.size + 1;
  const hasSide = isBigGrid(frame) && frame.width - sideLeft >= leastSideWidth;
  const grid = hasSide ? { ...centred, left: 0 } : centred;
  const { left, top, size } = grid;
  const gap = gapOf(size);
  const wallColour = hasSide ? dimmed(white, faintLevel) : trimColour;
  for (const x of [left - 1 - gap, left + wellWidth * size]) frame.fillRect(x, top, 1, well.length * size, wallColour);
  if (hasSide) drawSide(state, frame, sideLeft, size);
  else if (hasFinePixels(frame) && left >= leastPanelWidth) drawPanels(state, frame, left);
  else if (state.showsNext && state.isNextLit) drawPiece(frame, grid, entering(state.next));
  drawStack(state, frame, grid);
  if (phase.kind !== 'falling') return;
  if (gap > 0 && isInstant(state.speed)) drawShadow(frame, grid, dropped(well, phase.piece));
  else if (frame.depth === 'colour' && gap === 0 && !isPanel(frame)) drawGlow(frame, grid, dropped(well, phase.piece));
  drawPiece(frame, grid, phase.piece);
}

/** The next piece in a square at one end, and the score in whatever is left. */
export function drawSpare(state: FallingBlocks, frame: Frame): void {
  if (isRich(frame)) return drawRichSpare(state, frame);
  const { width, height } = frame;
  const side = Math.min(width, height, Math.max(pageHeight, Math.max(width, height) / 4));
  const size = Math.max(1, Math.floor(side / widestPiece));
  const score = String(state.score);
  if (isBigGrid(frame) && width === height) {
    const style = fittingStyle(score, width, height / 2 - 1) ?? { font: tinyFont };
    drawNext(state, frame, width / 2, height / 4, height / 8);
    return drawText(frame, score, width / 2, height / 2 + 2, { ...style, align: 'centre' });
  }
  if (height > width) {
    drawNext(state, frame, width / 2, side / 2, size);
    return drawTextColumn(frame, score, side + 1, { font: tinyFont });
  }
  const style = fittingStyle(score, width - side - 1, height);
  drawNext(state, frame, (style ? side : width) / 2, height / 2, size);
  if (style)
    drawText(frame, score, (side + 1 + width) / 2, (height - textHeight(style)) / 2, { ...style, align: 'centre' });
}
