import fc from 'fast-check';
import {
  bitboardsOf,
  leader,
  legalMoves,
  openingPosition,
  play,
  playThrough,
  scoreOf,
} from '../../../src/games/othello/rules.js';
import { boardsOf, final1977, plainMove, tie, wipeOut } from '../../support/othello-games.js';
import { perft, publishedCounts } from '../../support/perft.js';

const squares = [...'12345678'].flatMap((row) => [...'abcdefgh'].map((column) => column + row));

test.each(publishedCounts.slice(0, 8).map((count, index) => [index + 1, count]))(
  'depth %i has %i move sequences',
  (depth, count) => {
    expect(perft(depth, ...bitboardsOf(openingPosition))).toBe(count);
  },
);

test('red starts on d5 and e4, and moves first', () => {
  expect(openingPosition.board.slice(3, 5)).toEqual(['...BR...', '...RB...']);
  expect(openingPosition.turn).toBe('red');
  expect(legalMoves(openingPosition)).toEqual(['d3', 'c4', 'f5', 'e6']);
});

test.each([
  ['the wipe-out', wipeOut, { red: 13, blue: 0 }, 'red', 0],
  ['the 1977 final', final1977, { red: 34, blue: 30 }, 'red', 2],
])('%s ends as published', (_name, moves, score, winner, passes) => {
  const { position, movers } = playThrough(moves);
  expect(movers).toHaveLength(moves.length);
  expect(scoreOf(position)).toMatchObject(score);
  expect(leader(position)).toBe(winner);
  expect(legalMoves(position)).toEqual([]);
  expect(movers.filter((side, index) => side === movers[index - 1])).toHaveLength(passes);
});

test('a tie has no winner', () => {
  expect(boardsOf(tie).at(-1).join('').match(/R/g)).toHaveLength(32);
  expect(leader(playThrough(tie).position)).toBeUndefined();
});

test('discs flip in all eight directions at once', () => {
  const board = ['R..R..R.', '.B.B.B..', '..BBB...', 'RBB.BBBR', '..BBB...', '.B.B.B..', 'R..B..B.', '...R...R'];
  expect(play({ board, turn: 'red' }, 'd4').board).toEqual(
    board.map((row, y) => (y === 3 ? 'RRRRRRRR' : row.replaceAll('B', 'R'))),
  );
});

test('a run of discs does not wrap round the edge', () => {
  const board = ['......RB', '.......B', 'R.......', ...Array(5).fill('........')];
  expect(legalMoves({ board, turn: 'red' })).toEqual([]);
});

test.each(['d4', 'a1', 'c3', 'i9', 'd33', ''])('"%s" is not an opening move', (square) => {
  expect(play(openingPosition, square)).toBeUndefined();
});

test('a list of moves is played only as far as it is legal', () => {
  expect(playThrough(['f5', 'd6', 'a1', 'c3']).movers).toEqual(['red', 'blue']);
});

test('on any board, the bitboards agree with walking each line', () => {
  // Mostly blue, for long runs.
  const row = fc.string({ unit: fc.constantFrom(...'.RBBB'), minLength: 8, maxLength: 8 });
  const property = fc.property(fc.array(row, { minLength: 8, maxLength: 8 }), (board) => {
    const position = { board, turn: 'red' as const };
    const expected = squares.map((square) => plainMove(board, 'R', square));
    expect(squares.map((square) => play(position, square)?.board)).toEqual(expected);
    expect(legalMoves(position)).toEqual(squares.filter((_, index) => expected[index]));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
