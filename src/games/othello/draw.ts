import { ticksPerSecond } from '../../engine/input.js';
import type { Frame } from '../../graphics/frame.js';
import { squareCount } from './bitboard.js';
import { dotColour } from './draw-dots.js';
import { drawScore } from './draw-score.js';
import { drawCursor, drawGrid, drawSquare } from './draw-shapes.js';
import { layoutOf } from './layout.js';
import { opponent } from './rules.js';
import { boardSize, placeOf, squareNumbered } from './squares.js';
import type { Othello } from './state.js';

const squares = Array.from({ length: squareCount }, (_, index) => squareNumbered(index));
const ticksPerCount = 2 * ticksPerSecond;

/** Red's score at the left end and blue's at the right. */
function drawScores(state: Othello, frame: Frame, width: number): void {
  drawScore(state, frame, 'red', { left: 0, top: 0, width, height: frame.height });
  drawScore(state, frame, 'blue', { left: frame.width - width, top: 0, width, height: frame.height });
}

/** Red's score at the top and blue's at the bottom. */
function drawStackedScores(state: Othello, frame: Frame, height: number): void {
  drawScore(state, frame, 'red', { left: 0, top: 0, width: frame.width, height });
  drawScore(state, frame, 'blue', { left: 0, top: frame.height - height, width: frame.width, height });
}

export function draw(state: Othello, frame: Frame): void {
  const layout = layoutOf(frame);
  const { left, top, cell } = layout;
  if (layout.isDots) {
    for (const square of squares) {
      const [x, y] = placeOf(square);
      frame.fillRect(left + x * cell, top + y * cell, cell, cell, dotColour(state, frame, square));
    }
  } else {
    drawGrid(frame, layout);
    for (const square of squares) drawSquare(state, frame, layout, square);
    drawCursor(state, frame, layout);
  }
  if (left >= boardSize) drawScores(state, frame, left);
  else if (top >= boardSize) drawStackedScores(state, frame, top);
}

export function drawSpare(state: Othello, frame: Frame): void {
  const { width, height } = frame;
  if (width >= 2 * boardSize) return drawScores(state, frame, Math.floor(width / 2));
  if (height >= 2 * boardSize) return drawStackedScores(state, frame, Math.floor(height / 2));
  // There is room for only one count, so they take turns, the mover's first.
  const isMovers = Math.floor(state.ticks.sinceMove / ticksPerCount) % 2 === 0;
  drawScore(state, frame, isMovers ? state.score.turn : opponent(state.score.turn), { left: 0, top: 0, width, height });
}
