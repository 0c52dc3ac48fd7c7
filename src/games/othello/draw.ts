import { ticksPerSecond } from '../../engine/input.js';
import { black, blue, type Colour, dimmed, green, red, white, yellow } from '../../graphics/colour.js';
import type { Frame } from '../../graphics/frame.js';
import { isBigGrid, isRich } from '../../graphics/screens.js';
import { drawLine } from '../../graphics/shapes.js';
import { squareCount } from './bitboard.js';
import { isCursorLit, isDotLit, isFlashLit, litHint } from './blinking.js';
import { drawRich, drawRichSpare } from './draw-rich.js';
import { drawScore } from './draw-score.js';
import { drawCursor, drawGrid, drawSquare, sideColours } from './draw-shapes.js';
import { layoutOf } from './layout.js';
import { opponent } from './rules.js';
import { boardSize, cellAt, placeOf, type Square, squareNumbered } from './squares.js';
import type { Othello } from './state.js';

const squares = Array.from({ length: squareCount }, (_, index) => squareNumbered(index));
const ticksPerCount = 2 * ticksPerSecond;

const glowBrightness = 1 / 8;
const cursorBrightness = 3 / 8;
const baizeBrightness = 1 / 16;
const darkDiscBrightness = 0.7;

const discColours: Record<string, Colour> = { R: red, B: blue, W: white };
const glowColours: Record<string, Colour> = { r: dimmed(red, glowBrightness), b: dimmed(blue, glowBrightness) };

/** Where each square is one dot, as on a grid of LEDs. */
function dotColour(state: Othello, frame: Frame, square: Square): Colour {
  if (frame.depth === 'mono') return isDotLit(state, frame, square) ? white : black;
  const cell = cellAt(state.shown, square);
  const disc = discColours[cell];
  if (square === state.cursor && isFlashLit(state)) return yellow;
  if (square === state.cursor && isCursorLit(state, frame)) {
    // The classic cursor is steady, so over a disc it dims that disc rather than hiding it for good.
    return dimmed(state.setup.classic && disc ? disc : sideColours[state.turn], cursorBrightness);
  }
  return square === litHint(state) ? green : (disc ?? glowColours[cell] ?? black);
}

/** Which of a square's four LEDs are lit on a mono grid, a bit each. */
const monoShapes: Record<string, number> = { R: 0b1111, W: 0b1111, B: 0b1001 };

/** A mark inverts the square, so that it shows over any disc. */
function drawMonoBlock(state: Othello, frame: Frame, square: Square, x: number, y: number): void {
  const isMarked =
    square === state.cursor ? isCursorLit(state, frame) !== isFlashLit(state) : square === litHint(state);
  const shape = (monoShapes[cellAt(state.shown, square)] ?? 0) ^ (isMarked ? 0b1111 : 0);
  for (let led = 0; led < 4; led++) if (shape & (1 << led)) frame.set(x + (led % 2), y + (led >> 1));
}

/** An empty square is one faint LED. Discs with no gap between them are shaded like a chessboard. */
function drawColourBlock(state: Othello, frame: Frame, square: Square, x: number, y: number, cell: number): void {
  const side = cell > 2 ? cell - 1 : cell;
  const middle = (side - 1) >> 1;
  const colour = dotColour(state, frame, square);
  const [column, row] = placeOf(square);
  const isShaded = side === cell && (column + row) % 2 === 1 && (colour === red || colour === blue);
  if (colour === black) frame.set(x + middle, y + middle, dimmed(green, baizeBrightness));
  else if (Object.values(glowColours).includes(colour)) drawLine(frame, x, y, x + side - 1, y + side - 1, colour);
  else frame.fillRect(x, y, side, side, isShaded ? dimmed(colour, darkDiscBrightness) : colour);
}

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
  if (isRich(frame)) return drawRich(state, frame);
  const layout = layoutOf(frame);
  const { left, top, cell } = layout;
  if (layout.isDots || (isBigGrid(frame) && frame.depth === 'colour')) {
    for (const square of squares) {
      const [column, row] = placeOf(square);
      const [x, y] = [left + column * cell, top + row * cell];
      if (!isBigGrid(frame)) frame.fillRect(x, y, cell, cell, dotColour(state, frame, square));
      else if (frame.depth === 'mono') drawMonoBlock(state, frame, square, x, y);
      else drawColourBlock(state, frame, square, x, y, cell);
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
  if (isRich(frame)) return drawRichSpare(state, frame);
  const { width, height } = frame;
  if (isBigGrid(frame) && width <= height) return drawStackedScores(state, frame, Math.floor(height / 2));
  if (width >= 2 * boardSize) return drawScores(state, frame, Math.floor(width / 2));
  if (height >= 2 * boardSize) return drawStackedScores(state, frame, Math.floor(height / 2));
  // There is room for only one count, so they take turns, the mover's first.
  const isMovers = Math.floor(state.ticks.sinceMove / ticksPerCount) % 2 === 0;
  drawScore(state, frame, isMovers ? state.score.turn : opponent(state.score.turn), { left: 0, top: 0, width, height });
}
