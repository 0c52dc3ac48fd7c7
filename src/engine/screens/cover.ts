import { copyPicture } from '../../graphics/copy.js';
import { type Depth, Frame } from '../../graphics/frame.js';
import { coverHeight, drawArt } from '../art.js';
import type { Game } from '../game.js';
import type { Surface } from './card.js';
import { icons } from './icons.js';
import type { Area } from './stack.js';

/** The width of a cover that shares the screen with a list or with text. */
export const narrowCover = 40;
const iconScale = 3;

/** Covers are drawn on every tick, and always at one of a few widths. */
const sheets = new Map<string, Frame>();

function blankSheet(width: number, depth: Depth): Frame {
  const key = `${width} ${depth}`;
  const sheet = sheets.get(key) ?? new Frame({ width, height: coverHeight, depth });
  sheets.set(key, sheet);
  sheet.clear();
  return sheet;
}

/** A game's title picture. One that brings none gets its icon, enlarged. */
export function coverOf(game: Game, width: number, depth: Depth, ticks: number): Frame {
  const sheet = blankSheet(width, depth);
  const icon = game.icon ?? icons.joystick;
  if (game.drawCover) game.drawCover(sheet, ticks);
  else
    drawArt(sheet, icon, (width - icon.width * iconScale) / 2, (coverHeight - icon.height * iconScale) / 2, iconScale);
  return sheet;
}

export function drawCover({ frame }: Surface, game: Game, { left, top, width }: Omit<Area, 'height'>, ticks = 0): void {
  copyPicture(frame, coverOf(game, width, frame.depth, ticks), left, top);
}
