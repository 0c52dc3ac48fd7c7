// A panel or a wall of LEDs, 16 or more each way: a picture, and words beside it or under it.
import { type Colour, dimmed, white } from '../../graphics/colour.js';
import { tinyFont } from '../../graphics/fonts/tiny.js';
import type { Frame, Picture } from '../../graphics/frame.js';
import { drawSprite, sprite } from '../../graphics/sprite.js';
import { drawText, linePitch, type TextStyle, textWidth, wordsOf, wrapped } from '../../graphics/text.js';
import { drawArt } from '../art.js';
import { type Card, colourOf, type MenuCard, type NameCard, phrasesOf, type Surface } from './card.js';
import { crown, endingOf } from './endings.js';
import { cellPixels, isFlashLit, pageOf, pageTicksOf } from './motion.js';
import { drawIcon, drawWithin, iconOf } from './small-art.js';
import type { Area } from './stack.js';
import { drawPhrases, scrolls } from './strip.js';

const largeSide = 2 * cellPixels;
const arrows = [sprite(['.#', '##', '.#']), sprite(['#.', '##', '#.'])] as const;

interface Page {
  readonly lines: readonly string[];
  readonly style: TextStyle;
}

/** A phrase as one still picture, in the larger font if that fits, with no word broken. */
function stillPage({ width, height }: Frame, phrase: string): Page | undefined {
  const pages = [{}, { font: tinyFont }].flatMap((style) => {
    const fits = (line: string): boolean => textWidth(line, style) <= width;
    return wordsOf(phrase).every(fits) ? { lines: wrapped(phrase, fits), style } : [];
  });
  return pages.find(({ lines, style }) => lines.length * linePitch(style) - 1 <= height);
}

/** Phrases take turns if each fits. Otherwise they go by on one line. */
function drawWords(surface: Surface, phrases: readonly string[], colour: Colour): void {
  const { frame } = surface;
  const pages = phrases.map((phrase) => stillPage(frame, phrase));
  const page = pages.every(Boolean) ? pageOf(surface, pages) : undefined;
  if (!page) {
    const line = { left: 0, top: (frame.height - cellPixels + 1) >> 1, width: frame.width, height: cellPixels };
    return drawWithin(surface, line, (part) => drawPhrases(part, phrases, colour));
  }
  const pitch = linePitch(page.style);
  const top = (frame.height - page.lines.length * pitch + 1) >> 1;
  page.lines.forEach((line, at) =>
    drawText(frame, line, frame.width / 2, top + at * pitch, { ...page.style, colour, align: 'centre' }),
  );
}

/** Where the picture and the words go. The picture is 16 pixels high if that leaves a line for the words. */
function split({ width, height }: Frame): { picture: Area; words: Area } {
  if (width >= 3 * largeSide) {
    const picture = { left: 0, top: 0, width: largeSide, height };
    return { picture, words: { ...picture, left: largeSide + 2, width: width - largeSide - 2 } };
  }
  const side = height >= largeSide + cellPixels ? largeSide : cellPixels;
  const used = Math.min(height, 2 * largeSide);
  const picture = { left: 0, top: ((height - used) >> 1) + Number(side === largeSide), width, height: side };
  const top = picture.top + side + 1;
  return { picture, words: { ...picture, top, height: ((height + used) >> 1) - top } };
}

/** An arrow on each side of the icon where there is more to see that way. */
function drawArrows(frame: Frame, { index, labels }: MenuCard, { left, top, width, height }: Area): void {
  if (width < height + 6) return;
  const style = { colour: dimmed(white, 0.4) };
  const y = top + (height - 3) / 2;
  if (index > 0) drawSprite(frame, arrows[0], left, y, style);
  if (index < labels.length - 1) drawSprite(frame, arrows[1], left + width - 2, y, style);
}

function drawMiddle(frame: Frame, picture: Picture, { left, top, width, height }: Area): void {
  drawArt(frame, picture, left + (width - picture.width) / 2, top + (height - picture.height) / 2);
}

/** In a row under the crown, or on a narrow grid two letters to a line. */
function drawName(surface: Surface, card: NameCard): void {
  const { frame } = surface;
  const letters = [...card.name];
  const isUpright = frame.height >= letters.length * cellPixels && frame.width < 2 * largeSide;
  const across = isUpright ? 1 : Math.min(letters.length, Math.floor(frame.width / cellPixels));
  const { picture, words } = split(frame);
  const isOneLine = across === letters.length;
  const area = isOneLine ? words : { left: 0, top: 0, width: frame.width, height: frame.height };
  const left = area.left + (area.width - across * cellPixels) / 2;
  const top = area.top + (area.height - Math.ceil(letters.length / across) * cellPixels + 1) / 2;
  if (isOneLine) drawMiddle(frame, picture.height >= largeSide ? crown.large : crown.small, picture);
  letters.forEach((letter, place) => {
    const isChosen = place === card.index;
    if (isChosen && !isFlashLit(surface)) return;
    const [x, y] = [left + ((place % across) + 0.5) * cellPixels, top + Math.floor(place / across) * cellPixels];
    drawText(frame, letter, x, y, { colour: isChosen ? colourOf(card) : white, align: 'centre' });
  });
}

/** With no room for both, the large picture comes first and then the words have the whole grid. */
function drawEnding(surface: Surface, card: Card & { kind: 'headline' | 'over' }): void {
  const { frame, ageTicks } = surface;
  const { large } = card.kind === 'over' ? endingOf(card.outcome, card.best) : endingOf(surface.outcome);
  const { picture, words } = split(frame);
  const phrases = phrasesOf(card, frame.width > largeSide ? 'HIGH SCORE' : 'BEST');
  if (picture.height >= largeSide) {
    drawMiddle(frame, large, picture);
    return drawWithin(surface, words, (part) => drawWords(part, phrases, colourOf(card)));
  }
  const pictureTicks = pageTicksOf(surface);
  if (ageTicks < pictureTicks) drawMiddle(frame, large, { left: 0, top: 0, width: frame.width, height: frame.height });
  else drawWords({ ...surface, ageTicks: ageTicks - pictureTicks }, phrases, colourOf(card));
}

export function drawGrid(surface: Surface, card: Card): void {
  if (card.kind === 'name') return drawName(surface, card);
  if (card.kind === 'headline' || card.kind === 'over') return drawEnding(surface, card);
  const { frame } = surface;
  const icon = iconOf(surface, card);
  const phrases = phrasesOf(card);
  if (!icon) return drawWords(surface, phrases, colourOf(card));
  const { picture, words } = split(frame);
  // Paging a name a few letters at a time on a spare display would say less than its icon does.
  if (surface.isSpare && !scrolls(surface) && frame.width <= largeSide)
    return drawIcon(frame, icon, { left: 0, top: 0, width: frame.width, height: frame.height });
  drawIcon(frame, icon, picture);
  if (card.kind === 'menu') drawArrows(frame, card, picture);
  drawWithin(surface, words, (part) => drawWords(part, phrases, colourOf(card)));
}
