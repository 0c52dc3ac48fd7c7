import { countEmpties, movesOf } from '../../../src/games/othello/bitboard.js';
import { analyses } from '../../../src/games/othello/computer/analyse.js';
import { Budget } from '../../../src/games/othello/computer/budget.js';
import { trainedEvaluation } from '../../../src/games/othello/computer/evaluate.js';
import { newSearch } from '../../../src/games/othello/computer/levels.js';
import { perDisc } from '../../../src/games/othello/computer/score.js';
import { scoreCeiling } from '../../../src/games/othello/computer/stability.js';
import { othello } from '../../../src/games/othello/index.js';
import { readPosition } from '../../../src/games/othello/notation.js';
import { bitboardsOf, legalMoves, play, playThrough, scoreOf } from '../../../src/games/othello/rules.js';
import { squareNumbered } from '../../../src/games/othello/squares.js';
import { final1977 } from '../../support/othello-games.js';
import { atRandom, beginner, computer, playGame, playMatch, winsIn } from '../../support/othello-players.js';
import { begun, playMoves, press, ticksUntil, valuesOf } from './support.js';

const randomPosition = async (seed, length) =>
  (await playGame({ red: atRandom, blue: atRandom }, seed, { length })).position;

function analysesOf(position, limits = {}, tableBits = 12) {
  const boards = bitboardsOf(position);
  return analyses(newSearch(new Budget(limits), tableBits), boards, movesOf(boards));
}

function guess(position) {
  const boards = bitboardsOf(position);
  return trainedEvaluation()(...boards, countEmpties(boards));
}

/** Plain minimax, for one side. */
function minimax(position, side, depth) {
  const moves = legalMoves(position);
  const isOurs = position.turn === side;
  if (moves.length === 0) {
    const { red, blue } = scoreOf(position);
    const lead = side === 'red' ? red - blue : blue - red;
    return perDisc * (lead + Math.sign(lead) * (64 - red - blue));
  }
  if (depth === 0) return isOurs ? guess(position) : 0 - guess(position);
  return (isOurs ? Math.max : Math.min)(...moves.map((move) => minimax(play(position, move), side, depth - 1)));
}

describe('the search', () => {
  test.each([1, 2, 3, 4, 5, 6, 7])(
    'solves %i empty squares as plain minimax does, with a tiny table',
    async (empties) => {
      for (let seed = 0; seed < (empties < 6 ? 6 : 2); seed++) {
        const position = await randomPosition(seed, 60 - empties);
        if (legalMoves(position).length === 0) continue;
        const { move, score, isExact } = [...analysesOf(position, {}, 2)].at(-1);
        expect([score, isExact]).toEqual([minimax(position, position.turn, empties), true]);
        expect(minimax(play(position, squareNumbered(move)), position.turn, empties)).toBe(score);
      }
    },
  );

  test.each([10, 20, 30])('three moves deep after %i moves, agrees with plain minimax', (length) => {
    const { position } = playThrough(final1977.slice(0, length));
    const [, , third] = analysesOf(position);
    expect(third).toMatchObject({ depth: 3, score: minimax(position, position.turn, 3), isExact: false });
  });

  test('sees a wipe-out, and gives the winner the empty squares', () => {
    const [, second] = analysesOf(playThrough(['f5', 'd6', 'c5', 'f6', 'e7', 'f4', 'g5', 'e6']).position);
    expect([squareNumbered(second.move), second.score]).toEqual(['e3', 64 * perDisc]);
  });

  test('discs that can never be turned cap the score', () => {
    const ceiling = (...rows) =>
      scoreCeiling(...bitboardsOf(readPosition(`${rows.join('').padEnd(64, '-')} X`))) / perDisc;
    expect(ceiling('-OOOOOO-', 'OOOOOOO-')).toBe(64);
    expect(ceiling('OOOX----', 'OO------', 'X-O-----')).toBe(64 - 2 * 5);
    expect(ceiling('XOXOOXXX', '-O------')).toBe(64 - 2 * 3);
  });

  test('the evaluation and the cap are the same for a board turned or mirrored', async () => {
    for (let length = 4; length < 60; length += 3) {
      const { board, turn } = await randomPosition(length, length);
      const mirrored = board.map((row) => [...row].reverse().join(''));
      const transposed = board.map((_, x) => board.map((row) => row[x]).join(''));
      const images = [board, mirrored, transposed, board.toReversed()].map((rows) => ({ board: rows, turn }));
      expect(new Set(images.map((image) => `${guess(image)} ${scoreCeiling(...bitboardsOf(image))}`)).size).toBe(1);
    }
  });
});

describe('the levels', () => {
  // Positions 13 and 17 of the French Othello Federation's endgame test set, each with 16 empty squares.
  test.each([
    ['--XXXXX--OOOXX---OOOXXXX-OXOXOXXOXXXOXXX--XOXOXX--OXOOO--OOOOO-- X', 'b7'],
    ['-OOOOO----OXXO-XXXOOOXX-XXOXOXXOXXOOXOOOXXXXOO-OX-XOO----XXXX--- X', 'f8'],
  ])('hard plays the last 16 squares perfectly, whatever its node limit: %s', (text, best) => {
    expect(computer('hard', 1)(readPosition(text), 1, [])).toBe(best);
  });

  test('easy loses to a beginner who takes corners', async () => {
    expect(winsIn(await playMatch(beginner, computer('easy'), 12))).toBeGreaterThanOrEqual(9);
  });

  test('medium beats that beginner', async () => {
    expect(winsIn(await playMatch(computer('medium'), beginner, 6))).toBeGreaterThanOrEqual(5);
  });

  test('hard beats medium', async () => {
    expect(winsIn(await playMatch(computer('hard', 5000), computer('medium'), 2))).toBe(2);
  });

  test('the seed varies the first move', () => {
    const { position } = playThrough([]);
    const moves = [1, 2, 3, 4, 5, 6, 7, 8].map((seed) => computer('hard', 1000)(position, seed, []));
    expect(new Set(moves).size).toBeGreaterThan(1);
  });
});

describe('in the game', () => {
  const against = (settings = {}, changes = {}) =>
    begun('pixels', { settings: { cpu: true, ...settings }, ...changes });
  /** A clock that moves on 100 ms each time that it is read. */
  const hurriedClock = () =>
    (
      (ms) => () =>
        (ms += 100)
    )(0);
  const answer = (play) => play.step({ commands: [othello.work(othello.request(play.state), hurriedClock())] });

  test('the computer is asked only on its turn, is medium unless told, and replies after the flips', () => {
    const play = against();
    expect(othello.request(play.state)).toBeUndefined();
    expect(othello.request(press(play, 'f5').state)).toMatchObject({ after: 'f5', level: 'medium' });
    expect(othello.status(play.state)).toMatch(/Blue is thinking/);
    expect(othello.request(answer(play).state)).toBeUndefined();
    expect(ticksUntil(play, () => play.state.moves.length === 2)).toBe(29);
  });

  test('as blue, the player waits for the first move and cannot make it', () => {
    const play = press(against({ colour: 'blue' }), 'f5');
    expect(play.state.moves).toEqual([]);
    expect(answer(play).wait(30).state).toMatchObject({ turn: 'blue', moves: [expect.any(String)] });
  });

  test('thinking stops within a second of the clock that it is given', () => {
    const now = hurriedClock();
    const { square } = othello.work({ after: final1977.slice(0, 20).join(''), level: 'hard', seed: 1 }, now);
    expect(now()).toBeLessThanOrEqual(1100);
    expect(legalMoves(playThrough(final1977.slice(0, 20)).position)).toContain(square);
  });

  test('taking back goes to before your own move, and a late or illegal answer is ignored', () => {
    const play = press(against(), 'f5');
    const late = othello.work(othello.request(play.state), hurriedClock());
    expect(answer(play).wait(40).tap('b').state.moves).toEqual([]);
    press(play, 'e6').step({ commands: [late, { type: 'best', after: 'e6', square: 'a1' }] });
    expect(play.wait(60).state.moves).toEqual(['e6']);
  });

  test.each([
    ['the h key', {}, (play) => play.step({ commands: [{ type: 'hint' }] })],
    ['up and down together', {}, (play) => play.tap('up', 'down')],
    [
      'b held for a second',
      { controls: ['a', 'b'] },
      (play) => play.step({ pressed: ['b'] }).wait(60, { held: ['b'] }),
    ],
  ])('%s asks for a hint, which blinks the best move and plays nothing', (_name, changes, ask) => {
    const moves = ['f5', 'd6', 'c5', 'f6', 'e7', 'f4', 'g5', 'e6'];
    const play = answer(ask(playMoves(begun('pixels', changes), moves))).step({ x: 0, y: 0 });
    expect(othello.status(play.state)).toMatch(/hint: e3$/);
    expect(valuesOf(play, () => play.picture()[2][4])).toEqual(new Set(['G', 'r']));
    expect(play.state.moves).toEqual(moves);
  });

  test('the menu offers two players and each level', () => {
    const setups = othello.modes.map(({ settings }) => begun('pixels', { settings }).state.setup);
    expect(setups.map(({ opponent, level }) => (opponent === 'computer' ? level : opponent))).toEqual([
      'person',
      'easy',
      'medium',
      'hard',
    ]);
  });
});
