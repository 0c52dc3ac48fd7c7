import { othello } from '../../../src/games/othello/index.js';
import { channels } from '../../../src/graphics/colour.js';
import { Frame } from '../../../src/graphics/frame.js';
import { textPicture } from '../../../src/graphics/text-picture.js';
import { displays } from '../../support/play.js';
import { begun, playMoves, pointAt, valuesOf } from './support.js';

const brightnessAt = (play, x, y) => Math.max(...channels(play.frame().get(x, y)));
const cut = (picture, x, y, width, height) => picture.slice(y, y + height).map((row) => row.slice(x, x + width));

function spare(play, display) {
  const frame = new Frame(displays[display].screen);
  othello.drawSpare(play.state, frame);
  return textPicture(frame);
}

describe('on NeoPixels', () => {
  test("discs are bright, and the cursor and the legal moves are dim, in the mover's colour", () => {
    expect(pointAt(playMoves(begun(), ['f5']), 'a1').picture()).toEqual([
      'b.......',
      '........',
      '........',
      '...BRb..',
      '...RRR..',
      '...b.b..',
      '........',
      '........',
    ]);
  });

  test("legal moves glow at no more than a quarter of a disc's brightness, and the cursor stands out on one", () => {
    const play = pointAt(begun(), 'f5');
    expect(brightnessAt(play, 2, 3)).toBeGreaterThan(0);
    expect(brightnessAt(play, 2, 3)).toBeLessThanOrEqual(brightnessAt(play, 4, 3) / 4);
    expect(brightnessAt(play, 5, 4)).toBeGreaterThan(2 * brightnessAt(play, 2, 3));
  });

  test.each([
    ['an empty square', 'a1', 0, 0, '.'],
    ["the mover's disc", 'e4', 4, 3, 'R'],
    ["the other side's disc", 'd4', 3, 3, 'B'],
  ])('the cursor blinks over %s', (_name, square, x, y, under) => {
    const play = pointAt(begun(), square);
    expect(valuesOf(play, () => play.picture()[y][x])).toEqual(new Set(['r', under]));
  });

  test('the classic game has a steady dim cursor and no glow', () => {
    const play = pointAt(begun('pixels', { classic: true }), 'a3');
    expect([...valuesOf(play, () => play.picture().slice(2, 6).join())]).toEqual([
      'r.......,...BR...,...RB...,........',
    ]);
  });
});

describe('on a matrix', () => {
  test("blue's discs blink and red's are steady", () => {
    const play = pointAt(begun('module'), 'a1');
    expect(valuesOf(play, () => play.picture().slice(3, 5).join())).toEqual(
      new Set(['...##...,...##...', '....#...,...#....']),
    );
  });

  test.each(['a1', 'e4', 'd4'])("the cursor on %s blinks faster than blue's discs", (square) => {
    const play = pointAt(begun('module'), square);
    const pictures = Array.from({ length: 240 }, () => play.step().picture());
    const changes = (x, y) => pictures.filter((rows, at) => at > 0 && rows[y][x] !== pictures[at - 1][y][x]).length;
    expect(changes('abcdefgh'.indexOf(square[0]), Number(square[1]) - 1)).toBeGreaterThan(2 * changes(4, 4));
  });

  test("four modules have the counts beside the board, the mover's underlined", () => {
    const play = pointAt(playMoves(begun('matrix'), ['f5']), 'a1');
    while (play.picture()[3][15] === '.') play.step();
    expect(pointAt(play, 'b1').picture()).toEqual([
      '....#.#......#...........#......',
      '....#.#.................##......',
      '....###..................#......',
      '......#........##........#......',
      '......#........###......###.....',
      '................................',
      '......................#######...',
      '................................',
    ]);
  });
});

describe('on a screen', () => {
  test('red is solid, blue is a ring, a legal move is a pip and the cursor a box', () => {
    expect(cut(pointAt(begun('oled'), 'c4').picture(), 48, 24, 24, 8)).toEqual([
      '#########.......#.......',
      '#......#...##......##...',
      '#......#..#..#....####..',
      '#..##..#.#....#..######.',
      '#..##..#.#....#..######.',
      '#......#..#..#....####..',
      '#......#...##......##...',
      '########................',
    ]);
  });

  test.each(['oled', 'shortOled', 'web'] as const)('%s', (display) => {
    const play = pointAt(playMoves(begun(display), ['f5', 'd6', 'c3']), 'g5');
    expect(play.picture().join('\n')).toMatchSnapshot();
  });
});

describe('a spare display', () => {
  test('shows both counts and the turn', () => {
    expect(spare(playMoves(begun(), ['f5']), 'matrix')).toEqual([
      '....##..#.#.........##...#......',
      '....#.#.#.#.........#.#.##......',
      '....##..###.........##...#......',
      '....#.#...#.........#.#..#......',
      '....#.#...#.........##..###.....',
      '................................',
      '....................#######.....',
      '................................',
    ]);
  });

  test("with room for one count, shows each in turn and underlines the mover's", () => {
    const play = playMoves(begun('oled'), ['f5']);
    expect(spare(play, 'pixels').slice(4, 7)).toEqual(['..BBB...', '........', 'BBBBBBB.']);
    expect(spare(play.wait(120), 'pixels').slice(2, 7)).toEqual([
      '..RRR...',
      '....R...',
      '....R...',
      '........',
      '........',
    ]);
  });

  test('on an OLED', () => {
    expect(spare(playMoves(begun(), ['f5']), 'oled').join('\n')).toMatchSnapshot();
  });
});
