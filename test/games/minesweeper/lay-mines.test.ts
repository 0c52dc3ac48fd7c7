import { safeCells } from './solver.js';
import { Sweep } from './support.js';

function solve(game: Sweep, mineCount: number): string {
  const mines = new Set<number>();
  for (let { view } = game; view.face === 'playing'; { view } = game) {
    const safe = safeCells(view, mineCount, mines);
    if (safe.length === 0) return 'stuck';
    game.step({
      commands: safe.map((cell) => ({ type: 'dig', x: cell % view.width, y: Math.floor(cell / view.width) })),
    });
  }
  return game.view.face;
}

test.each([
  [200, 'beginner', 'pixels', 8, 8, 8],
  [700, 'beginner', 'web', 9, 9, 10],
  [80, 'intermediate', 'web', 16, 16, 40],
  [20, 'expert', 'web', 30, 16, 99],
] as const)('%i %s boards on %s open an area and need no guess', (boards, size, display, width, height, mineCount) => {
  const failures: string[] = [];
  for (let seed = 0; seed < boards; seed++) {
    const [x, y] = [seed % width, Math.floor(seed / 3) % height];
    const game = new Sweep(display, { seed, settings: { size } }).dig(x, y).answer();
    const result = game.rows[y][x] === '0' ? solve(game, mineCount) : 'no opening';
    if (result !== 'won' || game.view.minesLeft !== mineCount) failures.push(`seed ${seed}: ${result}`);
  }
  expect(failures).toEqual([]);
});

test('the same solver does get stuck on boards that are laid at random', () => {
  const results = Array.from({ length: 120 }, (_, seed) => new Sweep('web', { seed, classic: true }).dig(4, 4))
    .filter((game) => game.rows[4][4] === '0')
    .map((game) => solve(game, 10));
  expect(new Set(results)).toEqual(new Set(['won', 'stuck']));
});

test('the seed decides the board', () => {
  const rows = (seed) => new Sweep('web', { seed }).dig(4, 4).answer().rows;
  expect(rows(7)).toEqual(rows(7));
  expect(rows(7)).not.toEqual(rows(8));
});
