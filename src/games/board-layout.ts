// Where a board of squares and its counters go on a rich screen.
import { type Area, unitOf } from '../engine/rich/shapes.js';
import type { Screen } from '../graphics/frame.js';

export interface BoardLayout {
  readonly left: number;
  readonly top: number;
  /** A square's side, in pixels. */
  readonly pitch: number;
  readonly panel: Area;
  /** How the things in the panel are arranged. */
  readonly way: 'down' | 'across';
}

// In units.
const panelWidth = { least: 32, most: 56 };
const leastStripLength = 80;
const panelHeight = { least: 16, most: 28 };

/** The panel goes to the right of the board or under it, whichever leaves the squares larger. */
export function boardLayout(screen: Screen, columns: number, rows: number): BoardLayout {
  const { width, height } = screen;
  const unit = unitOf(screen);
  const pitchIn = (across: number, down: number): number => Math.floor(Math.min(across / columns, down / rows));
  const [beside, over] = [
    pitchIn(width - panelWidth.least * unit, height),
    pitchIn(width, height - panelHeight.least * unit),
  ];
  const pitch = Math.max(beside, over);
  const [across, down] = [pitch * columns, pitch * rows];
  if (beside > over) {
    const side = Math.min(width - across, panelWidth.most * unit);
    const [left, top] = [(width - across - side) >> 1, (height - down) >> 1];
    return { left, top, pitch, way: 'down', panel: { left: left + across, top, width: side, height: down } };
  }
  const length = Math.max(across, Math.min(width, leastStripLength * unit));
  const strip = Math.min(height - down, panelHeight.most * unit);
  const [left, top] = [(width - across) >> 1, (height - down - strip) >> 1];
  return {
    left,
    top,
    pitch,
    way: 'across',
    panel: { left: (width - length) >> 1, top: top + down, width: length, height: strip },
  };
}
