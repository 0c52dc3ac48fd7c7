// What NeoPixels draw, and how a picture is dimmed to fit a budget.
import { black, dimmed } from '../../graphics/colour.js';
import { reduceColours } from '../../graphics/palette.js';
import { usualMaxPixels } from './limits.js';

/** One colour of one WS2812 at full power. */
export const pixelChannelMilliamps = 20;
export const darkPixelMilliamps = 1;

export const fullLevel = 255;
const milliampsPerLevel = pixelChannelMilliamps / fullLevel;
// Dimming goes by steps, so that one more lit pixel does not change, and resend, all the others.
const dimmingStep = 0.85;

/** What the light needs at its dimmest. One lit pixel's worth will do, but for a grid so large that all white is far more. */
export const leastLitMilliamps = (count: number): number =>
  count > usualMaxPixels ? Math.ceil(3 * count * milliampsPerLevel) : pixelChannelMilliamps;

/** What a big panel's light needs for a full game board at an eighth of full power, where shades can be told apart. */
export const wellLitMilliamps = (count: number): number | undefined =>
  count > usualMaxPixels ? (count * pixelChannelMilliamps) / 8 : undefined;

/** The level for a full channel at which a board of one-channel discs, one on every pixel, fits the budget. */
export function gameLevel(pixelCount: number, budgetMilliamps: number, percent?: number): number {
  const level =
    percent === undefined ? budgetMilliamps / (pixelCount * milliampsPerLevel) : (fullLevel * percent) / 100;
  return Math.max(1, Math.min(fullLevel, Math.floor(level)));
}

function litMilliamps(colours: Int32Array): number {
  const levels = colours.reduce((sum, colour) => sum + (colour >> 16) + ((colour >> 8) & 0xff) + (colour & 0xff), 0);
  return levels * milliampsPerLevel;
}

function inFewColours(colours: Int32Array, most: number): Int32Array {
  const { palette, indices } = reduceColours(colours, most);
  return Int32Array.from(indices, (index) => palette[index] ?? black);
}

/** The picture at the brightest level, up to `topLevel`, that keeps within the budget. Dimming leaves no lit channel dark. */
export function withinBudget(
  pixels: Int32Array,
  topLevel: number,
  budgetMilliamps: number,
  mostColours: number | undefined,
): { level: number; colours: Int32Array } {
  for (let level = topLevel; ; level = Math.max(1, Math.floor(level * dimmingStep))) {
    const fits = (colours: Int32Array): boolean => level === 1 || litMilliamps(colours) <= budgetMilliamps;
    // The half keeps rounding from taking a full channel one under its level.
    const exact = pixels.map((colour) => dimmed(colour, Math.min(1, (level + 0.5) / fullLevel)));
    if (!fits(exact)) continue;
    // Dimming comes first, since it merges colours that would each have taken a place in the palette.
    const colours = mostColours ? inFewColours(exact, mostColours) : exact;
    if (fits(colours)) return { level, colours };
  }
}
