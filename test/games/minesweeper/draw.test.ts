import { minesweeper } from '../../../src/games/minesweeper/index.js';
import { displays } from '../../support/play.js';
import { digEverySafeCell, opened, Sweep } from './support.js';

const crop = (rows: string[], x, y, width, height) => rows.slice(y, y + height).map((row) => row.slice(x, x + width));
const lines = (art: string) => art.trim().split(/\s+/);

test('NeoPixels show a colour a cell, under a blinking yellow cursor', () => {
  const mines = lines('........ ......M. ......M. ......M. ......M. ......M. ......M. ......MM');
  const game = new Sweep('pixels').dig(0, 0).lay(mines).dig(6, 2).flag(6, 1);
  expect(game.picture().slice(0, 3)).toEqual(['.....Bww', '.....GYw', '.....MRw']);
  expect(game.wait(20).picture().slice(0, 3)).toEqual(['.....Bww', '.....GOw', '.....MRw']);
});

test('the OLED shows a number, a flag, a covered cell and the cursor', () => {
  const game = opened('oled').flag(6, 0).tap('right');
  expect(crop(game.picture(), 35, 0, 21, 7)).toEqual(
    lines(`
      ..............#######
      ...#.....##...##.#.##
      ..##.....####.#.#.#.#
      ...#.....##...##.#.##
      ...#.....#....#.#.#.#
      ..###...###...##.#.##
      ..............#######`),
  );
});

test('a matrix shows mines left, the face and the seconds', () => {
  expect(opened().wait(420).picture(displays.matrix.screen)).toEqual(
    lines(`
      ................................
      ...#..###...#...#...###.........
      ..##..#.#...#...#.....#.........
      ...#..#.#.............#.........
      ...#..#.#..#.....#....#.........
      ..###.###...#...#.....#.........
      .............###................
      ................................`),
  );
});

test('NeoPixels too small for the board show the mines left', () => {
  expect(opened().flag(6, 1).picture(displays.pixels.screen).slice(1, 6)).toEqual(
    lines('..OOO... ..O.O... ..OOO... ....O... ..OOO...'),
  );
});

test('the four faces differ without colour', () => {
  const games = [opened(), digEverySafeCell(opened()), opened().dig(6, 1), digEverySafeCell(opened().dig(6, 1))];
  const faces = games.map((game) => crop(game.picture(displays.oled.screen), 88, 25, 14, 14).join());
  expect(new Set(faces).size).toBe(4);
});

test('an expert board fills the screen with small tiles', () => {
  const picture = new Sweep('web', { settings: { size: 'expert' } }).flag(29, 15).tap('left').picture();
  expect(crop(picture, 112, 60, 13, 4)).toEqual(lines('....YYYYY.... .wwwYwwwYOOO. .wwwYwwwYOO.. .wwwYwwwYO...'));
});

test('it cannot be played on a matrix', () => {
  const fitting = Object.entries(displays).filter(([, { screen }]) => minesweeper.fits?.(screen));
  expect(fitting.map(([name]) => name)).toEqual(['pixels', 'oled', 'shortOled', 'spiOled', 'web']);
});
