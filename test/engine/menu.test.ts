import { games } from '../../src/games/index.js';
import { probe, rigControls, Seat } from '../support/engine.js';

const menuOn = (rig: keyof typeof rigControls, setup = {}) =>
  new Seat({ games, controls: rigControls[rig], ...setup }).wait();

test('lists the six games and goes round at both ends', () => {
  const seat = menuOn('console');
  const seen = Array.from({ length: 6 }, () => seat.tap('down').engine.status);
  expect(seen).toEqual([
    'j5-arcade: Falling Blocks (2 of 6)',
    'j5-arcade: Stacker (3 of 6)',
    'j5-arcade: Pong (4 of 6)',
    'j5-arcade: Minesweeper (5 of 6)',
    'j5-arcade: Snake (6 of 6)',
    'j5-arcade: Othello (1 of 6)',
  ]);
  expect(seat.tap('up').engine.status).toContain('Snake');
});

test.each([
  ['console', (seat) => seat.tap('right', 'right')],
  ['contacts', (seat) => seat.tap('down', 'down')],
  ['twoButtons', (seat) => seat.tap('b', 'b')],
  ['pots', (seat) => seat.turn('x', 0).turn('x', 0.4)],
  ['oneButton', (seat) => seat.wait(6 * 60)],
  ['none', (seat) => seat.tap('down', 'down')],
] as const)('the %s rig reaches Stacker', (rig, choose) => {
  expect(choose(menuOn(rig)).tap('a').engine.game.name).toBe('stacker');
});

test('a pot at rest, or nearly, leaves the choice to the buttons', () => {
  const seat = menuOn('console').turn('x', 0.9).tap('down').turn('x', 0.91).turn('x', 0.89);
  expect(seat.engine.status).toContain('Falling Blocks');
  expect(seat.turn('x', 1).engine.status).toContain('Snake');
});

test('with one button the menu stops stepping once a key has moved it', () => {
  expect(menuOn('oneButton').tap('down').wait(600).engine.status).toContain('Falling Blocks');
});

test('a game with modes asks which, and b or Back returns to it', () => {
  const seat = menuOn('console').tap('up', 'up', 'up', 'a');
  expect(seat.engine.status).toBe('Pong: 2 players (1 of 5)');
  expect(seat.tap('b').engine.status).toBe('j5-arcade: Pong (4 of 6)');
  expect(seat.tap('a', 'up', 'a').engine.status).toBe('j5-arcade: Pong (4 of 6)');
  expect(seat.tap('a', 'up', 'up', 'a').wait(100).engine.status).toBe('Pong: Enter or button a starts');
  expect(seat.tap('a').engine.status).toBe('You 0, computer (hard) 0');
});

test('a mode overrules the command line only in what the modes settle', () => {
  const start = jest.fn(() => ({ count: 0 }));
  const modes = [
    { label: 'Two', settings: { cpu: false } },
    { label: 'One', settings: { cpu: true, level: 'easy' } },
  ];
  menuOn('console', { games: [probe({ start, modes })], settings: { level: 'hard', colour: 'blue' } }).tap('a', 'a');
  expect(start.mock.calls[0][0].settings).toEqual({ cpu: false, colour: 'blue' });
});

test('the press that chose a game is not seen by it, however long it is held', () => {
  const game = probe({ turnBased: true });
  const seat = menuOn('console', { games: [game] });
  seat.hold('a').wait(30).release().wait();
  expect(game.inputs).toHaveLength(30);
  expect(
    game.inputs.flatMap(({ held, pressed, repeated, released }) => [...held, ...pressed, ...repeated, ...released]),
  ).toEqual([]);
  seat.tap('a');
  expect(game.inputs.at(-2).pressed).toEqual(new Set(['a']));
});

test('coming back, the menu is on the game that was left', () => {
  const seat = menuOn('console').play('stacker').tap('pause', 'down', 'down', 'a');
  expect(seat.engine.status).toBe('j5-arcade: Stacker (3 of 6)');
});

test('a title screen waits for a, and the game waits with it', () => {
  const game = probe({ hasTitleScreen: true, title: 'Probe' });
  const seat = new Seat().play(game).wait(100).tap('b', 'left');
  expect([seat.engine.status, game.inputs.length]).toEqual(['Probe: Enter or button a starts', 0]);
  expect(seat.tap('a').engine.phase).toBe('playing');
  expect(seat.all('sounds')).toEqual(['start']);
});

test('a tilted board that wanders on its other axis keeps its choice, until that axis is really moved', () => {
  const seat = new Seat({ games: ['one', 'two', 'three', 'four'].map((name) => probe({ name })) });
  seat.turn('x', 0.5).turn('y', 0.5).turn('x', 0.9).turn('y', 0.42);
  expect([seat.engine.scene.card.index, seat.turn('y', 0.3).engine.scene.card.index]).toEqual([3, 1]);
});
