import { channels, dimmed } from '../../graphics/colour.js';
import { pixelChannelMilliamps } from '../../rig/power.js';

const fullLevel = 255;
const milliampsPerLevel = pixelChannelMilliamps / fullLevel;
// Dimming goes by steps, so that one more lit pixel does not change, and resend, all the others.
const dimmingStep = 0.85;

/** The level for a full channel at which a board of one-channel discs, one on every pixel, fits the budget. */
export function gameLevel(pixelCount: number, budgetMilliamps: number, percent?: number): number {
  const level =
    percent === undefined ? budgetMilliamps / (pixelCount * milliampsPerLevel) : (fullLevel * percent) / 100;
  return Math.max(1, Math.min(fullLevel, Math.floor(level)));
}

/** The picture at the brightest level, up to `topLevel`, that keeps within the budget. No lit channel goes dark. */
export function withinBudget(
  pixels: Uint32Array,
  topLevel: number,
  budgetMilliamps: number,
): { level: number; colours: Uint32Array } {
  for (let level = topLevel; ; level = Math.max(1, Math.floor(level * dimmingStep))) {
    // The half keeps rounding from taking a full channel one under its level.
    const colours = pixels.map((colour) => dimmed(colour, Math.min(1, (level + 0.5) / fullLevel)));
    const levels = colours.reduce((sum, colour) => channels(colour).reduce((a, b) => a + b, sum), 0);
    if (level === 1 || levels * milliampsPerLevel <= budgetMilliamps) return { level, colours };
  }
}
