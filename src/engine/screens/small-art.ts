// What the displays with room for one line, across or down, share.
import { copyPicture } from '../../graphics/copy.js';
import { Frame, type Picture } from '../../graphics/frame.js';
import { drawArt, iconPixels } from '../art.js';
import type { Card, Surface } from './card.js';
import { endingOf } from './endings.js';
import { icons } from './icons.js';
import type { Area } from './stack.js';

/** The small picture that stands for a card, if it has one. */
export function iconOf({ game, outcome }: Surface, card: Card): Picture | undefined {
  switch (card.kind) {
    case 'menu':
      return (card.saysHeading && card.headingIcon) || card.art[card.index]?.icon;
    case 'title':
      return game?.icon ?? icons.joystick;
    case 'headline':
      return endingOf(outcome).small;
    case 'over':
      return endingOf(card.outcome, card.best).small;
    default:
      return undefined;
  }
}

/** As large as fits, in the middle of the area. */
export function drawIcon(frame: Frame, icon: Picture, { left, top, width, height }: Area): void {
  const scale = Math.max(1, Math.floor(Math.min(width, height) / iconPixels));
  drawArt(frame, icon, left + (width - icon.width * scale) / 2, top + (height - icon.height * scale) / 2, scale);
}

/** How far along an edge the mark for one of several entries goes. With more entries than pixels, some share one. */
export function markAt(index: number, count: number, length: number): number {
  return count > length ? Math.floor((index * length) / count) : index * Math.floor(length / count);
}

/** Lets `draw` treat a part of the display as all of it. */
export function drawWithin(surface: Surface, { left, top, width, height }: Area, draw: (part: Surface) => void): void {
  const frame = new Frame({ width, height, depth: surface.frame.depth });
  draw({ ...surface, frame });
  copyPicture(surface.frame, frame, left, top);
}
