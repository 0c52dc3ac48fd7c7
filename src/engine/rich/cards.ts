// The engine's screens on a rich screen. Little moves on them, since every change has to go down the wire.
import type { Colour } from '../../graphics/colour.js';
import { tinyFont } from '../../graphics/fonts/tiny.js';
import type { Frame } from '../../graphics/frame.js';
import { textWidth, wordsOf, wrapped } from '../../graphics/text.js';
import { ticksPerSecond } from '../input.js';
import type { ScoreEntry } from '../score-book.js';
import { type Card, type NameCard, scoreInWords, type Surface } from '../screens/card.js';
import { crown, type Ending, endingOf } from '../screens/endings.js';
import { drawRichMenu } from './menu.js';
import { paints } from './paints.js';
import { drawPoster } from './poster.js';
import {
  type Area,
  drawPicture,
  fillArea,
  fillArrow,
  fillNight,
  fillPlate,
  inset,
  splitAcross,
  splitDown,
  square,
  unitOf,
  wholeOf,
} from './shapes.js';
import { drawFigure, type Figure, fontsFrom, partOf, write } from './writing.js';

// In units.
const promptHeight = 14;
const figuresHeight = 22;

/** Words in the middle of an area, on as many lines and in as large a size as there is room for. */
function drawHeadline(frame: Frame, text: string, room: Area, colour: Colour): void {
  const area = inset(room, 2 * unitOf(frame), 0);
  const choices = (['large', 'body', 'small'] as const).map((size) => {
    const [font = tinyFont] = fontsFrom(size, frame);
    const fits = (line: string): boolean => textWidth(line, { font }) <= area.width;
    return { size, pitch: Math.ceil(font.height * 1.25), isWhole: wordsOf(text).every(fits), fits };
  });
  const chosen =
    choices.find(({ isWhole, fits, pitch }) => isWhole && wrapped(text, fits).length * pitch <= area.height) ??
    choices.at(-1);
  if (!chosen) return;
  const { size, pitch, fits } = chosen;
  const lines = wrapped(text, fits).slice(0, Math.floor(area.height / pitch));
  const top = area.top + ((area.height - lines.length * pitch) >> 1);
  lines.forEach((line, at) => write(frame, line, { ...area, top: top + at * pitch, height: pitch }, { size, colour }));
}

/** A bar along the bottom, with the first of the wordings that fits. Gives the room above it. */
function drawPrompt(frame: Frame, wordings: readonly string[]): Area {
  const [above, bar] = splitDown(wholeOf(frame), frame.height - promptHeight * unitOf(frame));
  const [font] = fontsFrom('body', frame);
  const text = wordings.find((wording) => textWidth(wording, { font }) < bar.width - 2) ?? wordings.at(-1);
  fillArea(frame, bar, paints.navy);
  write(frame, text ?? '', bar);
  return above;
}

function recordFigures(best?: ScoreEntry, isTime?: boolean): Figure[] {
  if (!best) return [];
  const label = `${isTime ? 'BEST' : 'RECORD'} ${best.name}`;
  return [{ label, value: scoreInWords(best.score, isTime), colour: paints.yellow }];
}

/** Along the bottom of an area, or one above another on a narrow screen. Gives the room above them. */
function drawFigures(frame: Frame, figures: readonly Figure[], area: Area): Area {
  if (figures.length === 0) return area;
  const unit = unitOf(frame);
  const way = area.width < 100 * unit ? 'down' : 'across';
  const rows = way === 'down' ? figures.length : 1;
  const [above, below] = splitDown(area, area.height - (rows * (figuresHeight + 3) + 3) * unit);
  const margin = way === 'across' && figures.length === 1 ? Math.floor(area.width / 4) : 3 * unit;
  const row = inset(below, margin, 3 * unit);
  figures.forEach((figure, at) => drawFigure(frame, figure, partOf(row, at, figures.length, way, 3 * unit)));
  return above;
}

function drawTitle({ frame, game, speed, ageTicks }: Surface, card: Card & { kind: 'title' }): void {
  const unit = unitOf(frame);
  const room = drawPrompt(frame, [`Press ${card.press}`, card.press]);
  const recordHeight = card.best ? 11 * unit : 0;
  const isNarrow = frame.width < frame.height / 1.5;
  const [poster, words] = splitDown(
    room,
    Math.min(frame.height / 2, room.height - recordHeight - (isNarrow ? 40 : 22) * unit),
  );
  const [title, record] = splitDown(words, words.height - recordHeight);
  drawPoster(frame, poster, game, undefined, speed.stepTicks === 1 ? ageTicks : 0);
  drawHeadline(frame, card.title, title, paints.white);
  if (!card.best) return;
  const text = `${isNarrow ? 'Best' : 'High score'} ${card.best.score} ${card.best.name}`;
  write(frame, text, { ...record, height: 8 * unit }, { colour: paints.yellow });
}

const confettiTicks = 3 * ticksPerSecond;
const confettiBeatTicks = 6;
const confettiPieces = 14;
const confettiPaints = [paints.yellow, paints.cyan, paints.violet, paints.green, paints.red];

/** It falls for the first few seconds, and then stays where it is. */
function drawConfetti({ frame, ageTicks }: Surface, area: Area): void {
  const unit = unitOf(frame);
  const beat = Math.floor(Math.min(ageTicks, confettiTicks) / confettiBeatTicks);
  for (let piece = 0; piece < confettiPieces; piece++) {
    const x = area.left + ((piece + 0.4) * area.width) / confettiPieces;
    const y = area.top + (((piece * piece * 11 + beat * (2 + (piece % 2))) * unit) % (area.height - 3 * unit));
    const lean = (piece + beat) % 2;
    frame.fillRect(x, y, (2 + lean) * unit, (3 - lean) * unit, confettiPaints[piece % confettiPaints.length]);
  }
}

/** The picture goes over the headline, or beside it where there is not the height. */
function drawEnding(surface: Surface, { large, isHappy }: Ending, headline: string, area: Area): void {
  const { frame } = surface;
  const unit = unitOf(frame);
  const isLow = area.height < 56 * unit;
  const [picture, words] = isLow
    ? splitAcross(area, 40 * unit)
    : splitDown(area, area.height - Math.max((area.width < 100 * unit ? 36 : 20) * unit, area.height / 3));
  if (isHappy) drawConfetti(surface, picture);
  drawPicture(frame, large, inset(picture, unit));
  drawHeadline(frame, headline, words, isHappy ? paints.yellow : paints.white);
}

/** The letters run downward, because up and down choose which one to change. */
function drawName(surface: Surface, card: NameCard): void {
  const { frame } = surface;
  const unit = unitOf(frame);
  const start = card.isTyped ? 'Type it' : 'Your name';
  const room = drawPrompt(frame, [`${start}, then ${card.press}`, `Name, then ${card.press}`, card.press]);
  const isNarrow = frame.width < frame.height / 1.5;
  const [news, column] = isNarrow ? splitDown(room, room.height * 0.45) : splitAcross(room, room.width - 44 * unit);
  const [picture, words] = splitDown(news, news.height - 30 * unit);
  const [label, score] = splitDown(inset(words, unit), 10 * unit);
  drawPicture(frame, crown.large, inset(picture, 2 * unit));
  write(frame, 'High score!', label);
  write(frame, card.score, score, { size: 'large', colour: paints.yellow });
  const letters = [...card.name];
  const width = 20 * unit;
  const height = Math.min(column.height - 4 * unit, letters.length * 24 * unit);
  const tiles = inset(column, (column.width - width) >> 1, (column.height - height) >> 1);
  letters.forEach((letter, place) => {
    const tile = partOf(tiles, place, letters.length, 'down', 2 * unit);
    const isChosen = place === card.index;
    fillPlate(frame, tile, isChosen ? paints.yellow : paints.slate);
    write(frame, letter, inset(tile, unit), { size: 'large', colour: isChosen ? paints.night : paints.white });
    if (!isChosen) return;
    const middle = tile.top + (tile.height >> 1);
    fillArrow(frame, tile.left - 3 * unit - 1, middle, 4 * unit, -1, paints.yellow);
    fillArrow(frame, tile.left + tile.width + 3 * unit, middle, 4 * unit, 1, paints.yellow);
  });
}

function drawOver(surface: Surface, { outcome, best, press }: Card & { kind: 'over' }): void {
  const { frame } = surface;
  const { headline, score, isTime } = outcome;
  const own = score === undefined ? [] : [{ label: isTime ? 'TIME' : 'SCORE', value: scoreInWords(score, isTime) }];
  const room = press ? drawPrompt(frame, [`Play again: ${press}`, `Press ${press}`, press]) : wholeOf(frame);
  const above = drawFigures(frame, [...own, ...recordFigures(best, isTime)], room);
  drawEnding(surface, endingOf(outcome, best), headline, above);
}

export function drawRichCard(surface: Surface, card: Card): void {
  const { frame } = surface;
  if (card.kind === 'menu') return drawRichMenu(surface, card);
  fillNight(frame);
  switch (card.kind) {
    case 'title':
      return drawTitle(surface, card);
    case 'name':
      return drawName(surface, card);
    case 'over':
      return drawOver(surface, card);
    case 'headline':
      return drawEnding(surface, endingOf(surface.outcome), card.text, wholeOf(frame));
    case 'message':
      return drawHeadline(frame, card.text, wholeOf(frame), paints.white);
  }
}

/** The count before play goes on, with the game in view around it. */
export function drawRichCount(frame: Frame, count: number): void {
  const side = 28 * unitOf(frame);
  const plate = square((frame.width - side) >> 1, (frame.height - side) >> 1, side);
  fillPlate(frame, plate, paints.yellow, side / 4);
  write(frame, String(count), plate, { size: 'large', colour: paints.night });
}
