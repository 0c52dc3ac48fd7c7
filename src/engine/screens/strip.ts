// A display one line high: a module or a row of them, or a grid of NeoPixels.
import { type Colour, white } from '../../graphics/colour.js';
import { tinyFont } from '../../graphics/fonts/tiny.js';
import type { Frame, Picture } from '../../graphics/frame.js';
import { drawCentredText, drawText, type TextStyle, textWidth, wordsOf, wrapped } from '../../graphics/text.js';
import { ticksPerSecond } from '../input.js';
import { type Card, colourOf, type NameCard, noLetter, phrasesOf, type Surface } from './card.js';
import { icons } from './icons.js';
import { cellPixels, isFlashLit, isSmooth, pageOf, pageTicksOf, scrollText, scrollTicks } from './motion.js';
import { drawIcon, drawWithin, iconOf, markAt } from './small-art.js';

/** Long enough to read the first letter before it moves off. */
const firstLetterTicks = ticksPerSecond / 3;
const leastIconTicks = 1.5 * ticksPerSecond;
/** Room for a word of four large letters. */
const leastTextWidth = 23;

/** A phrase on as few pages as it takes, in the larger font unless the smaller saves a page or a broken word. */
function pagesOf(frame: Frame, phrase: string, colour: Colour): { text: string; style: TextStyle }[] {
  const fitsIn = (style: TextStyle) => (text: string) => textWidth(text, style) <= frame.width;
  const [large, small] = [{ colour }, { colour, font: tinyFont }];
  const isLarge = fitsIn(large)(phrase) || (!fitsIn(small)(phrase) && wordsOf(phrase).every(fitsIn(large)));
  const style = isLarge ? large : small;
  return wrapped(phrase, fitsIn(style)).map((text) => ({ text, style }));
}

export const scrolls = ({ speed, isSpare }: Surface): boolean => isSmooth(speed) && !isSpare;

export function drawPhrases(surface: Surface, phrases: readonly string[], colour: Colour): void {
  const pages = phrases.flatMap((phrase) => pagesOf(surface.frame, phrase, colour));
  if (pages.length > 1 && scrolls(surface)) {
    const ageTicks = Math.max(0, surface.ageTicks - firstLetterTicks);
    return scrollText({ ...surface, ageTicks }, phrases.join('  '), { colour });
  }
  const page = pageOf(surface, pages);
  if (page) drawCentredText(surface.frame, page.text, page.style);
}

/** The icon has the whole display for a while, then the phrases go by once, and so on round. */
function drawInTurn(surface: Surface, icon: Picture, phrases: readonly string[], colour: Colour): void {
  const { frame } = surface;
  const pages = phrases.flatMap((phrase) => pagesOf(frame, phrase, colour)).length;
  const isScrolled = pages > 1 && scrolls(surface);
  const textTicks = isScrolled
    ? firstLetterTicks + scrollTicks(surface, phrases.join('  '))
    : pages * pageTicksOf(surface);
  // The icon comes back for longer, or a long text would leave it hardly ever in view.
  const iconTicks = Math.max(leastIconTicks, pageTicksOf(surface));
  const roundTicks = iconTicks + textTicks + (isScrolled ? iconTicks : 0);
  const ageTicks = (surface.ageTicks % roundTicks) - iconTicks;
  if (ageTicks < 0 || ageTicks >= textTicks)
    drawIcon(frame, icon, { left: 0, top: 0, width: frame.width, height: frame.height });
  else drawPhrases({ ...surface, ageTicks }, phrases, colour);
}

/** A mark along the bottom edge, which shows which one of several this is. */
function drawPlace(frame: Frame, index: number, count: number): void {
  const markPixels = Math.max(1, Math.floor(frame.width / count));
  const margin = Math.max(0, Math.floor((frame.width - markPixels * count) / 2));
  frame.fillRect(margin + markAt(index, count, frame.width), frame.height - 1, markPixels, 1, white);
}

function drawName(surface: Surface, card: NameCard): void {
  const { frame } = surface;
  const { name, index } = card;
  const isWhole = frame.width >= name.length * (cellPixels - 2);
  const letters = [...name];
  // With room for only one letter, the one just typed says more than the empty place after it.
  const inView = letters[index] === noLetter ? index - 1 : index;
  letters.forEach((letter, place) => {
    if ((!isWhole && place !== inView) || (place === index && !isFlashLit(surface))) return;
    const centre = frame.width * (isWhole ? (place + 0.5) / name.length : 0.5);
    const top = Math.floor((frame.height - cellPixels) / 2);
    drawText(frame, letter, centre, top, { colour: colourOf(card), align: 'centre' });
  });
  drawPlace(frame, index, name.length);
}

/** What a small grid must still spell out, since the icon does not say it. Text there crawls by a letter at a time. */
function unsaidBy(icon: Picture, card: Exclude<Card, NameCard>): string[] {
  const phrases = phrasesOf(card);
  if (icon === icons.joystick || icon === icons.folder) return phrases;
  if (card.kind === 'title') return phrases.slice(1);
  return card.kind === 'over' ? phrases : [];
}

export function drawStrip(surface: Surface, card: Card): void {
  if (card.kind === 'name') return drawName(surface, card);
  const { width, height } = surface.frame;
  const icon = iconOf(surface, card);
  const phrases = phrasesOf(card);
  const colour = colourOf(card);
  const drawWords = (part: Surface, said = phrases): void => {
    drawPhrases(part, said, colour);
    if (card.kind === 'menu') drawPlace(part.frame, card.index, card.labels.length);
  };
  const side = height - (height % cellPixels);
  const beside = { left: side + 1, top: 0, width: width - side - 1, height };
  const isGrid = beside.width < leastTextWidth;
  if (!icon) {
    // Paging a name two letters at a time would say less than its initial does.
    const isInitial = card.kind === 'menu' && surface.isSpare && width < 2 * cellPixels;
    return drawWords(surface, isInitial ? phrases.slice(-1).map((label) => label.charAt(0)) : phrases);
  }
  if (isGrid) return drawInTurn(surface, icon, surface.isSpare ? [] : unsaidBy(icon, card), colour);
  const fitsBeside = (word: string): boolean => textWidth(word, { font: tinyFont }) <= beside.width;
  if (!scrolls(surface) && !phrases.flatMap(wordsOf).every(fitsBeside))
    return drawInTurn(surface, icon, phrases, colour);
  drawIcon(surface.frame, icon, { left: 0, top: 0, width: side, height });
  drawWithin(surface, beside, drawWords);
}
