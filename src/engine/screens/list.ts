// A menu on a display with room for several lines.
import { white } from '../../graphics/colour.js';
import { tinyFont } from '../../graphics/fonts/tiny.js';
import type { Frame } from '../../graphics/frame.js';
import { drawSprite, sprite } from '../../graphics/sprite.js';
import { drawText, type TextStyle, textWidth } from '../../graphics/text.js';
import { coverHeight, drawArt, iconPixels } from '../art.js';
import { colourOf, type MenuCard, type Surface } from './card.js';
import { drawCover, narrowCover } from './cover.js';
import { isSluggish } from './motion.js';
import { hintStyle, shortened } from './stack.js';

export const pointRight = sprite(['#..', '##.', '###', '##.', '#..']);
const rowPixels = 10;
const headingPixels = 14;
const iconLeft = 6;
const scrollBarPixels = 2;
const leastThumbPixels = 3;

interface List {
  readonly top: number;
  /** How many entries a page has, and the first that is in view. */
  readonly rows: number;
  readonly first: number;
}

/** A short display gives a row to the heading only if the list can spare one: it may be a question. */
function listOf({ height }: Frame, { index, labels }: MenuCard): List {
  const hasSpareRow = (labels.length + 1) * rowPixels < height;
  const top = height >= headingPixels + 3 * rowPixels ? headingPixels : 2 + (hasSpareRow ? rowPixels : 0);
  const rows = Math.floor((height - top) / rowPixels);
  return { top, rows, first: index - (index % rows) };
}

/** The entry whose row has this pixel, or the chosen one if the pixel is in its cover. */
export function listEntryAt(surface: Surface, card: MenuCard, x: number, y: number): number | undefined {
  const { top, rows, first } = listOf(surface.frame, card);
  const cover = coverOf(surface, card);
  if (cover && x >= cover.left) {
    const isOwn = card.art[card.index]?.game && y >= cover.top && y < cover.top + coverHeight;
    return isOwn ? card.index : undefined;
  }
  const row = Math.floor((y - top + 1) / rowPixels);
  return row >= 0 && row < rows && first + row < card.labels.length ? first + row : undefined;
}

/** Of a card's labels or pictures, those on its page. A list may have thousands. */
function inView<Item>(frame: Frame, card: MenuCard, items: readonly Item[]): Item[] {
  const { first, rows } = listOf(frame, card);
  return items.slice(first, first + rows);
}

function labelLeftOf({ frame, speed }: Surface, card: MenuCard): number {
  return !isSluggish(speed) && inView(frame, card, card.art).some(({ icon }) => icon)
    ? iconLeft + iconPixels + 3
    : iconLeft + 2;
}

/** Which game's cover goes beside the list, and where. There is none unless every label in view leaves room for it. */
function coverOf(surface: Surface, card: MenuCard) {
  const { frame, speed } = surface;
  const game = card.art[card.index]?.game ?? surface.game;
  const left = frame.width - narrowCover - scrollBarPixels - 1;
  const top = listOf(frame, card).top;
  const room = left - labelLeftOf(surface, card) - 1;
  const hasRoom = inView(frame, card, card.labels).every((label) => textWidth(label, { font: tinyFont }) <= room);
  const isUnderHeading = top > 2 && frame.height - top < coverHeight;
  if (!game || !hasRoom || isUnderHeading || isSluggish(speed)) return undefined;
  // On an OLED's page boundary, it is four pages to send and not five.
  return { game, left, width: narrowCover, top: 8 * Math.round((frame.height - coverHeight + top - 2) / 16) };
}

const styleWithin = (text: string, width: number): TextStyle => (textWidth(text) > width ? { font: tinyFont } : {});

/** A step moves the pointer and changes the cover, which is an eighth of the screen. */
export function drawList(surface: Surface, card: MenuCard): void {
  const { frame } = surface;
  const { heading, labels, art, index } = card;
  const { top, rows, first } = listOf(frame, card);
  const colour = colourOf(card);
  const cover = coverOf(surface, card);
  const labelLeft = labelLeftOf(surface, card);
  if (top > 2) {
    const style = styleWithin(heading, frame.width - 1);
    drawText(frame, shortened(heading, frame.width - 1, style), 1, 0, style);
    frame.fillRect(0, top - (top === headingPixels ? 4 : 3), frame.width, 1, hintStyle.colour);
  }
  inView(frame, card, labels).forEach((label, row) => {
    const y = top + row * rowPixels;
    const room = (cover?.left ?? frame.width) - labelLeft - 1;
    const style = styleWithin(label, room);
    const icon = art[first + row]?.icon;
    if (icon && labelLeft > iconLeft + iconPixels) drawArt(frame, icon, iconLeft, y);
    drawText(frame, shortened(label, room, style), labelLeft, style.font ? y + 1 : y, {
      ...style,
      colour: first + row === index ? colour : white,
    });
  });
  drawSprite(frame, pointRight, 1, top + (index - first) * rowPixels + 1, { colour });
  if (cover) drawCover(surface, cover.game, cover);
  if (labels.length <= rows) return;
  const thumbPixels = (frame.height - top) / Math.ceil(labels.length / rows);
  const thumbTop = Math.min(top + (first / rows) * thumbPixels, frame.height - leastThumbPixels);
  const height = Math.max(leastThumbPixels, thumbPixels);
  frame.fillRect(frame.width - scrollBarPixels, thumbTop, scrollBarPixels, height, hintStyle.colour);
}
