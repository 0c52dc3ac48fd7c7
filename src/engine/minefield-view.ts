/** A view that the page knows how to draw. A game gives it from `Game.view`. */
export type MinefieldView = {
  readonly kind: 'minefield';
  readonly width: number;
  readonly height: number;
  /** A character a cell: `#` covered, `F` a flag, `*` a mine that was hit, or a digit. */
  readonly marks: string;
  readonly cursor: { readonly x: number; readonly y: number };
  readonly minesLeft: number;
  readonly seconds: number;
  readonly face: 'playing' | 'won' | 'lost' | 'cleared';
};
