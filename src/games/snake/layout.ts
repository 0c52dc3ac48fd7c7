import type { Screen } from '../../graphics/frame.js';
import { hasFinePixels } from '../display.js';

export interface Field {
  readonly columns: number;
  readonly rows: number;
}

/** In pixels. `scoreHeight` is 0 where there is no room for the score. */
export interface Layout {
  readonly left: number;
  readonly top: number;
  readonly cell: number;
  readonly scoreHeight: number;
}

const leastRowsOnScreen = 16;
const leastHeightForScore = 80;

const scoreHeightOn = ({ height }: Screen): number => (height < leastHeightForScore ? 0 : height >= 200 ? 24 : 12);

export function fieldFor(screen: Screen): Field {
  const { width, height } = screen;
  const cell = hasFinePixels(screen) ? Math.max(4, Math.floor(Math.min(width, height) / leastRowsOnScreen)) : 1;
  // On 32x32 LEDs, a screen's cells would leave a field of only 8x8.
  const side = width <= 32 && height <= 32 ? Math.min(cell, 2) : cell;
  return { columns: Math.floor(width / side), rows: Math.floor((height - scoreHeightOn(screen)) / side) };
}

/** A saved game may be on another display than the one that it began on. Where it cannot fit, `cell` is 0. */
export function layoutOf({ columns, rows }: Field, screen: Screen): Layout {
  const scoreHeight = scoreHeightOn(screen);
  const room = screen.height - scoreHeight;
  const cell = Math.floor(Math.min(screen.width / columns, room / rows));
  const top = scoreHeight + Math.floor((room - rows * cell) / (scoreHeight > 0 ? 1 : 2));
  return { left: Math.floor((screen.width - columns * cell) / 2), top, cell, scoreHeight };
}
