import { refuse, shown } from '../core/checks.js';
import { UsageError } from '../core/errors.js';

/** A rectangle by its top left corner. With no width or height it is one pixel. */
export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width?: number;
  readonly height?: number;
}

const otherSizeNames = ['w', 'h', 'size', 'radius'];

function edgesOf(box: Box): [left: number, top: number, right: number, bottom: number] {
  const { x, y, width = 1, height = 1 }: Box = Object(box);
  if (![x, y, width, height].every((value) => typeof value === 'number' && !Number.isNaN(value))) {
    refuse('Each thing that overlaps() is given', 'like { x: 0, y: 0, width: 8, height: 8 }', box);
  }
  const misnamed = box.width === undefined && otherSizeNames.find((name) => name in box);
  if (misnamed) throw new UsageError(`overlaps() needs "width" and "height", not "${misnamed}", in ${shown(box)}.`);
  return [x, y, x + width, y + height];
}

/** Whether two rectangles cover any of the same ground. Two that are side by side do not. */
export function overlaps(a: Box, b: Box): boolean {
  const [left, top, right, bottom] = edgesOf(a);
  const [otherLeft, otherTop, otherRight, otherBottom] = edgesOf(b);
  return left < otherRight && otherLeft < right && top < otherBottom && otherTop < bottom;
}
