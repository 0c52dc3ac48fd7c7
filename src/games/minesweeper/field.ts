/** Cells are numbered row by row from the top left. */
export type Cell = number;

export type Grid = { readonly width: number; readonly height: number };
export type Size = Grid & { readonly mineCount: number };

export const sizes = {
  '8x8': { width: 8, height: 8, mineCount: 8 },
  beginner: { width: 9, height: 9, mineCount: 10 },
  intermediate: { width: 16, height: 16, mineCount: 40 },
  expert: { width: 30, height: 16, mineCount: 99 },
} as const satisfies Record<string, Size>;
export type SizeName = keyof typeof sizes;

/** What a player can see of a cell. An open one is the digit of its neighbouring mines. */
export const Mark = { covered: '#', flag: 'F', hit: '*', empty: '0' } as const;

export const isCovered = (mark: string | undefined): boolean => mark === Mark.covered || mark === Mark.flag;

export const allCells = ({ width, height }: Grid): Cell[] => Array.from({ length: width * height }, (_, cell) => cell);

export const placeOf = ({ width }: Grid, cell: Cell): { x: number; y: number } => ({
  x: cell % width,
  y: Math.floor(cell / width),
});

/** The cell at a place that came from outside, if there is one. */
export function cellAt({ width, height }: Grid, x: unknown, y: unknown): Cell | undefined {
  return isIndex(x, width) && isIndex(y, height) ? y * width + x : undefined;
}

export function isIndex(value: unknown, count: number): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= 0 && value < count;
}

/** The other cells that are at most `reach` columns and rows away. */
export function around(grid: Grid, cell: Cell, reach = 1): Cell[] {
  const { x, y } = placeOf(grid, cell);
  const cells: Cell[] = [];
  for (let row = y - reach; row <= y + reach; row++) {
    for (let column = x - reach; column <= x + reach; column++) {
      const isInside = row >= 0 && column >= 0 && row < grid.height && column < grid.width;
      if (isInside && (row !== y || column !== x)) cells.push(row * grid.width + column);
    }
  }
  return cells;
}

/** The marks after digging these cells. An empty cell opens its neighbours in turn, and flags are left alone. */
export function uncover(grid: Grid, marks: string, mines: readonly Cell[], cells: readonly Cell[]): string {
  const isMine = new Set(mines);
  const result = [...marks];
  const toDig = [...cells];
  for (let cell = toDig.pop(); cell !== undefined; cell = toDig.pop()) {
    if (result[cell] !== Mark.covered) continue;
    const neighbours = around(grid, cell);
    result[cell] = isMine.has(cell) ? Mark.hit : String(neighbours.filter((other) => isMine.has(other)).length);
    if (result[cell] === Mark.empty) toDig.push(...neighbours);
  }
  return result.join('');
}
