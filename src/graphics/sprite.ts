import { refuse } from '../core/checks.js';
import { UsageError } from '../core/errors.js';
import { type AnyColour, black, type Colour, colourFrom, white } from './colour.js';
import { Frame, type Picture } from './frame.js';
import { LetteredFrame } from './lettering.js';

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

/** Nearly all that a game draws comes through here, so it makes no call for each pixel: QuickJS's calls are slow. */
function drawUnscaled(frame: Frame, picture: Sprite, left: number, top: number, style: SpriteStyle): void {
  const { width, height, pixels, solid } = picture;
  const target = frame.pixels;
  const given = style.colour ?? undefined;
  const colour = given === undefined ? given : colourFrom(given);
  const flat = frame.depth === 'mono' && colour !== black ? white : colour;
  const first = left < 0 ? -left : 0;
  const columns = Math.min(width, frame.width - left) - first;
  const rows = Math.min(height, frame.height - top);
  const step = style.flipX ? -1 : 1;
  // A wide row with no clear pixel, as in a tile or a background, is copied whole.
  const mayCopy = columns > 8 && step === 1 && flat === undefined && pixels instanceof Uint32Array;
  for (let row = top < 0 ? -top : 0; row < rows; row++) {
    let from = (style.flipY ? height - 1 - row : row) * width + (style.flipX ? width - 1 - first : first);
    let to = (top + row) * frame.width + left + first;
    const whole = mayCopy && pixels.subarray(from, from + columns);
    if (whole && !whole.includes(0)) {
      target.set(whole, to);
      continue;
    }
    for (const end = to + columns; to < end; to++, from += step) {
      const own = pixels[from];
      if (own) target[to] = flat ?? (own <= 0xffffff ? own : colourFrom(own));
      else if (solid?.[from]) target[to] = black;
    }
  }
}

/** Draws a picture's lit pixels with its top left at (x, y). What is behind the clear ones still shows. */
export function drawSprite(frame: Frame, picture: Sprite, x: number, y: number, style: SpriteStyle = {}): void {
  const { colour, scale = 1, flipX, flipY } = style;
  const { width, height, pixels, solid } = picture;
  if (x >= frame.width || y >= frame.height || x + width * scale <= 0 || y + height * scale <= 0) return;
  // Any other kind of frame may want to hear of each pixel.
  const isPlain = frame.constructor === Frame || frame instanceof LetteredFrame;
  if (scale === 1 && isPlain) return drawUnscaled(frame, picture, Math.floor(x), Math.floor(y), style);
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
