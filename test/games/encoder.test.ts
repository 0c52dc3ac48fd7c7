// Every built-in game, with nothing but an encoder and its switch.
import { games } from '../../src/games/index.js';
import { probe, scoreBook, Seat } from '../support/engine.js';

class AtTheKnob extends Seat {
  constructor(setup = {}) {
    super({ games, controls: ['a', 'encoder'], ...setup });
    this.controls.usesKeyboard = false;
  }

  get state() {
    return this.engine.state as never;
  }

  spin(clicks: number): this {
    for (let click = 0; click < Math.abs(clicks); click++) this.controls.turn(clicks > 0 ? 1 : -1);
    return this.wait(Math.abs(clicks));
  }
}

test.each(games.filter(({ unlisted }) => !unlisted))('$name asks for nothing more, and can be paused', (game) => {
  const seat = new AtTheKnob().play(game.name, { cpu: true }).wait();
  if (seat.engine.phase === 'title') seat.tap('a');
  seat.hold('a').wait(121);
  expect(seat.all('notices').filter((notice) => notice.includes('keyboard'))).toEqual([]);
  expect(seat.engine.phase).toBe('paused');
});

test('the menu steps both ways', () => {
  const seat = new AtTheKnob({ games: ['one', 'two', 'three', 'four'].map((name) => probe({ name })) });
  expect(seat.spin(3).spin(-1).tap('a').engine.game.name).toBe('three');
});

test("each click moves Pong's paddle four of an OLED's pixels, and the second player has the other", () => {
  const seat = new AtTheKnob().play('pong').wait();
  const { left, right } = seat.state.paddles;
  seat.spin(3).spin(-1).tap('player2.up');
  expect([seat.state.paddles.left.top - left.top, seat.state.paddles.right.top - right.top]).toEqual([80, -12]);
});

test("Othello's cursor goes round the legal moves", () => {
  const seat = new AtTheKnob().play('othello').wait();
  expect([1, 1, 1, 1, -1].map((way) => seat.spin(way).state.cursor)).toEqual(['c4', 'f5', 'e6', 'd3', 'e6']);
});

test("Minesweeper's cursor goes from one row to the next", () => {
  const seat = new AtTheKnob().play('minesweeper').wait();
  expect([seat.state.cursor, seat.spin(5).state.cursor, seat.spin(-46).state.cursor]).toEqual([40, 45, 80]);
});

test('a falling piece moves a column for each click', () => {
  const seat = new AtTheKnob().play('falling-blocks').tap('a').wait(30);
  const { x } = seat.state.phase.piece;
  expect(seat.spin(-2).spin(1).state.phase.piece.x).toBe(x - 1);
});

test('a name is turned a letter at a time, and the last press keeps it', () => {
  const scores = scoreBook();
  const seat = new AtTheKnob({ scores }).play(probe());
  seat.send({ type: 'end', outcome: { headline: 'Won', score: 5 } }).wait(300);
  seat.tap('a').spin(-1).tap('a').spin(2).tap('a');
  expect(seat.engine.phase).toBe('naming');
  expect([seat.tap('a').engine.phase, scores.entries[0].name]).toEqual(['over', 'AZCA']);
});
