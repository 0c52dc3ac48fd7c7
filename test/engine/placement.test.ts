import { games } from '../../src/games/index.js';
import { parts, probe, rigControls, Seat } from '../support/engine.js';
import type { TestDisplay } from '../support/play.js';

const seatWith = (names: TestDisplay[], setup = {}) => new Seat({ games, displays: parts(...names), ...setup });
const all: TestDisplay[] = ['matrix', 'pixels', 'oled'];

test.each([
  ['othello', 'pixels', ['module', 'matrix', 'pixels', 'oled']],
  ['falling-blocks', 'matrix', ['matrix', 'oled']],
  ['stacker', 'oled', ['module', 'matrix', 'pixels', 'oled']],
  ['pong', 'oled', ['module', 'matrix', 'pixels', 'oled']],
  ['minesweeper', 'web', ['pixels', 'oled']],
])('%s goes to the %s by choice, and can be played on %j', (game, favourite, suitable) => {
  expect(seatWith(all).play(game).engine.playedOn).toBe(favourite);
  const isTaken = (name) => seatWith([name], { display: parts(name)[0].id }).play(game).engine.playedOn !== 'web';
  expect(['module', ...all].filter(isTaken)).toEqual(suitable);
});

test.each([
  [
    ['pixels'],
    {},
    'No display of this rig can show Falling Blocks, so it is in the terminal. It can be played on a 160x128 TFT, a 16x16 NeoPixel panel, a 16x8 HT16K33 backpack or a 128x64 OLED.',
  ],
  [['oled'], { display: 'matrix' }, 'This rig has no matrix. Playing on the OLED.'],
  [
    ['module', 'oled'],
    { display: 'matrix' },
    'Falling Blocks does not fit the 8x8 matrix. It can be played on a 160x128 TFT, a 16x16 NeoPixel panel, a 16x8 HT16K33 backpack or a 128x64 OLED. Playing on the OLED.',
  ],
  [['matrix'], {}, 'Stand the matrix on end for Falling Blocks, with its left end on top.'],
  [['spiOled'], {}, 'The OLED is slow to start on this firmware: a new picture takes up to 9 s.'],
  [['oled'], { controls: rigControls.oneButton }, 'Use the keyboard for Falling Blocks, or add pot x to the rig.'],
])('on %j with %j the player is told, once', (names, setup, notice) => {
  const seat = seatWith(names, setup).play('falling-blocks').tap('restart', 'restart');
  expect(seat.all('notices')).toEqual([notice]);
});

test('a portrait game on a flat matrix has its top at the left, and clicks are turned with it', () => {
  const game = probe({ portrait: true, draw: (_, frame) => frame.fillRect(0, 0, 3, 1) });
  const seat = seatWith(['matrix']).play(game).wait();
  expect(seat.picture().map((row) => row.slice(0, 2))).toEqual(['..', '..', '..', '..', '..', '#.', '#.', '#.']);
  seat.engine.click('matrix', 0, 5);
  seat.wait();
  expect(game.inputs.at(-1).commands).toMatchObject([{ type: 'click', x: 2, y: 0 }]);
  seat.engine.menu();
  expect(seat.wait().all('notices').at(-1)).toBe('Lay the matrix flat again.');
});

test('a matrix that is mounted on end is not turned', () => {
  expect(seatWith(['upright']).play('falling-blocks').wait().all('notices')).toEqual([]);
});

test('a click on a spare display, or off the edge, does nothing', () => {
  const game = probe();
  const seat = seatWith(all).play(game);
  for (const [display, x] of [
    ['matrix', 0],
    ['oled', 128],
    ['oled', NaN],
  ] as const)
    seat.engine.click(display, x, 0);
  seat.wait();
  expect(game.inputs[0].commands).toEqual([]);
});

test('a click on a second display that shows the game is judged by that display', () => {
  const seat = seatWith(['oled']).play('minesweeper').wait();
  seat.engine.click('oled', 3, 3);
  expect(seat.wait().engine.state.cursor).toBe(0);

  const grid = { ...parts('pixels')[0], width: 9, height: 9 };
  const small = new Seat({ games, displays: [grid] }).play('minesweeper').wait();
  small.engine.click('pixels', 3, 1);
  expect(small.wait().engine.state.cursor).toBe(12);
});

test('a game that has moved to another display takes clicks there', () => {
  const seat = seatWith(['pixels']).play('othello').wait(200);
  seat.engine.replaceParts({ displays: [], controls: [] });
  // The board is 64 pixels square, in the middle.
  seat.wait().engine.click('web', 32 + 3.5 * 8, 2.5 * 8);
  expect(seat.wait().engine.state.moves).toEqual(['d3']);
});

test("spare displays show the game's status unless it draws them itself", () => {
  const told = seatWith(all)
    .play(probe({ status: () => '7' }))
    .wait();
  expect(told.picture('pixels').join('')).toContain('W');
  const drawn = seatWith(all)
    .play(probe({ status: () => '7', drawSpare: (_, frame) => frame.set(1, 0) }))
    .wait();
  expect(drawn.picture('pixels').join('')).toBe('.W'.padEnd(64, '.'));
});

test('a game stays on its display when another is lost, and moves when its own is', () => {
  const seat = seatWith(all).play('pong').wait(5);
  const after = (...names) => (
    seat.engine.replaceParts({ displays: parts(...names), controls: [] }),
    seat.wait().engine.playedOn
  );
  expect([after('pixels', 'oled'), after('pixels'), after()]).toEqual(['oled', 'pixels', 'web']);
  expect(seat.engine.snapshot().tick).toBe(8);
});

describe('displays that are known only by what they can do', () => {
  const [pixels, oled] = parts('pixels', 'oled');
  const tft = { ...oled, id: 'tft', kind: 'tft', title: 'TFT', width: 160, height: 128, depth: 'colour' };
  const panel = { ...pixels, id: 'panel', kind: 'panel', width: 16, height: 16 };
  const bar = { ...panel, id: 'bar', title: 'light bar', width: 32, height: 8, canStandOnEnd: true };
  const seatAt = (displays, setup = {}) => new Seat({ games, displays, displayKinds: [], ...setup });

  test.each([
    ['othello', 'panel'],
    ['falling-blocks', 'tft'],
    ['stacker', 'tft'],
    ['pong', 'tft'],
    ['minesweeper', 'web'],
  ])('%s goes to the %s, and is drawn on each', (game, id) => {
    const seat = seatAt([tft, panel]).play(game).tap('a').wait(10);
    expect([seat.engine.playedOn, seat.all('notices'), seat.all('failure')]).toEqual([id, [], []]);
    expect(['tft', 'panel'].filter((other) => !seat.frame(other).pixels.some(Boolean))).toEqual([]);
  });

  test('of two of a kind the first is taken, unless the second is named', () => {
    const displays = [oled, { ...oled, id: 'oled2' }];
    expect(seatAt(displays).play('pong').engine.playedOn).toBe('oled');
    const seat = seatAt(displays, { display: 'oled2', records: true }).play('pong').wait(60);
    expect(seat.engine.recording[0].display).toBe('oled2');
    expect(seat.picture('oled')).not.toEqual(seat.picture('oled2'));
  });

  test.each([
    [{ displays: ['oled', 'pixels'] }, 'tft'],
    [{ displays: ['matrix', 'pixels'] }, 'panel'],
    [{ displays: ['matrix'] }, 'web'],
    [{ playsOn: [{ look: 'screen', depth: 'mono' }, { look: 'leds' }] }, 'panel'],
    [{ playsOn: [{ depth: 'colour' }] }, 'tft'],
  ])('a game with %j goes to the %s', (wishes, id) => {
    expect(seatAt([tft, panel]).play(probe(wishes)).engine.playedOn).toBe(id);
  });

  test('any display that can stand on end is turned, and is called by its title', () => {
    const seat = seatAt([bar])
      .play(probe({ portrait: true }))
      .wait();
    seat.engine.menu();
    expect(seat.wait().all('notices')).toEqual([
      'Stand the light bar on end for probe, with its left end on top.',
      'Lay the light bar flat again.',
    ]);
  });
});
