import { allCells, around, type Cell, type Grid } from './field.js';

/** What an open cell still says: this many mines are among these undecided cells. */
interface Clue {
  readonly cells: readonly Cell[];
  readonly mines: number;
}

const Known = { nothing: 0, safe: 1, mine: 2 } as const;

/**
 * Plays boards of one size as a careful person would: from one number, from two numbers that share cells, and at the end
 * from the count of mines. Longer chains of reasoning would accept more boards, but those would feel like guessing.
 */
export class Deducer {
  readonly #cells: readonly Cell[];
  readonly #neighbours: readonly (readonly Cell[])[];
  /** The cells whose neighbours overlap with each cell's own. */
  readonly #partners: readonly (readonly Cell[])[];
  readonly #isMine: Uint8Array;
  readonly #known: Uint8Array;
  /** Open cells whose clue has changed since it was last read alone, and since it was last compared with others. */
  readonly #toRead = new Set<Cell>();
  readonly #toCompare = new Set<Cell>();

  constructor(grid: Grid) {
    this.#cells = allCells(grid);
    this.#neighbours = this.#cells.map((cell) => around(grid, cell));
    this.#partners = this.#cells.map((cell) => around(grid, cell, 2));
    this.#isMine = new Uint8Array(this.#cells.length);
    this.#known = new Uint8Array(this.#cells.length);
  }

  canClear(mines: readonly Cell[], firstDig: Cell): boolean {
    this.#isMine.fill(0);
    for (const mine of mines) this.#isMine[mine] = 1;
    this.#known.fill(Known.nothing);
    this.#decide([firstDig], Known.safe);
    while (this.#toRead.size > 0) {
      this.#readClues();
      this.#compareClues();
    }
    // Either every mine is found, and the count says that the rest is safe, or every safe cell is open.
    const undecided = this.#cells.filter((cell) => this.#known[cell] === Known.nothing);
    return new Set(undecided.map((cell) => this.#isMine[cell])).size <= 1;
  }

  #readClues(): void {
    for (const cell of this.#toRead) {
      this.#toRead.delete(cell);
      const { cells, mines } = this.#clueAt(cell);
      if (mines === 0) this.#decide(cells, Known.safe);
      else if (mines === cells.length) this.#decide(cells, Known.mine);
      else this.#toCompare.add(cell);
    }
  }

  /** Stops at the first find, because reading single clues is so much cheaper. */
  #compareClues(): void {
    for (const cell of this.#toCompare) {
      const clue = this.#clueAt(cell);
      for (const partner of clue.mines > 0 ? (this.#partners[cell] ?? []) : []) {
        if (this.#known[partner] !== Known.safe) continue;
        const other = this.#clueAt(partner);
        if (other.mines > 0 && (this.#compare(clue, other) || this.#compare(other, clue))) return;
      }
      this.#toCompare.delete(cell);
    }
  }

  /** If one clue's extra mines fill the cells that only it touches, the cells that only the other touches are safe. */
  #compare(more: Clue, fewer: Clue): boolean {
    const mines = more.cells.filter((cell) => !fewer.cells.includes(cell));
    if (mines.length !== more.mines - fewer.mines) return false;
    const safe = fewer.cells.filter((cell) => !more.cells.includes(cell));
    this.#decide(mines, Known.mine);
    this.#decide(safe, Known.safe);
    return mines.length + safe.length > 0;
  }

  #clueAt(cell: Cell): Clue {
    const cells: Cell[] = [];
    let mines = 0;
    for (const other of this.#neighbours[cell] ?? []) {
      if (this.#known[other] !== Known.nothing) continue;
      cells.push(other);
      mines += this.#isMine[other] ?? 0;
    }
    return { cells, mines };
  }

  #decide(cells: readonly Cell[], verdict: typeof Known.safe | typeof Known.mine): void {
    for (const cell of cells) {
      this.#known[cell] = verdict;
      if (verdict === Known.safe) this.#toRead.add(cell);
      for (const other of this.#neighbours[cell] ?? []) if (this.#known[other] === Known.safe) this.#toRead.add(other);
    }
  }
}
