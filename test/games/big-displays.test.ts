import { buttons } from '../../src/core/controls.js';
import type { DisplayInfo } from '../../src/core/display.js';
import { clickCommand } from '../../src/engine/input.js';
import { webDisplay } from '../../src/engine/placement.js';
import { games } from '../../src/games/index.js';
import { minesweeper } from '../../src/games/minesweeper/index.js';
import { pong } from '../../src/games/pong/index.js';
import { Frame } from '../../src/graphics/frame.js';
import { textPicture } from '../../src/graphics/text-picture.js';
import { parts, probe, Seat } from '../support/engine.js';
import { Play } from '../support/play.js';
import { midGames, scenes } from '../support/scenes.js';

const tft = (width = 160, height = 128): DisplayInfo => ({ ...webDisplay, id: 'tft', kind: 'tft', width, height });
const panel = (width = 16, height = 16): DisplayInfo => ({
  ...parts('pixels')[0],
  width,
  height,
  speed: webDisplay.speed,
});
const wall = (width: number, height: number): DisplayInfo => ({
  ...parts('matrix')[0],
  width,
  height,
  speed: webDisplay.speed,
});
const tftSizes = [
  [160, 128],
  [128, 160],
  [128, 128],
  [160, 80],
  [80, 160],
  [240, 240],
];
const seatAt = (...displays: DisplayInfo[]) => new Seat({ games, displays, controls: buttons });
const wordsOn = (frame): string[] => frame.lettering.map(({ text }) => text);

/** The smallest rectangle round every pixel that `isIt` picks. */
function boundsOf({ width, pixels }: Frame, isIt: (colour: number, at: number) => boolean) {
  const found = [...pixels.keys()].filter((at) => isIt(pixels[at], at));
  const [xs, ys] = [found.map((at) => at % width), found.map((at) => Math.floor(at / width))];
  return { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
}

describe('every picture', () => {
  const drawn = (display: DisplayInfo) =>
    Object.entries(scenes).flatMap(([name, draw]) => {
      const frame = draw(display);
      return frame ? [[name, frame] as const] : [];
    });

  test.each(tftSizes)('on a %ix%i TFT has at most 16 colours, and its text is whole', (width, height) => {
    for (const [name, frame] of drawn(tft(width, height))) {
      const cut = wordsOn(frame).filter((text) => text.endsWith('...') && !name.includes('long menu'));
      expect([name, new Set(frame.pixels).size <= 16, cut]).toEqual([name, true, []]);
    }
  });

  test.each([
    [16, 16],
    [32, 8],
  ])('on a %ix%i panel has at most the 16 colours that an Uno holds', (width, height) => {
    const tooRich = drawn(panel(width, height)).filter(([, frame]) => new Set(frame.pixels).size > 16);
    expect(tooRich.map(([name]) => name)).toEqual([]);
  });
});

describe('a rig with several displays', () => {
  test.each([
    ['falling-blocks', [wall(32, 8), panel(32, 8), ...parts('oled'), tft()], 'tft'],
    ['falling-blocks', [wall(32, 8), panel(32, 8), ...parts('oled')], 'pixels'],
    ['falling-blocks', [wall(32, 8), panel(8, 8)], 'matrix'],
    ['pong', [...parts('oled'), tft()], 'tft'],
    ['stacker', [...parts('oled'), panel(), tft()], 'tft'],
    ['othello', [...parts('oled'), tft()], 'tft'],
  ])('plays %s on the best: %#', (game, displays, id) => {
    expect(seatAt(...displays).play(game).engine.playedOn).toBe(id);
  });

  test.each([
    [tft(), {}, 16],
    [tft(), { size: 'beginner' }, 9],
    [tft(160, 80), {}, 9],
    [panel(), {}, 9],
  ])("chooses Minesweeper's size to suit: %#", (display, settings, cells) => {
    expect(seatAt(display).play('minesweeper', settings).engine.view.width).toBe(cells);
  });
});

describe('on 16x16', () => {
  test('Falling Blocks has the next piece, the level and its rows beside the well', () => {
    const [game, stateOn] = midGames['falling blocks'];
    const frame = new Frame(panel());
    game.draw({ ...stateOn(panel()), next: 'T' }, frame);
    expect(textPicture(frame).map((row) => row.slice(8))).toEqual([
      'w.......',
      'w...M...',
      'w..MMM..',
      'w.......',
      'w.......',
      'w..CCC..',
      'w....C..',
      'w...CC..',
      'w....C..',
      'w..CCC..',
      'w.......',
      'w.......',
      'w.GGGGg.',
      'w.......',
      'w.ggggg.',
      'w.......',
    ]);
  });

  test('Minesweeper is 9x9 in a rim, under the count of mines', () => {
    const rim = `..${'y'.repeat(11)}...`;
    const covered = `..y${'w'.repeat(9)}y...`;
    expect(new Play(minesweeper, 'pixels', { screen: panel() }).picture()).toEqual([
      '.....O..OOO.....',
      '....OO..O.O.....',
      '.....O..O.O.....',
      '.....O..O.O.....',
      '....OOO.OOO.....',
      rim,
      ...Array(4).fill(covered),
      '..ywwwwYwwwwy...',
      ...Array(4).fill(covered),
      rim,
    ]);
  });

  test('a click in an older Minesweeper replay digs the cell that it did, when the board was in the middle', () => {
    const dug = (revision?: number) =>
      new Play(minesweeper, 'pixels', { screen: panel(), revision }).step({ commands: [clickCommand(3, 6, panel())] })
        .state.cursor;
    expect([dug(undefined), dug(minesweeper.revision)]).toEqual([3 * 9, 0]);
  });

  test('Othello in mono has solid red discs and slanting blue ones', () => {
    const seat = seatAt(wall(16, 16)).play('othello').wait(100);
    const pictures = Array.from({ length: 40 }, () =>
      seat
        .wait()
        .picture()
        .slice(6, 10)
        .map((row) => row.slice(4, 12))
        .join(' '),
    );
    expect([...new Set(pictures)]).toEqual(['..#.##.. ...###.. ..###... ..##.#..']);
  });
});

describe('on a TFT', () => {
  test.each(tftSizes)("a click at %ix%i moves Minesweeper's cursor to the cell under it", (width, height) => {
    const seat = new Seat({ games, displays: [tft(width, height)], display: 'tft' }).play('minesweeper', {
      size: 'beginner',
    });
    const { pixels } = seat.tap('up', 'left', 'left').frame();
    const corner = pixels.findIndex((colour) => colour === 0xffdb39);
    const [x, y] = [corner % width, Math.floor(corner / width)];
    seat.tap('down', 'right');
    expect(seat.frame().get(x, y)).not.toBe(0xffdb39);
    seat.engine.click('tft', x + 1, y + 1);
    expect(seat.wait().engine.view.cursor).toEqual({ x: 2, y: 3 });
  });

  test("a click on Othello's d3 plays it", () => {
    const seat = seatAt(tft()).play('othello').wait(100).tap('left');
    seat.engine.click('tft', 3.5 * 16, 2.5 * 16);
    expect(seat.wait().engine.state.moves).toEqual(['d3']);
  });

  test.each(tftSizes)("at %ix%i a click on a menu's words takes that entry", (width, height) => {
    const seat = seatAt(tft(width, height)).wait();
    const { x, y } = seat.frame().lettering.find(({ text }) => text === 'Stacker');
    seat.engine.click('tft', x, y + 2);
    expect(seat.wait().engine.game?.name).toBe('stacker');
  });

  test.each(tftSizes)("at %ix%i Pong's ball touches the paddle when it is returned", (width, height) => {
    const play = new Play(pong, 'web', { screen: tft(width, height) });
    play.state = { ...play.state, ball: { ...play.state.ball, x: 30, y: 320 } };
    const frame = play.frame();
    const isInCourt = (at: number) => at > (width * height) / 2 - 2 * width && at % width < width / 4;
    const [ball, paddle] = [0xffffff, 0x39d3ef].map((wanted) =>
      boundsOf(frame, (colour, at) => colour === wanted && isInCourt(at)),
    );
    expect(ball.left).toBe(paddle.right + 1);
    expect([ball.top > paddle.top, ball.bottom < paddle.bottom]).toEqual([true, true]);
  });

  test('a tick of a rally changes under a hundred pixels, unless the ball is hit', () => {
    const play = new Play(pong, 'web', { screen: tft(), settings: { cpu: true } }).wait(35);
    const changes = Array.from({ length: 40 }, () => {
      const before = play.frame().pixels;
      return play
        .step({ held: ['up'] })
        .frame()
        .pixels.filter((colour, at) => colour !== before[at]).length;
    });
    expect([Math.min(...changes) > 0, Math.max(...changes) < 100]).toEqual([true, true]);
  });

  test('a long menu shows one page, with its place in the list and long titles cut short', () => {
    const words = wordsOn(scenes['card: long menu'](tft()));
    expect(words).toEqual(
      expect.arrayContaining(['701/1200', 'Game 700', expect.stringMatching(/^The very long.*\.\.\.$/)]),
    );
    expect(words).toHaveLength(2 + 6);
  });

  test("a user's game gets a title, with its icon", () => {
    const icon = { width: 1, height: 1, pixels: Uint32Array.of(0x123456) };
    const seat = seatAt(tft())
      .play(probe({ title: 'Dots', hasTitleScreen: true, icon }))
      .wait();
    expect([wordsOn(seat.frame()), seat.frame().get(80, 32)]).toEqual([['Press Enter', 'Dots'], 0x123456]);
  });
});

test.each([
  ['a matrix', parts('matrix')[0]],
  ['an OLED', parts('oled')[0]],
])('on %s, a menu of 1,200 games still marks the place', (_, display) => {
  const rows = textPicture(scenes['card: long menu'](display));
  // The 701st is 58% of the way.
  if (display.height === 8) expect(rows[7].lastIndexOf('#')).toBe(9 + Math.floor(0.584 * 23));
  else expect(rows.flatMap((row, y) => (y > 12 && row.endsWith('##') ? y : []))).toEqual([43, 44, 45]);
});
