import type { Depth, Screen } from '../core/display.js';
import { type AnyColour, black, type Colour, colourFrom, white } from './colour.js';

export type { Depth, Screen };

/** Anything that can be shown: a frame, or what a chip model holds. Row by row from the top left. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint32Array;
}

/** What games draw into. Coordinates are rounded down, and whatever falls outside is clipped. */
export class Frame implements Screen, Picture {
  readonly width: number;
  readonly height: number;
  readonly depth: Depth;
  readonly pixels: Uint32Array;

  constructor({ width, height, depth }: Screen) {
    this.width = width;
    this.height = height;
    this.depth = depth;
    this.pixels = new Uint32Array(width * height);
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  get(x: number, y: number): Colour {
    return this.contains(x, y) ? (this.pixels[Math.floor(y) * this.width + Math.floor(x)] ?? black) : black;
  }

  set(x: number, y: number, colour: AnyColour = white): void {
    const shown = this.#shown(colour);
    if (this.contains(x, y)) this.pixels[Math.floor(y) * this.width + Math.floor(x)] = shown;
  }

  clear(): void {
    this.pixels.fill(black);
  }

  fillRect(x: number, y: number, width: number, height: number, colour: AnyColour = white): void {
    const shown = this.#shown(colour);
    const left = Math.max(0, Math.floor(x));
    const right = Math.min(this.width, Math.floor(x) + Math.floor(width));
    const bottom = Math.min(this.height, Math.floor(y) + Math.floor(height));
    for (let row = Math.max(0, Math.floor(y)); row < bottom && left < right; row++) {
      this.pixels.fill(shown, row * this.width + left, row * this.width + right);
    }
  }

  /** A rectangle's outline, one pixel thick. */
  strokeRect(x: number, y: number, width: number, height: number, colour: AnyColour = white): void {
    if (width < 1 || height < 1) return;
    this.fillRect(x, y, width, 1, colour);
    this.fillRect(x, y + Math.floor(height) - 1, width, 1, colour);
    this.fillRect(x, y, 1, height, colour);
    this.fillRect(x + Math.floor(width) - 1, y, 1, height, colour);
  }

  #shown(given: AnyColour): Colour {
    const colour = colourFrom(given);
    return this.depth === 'mono' && colour !== black ? white : colour;
  }
}

export function samePicture(a: Picture, b: Picture): boolean {
  if (a.width !== b.width || a.height !== b.height) return false;
  for (let index = 0; index < a.pixels.length; index++) if (a.pixels[index] !== b.pixels[index]) return false;
  return true;
}
