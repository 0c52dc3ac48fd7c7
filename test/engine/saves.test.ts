import { games } from '../../src/games/index.js';
import { parts, probe, Seat } from '../support/engine.js';

const [othello, pong, stacker, minesweeper] = ['othello', 'pong', 'stacker', 'minesweeper'].map((wanted) =>
  games.find(({ name }) => name === wanted),
);
const seatFor = (setup = {}) => new Seat({ games, displays: parts('pixels'), ...setup });
/** Another start of the program, on the same saves. */
const later = (seat: Seat, setup = {}) => (seat.engine.save(), seatFor({ saves: seat.saves, ...setup }));
const entries = ({ engine }: Seat) => engine.scene.card.labels;
const choose = (seat: Seat, label: string) => (seat.engine.scene.choose(entries(seat).indexOf(label)), seat.wait());
const open = (seat: Seat, game, mode?: number) => (seat.engine.navigation.open(game, mode), seat.wait());
const moveAt = (seat: Seat, x: number, y: number) => (seat.engine.click('pixels', x, y), seat.wait(40));
const othelloAfterD3 = (settings = {}) => moveAt(seatFor().play(othello, settings).wait(), 3, 2);

test.each([pong, stacker])('$name left to itself takes the place of no save, even when it ends', (game) => {
  const first = seatFor().play(game, { cpu: true }).wait(20).tap('a').wait(20);
  const seat = later(first);
  const saved = seat.saves.get(game.name);
  seat.play(game, { cpu: true }).wait(600).tap('pause').engine.save();
  expect([saved.latest.tick > 20, seat.saves.get(game.name)]).toEqual([true, saved]);
});

test('a game that ends unplayed removes no save', () => {
  const game = probe({ outcome: ({ count }) => (count > 20 ? { headline: 'Lost' } : undefined) });
  const seat = later(new Seat().play(game).tap('a')).play(game).wait(30);
  expect([seat.engine.phase, seat.saves.get('probe').latest.tick]).toEqual(['over', 2]);
});

test("looking round, an illegal move and the computer's opening are not play", () => {
  const seat = later(othelloAfterD3()).play(othello, { colour: 'blue' }).wait();
  seat.engine.answer(seat.engine.request, { type: 'best', after: '', square: 'f5' });
  moveAt(seat.wait(250).tap('left', 'up'), 0, 0).tap('pause');
  expect([seat.engine.state.moves, seat.saves.get('othello').latest.state.moves]).toEqual([['f5'], ['d3']]);
});

test('once a new game is played, the one before can be brought back, and then the new one can', () => {
  const seat = moveAt(later(othelloAfterD3()).play(othello).wait(), 5, 4);
  expect(seat.all('notices').at(-1)).toContain('choose Earlier game');
  expect(choose(seat.tap('pause'), 'Earlier game').engine.state.moves).toEqual(['d3']);
  expect(choose(seat.tap('pause'), 'Earlier game').engine.state.moves).toEqual(['f5']);
});

test('the menu offers Continue for a game that has a save, and asks for the mode only of a new game', () => {
  const seat = choose(later(othelloAfterD3({ cpu: false })), 'Othello');
  expect(entries(seat)).toEqual(['Continue', 'New game', 'Back']);
  expect(entries(choose(seat, 'New game'))).toEqual(['2 players', 'CPU easy', 'CPU medium', 'CPU hard', 'Back']);
  expect(choose(choose(choose(seat, 'Back'), 'Othello'), 'Continue').engine.state.moves).toEqual(['d3']);
});

test('going back to a game carries it on in its mode, and so does its own mode', () => {
  const seat = othelloAfterD3({ cpu: true, level: 'hard' });
  open(open(open(seat, minesweeper), othello), othello, 3);
  expect([seat.engine.phase, seat.engine.state.moves, seat.engine.settings.level]).toEqual(['playing', ['d3'], 'hard']);
});

test('a mode is remembered even when nothing was played', () => {
  expect(open(open(open(seatFor(), pong, 3), othello), pong).engine.settings).toEqual({ cpu: true, level: 'hard' });
});

test.each([
  ['R', (seat) => seat.tap('restart', 'restart'), 'Restart'],
  ["the pause menu's Restart", (seat) => choose(seat.tap('pause'), 'Restart'), 'Restart'],
  ['another mode', (seat) => open(seat, othello, 1), 'New game'],
])('%s asks first, and can still be undone', (_, act, yes) => {
  const seat = act(othelloAfterD3());
  expect(seat.engine.status).toBe(`${yes}? Keep playing (1 of 2)`);
  expect(seat.tap('a').engine.state.moves).toEqual(['d3']);
  expect(choose(act(seat), yes).engine.state.moves).toEqual([]);
  expect(choose(seat.tap('pause'), 'Saved game').engine.state.moves).toEqual(['d3']);
});

test("with nothing to lose a restart asks nothing, and nor does a script's", () => {
  expect(seatFor().play(othello).wait(5).tap('left', 'restart').engine.phase).toBe('playing');
  const { engine } = othelloAfterD3();
  engine.restart();
  expect([engine.phase, engine.state.moves]).toEqual(['playing', []]);
});

test.each([pong, stacker])('$name waits for the player when it is clicked, new or saved', (game) => {
  const seat = open(seatFor(), game).wait(300);
  expect(seat.engine.phase).toBe('title');
  open(open(seat.tap('a').wait(20).tap('a'), othello), game).wait(300);
  expect(seat.engine.phase).toBe('paused');
  expect(seat.tap('a').engine.phase).toBe('count-in');
});

test('a save that is too big for the display moves to one that it fits, and says so', () => {
  const first = seatFor({ displays: parts('pixels', 'oled') })
    .play(minesweeper)
    .tap('b');
  const seat = later(first, { displays: parts('pixels', 'oled'), display: 'pixels' });
  open(seat, minesweeper);
  expect(seat.engine.playedOn).toBe('web');
  expect(seat.all('notices')).toEqual([
    'This game of Minesweeper is too big for the 8x8 NeoPixel grid. Playing in the terminal.',
  ]);
});

test('a damaged save says so when it is chosen, and a new game can still be started', () => {
  const seat = seatFor({ saves: new Map([['othello', { latest: { game: 'othello', state: 1 } }]]) });
  open(seat, othello);
  expect(seat.all('notices')).toEqual([expect.stringContaining('is damaged')]);
  expect(choose(seat, 'New game').engine.state.moves).toEqual([]);
});

test("two tabs that take turns at one game's save each keep the other's as the earlier one", () => {
  const first = othelloAfterD3();
  const second = moveAt(later(first).play(othello).wait(), 5, 4);
  const slots = () => ['latest', 'earlier'].map((slot) => first.saves.get('othello')[slot].state.moves);
  moveAt(first, 2, 2);
  expect(slots()).toEqual([['d3', 'c3'], ['f5']]);
  moveAt(second, 5, 5);
  expect(slots()).toEqual([
    ['f5', 'f6'],
    ['d3', 'c3'],
  ]);
});
