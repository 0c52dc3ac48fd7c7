import type { Screen } from '../../graphics/frame.js';
import { isBigGrid, isRich } from '../../graphics/screens.js';
import { boardLayout } from '../board-layout.js';
import { type Cell, cellAt, type Grid } from './field.js';

/** Pixels from one cell to the next: room for a digit, for the pips of a die, or for one colour. */
export const Pitch = { digits: 7, pips: 4, colours: 1 } as const;

export interface Layout {
  readonly pitch: number;
  readonly left: number;
  readonly top: number;
  /** Where the counters and the face start, if there is room for them on the right. */
  readonly panelLeft?: number;
  /** It is on a big panel of colour LEDs. */
  readonly isPanel?: boolean;
}

const leastPanelWidth = 48;

/** The height of the counters over a board on a panel. */
export const counterRows = 5;

/** The board is as large as it can be, and under the counters if that leaves room for them. */
function panelLayout(grid: Grid, { width, height }: Screen): Layout | undefined {
  const pitch = Math.min(Pitch.pips - 1, Math.floor(Math.min(width / grid.width, height / grid.height)));
  if (pitch === 0) return undefined;
  const gap = Number(pitch > 2);
  const [spareWidth, spareHeight] = [width - grid.width * pitch + gap, height - grid.height * pitch + gap];
  const top = spareHeight > counterRows ? counterRows + Math.ceil((spareHeight - counterRows) / 2) : spareHeight >> 1;
  return { pitch, left: spareWidth >> 1, top, isPanel: true };
}

/** Where a board goes on a screen, if it fits. A game from before panels had their own layout keeps the plain one. */
export function layoutOf(grid: Grid, screen: Screen, fillsPanels = true): Layout | undefined {
  if (isRich(screen)) return boardLayout(screen, grid.width, grid.height);
  if (fillsPanels && isBigGrid(screen) && screen.depth === 'colour') return panelLayout(grid, screen);
  const pitches = [Pitch.digits, Pitch.pips, ...(screen.depth === 'colour' ? [Pitch.colours] : [])];
  const pitch = pitches.find((each) => grid.width * each <= screen.width && grid.height * each <= screen.height);
  if (pitch === undefined) return undefined;
  const spareWidth = screen.width - grid.width * pitch;
  const top = Math.floor((screen.height - grid.height * pitch) / 2);
  if (spareWidth >= leastPanelWidth) return { pitch, left: 0, top, panelLeft: grid.width * pitch };
  return { pitch, left: Math.floor(spareWidth / 2), top };
}

export function cellAtPixel(
  grid: Grid,
  screen: Screen,
  x: unknown,
  y: unknown,
  fillsPanels: boolean,
): Cell | undefined {
  const layout = layoutOf(grid, screen, fillsPanels);
  if (!layout || typeof x !== 'number' || typeof y !== 'number') return undefined;
  return cellAt(grid, Math.floor((x - layout.left) / layout.pitch), Math.floor((y - layout.top) / layout.pitch));
}
