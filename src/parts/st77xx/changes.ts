// Which rectangles of the picture to send.
import { areaOf, type Window } from '../../link/sketch/screen/steps.js';

// In the time that the bus takes over a pixel: starting another rectangle, and each change of colour inside one.
const windowCost = 48;
const edgeCost = 8;

type Growing = { -readonly [Side in keyof Window]: number };

const around = (a: Window, b: Window): Window => ({
  left: Math.min(a.left, b.left),
  right: Math.max(a.right, b.right),
  top: Math.min(a.top, b.top),
  bottom: Math.max(a.bottom, b.bottom),
});

/** One row's stretches of changed pixels, joined across any gap that is cheaper to paint again than to skip. */
function changedSpans(wanted: Uint16Array, held: Uint16Array, width: number, y: number): Growing[] {
  const spans: Growing[] = [];
  let span: Growing | undefined;
  let gapCost = 0;
  for (let x = 0, at = y * width; x < width; x++, at++) {
    if (wanted[at] !== held[at]) {
      if (span) span.right = x;
      else spans.push((span = { left: x, right: x, top: y, bottom: y }));
      gapCost = 0;
    } else if (span) {
      gapCost += wanted[at] === wanted[at - 1] ? 1 : 1 + edgeCost;
      if (gapCost > windowCost) span = undefined;
    }
  }
  return spans;
}

/** Rectangles that cover every pixel that differs, from the top down. */
export function changedRectangles(wanted: Uint16Array, held: Uint16Array, width: number): Window[] {
  const rectangles: Growing[] = [];
  let open: Growing[] = [];
  for (let y = 0; y * width < wanted.length; y++) {
    // One that has been left this far behind would cost more to stretch than to begin again.
    open = open.filter(({ left, right, bottom }) => (y - bottom - 1) * (right - left + 1) <= windowCost);
    for (const span of changedSpans(wanted, held, width, y)) {
      let [best, leastWaste] = [span, windowCost];
      for (const rectangle of open) {
        const waste = areaOf(around(rectangle, span)) - areaOf(rectangle) - areaOf(span);
        if (waste < leastWaste) [best, leastWaste] = [rectangle, waste];
      }
      if (best !== span) Object.assign(best, around(best, span));
      else for (const list of [rectangles, open]) list.push(span);
    }
  }
  if (rectangles.length < 2) return rectangles;
  const whole = rectangles.reduce(around);
  const apart = rectangles.reduce((cost, rectangle) => cost + areaOf(rectangle) + windowCost, 0);
  return areaOf(whole) + windowCost <= apart ? [whole] : rectangles;
}

/** The pixels of each rectangle in turn, row by row. */
export function pixelsIn(picture: Uint16Array, width: number, rectangles: readonly Window[]): Uint16Array {
  const pixels = new Uint16Array(rectangles.reduce((sum, rectangle) => sum + areaOf(rectangle), 0));
  let count = 0;
  for (const { left, right, top, bottom } of rectangles) {
    for (let y = top; y <= bottom; y++, count += right - left + 1) {
      pixels.set(picture.subarray(y * width + left, y * width + right + 1), count);
    }
  }
  return pixels;
}
