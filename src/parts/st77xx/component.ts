import { refuse } from '../../core/checks.js';
import { type AnyColour, colourFrom } from '../../graphics/colour.js';
import type { Display } from '../common/display.js';

/** A colour TFT, for which Johnny-Five has no class. What is drawn stays on top of the game until it is cleared. */
export interface Tft {
  readonly width: number;
  readonly height: number;
  pixel(x: number, y: number, colour: AnyColour): void;
  fillRect(x: number, y: number, width: number, height: number, colour: AnyColour): void;
  fill(colour: AnyColour): void;
  /** Removes all that the other methods have drawn. */
  clear(): void;
}

/** @internal */
export function tftComponent({ pokes, chip: { screen } }: Display): Tft {
  const whole = (name: string, value: number): number =>
    Number.isFinite(value) ? Math.floor(value) : refuse(name, 'a number', value);

  function fillRect(x: number, y: number, width: number, height: number, colour: AnyColour): void {
    const [left, top] = [whole('x', x), whole('y', y)];
    const right = Math.min(screen.width, left + whole('The width', width));
    const bottom = Math.min(screen.height, top + whole('The height', height));
    const shown = colourFrom(colour);
    for (let row = Math.max(0, top); row < bottom; row++) {
      for (let column = Math.max(0, left); column < right; column++) pokes.set(column, row, shown);
    }
  }

  return {
    width: screen.width,
    height: screen.height,
    pixel: (x, y, colour) => fillRect(x, y, 1, 1, colour),
    fillRect,
    fill: (colour) => fillRect(0, 0, screen.width, screen.height, colour),
    clear: () => pokes.clear(),
  };
}
