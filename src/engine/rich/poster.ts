import type { Frame, Picture } from '../../graphics/frame.js';
import { drawSprite } from '../../graphics/sprite.js';
import { coverHeight } from '../art.js';
import type { Game } from '../game.js';
import { coverOf } from '../screens/cover.js';
import { icons } from '../screens/icons.js';
import { paintFor, paints } from './paints.js';
import { type Area, drawClipped, drawPicture, fillNight, inset, unitOf, wholeOf } from './shapes.js';

/** A cover can be drawn at any width, but has one height. */
function drawEnlargedCover(sheet: Frame, game: Game, ticks: number): void {
  const scale = Math.max(1, Math.floor(Math.min(sheet.width, sheet.height) / coverHeight));
  const cover = coverOf(game, Math.ceil(sheet.width / scale), 'colour', ticks);
  fillNight(sheet);
  drawSprite(sheet, { ...cover, pixels: cover.pixels.map(paintFor) }, 0, (sheet.height - coverHeight * scale) / 2, {
    scale,
  });
}

/** An icon in a spotlight, between two rows of studs. */
function drawIconPoster(sheet: Frame, icon: Picture, unit: number): void {
  const pitch = 8 * unit;
  const side = Math.min(sheet.width, sheet.height);
  const stage = { left: (sheet.width - side) >> 1, top: 0, width: side, height: sheet.height };
  fillNight(sheet);
  for (let y = (sheet.height % pitch) / 2 + 3 * unit; y < sheet.height; y += pitch) {
    for (let away = pitch / 2; away < stage.left; away += pitch) {
      for (const x of [stage.left - away - 2 * unit, stage.left + side + away]) {
        sheet.fillRect(x, y, 2 * unit, 2 * unit, paints.slate);
      }
    }
  }
  drawPicture(sheet, icon, inset(wholeOf(sheet), 2 * unit));
}

/** A game's title picture, in an area of any shape. One that brings none gets its cover, or else its icon. */
export function drawPoster(frame: Frame, area: Area, game: Game | undefined, icon?: Picture, ticks = 0): void {
  const unit = unitOf(frame);
  drawClipped(frame, area, (sheet) => {
    if (game?.drawPoster) game.drawPoster(sheet, unit, ticks);
    else if (game?.drawCover) drawEnlargedCover(sheet, game, ticks);
    else drawIconPoster(sheet, icon ?? game?.icon ?? icons.joystick, unit);
  });
}
