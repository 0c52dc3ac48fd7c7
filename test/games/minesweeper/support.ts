import { minesweeper } from '../../../src/games/minesweeper/index.js';
import { Play, type TestDisplay } from '../../support/play.js';

export class Sweep extends Play<ReturnType<typeof minesweeper.start>> {
  constructor(display: TestDisplay = 'web', changes = {}) {
    super(minesweeper, display, changes);
  }

  get view() {
    return JSON.parse(JSON.stringify(minesweeper.view?.(this.state)));
  }

  get rows(): string[] {
    return this.view.marks.match(new RegExp(`.{${this.view.width}}`, 'g'));
  }

  dig(x: number, y: number): this {
    return this.step({ commands: [{ type: 'dig', x, y }] });
  }

  flag(x: number, y: number): this {
    return this.step({ commands: [{ type: 'flag', x, y }] });
  }

  /** Does the work that the game is waiting for. `changes` replace parts of the answer. */
  answer(changes = {}): this {
    const answer = minesweeper.work?.(minesweeper.request?.(this.state) ?? null, () => 0);
    return this.step({ commands: [{ type: 'board', ...answer, ...changes }] });
  }

  /** Answers the first dig with mines where the picture has an M. */
  lay(picture: string[]): this {
    return this.answer({ mines: [...picture.join('')].flatMap((mark, cell) => (mark === 'M' ? [cell] : [])) });
  }
}

/** A wall of mines with a gap at its top, and two more behind it. */
// prettier-ignore
export const wall = [
  '........M',
  '......M..',
  '......M..',
  '......M..',
  '......M..',
  '......M..',
  '......M..',
  '......M..',
  '......M.M',
];

export const opened = (display: TestDisplay = 'web', changes = {}) => new Sweep(display, changes).dig(0, 0).lay(wall);

export function digEverySafeCell(game: Sweep): Sweep {
  wall.forEach((row, y) => [...row].forEach((mark, x) => mark === '.' && game.dig(x, y)));
  return game;
}
