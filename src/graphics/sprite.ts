import { refuse } from '../core/checks.js';
import { UsageError } from '../core/errors.js';
import { type AnyColour, black, type Colour, colourFrom, white } from './colour.js';
import type { Frame, Picture } from './frame.js';

/** A picture whose black pixels are clear. */
export interface Sprite extends Picture {
  /** 1 for each pixel that hides what is behind it even if it is black, as a PNG's outline does. */
  readonly solid?: Uint8Array;
}

export interface SpriteStyle {
  /** Replaces the colour of every lit pixel. */
  readonly colour?: AnyColour;
  /** How many pixels across each of the sprite's becomes. */
  readonly scale?: number;
  /** Swaps its left and right. */
  readonly flipX?: boolean;
  /** Swaps its top and bottom. */
  readonly flipY?: boolean;
}

function linesOf(art: unknown): readonly string[] {
  if (typeof art === 'string' && /\.(png|jpe?g|gif)$/i.test(art)) {
    throw new UsageError("sprite() takes rows of text. For a picture file, write: import ship from './ship.png';");
  }
  if (typeof art === 'string') return art.trim().split(/\s*\n\s*/);
  if (Array.isArray(art) && art.every((row) => typeof row === 'string')) return art;
  return refuse('What sprite() is given', "a list of rows in quotes, such as ['.#.', '###']", art);
}

/**
 * A picture from text: a list of rows, or one text with a line for each. `.` and space are clear, and other characters
 * are white unless the palette says.
 */
export function sprite(art: readonly string[] | string, palette: Readonly<Record<string, AnyColour>> = {}): Sprite {
  const rows = linesOf(art).map((line) => [...line]);
  const width = Math.max(0, ...rows.map((row) => row.length));
  const colourOf = (symbol: string): Colour =>
    colourFrom(palette[symbol] ?? (symbol === '.' || symbol === ' ' ? black : white));
  const symbols = rows.flatMap((row) => [...row, ...' '.repeat(width - row.length)]);
  return { width, height: rows.length, pixels: Uint32Array.from(symbols, colourOf) };
}

/** Draws a picture's lit pixels with its top left at (x, y). What is behind the clear ones still shows. */
export function drawSprite(frame: Frame, picture: Sprite, x: number, y: number, style: SpriteStyle = {}): void {
  const { colour, scale = 1, flipX, flipY } = style;
  const { width, height, pixels, solid } = picture;
  if (x >= frame.width || y >= frame.height || x + width * scale <= 0 || y + height * scale <= 0) return;
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const at = (flipY ? height - 1 - row : row) * width + (flipX ? width - 1 - column : column);
      const own = pixels[at];
      if (!own && !solid?.[at]) continue;
      const shown = own ? (colour ?? own) : black;
      if (scale === 1) {
        frame.set(x + column, y + row, shown);
        continue;
      }
      // Each block reaches to the next, so a scale such as 1.5 leaves no gaps.
      const [left, top] = [Math.floor(column * scale), Math.floor(row * scale)];
      const [right, bottom] = [Math.floor((column + 1) * scale), Math.floor((row + 1) * scale)];
      frame.fillRect(x + left, y + top, right - left, bottom - top, shown);
    }
  }
}
