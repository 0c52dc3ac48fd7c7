import { shown } from '../core/checks.js';
import { ArcadeError } from '../core/errors.js';
import { cssLevels } from './css-colour.js';

/** 0xRRGGBB. Black is off. */
export type Colour = number;

/** What is taken wherever a colour is: 0xRRGGBB, a CSS colour, or red, green and blue from 0 to 255. */
export type AnyColour = Colour | string | readonly number[];

export const black: Colour = 0x000000;
export const white: Colour = 0xffffff;
export const red: Colour = 0xff0000;
export const orange: Colour = 0xff7000;
export const yellow: Colour = 0xffff00;
export const green: Colour = 0x00ff00;
export const cyan: Colour = 0x00ffff;
export const blue: Colour = 0x0000ff;
export const magenta: Colour = 0xff00ff;

const byte = (level: number): number => (level > 255 ? 255 : level > 0 ? level : 0);

/** A level beyond 0 or 255 stops there, so a fade that overshoots is still a colour. */
export function rgb(r: number, g: number, b: number): Colour {
  return (byte(r) << 16) | (byte(g) << 8) | byte(b);
}

// A game names the same few colours for every pixel of every frame.
const parsed = new Map<string, Colour>();
const mostParsed = 1000;

function parse(value: unknown): Colour {
  const levels: unknown[] = typeof value === 'string' ? cssLevels(value) : Array.isArray(value) ? value : [];
  const [r, g, b] = levels.map((level) =>
    typeof level === 'number' && level >= 0 && level <= 255 ? Math.round(level) : undefined,
  );
  if (r === undefined || g === undefined || b === undefined) {
    const examples = "0xff8000, 'green', '#ff8000', 'rgb(0, 80, 255)' or [0, 80, 255]";
    throw new ArcadeError(`${shown(value)} is not a colour. Try ${examples}.`);
  }
  const colour = rgb(r, g, b);
  if (parsed.size >= mostParsed) parsed.clear();
  if (typeof value === 'string') parsed.set(value, colour);
  return colour;
}

/** Reads an `AnyColour`, and refuses anything else. */
export function colourFrom(value: unknown): Colour {
  if (typeof value === 'number' && value >= 0 && value <= 0xffffff) return value | 0;
  return (typeof value === 'string' ? parsed.get(value) : undefined) ?? parse(value);
}

export function channels(colour: Colour): [red: number, green: number, blue: number] {
  return [(colour >> 16) & 0xff, (colour >> 8) & 0xff, colour & 0xff];
}

/** The colour at a fraction of its brightness. A lit channel stays lit, so a dim colour is never lost. */
export function dimmed(colour: AnyColour, fraction: number): Colour {
  const dim = (level: number): number => (level > 0 && fraction > 0 ? Math.max(1, Math.floor(level * fraction)) : 0);
  const [r, g, b] = channels(colourFrom(colour));
  return rgb(dim(r), dim(g), dim(b));
}

/** The top five bits of red, six of green and five of blue, which is all that a TFT is sent. */
export const toRgb565 = (colour: Colour): number =>
  ((colour >> 8) & 0xf800) | ((colour >> 5) & 0x07e0) | ((colour >> 3) & 0x001f);
