import { opened, Sweep } from './support.js';

test.each([
  ['web', undefined, 9, 9, 10],
  ['oled', 'beginner', 9, 9, 10],
  ['pixels', undefined, 8, 8, 8],
  ['shortOled', undefined, 8, 8, 8],
  ['web', 'intermediate', 16, 16, 40],
  ['web', 'expert', 30, 16, 99],
] as const)('on %s, size %s is %i by %i with %i mines', (display, size, width, height, minesLeft) => {
  expect(new Sweep(display, { settings: { size } }).view).toMatchObject({ width, height, minesLeft });
});

test('the cursor starts in the centre and stops at the edges', () => {
  const game = new Sweep();
  expect(game.view.cursor).toEqual({ x: 4, y: 4 });
  expect(game.wait(3, { repeated: ['up'] }).wait(9, { repeated: ['up', 'right'] }).view.cursor).toEqual({ x: 8, y: 0 });
  expect(game.wait(20, { repeated: ['down', 'left'] }).view.cursor).toEqual({ x: 0, y: 8 });
});

test('a digs and b flags', () => {
  expect(
    opened()
      .wait(6, { repeated: ['right'] })
      .tap('a')
      .tap('right')
      .tap('b').rows[0],
  ).toBe('0000011F#');
});

test('pots take the cursor once they are turned, and reach both ends', () => {
  const game = new Sweep().wait(5, { x: 0.1, y: 0.9 });
  expect(game.view.cursor).toEqual({ x: 4, y: 4 });
  expect(game.step({ x: 0, y: 1 }).view.cursor).toEqual({ x: 0, y: 8 });
  expect(game.step({ x: 0, y: 1, pressed: ['right'] }).wait(5, { x: 0, y: 1 }).view.cursor).toEqual({ x: 1, y: 8 });
});

test('a pot that trembles on the line between two columns leaves the cursor still', () => {
  const game = new Sweep().step({ x: 0 });
  expect([0.33, 0.34, 0.325, 0.345, 0.38].map((x) => game.step({ x }).view.cursor.x)).toEqual([2, 2, 2, 2, 3]);
});

test('a click on a display digs the cell under it, and one beside the board does nothing', () => {
  const click = (x, y) => opened('oled').step({ commands: [{ type: 'click', x, y }] }).rows[0];
  expect(click(45, 3)).toBe('0000011##');
  expect(click(100, 3)).toBe('000001###');
});

describe('with two buttons', () => {
  const twoButtons = () => opened('oled', { controls: ['a', 'b'] });
  const press = (game: Sweep, ticks) =>
    game
      .step({ pressed: ['a'] })
      .wait(ticks, { held: ['a'] })
      .step({ released: ['a'] });

  test('b steps through the covered cells, round and round', () => {
    const game = twoButtons();
    expect(game.tap('b').view.cursor).toEqual({ x: 6, y: 0 });
    expect(game.wait(3, { repeated: ['b'] }).view.cursor).toEqual({ x: 6, y: 1 });
    expect(game.wait(24, { repeated: ['b'] }).view.cursor).toEqual({ x: 6, y: 0 });
  });

  test.each([
    ['a tap digs', 5, '0000011##'],
    ['a long press flags', 40, '000001F##'],
    ['holding on for the pause menu does neither', 119, '000001###'],
  ])('%s', (_, ticks, row) => {
    expect(press(twoButtons().tap('b'), ticks).rows[0]).toBe(row);
  });

  test('b flags again once the keyboard has moved the cursor', () => {
    expect(twoButtons().tap('b').tap('right').tap('b').rows[0]).toBe('000001#F#');
  });
});
