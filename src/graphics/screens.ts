// The kinds of screen that get pictures of their own.
import type { Screen } from './frame.js';

const leastRichSide = 80;
const leastGridSide = 16;
const mostGridPixels = 1024;

/** In colour, with room for real pictures, as on a TFT. */
export function isRich({ width, height, depth }: Screen): boolean {
  return depth === 'colour' && Math.min(width, height) >= leastRichSide;
}

/** A panel or a wall of LEDs, with room for two lines of text or two LEDs to a square. */
export function isBigGrid({ width, height }: Screen): boolean {
  return Math.min(width, height) >= leastGridSide && width * height <= mostGridPixels;
}
