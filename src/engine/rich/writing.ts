// Text on a rich screen, in sizes that look the same on a coarse screen and on a fine one.
import type { Colour } from '../../graphics/colour.js';
import type { Font } from '../../graphics/font.js';
import { doubledFont } from '../../graphics/fonts/doubled.js';
import { normalFont } from '../../graphics/fonts/normal.js';
import { tinyFont } from '../../graphics/fonts/tiny.js';
import type { Frame, Screen } from '../../graphics/frame.js';
import { drawText, type TextStyle, textWidth } from '../../graphics/text.js';
import { shortened } from '../screens/stack.js';
import { paints } from './paints.js';
import { type Area, fillNight, fillPlate, inset, unitOf, wholeOf } from './shapes.js';

const sizes = ['huge', 'large', 'body', 'small'] as const;
export type Size = (typeof sizes)[number];

/** The font of that size, and then the smaller ones. */
export function fontsFrom(size: Size, screen: Screen): readonly Font[] {
  const double = doubledFont(normalFont);
  const fonts = [doubledFont(double), double, normalFont, tinyFont];
  const place = sizes.indexOf(size);
  return unitOf(screen) === 1 ? fonts.slice(place) : fonts.slice(Math.max(0, place - 1), -1);
}

export interface Writing {
  readonly size?: Size;
  readonly colour?: Colour;
  readonly align?: TextStyle['align'];
}

const shareAcross = { left: 0, centre: 0.5, right: 1 };

/** One line in the middle of an area's height. It gets smaller if it must, and is cut short if that is not enough. */
export function write(frame: Frame, text: string, area: Area, writing: Writing = {}): void {
  const { size = 'body', colour = paints.white, align = 'centre' } = writing;
  const fonts = fontsFrom(size, frame);
  const fits = (font: Font): boolean => font.height <= area.height && textWidth(text, { font }) <= area.width;
  const font = fonts.find(fits) ?? fonts.at(-1) ?? tinyFont;
  const [x, y] = [area.left + area.width * shareAcross[align], area.top + Math.floor((area.height - font.height) / 2)];
  drawText(frame, shortened(text, area.width, { font }), x, y, { font, colour, align });
}

/** A number and what it counts. */
export interface Figure {
  readonly label: string;
  readonly value: number | string;
  readonly colour?: Colour;
}

/** A plate with a label along its top. Gives the room that is left under that. */
export function drawLabelledPlate(frame: Frame, label: string, area: Area): Area {
  const unit = unitOf(frame);
  const inside = inset(area, 2 * unit);
  const labelHeight = 7 * unit;
  fillPlate(frame, area, paints.slate);
  write(frame, label, { ...inside, height: labelHeight }, { size: 'small', colour: paints.mist });
  return { ...inside, top: inside.top + labelHeight, height: inside.height - labelHeight };
}

export function drawFigure(frame: Frame, { label, value, colour }: Figure, area: Area, size: Size = 'large'): void {
  write(frame, String(value), drawLabelledPlate(frame, label, area), { size, colour });
}

/** One of `count` equal parts of an area, one above another or side by side, with gaps between them. */
export function partOf(area: Area, index: number, count: number, way: 'down' | 'across', gap: number): Area {
  const [start, length] = way === 'down' ? (['top', 'height'] as const) : (['left', 'width'] as const);
  const pitch = Math.floor((area[length] + gap) / count);
  const margin = Math.floor((area[length] + gap - pitch * count) / 2);
  return { ...area, [start]: area[start] + margin + index * pitch, [length]: pitch - gap };
}

/** A whole screen of figures, for a display that is not being played on. */
export function drawScoreboard(frame: Frame, figures: readonly Figure[]): void {
  const gap = 4 * unitOf(frame);
  const way = frame.width >= 2 * frame.height ? 'across' : 'down';
  const plateAt = (at: number): Area => partOf(inset(wholeOf(frame), gap), at, figures.length, way, gap);
  const [font] = fontsFrom('huge', frame);
  const areShort = figures.every(({ value }) => textWidth(String(value), { font }) <= plateAt(0).width - gap);
  fillNight(frame);
  figures.forEach((figure, at) => drawFigure(frame, figure, plateAt(at), areShort ? 'huge' : 'large'));
}
