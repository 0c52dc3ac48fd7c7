// A narrow, tall display, such as matrix modules stood on end: a letter a module.
import { white } from '../../graphics/colour.js';
import { drawTextColumn, scrollUpward, upwardScrollLength } from '../../graphics/scroll.js';
import { drawText, type TextStyle, textWidth, wordsOf, wrapped } from '../../graphics/text.js';
import { ticksPerSecond } from '../input.js';
import { type Card, colourOf, type NameCard, phrasesOf, type Surface } from './card.js';
import { cellPixels, isFlashLit, paceFor, pageOf, pageTicksOf, scrollText } from './motion.js';
import { drawIcon, drawWithin, iconOf, markAt } from './small-art.js';
import { drawStrip } from './strip.js';

type Style = TextStyle & { readonly scale: number };

/** A display that cannot slide a word in by a pixel this often just puts it there. */
const slowestSlideTicks = 4;
const quickestSlideTicks = 2;

const lettersInView = ({ frame }: Surface, { scale }: Style): number => Math.floor(frame.height / (cellPixels * scale));

function drawWords(surface: Surface, text: string, style: Style): void {
  const fits = (line: string): boolean => line.length <= lettersInView(surface, style);
  if (fits(text)) drawTextColumn(surface.frame, text, 0, style);
  else if (surface.isSpare) drawTextColumn(surface.frame, pageOf(surface, wrapped(text, fits)) ?? '', 0, style);
  else scrollText(surface, text, style);
}

/** One word's turn on the game-over screen. */
interface Turn {
  readonly ticks: number;
  draw(ageTicks: number): void;
}

function slidingTurn({ frame, speed }: Surface, word: string, style: Style): Turn {
  const stepTicks = Math.max(quickestSlideTicks, speed.frameTicks);
  const slides = stepTicks <= slowestSlideTicks;
  return {
    ticks: (slides ? cellPixels * stepTicks : speed.frameTicks) + ticksPerSecond,
    draw(ageTicks) {
      const cellsToGo = slides ? Math.max(0, cellPixels - Math.floor(ageTicks / stepTicks)) : 0;
      [...word].forEach((letter, index) => {
        const left = Math.floor((frame.width - textWidth(letter, style)) / 2) + cellsToGo * style.scale;
        drawText(frame, letter, left, index * cellPixels * style.scale, style);
      });
    },
  };
}

function scrollingTurn({ frame, speed }: Surface, word: string, style: Style): Turn {
  const pace = paceFor(speed.frameTicks, style.scale);
  return {
    ticks: Math.ceil(upwardScrollLength(frame, word, style) / pace.pixels) * pace.ticks,
    draw: (ageTicks) => scrollUpward(frame, word, Math.floor(ageTicks / pace.ticks) * pace.pixels, style),
  };
}

/** The words take turns, round and round or else stopping on the last. */
function drawTurns(surface: Surface, phrases: readonly string[], style: Style, goesRound: boolean): void {
  const turns = phrases
    .flatMap(wordsOf)
    .map((word) => (word.length > lettersInView(surface, style) ? scrollingTurn : slidingTurn)(surface, word, style));
  const roundTicks = turns.reduce((sum, { ticks }) => sum + ticks, 0);
  let ageTicks = goesRound ? surface.ageTicks % roundTicks : Math.min(surface.ageTicks, roundTicks - 1);
  for (const turn of turns) {
    if (ageTicks < turn.ticks) return turn.draw(ageTicks);
    ageTicks -= turn.ticks;
  }
}

function drawName(surface: Surface, { name, index }: NameCard, style: Style): void {
  const letters = [...name].map((letter, place) => (place === index && !isFlashLit(surface) ? ' ' : letter));
  const first = Math.max(0, index + 1 - lettersInView(surface, style));
  drawTextColumn(surface.frame, letters.slice(first).join(''), 0, style);
}

function drawLetters(surface: Surface, card: Card): void {
  const { frame } = surface;
  const style = { colour: colourOf(card), scale: Math.max(1, Math.floor(frame.width / cellPixels)) };
  if (card.kind === 'name') return drawName(surface, card, style);
  if (card.kind === 'headline') return drawTurns(surface, phrasesOf(card), style, false);
  if (card.kind === 'over') return drawTurns(surface, phrasesOf(card, 'HIGH SCRE'), style, true);
  drawWords(surface, phrasesOf(card).join(' '), style);
  if (card.kind !== 'menu') return;
  const markPixels = Math.max(1, Math.floor(frame.height / card.labels.length));
  frame.fillRect(frame.width - 1, markAt(card.index, card.labels.length, frame.height), 1, markPixels, white);
}

/** A menu's or a title's icon stays above the words. Game over's comes first, since its words need every module. */
export function drawUpright(surface: Surface, card: Card): void {
  const { frame, game, ageTicks } = surface;
  const { width, height } = frame;
  // A portrait game is made for this display, and its title and ending are the words alone.
  const icon = game?.portrait && card.kind !== 'menu' ? undefined : iconOf(surface, card);
  if (!icon || card.kind === 'headline') return drawLetters(surface, card);
  const whole = { left: 0, top: 0, width, height };
  if (card.kind === 'over') {
    const iconTicks = pageTicksOf(surface);
    if (ageTicks < iconTicks) return drawIcon(frame, icon, whole);
    return drawLetters({ ...surface, ageTicks: ageTicks - iconTicks }, card);
  }
  const under = { ...whole, top: width + 1, height: height - width - 1 };
  if (under.height <= width) return drawStrip(surface, card);
  drawIcon(frame, icon, { ...whole, height: width });
  drawWithin(surface, under, (part) => drawLetters(part, card));
}
