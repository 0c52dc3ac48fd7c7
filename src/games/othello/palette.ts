import { blue, red, type Colour } from '../../graphics/colour.js';
import type { Side } from './rules.js';

export const sideColours: Record<Side, Colour> = { red, blue };
/** Thin lines and text in pure blue are hard to read on black. */
export const sideTints: Record<Side, Colour> = { red: 0xff7060, blue: 0x70a0ff };
