import { type AnyColour, white } from './colour.js';
import type { Frame } from './frame.js';

/** A line one pixel thick, both ends included. */
export function drawLine(
  frame: Frame,
  x0: number,
  y0: number,
  x1: number,
  y1: number,
  colour: AnyColour = white,
): void {
  const [left, top] = [Math.floor(x0), Math.floor(y0)];
  const [across, down] = [Math.floor(x1) - left, Math.floor(y1) - top];
  const steps = Math.max(Math.abs(across), Math.abs(down), 1);
  // One of x and y moves a pixel a step, so only the steps that keep it in the frame are taken.
  const [from, by, side] = Math.abs(across) === steps ? [left, across, frame.width] : [top, down, frame.height];
  const first = Math.max(0, by < 0 ? from - side : -from);
  for (let count = 0; count <= side && first + count <= steps; count++) {
    const step = first + count;
    frame.set(Math.round(left + (across * step) / steps), Math.round(top + (down * step) / steps), colour);
  }
}

// Pulling the edge in a little makes even a disc three pixels across look round.
const edgeInset = 0.1;

/** The first and the last column of a disc's square that are lit in a row. If none is, the last comes before the first. */
function spanOf(row: number, diameter: number): [first: number, last: number] {
  const centre = (diameter - 1) / 2;
  const square = (diameter / 2 - edgeInset) ** 2 - (row - centre) ** 2;
  if (!(square >= 0)) return [Infinity, -Infinity];
  const half = Math.sqrt(square);
  return [Math.ceil(centre - half), Math.floor(centre + half)];
}

/** Goes over only the rows of a disc's square that are in the frame, since a disc may grow without end. */
function eachRow(
  frame: Frame,
  { x, y, diameter }: { x: number; y: number; diameter: number },
  colour: AnyColour,
  paint: (row: number, fill: (first: number, last: number) => void) => void,
): void {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  let down = Math.max(0, top);
  const fill = (first: number, last: number): void => {
    if (first <= last) frame.fillRect(left + first, down, last - first + 1, 1, colour);
  };
  for (; down < frame.height && down - top < diameter; down++) paint(down - top, fill);
}

/** A disc that fills the square whose top left is (x, y). */
export function fillDisc(frame: Frame, x: number, y: number, diameter: number, colour: AnyColour = white): void {
  eachRow(frame, { x, y, diameter }, colour, (row, fill) => fill(...spanOf(row, diameter)));
}

/** The rim of the same disc, one pixel thick. */
export function strokeDisc(frame: Frame, x: number, y: number, diameter: number, colour: AnyColour = white): void {
  eachRow(frame, { x, y, diameter }, colour, (row, fill) => {
    const [[first, last], above, below] = [spanOf(row, diameter), spanOf(row - 1, diameter), spanOf(row + 1, diameter)];
    // These have a lit pixel on all four sides.
    const [firstInner, lastInner] = [Math.max(first + 1, above[0], below[0]), Math.min(last - 1, above[1], below[1])];
    if (firstInner > lastInner) return fill(first, last);
    fill(first, firstInner - 1);
    fill(lastInner + 1, last);
  });
}
