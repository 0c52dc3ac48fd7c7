// A scene's text, for displays that have no room for Sprig's 20x16 letters. Each phrase stays as near as it can to the
// part of the map that it was written on.
import { black, type Colour, white } from '../../graphics/colour.js';
import { normalFont } from '../../graphics/fonts/normal.js';
import { tinyFont } from '../../graphics/fonts/tiny.js';
import type { Frame } from '../../graphics/frame.js';
import { drawText, linePitch, textWidth } from '../../graphics/text.js';
import { printable } from '../../core/text.js';
import { type Scene, sprigScreen, textGrid } from '../scene.js';

interface Size {
  readonly width: number;
  readonly height: number;
}

/** Where the map is on a display, and the side of one tile. */
export interface MapArea {
  readonly left: number;
  readonly top: number;
  readonly tile: number;
}

export interface Phrase {
  readonly text: string;
  readonly colour: Colour;
  readonly column: number;
  readonly row: number;
}

/** As large as fits, in the middle. With no map, it is where one of the usual 10x8 would be. */
export function mapArea({ width, height, hasMap }: Scene, room: Size, round = (length: number) => length): MapArea {
  const [columns, rows] = hasMap ? [width, height] : [10, 8];
  const most = Math.min(room.width / columns, room.height / rows);
  const tile = round(most) || most;
  return { left: round((room.width - tile * columns) / 2), top: round((room.height - tile * rows) / 2), tile };
}

/** The lines that have any text. Two spaces end a phrase. */
export function linesOf({ letters }: Scene): Phrase[][] {
  const lines = letters.map((line, row) => {
    const text = printable(Array.from(line, (letter) => letter?.text ?? ' ').join(''));
    return Array.from(text.matchAll(/\S+( \S+)*/g), ({ 0: phrase, index: column }) => {
      return { text: phrase, colour: line[column]?.colour ?? white, column, row };
    });
  });
  return lines.filter((line) => line.length > 0);
}

export function textOf(scene: Scene): string {
  return linesOf(scene)
    .flatMap((line) => line.map(({ text }) => text))
    .join(' ');
}

/** Where each of some things in a row starts: as near to its wanted middle as it can be, with no overlap. */
function spread(middles: readonly number[], lengths: readonly number[], room: number): number[] {
  let end = 0;
  const starts = lengths.map((length, index) => {
    const start = Math.max(end, Math.round((middles[index] ?? 0) - length / 2));
    end = start + length;
    return start;
  });
  let limit = Math.max(
    room,
    lengths.reduce((sum, length) => sum + length, 0),
  );
  for (let index = starts.length - 1; index >= 0; index--) {
    limit = starts[index] = Math.min(starts[index] ?? 0, limit - (lengths[index] ?? 0));
  }
  return starts;
}

export interface Spacing {
  widthOf(text: string): number;
  /** Between phrases. */
  readonly gap: number;
  readonly lineHeight: number;
}

export function placePhrases(
  scene: Scene,
  lines: readonly (readonly Phrase[])[],
  room: Size,
  area: MapArea,
  { widthOf, gap, lineHeight }: Spacing,
): (Phrase & { x: number; y: number })[] {
  const own = mapArea(scene, sprigScreen);
  const moved = (cells: number, side: 'left' | 'top'): number =>
    area[side] + ((cells * textGrid.cell - own[side]) * area.tile) / own.tile;
  const middles = lines.map(([first]) => moved((first?.row ?? 0) + 0.5, 'top'));
  const ys = spread(middles, Array<number>(lines.length).fill(lineHeight), room.height);
  // Phrases that start in the same column still do.
  const lefts = new Map<number, number>();
  for (const { text, column } of lines.flat()) {
    const left = moved(column + text.length / 2, 'left') - widthOf(text) / 2;
    lefts.set(column, Math.min(left, lefts.get(column) ?? left));
  }
  return lines.flatMap((line, index) => {
    const xs = spread(
      line.map(({ text, column }) => (lefts.get(column) ?? 0) + (widthOf(text) + gap) / 2),
      line.map(({ text }) => widthOf(text) + gap),
      room.width + gap,
    );
    return line.map((phrase, place) => ({ ...phrase, x: xs[place] ?? 0, y: ys[index] ?? 0 }));
  });
}

/** Lines that run on from each other, as few as will fit, for more text than there are rows. */
function reflowed(lines: readonly Phrase[][], fits: (text: string) => boolean): Phrase[][] {
  const joined: Phrase[] = [];
  for (const phrase of lines.flat()) {
    const last = joined.at(-1);
    const text = `${last?.text} ${phrase.text}`;
    if (last && fits(text)) joined[joined.length - 1] = { ...last, text };
    else joined.push(phrase);
  }
  return joined.map((phrase) => [{ ...phrase, column: (textGrid.columns - phrase.text.length) / 2 }]);
}

/** In our own fonts. On a mono display each phrase has a dark patch behind it. */
export function drawWords(scene: Scene, frame: Frame, area: MapArea): void {
  let lines = linesOf(scene);
  const rowsFor = (font: typeof tinyFont): number => Math.floor((frame.height + 1) / linePitch({ font }));
  const fitsAcross = (text: string, font = tinyFont): boolean => textWidth(text, { font }) <= frame.width;
  const isRoomy = lines.every((line) => fitsAcross(line.map(({ text }) => text).join(' '), normalFont));
  const font = isRoomy && lines.length <= rowsFor(normalFont) ? normalFont : tinyFont;
  if (lines.length > rowsFor(font)) lines = reflowed(lines, fitsAcross);
  const spacing = { widthOf: (text: string) => textWidth(text, { font }), gap: 3, lineHeight: linePitch({ font }) };
  const phrases = placePhrases(scene, lines, { width: frame.width, height: frame.height + 1 }, area, spacing);
  const isMono = frame.depth === 'mono';
  for (const { text, x, y } of isMono ? phrases : []) {
    frame.fillRect(x - 1, y - 1, spacing.widthOf(text) + 2, spacing.lineHeight + 1, black);
  }
  for (const { text, x, y, colour } of phrases) drawText(frame, text, x, y, { font, colour: isMono ? white : colour });
}
