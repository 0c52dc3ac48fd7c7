import { movesIn } from '../../src/games/othello/squares.js';

/** The shortest kind of game: red wins 13-0. */
export const wipeOut = movesIn('f5d6c5f6e7f4g5e6e3');

/** The 1977 world championship final: red wins 34-30, and there are two passes. */
export const final1977 = movesIn(
  'f5d6c3f3f4d3c4g6f6e6c5c6d7d8e7g5e3d2g4h3f7b5h5g3b4b6c8b8c7e8' +
    'f8g8h4h6e2d1c1a3a6a5e1f2g7c2a4h8a2b7f1b3b1b2h7a7a8a1g1g2h2h1',
);

/** Random moves that end 32-32. */
export const tie = movesIn(
  'f5f6f7g7c4e3f4f3e2c3g2e7c2e1g4g3h8d3f2b3f8g1h1g6h6f1g5c6d6b1' +
    'b6h2a2g8h7d7e6b4d2a3b2e8a5b7c8a4h3h5d8b5c7h4d1c5a6a8b8c1a1a7',
);

/** Where the pots point at a square, from 0 to 1: the middle of its two bands. */
export function potsAt(square: string): { x: number; y: number } {
  return { x: ('abcdefgh'.indexOf(square[0]) + 0.5) / 8, y: (Number(square[1]) - 0.5) / 8 };
}

const directions = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy])).filter(([dx, dy]) => dx || dy);

/** The rules the slow and obvious way, to check the real ones against. Nothing for an illegal move. */
export function plainMove(board: readonly string[], disc: string, square: string): string[] | undefined {
  const cells = board.map((row) => [...row]);
  const [x, y] = ['abcdefgh'.indexOf(square[0]), Number(square[1]) - 1];
  const turned = directions.flatMap(([dx, dy]) => {
    const run: number[][] = [];
    for (let step = 1; ; step++) {
      const cell = cells[y + dy * step]?.[x + dx * step] ?? '.';
      if (cell === '.') return [];
      if (cell === disc) return run;
      run.push([x + dx * step, y + dy * step]);
    }
  });
  if (cells[y][x] !== '.' || turned.length === 0) return undefined;
  for (const [column, row] of [[x, y], ...turned]) cells[row][column] = disc;
  return cells.map((row) => row.join(''));
}

/** The board after each move of a game, as eight rows of `R`, `B` and `.`. */
export function boardsOf(moves: readonly string[]): string[][] {
  let board = ['........', '........', '........', '...BR...', '...RB...', '........', '........', '........'];
  let [mover, other] = ['R', 'B'];
  return moves.map((square) => {
    if (!plainMove(board, mover, square)) [mover, other] = [other, mover];
    board = plainMove(board, mover, square);
    [mover, other] = [other, mover];
    return board;
  });
}
