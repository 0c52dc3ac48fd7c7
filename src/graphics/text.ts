import { refuse } from '../core/checks.js';
import { charactersOf, type Font, glyphsOf, textFrom } from './font.js';
import { normalFont } from './fonts/normal.js';
import { tinyFont } from './fonts/tiny.js';
import type { Frame } from './frame.js';
import { LetteredFrame } from './lettering.js';
import { drawSprite, type SpriteStyle } from './sprite.js';

export interface TextStyle extends Pick<SpriteStyle, 'colour' | 'scale'> {
  /** Default: `normalFont`. */
  readonly font?: Font;
  /** Which part of the text is at x. With `right`, x is the column just after it. Default: `left`. */
  readonly align?: 'left' | 'centre' | 'right';
  /** Breaks the text into lines of at most this many pixels, or with `true` into lines that stay in the frame. */
  readonly wrap?: boolean | number;
}

const letterGap = 1;
const shareLeftOfX = { left: 0, centre: 0.5, right: 1 };

/** The width on one line. */
export function textWidth(text: string | number, { font = normalFont, scale = 1 }: TextStyle = {}): number {
  const spaced = glyphsOf(textFrom(text), font).reduce((sum, glyph) => sum + glyph.width + letterGap, 0);
  return Math.max(0, spaced - letterGap) * scale;
}

/** The height of a capital. */
export function textHeight({ font = normalFont, scale = 1 }: TextStyle = {}): number {
  return font.height * scale;
}

/** From the top of one line to the top of the one under it: eight for the normal font, so a line a module. */
export const linePitch = (style: TextStyle): number => textHeight(style) + (style.scale ?? 1);

function drawOneLine(frame: Frame, text: string, x: number, y: number, style: TextStyle): void {
  const { font = normalFont, scale = 1, align = 'left' } = style;
  let left = Math.floor(x - textWidth(text, style) * shareLeftOfX[align]);
  if (frame instanceof LetteredFrame)
    frame.note({ text: textFrom(text), x: left, y: Math.floor(y), font, scale, align });
  for (const glyph of glyphsOf(text, font)) {
    if (left >= frame.width) return;
    drawSprite(frame, glyph, left, y, style);
    left += (glyph.width + letterGap) * scale;
  }
}

function linesOf(frame: Frame, text: string | number, x: number, style: TextStyle): string[] {
  const { wrap = false, align = 'left' } = style;
  if (wrap === false) return [textFrom(text)];
  if (wrap !== true && !(typeof wrap === 'number' && wrap > 0)) refuse('wrap', 'true, or a width in pixels', wrap);
  const room = { left: frame.width - x, centre: 2 * Math.min(x, frame.width - x), right: x };
  const fits = (line: string): boolean => textWidth(line, style) <= (wrap === true ? room[align] : wrap);
  return textFrom(text)
    .split(/\r\n?|\n/)
    .flatMap((paragraph) => (fits(paragraph) ? [paragraph] : inLines(paragraph.match(/\S+/g) ?? [], fits)));
}

/** Draws a text with the tops of its first line's capitals at y. */
export function drawText(frame: Frame, text: string | number, x: number, y: number, style: TextStyle = {}): void {
  linesOf(frame, text, x, style).forEach((line, row) => drawOneLine(frame, line, x, y + row * linePitch(style), style));
}

/** Draws a text in the middle of the frame. One with too many lines starts at the top. */
export function drawCentredText(frame: Frame, text: string | number, style: TextStyle = {}): void {
  const centred: TextStyle = { ...style, align: 'centre' };
  const extraLines = linesOf(frame, text, frame.width / 2, centred).length - 1;
  const top = Math.floor((frame.height - textHeight(style) - extraLines * linePitch(style)) / 2);
  drawText(frame, text, frame.width / 2, extraLines > 0 ? Math.max(0, top) : top, centred);
}

const sizes: readonly TextStyle[] = [{ scale: 2 }, {}, { font: tinyFont }];

/** The largest of double, normal and tiny size at which a text fits a space, if it fits at all. */
export function fittingStyle(text: string, width: number, height: number): TextStyle | undefined {
  return sizes.find((style) => textWidth(text, style) <= width && textHeight(style) <= height);
}

/** No screen has room for more, and a game's status line could be any length. */
const mostCharacters = 200;

/** A word cut into the fewest equal pieces that fit. */
function pieces(word: string, fits: (line: string) => boolean): string[] {
  const letters = charactersOf(word);
  for (let count = 1; count < letters.length; count++) {
    const size = Math.ceil(letters.length / count);
    const cut = Array.from({ length: count }, (_, index) => letters.slice(index * size, (index + 1) * size).join(''));
    if (cut.every(fits)) return cut.filter(Boolean);
  }
  return letters;
}

export function wordsOf(text: string): string[] {
  return text.slice(0, mostCharacters).split(/\s+/).filter(Boolean);
}

function inLines(words: readonly string[], fits: (line: string) => boolean): string[] {
  const lines: string[] = [];
  for (const word of words) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && fits(joined)) lines[lines.length - 1] = joined;
    else lines.push(...pieces(word, fits));
  }
  return lines;
}

/** Breaks a text into lines that fit, between words where it can. */
export function wrapped(text: string, fits: (line: string) => boolean): string[] {
  return inLines(wordsOf(text), fits);
}
