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

function isInDisc(column: number, row: number, diameter: number): boolean {
  const centre = (diameter - 1) / 2;
  return (column - centre) ** 2 + (row - centre) ** 2 <= (diameter / 2 - edgeInset) ** 2;
}

/** Goes over only the part of a disc's square that is in the frame, since a disc may grow without end. */
function drawWhere(
  frame: Frame,
  { x, y, diameter }: { x: number; y: number; diameter: number },
  colour: AnyColour,
  isLit: (column: number, row: number) => boolean,
): void {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  for (let down = Math.max(0, top); down < frame.height && down - top < diameter; down++) {
    for (let across = Math.max(0, left); across < frame.width && across - left < diameter; across++) {
      if (isLit(across - left, down - top)) frame.set(across, down, colour);
    }
  }
}

/** A disc that fills the square whose top left is (x, y). */
export function fillDisc(frame: Frame, x: number, y: number, diameter: number, colour: AnyColour = white): void {
  drawWhere(frame, { x, y, diameter }, colour, (column, row) => isInDisc(column, row, diameter));
}

/** The rim of the same disc, one pixel thick. */
export function strokeDisc(frame: Frame, x: number, y: number, diameter: number, colour: AnyColour = white): void {
  const has = (column: number, row: number): boolean => isInDisc(column, row, diameter);
  const isInner = (column: number, row: number): boolean =>
    has(column - 1, row) && has(column + 1, row) && has(column, row - 1) && has(column, row + 1);
  drawWhere(frame, { x, y, diameter }, colour, (column, row) => has(column, row) && !isInner(column, row));
}
