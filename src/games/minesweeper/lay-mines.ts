import { randomBelow, type Seed } from '../../engine/random.js';
import { Deducer } from './deduce.js';
import { allCells, around, type Cell, type Size } from './field.js';

/** Mines at random, on any cells but those kept clear. */
export function scatterMines(size: Size, seed: Seed, keptClear: readonly Cell[] = []): [mines: Cell[], next: Seed] {
  const free = allCells(size).filter((cell) => !keptClear.includes(cell));
  const mines: Cell[] = [];
  while (mines.length < size.mineCount) {
    let place: number;
    [place, seed] = randomBelow(seed, free.length);
    mines.push(...free.splice(place, 1));
  }
  return [mines, seed];
}

/**
 * Mines that leave an opening at the first dig and never call for a guess. Whole boards are dealt until one passes:
 * mending a failed board would be quicker, but it crowds the mines into the corners that are reached last.
 */
export function layFairMines(size: Size, seed: Seed, firstDig: Cell): Cell[] {
  const deducer = new Deducer(size);
  const opening = [firstDig, ...around(size, firstDig)];
  for (;;) {
    let mines: Cell[];
    [mines, seed] = scatterMines(size, seed, opening);
    if (deducer.canClear(mines, firstDig)) return mines;
  }
}
