// The board where each square is one dot: NeoPixels and LED matrices.
import { black, blue, dimmed, green, red, white, yellow, type Colour } from '../../graphics/colour.js';
import type { Frame } from '../../graphics/frame.js';
import { isCursorLit, isDotLit, isFlashLit, litHint } from './blinking.js';
import { sideColours } from './palette.js';
import { cellAt, type Square } from './squares.js';
import type { Othello } from './state.js';

const glowBrightness = 1 / 8;
const cursorBrightness = 3 / 8;

const discColours: Record<string, Colour> = { R: red, B: blue, W: white };
const glowColours: Record<string, Colour> = { r: dimmed(red, glowBrightness), b: dimmed(blue, glowBrightness) };

export function dotColour(state: Othello, frame: Frame, square: Square): Colour {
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
