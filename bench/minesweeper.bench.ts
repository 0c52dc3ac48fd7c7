import { sizes } from '../src/games/minesweeper/field.js';
import { layFairMines } from '../src/games/minesweeper/lay-mines.js';
import { benchmark, median, report } from './report.js';

const boards = 1000;

benchmark(() => {
  // Beginner goes first, so that its worst case includes code that is not yet compiled.
  for (const [name, atMost] of [
    ['beginner', 20],
    ['intermediate', 1000],
    ['expert', 1000],
  ] as const) {
    const size = sizes[name];
    const timesMs = Array.from({ length: boards }, (_, seed) => {
      // Every other first dig is in a corner, where the opening is smallest and the fewest boards pass.
      const firstDig = seed % 2 === 0 ? 0 : seed % (size.width * size.height);
      const startMs = performance.now();
      layFairMines(size, seed, firstDig);
      return performance.now() - startMs;
    });
    report(`No-guess ${name} board, median`, median(timesMs), 'ms');
    report(`No-guess ${name} board, worst of ${boards}`, Math.max(...timesMs), 'ms', { atMost });
  }
});
