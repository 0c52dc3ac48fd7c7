// The game on a rich screen. A square is one flat colour and a glint, so that a whole stack can drop at once.
import { paints } from '../../engine/rich/paints.js';
import { type Area, fillArea, fillNight, inset, unitOf } from '../../engine/rich/shapes.js';
import { drawFigure, drawLabelledPlate, drawScoreboard, type Figure, partOf } from '../../engine/rich/writing.js';
import { black, type Colour } from '../../graphics/colour.js';
import type { Frame } from '../../graphics/frame.js';
import { centredOn, forEachSquare, type Grid } from './grid.js';
import { entering, type Piece, type Shape, squaresOf, widestPiece } from './pieces.js';
import { type FallingBlocks, levelOf, rowsEachLevel } from './state.js';
import { dropped, wellWidth } from './well.js';

export const shapePaints: Record<Shape, Colour> = {
  I: paints.cyan,
  J: paints.blue,
  L: paints.orange,
  O: paints.yellow,
  S: paints.green,
  T: paints.violet,
  Z: paints.red,
};

// In units.
const leastPanelWidth = 36;
const stripHeight = 30;
const leastGlintedSize = 7;

export function drawBlock(frame: Frame, { left, top, size }: Grid, x: number, y: number, colour: Colour): void {
  const line = size >= 2 * leastGlintedSize ? 2 : 1;
  frame.fillRect(left + x * size, top + y * size, size - 1, size - 1, colour);
  if (size < leastGlintedSize || colour === paints.slate) return;
  frame.fillRect(left + x * size + line, top + y * size + line, 2 * line, line, paints.white);
}

function drawPiece(frame: Frame, grid: Grid, piece: Piece, colour = shapePaints[piece.shape]): void {
  for (const { x, y } of squaresOf(piece)) if (y >= 0) drawBlock(frame, grid, x, y, colour);
}

function drawNext(state: FallingBlocks, frame: Frame, label: string, plate: Area): void {
  const { left, top, width, height } = drawLabelledPlate(frame, label, plate);
  const size = Math.floor(Math.min(width / widestPiece, height / 2, 8 * unitOf(frame)));
  const piece = entering(state.next);
  if (state.showsNext) drawPiece(frame, centredOn(piece, left + width / 2, top + height / 2, size), piece);
}

/** A bar for each row of this level, lit from the bottom as they are cleared. */
function drawGoal({ clearedRows }: FallingBlocks, frame: Frame, plate: Area): void {
  const unit = unitOf(frame);
  const bars = inset(drawLabelledPlate(frame, 'GOAL', plate), 4 * unit, unit);
  for (let bar = 0; bar < rowsEachLevel; bar++) {
    const isLit = rowsEachLevel - bar <= clearedRows % rowsEachLevel;
    fillArea(frame, partOf(bars, bar, rowsEachLevel, 'down', unit), isLit ? paints.green : paints.night);
  }
}

const figuresOf = (state: FallingBlocks): [Figure, Figure, Figure] => [
  { label: 'SCORE', value: state.score, colour: paints.yellow },
  { label: 'LEVEL', value: levelOf(state), colour: paints.cyan },
  { label: 'ROWS', value: state.clearedRows },
];

/** Draws the panels: on both sides of the well, on one, or over it. Gives where the well goes. */
function drawPanels(state: FallingBlocks, frame: Frame): Grid {
  const { width, height } = frame;
  const unit = unitOf(frame);
  const gap = 3 * unit;
  const figures = figuresOf(state);
  const gridIn = (down: number): Grid => {
    const size = Math.floor(down / state.well.length);
    return { size, left: (width - size * wellWidth) >> 1, top: height - size * state.well.length };
  };
  const grid = gridIn(height);
  const across = grid.size * wellWidth;
  const panelAt = (left: number, right: number): Area => inset({ left, top: 0, width: right - left, height }, gap);

  if (grid.left >= (leastPanelWidth + 2) * unit) {
    const [left, right] = [panelAt(0, grid.left - gap), panelAt(grid.left + across + 2 * unit, width)];
    const next = partOf(right, 0, figures.length, 'down', gap);
    const goalTop = next.top + next.height + gap;
    figures.forEach((figure, at) => drawFigure(frame, figure, partOf(left, at, figures.length, 'down', gap)));
    drawNext(state, frame, 'NEXT', next);
    drawGoal(state, frame, { ...right, top: goalTop, height: height - goalTop - next.top });
    return grid;
  }
  if (width - across >= (leastPanelWidth + 8) * unit) {
    const panel = panelAt(across + 2 * gap - unit, width);
    drawNext(state, frame, 'NEXT', partOf(panel, 0, 4, 'down', gap));
    figures.forEach((figure, at) => drawFigure(frame, figure, partOf(panel, at + 1, 4, 'down', gap)));
    return { ...grid, left: gap };
  }
  const strip = inset({ left: 0, top: 0, width, height: stripHeight * unit }, unit);
  drawFigure(frame, figures[0], partOf(strip, 0, 2, 'across', 2 * unit));
  drawNext(state, frame, `LEVEL ${levelOf(state)}`, partOf(strip, 1, 2, 'across', 2 * unit));
  return gridIn(height - stripHeight * unit);
}

export function drawRich(state: FallingBlocks, frame: Frame): void {
  const { well, phase } = state;
  const wall = 2 * unitOf(frame);
  fillNight(frame);
  const grid = drawPanels(state, frame);
  const inside = { left: grid.left - 1, top: grid.top, width: grid.size * wellWidth + 1, height: frame.height };
  fillArea(frame, inset(inside, -wall, 0), paints.steel);
  fillArea(frame, inside, black);
  forEachSquare(state, (x, y, shape) => drawBlock(frame, grid, x, y, shape ? shapePaints[shape] : paints.white));
  if (phase.kind !== 'falling') return;
  drawPiece(frame, grid, dropped(well, phase.piece), paints.slate);
  drawPiece(frame, grid, phase.piece);
}

export const drawRichSpare = (state: FallingBlocks, frame: Frame): void => drawScoreboard(frame, figuresOf(state));
