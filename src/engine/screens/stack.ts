// Centred lines of text on a display with room for several.
import { charactersOf } from '../../graphics/font.js';
import { tinyFont } from '../../graphics/fonts/tiny.js';
import { drawText, textHeight, type TextStyle, textWidth, wordsOf, wrapped } from '../../graphics/text.js';
import type { Surface } from './card.js';
import { isSluggish } from './motion.js';

export type Line = readonly [text: string, style: TextStyle];

export interface Area {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

export const hintStyle = { font: tinyFont, colour: 0x909090 };
const leastGap = 2;
const mostGap = 6;

const dots = '...';

/** The text, or as much of it as fits with dots after it. */
export function shortened(text: string, width: number, style: TextStyle): string {
  if (textWidth(text, style) <= width) return text;
  let [kept, room] = ['', width - textWidth(dots, style)];
  // No character is under a pixel wide, so the rest of a very long text need not be read.
  for (const character of charactersOf(text.slice(0, width))) {
    room -= textWidth(character, style) + 1;
    if (room < 0) break;
    kept += character;
  }
  return kept.trimEnd() + dots;
}

/** The tails of large letters would reach the next line. */
const lineHeight = ([text, style]: Line): number =>
  textHeight(style) + (style.scale === 2 && /[gjpqy]/.test(text) ? 2 : 0);

const heightOf = (lines: readonly Line[]): number =>
  lines.reduce((sum, line) => sum + lineHeight(line) + leastGap, -leastGap);

/** A heading over some lines, each as large as there is room for. The last line says what to press, so it goes last. */
export function drawStack({ frame, speed }: Surface, area: Area, [heading, style]: Line, below: readonly Line[]): void {
  const { left, width, height } = area;
  const wrap = ([text, own]: Line): Line[] =>
    wrapped(text, (line) => textWidth(line, own) <= width).map((line) => [line, own]);
  const tiny = below.map(([text, own]): Line => [text, { ...own, font: tinyFont }]);
  const canBeLarge = !isSluggish(speed) && wordsOf(heading).every((word) => textWidth(word, { scale: 2 }) <= width);
  const choices = (canBeLarge ? [2, 1] : [1]).flatMap((scale) =>
    [below, tiny].map((rest) => [...wrap([heading, { ...style, scale }]), ...rest.flatMap(wrap)]),
  );
  const lines = choices.find((choice) => heightOf(choice) <= height) ?? choices.at(-1) ?? [];
  while (heightOf(lines) > height) lines.splice(below.length > 0 && lines.length > 2 ? -2 : -1, 1);

  const spare = height - heightOf(lines);
  const airing = Math.min(mostGap - leastGap, Math.floor(spare / (lines.length + 1)));
  let top = area.top + Math.floor((spare - airing * (lines.length - 1)) / 2);
  for (const [text, own] of lines) {
    drawText(frame, text, left + width / 2, top, { ...own, align: 'centre' });
    top += lineHeight([text, own]) + leastGap + airing;
  }
}
