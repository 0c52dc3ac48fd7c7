import type { Coordinates } from '../../engine/game.js';
import type { Screen } from '../../graphics/frame.js';
import { isRich } from '../../graphics/screens.js';
import { boardLayout } from '../board-layout.js';
import { boardSize, type Square, squareAt } from './squares.js';

export interface Layout {
  readonly left: number;
  readonly top: number;
  /** A square's side, in pixels. */
  readonly cell: number;
  /** Squares are too small for shapes, so each is a plain dot. */
  readonly isDots: boolean;
}

const smallestShape = 4;

/** The board is as large as it can be, in the middle unless it shares a rich screen with the scores. */
export function layoutOf(screen: Screen): Layout {
  if (isRich(screen)) {
    const { left, top, pitch } = boardLayout(screen, boardSize, boardSize);
    return { left, top, cell: pitch, isDots: false };
  }
  const { width, height } = screen;
  const cell = Math.max(1, Math.floor(Math.min(width, height) / boardSize));
  const left = Math.floor((width - cell * boardSize) / 2);
  const top = Math.floor((height - cell * boardSize) / 2);
  return { left, top, cell, isDots: cell < smallestShape };
}

export function coordinates(screen: Screen): Coordinates {
  const { left, top, cell } = layoutOf(screen);
  return { left, top, cell, columns: [...'abcdefgh'], rows: [...'12345678'] };
}

/** With neither colour nor shape, only blinking is left to tell things apart. */
export const isMonoDots = (screen: Screen): boolean => screen.depth === 'mono' && layoutOf(screen).isDots;

export function squareUnder(screen: Screen, pixelX: number, pixelY: number): Square | undefined {
  const { left, top, cell } = layoutOf(screen);
  const x = Math.floor((pixelX - left) / cell);
  const y = Math.floor((pixelY - top) / cell);
  return x >= 0 && x < boardSize && y >= 0 && y < boardSize ? squareAt(x, y) : undefined;
}
