/** A square's name, from a1 at the top left to h8. */
export type Square = string;

/** Eight rows of eight characters, row 1 first. */
export type Grid = readonly string[];

export const boardSize = 8;
const columns = 'abcdefgh';

export const squareAt = (x: number, y: number): Square => `${columns.charAt(x)}${y + 1}`;

export function placeOf(square: Square): [x: number, y: number] {
  return [columns.indexOf(square.charAt(0)), Number(square.charAt(1)) - 1];
}

/** The squares of a game written as `f5d6c3`. */
export const movesIn = (text: string): Square[] => text.match(/[a-h][1-8]/g) ?? [];

/** Squares are numbered row by row, from 0 for a1. */
export const squareNumbered = (index: number): Square => squareAt(index % boardSize, Math.floor(index / boardSize));

export function numberOf(square: Square): number {
  const [x, y] = placeOf(square);
  return y * boardSize + x;
}

/** How many steps a chess king would need. */
export function distance(from: Square, to: Square): number {
  const [fromX, fromY] = placeOf(from);
  const [toX, toY] = placeOf(to);
  return Math.max(Math.abs(toX - fromX), Math.abs(toY - fromY));
}

const lines = Array.from({ length: boardSize }, (_, line) => line);

export function gridOf(cell: (square: Square) => string): Grid {
  return lines.map((y) => lines.map((x) => cell(squareAt(x, y))).join(''));
}

export function cellAt(grid: Grid, square: Square): string {
  const [x, y] = placeOf(square);
  return grid[y]?.charAt(x) ?? '';
}

export function withCell(grid: Grid, square: Square, cell: string): Grid {
  const [x, y] = placeOf(square);
  return grid.map((row, at) => (at === y ? row.slice(0, x) + cell + row.slice(x + 1) : row));
}
