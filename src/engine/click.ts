import type { Screen } from '../graphics/frame.js';
import type { Command } from './input.js';

export function clickCommand(x: number, y: number, { width, height, depth }: Screen): Command {
  return { type: 'click', x, y, width, height, depth };
}

/** The frame that a click fell on. A game may be on several displays, or have moved from the one that it began on. */
export function clickedScreen({ width, height, depth }: Command, usual: Screen): Screen {
  const isGiven = typeof width === 'number' && typeof height === 'number' && (depth === 'mono' || depth === 'colour');
  return isGiven ? { width, height, depth } : usual;
}
