// The small text on a shrunken screen, as the terminal's own letters.
import type { Character } from '../../graphics/characters.js';
import { black, type Colour } from '../../graphics/colour.js';
import { Frame, type Picture } from '../../graphics/frame.js';
import type { Lettering } from '../../graphics/lettering.js';
import { drawText, textHeight, textWidth } from '../../graphics/text.js';
import { graphemes, sanitised, type Size, widthOf } from './text.js';

/** Text that is this many cells high can be read as it is. */
const leastLegibleRows = 3;

interface Found {
  readonly ink: Colour;
  readonly paper: Colour;
  /** Where its lit pixels are in the picture. */
  readonly strokes: readonly number[];
}

/** Looks for a text in the picture, which may be an older frame than the text's, or have paint over it. */
function find({ width, height, pixels }: Picture, line: Lettering): Found | undefined {
  const { text, x, y, font, scale } = line;
  const box = { width: textWidth(text, line), height: textHeight(line) + 2 * scale };
  if (x < 0 || y < 0 || x + box.width > width || y + textHeight(line) > height) return undefined;
  const shape = new Frame({ ...box, depth: 'mono' });
  drawText(shape, text, 0, 0, { font, scale });
  const [strokes, gaps]: [number[], number[]] = [[], []];
  shape.pixels.forEach((lit, at) => {
    const row = Math.floor(at / box.width);
    // Under the capitals there may be tails, or the next line.
    if (y + row < height && (lit || row < textHeight(line)))
      (lit ? strokes : gaps).push((y + row) * width + x + (at % box.width));
  });
  const ink = pixels[strokes[0] ?? -1];
  const isThere = strokes.every((at) => pixels[at] === ink) && gaps.every((at) => pixels[at] !== ink);
  return ink !== undefined && isThere ? { ink, paper: pixels[gaps[0] ?? -1] ?? black, strokes } : undefined;
}

function firstColumn(line: Lettering, length: number, cellWidth: number): number {
  const share = { left: 0, centre: 0.5, right: 1 }[line.align];
  return Math.round((line.x + share * textWidth(line.text, line)) / cellWidth - share * length);
}

/**
 * Rubs each small text out of `shades`, and gives the letters to put in its place, by their cell's number. A text with
 * no free cells near it is left out, the smallest first.
 */
export function liftLetters(
  shades: Picture,
  lines: readonly Lettering[],
  cellWidth: number,
  size: Size,
): Map<number, Character> {
  const cells = new Map<number, Character>();
  const small = lines.filter((line) => textHeight(line) < leastLegibleRows * 2 * cellWidth);
  for (const line of small.toSorted((a, b) => textHeight(b) - textHeight(a))) {
    const found = find(shades, line);
    if (!found) continue;
    for (const at of found.strokes) shades.pixels[at] = found.paper;
    const letters = graphemes(sanitised(line.text)).map((letter) => (widthOf(letter) === 1 ? letter : '?'));
    const wanted = Math.max(0, firstColumn(line, letters.length, cellWidth));
    // The rows of a list stay in line, and lose their ends if they must.
    const column = line.align === 'left' ? wanted : Math.max(0, Math.min(wanted, size.columns - letters.length));
    const shown = letters.slice(0, size.columns - column);
    const middle = (line.y + textHeight(line) / 2) / (2 * cellWidth);
    const row = [Math.floor(middle), Math.floor(middle) + (middle % 1 < 0.5 ? -1 : 1)].find(
      (each) => each >= 0 && each < size.rows && shown.every((_, at) => !cells.has(each * size.columns + column + at)),
    );
    if (row === undefined) continue;
    shown.forEach((text, at) =>
      cells.set(row * size.columns + column + at, { text, ink: found.ink, paper: found.paper }),
    );
  }
  return cells;
}
