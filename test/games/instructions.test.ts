// What the player is told is checked by doing it, through the engine.
import { commandsOf, keyHintsOf } from '../../src/app/key-hints.js';
import { games } from '../../src/games/index.js';
import { decodeReplay, encodeReplay } from '../../src/store/replay.js';
import { parts, probe, rigControls, Seat } from '../support/engine.js';

/** Far enough into the game for every key to have something to do. */
function inPlay(name: string, settings = {}, controls = rigControls.console): Seat {
  const display = name === 'falling-blocks' ? 'matrix' : 'pixels';
  const seat = new Seat({ games, controls, displays: parts(display) }).play(name, settings).wait(2);
  if (seat.engine.phase === 'title') seat.tap('a');
  seat.wait(20);
  if (name !== 'othello') return seat;
  seat.tap('a');
  if ('level' in settings) seat.send({ type: 'best', after: 'd3', square: 'c3' }).wait(60);
  // From d3 to a square that is legal for whoever is to move.
  return seat.tap('down', 'left', ...('level' in settings ? [] : ['up' as const]));
}

function press(seat: Seat, key: string): Seat {
  const { actions = [], command } = seat.engine.keys.find(({ keys }) => keys.includes(key));
  if (command) seat.controls.command(command);
  return seat
    .hold(...actions)
    .wait(2)
    .release()
    .wait(2);
}

function placeOf({ cursor, phase, board, headings }) {
  if (headings) return headings.at(-1);
  if (typeof cursor === 'string') return { x: cursor.charCodeAt(0), y: Number(cursor[1]) };
  const width = { beginner: 9, intermediate: 16, expert: 30 }[board?.size];
  return width ? { x: cursor % width, y: Math.floor(cursor / width) } : phase.piece;
}

const clockwise = ['1,0', '0,1', '-1,0', '0,-1'];
const quartersOf = (state) =>
  state.headings ? clockwise.indexOf(`${placeOf(state).x},${placeOf(state).y}`) : state.phase.piece.turns;

const paddle = (side: string, sign: number) => (idle, state) =>
  Math.sign(state.paddles[side].top - idle.paddles[side].top) === sign;

/** What each label promises, as a test of the game with that key pressed against the same game left alone. */
const promises: Record<string, (idle, state, seat: Seat) => boolean> = {
  'move up': (idle, state) => placeOf(state).y < placeOf(idle).y,
  'move down': (idle, state) => placeOf(state).y > placeOf(idle).y,
  'move left': (idle, state) => placeOf(state).x < placeOf(idle).x,
  'move right': (idle, state) => placeOf(state).x > placeOf(idle).x,
  'left paddle up': paddle('left', -1),
  'left paddle down': paddle('left', 1),
  'right paddle up': (idle, state) => !state.computer && paddle('right', -1)(idle, state),
  'right paddle down': (idle, state) => !state.computer && paddle('right', 1)(idle, state),
  'your paddle up': paddle('left', -1),
  'your paddle down': paddle('left', 1),
  'turn right': (idle, state) => quartersOf(state) === (quartersOf(idle) + 1) % 4,
  'turn left': (idle, state) => quartersOf(state) === (quartersOf(idle) + 3) % 4,
  'next column': (idle, state) => placeOf(state).x === placeOf(idle).x + 1,
  drop: (idle, state) => String(state.well) !== String(idle.well),
  next: (idle, state) => state.showsNext !== idle.showsNext,
  music: (idle, state) => state.playsMusic !== idle.playsMusic,
  fix: (idle, state) => state.tower.length > idle.tower.length,
  place: (idle, state) => state.moves.length > idle.moves.length,
  undo: (idle, state) => state.moves.length < idle.moves.length,
  hint: (_, state) => state.wantsHint,
  'next legal move': (idle, state) => state.cursor !== idle.cursor && state.legal.includes(state.cursor),
  dig: (_, __, seat) => seat.engine.request !== undefined,
  'dig (hold to flag)': (_, __, seat) => seat.engine.request !== undefined,
  flag: (_, state) => state.board.marks.includes('F'),
  'next cell': (idle, state) => state.cursor === idle.cursor + 1,
  pause: (_, __, seat) => seat.engine.phase === 'paused',
  restart: (_, __, seat) =>
    seat.reports.slice(-4).some(({ sounds }) => sounds.includes('start')) || seat.engine.phase !== 'playing',
};

const everyMode = games.flatMap(({ name, modes = [{ label: 'its one mode', settings: {} }] }) => [
  ...modes.map(({ label, settings }) => [name, label, 'console', settings] as const),
  [name, modes[0].label, 'twoButtons', modes[0].settings] as const,
]);

test.each(everyMode)('in %s, %s, with %s controls, each listed key does what it says', (name, _, rig, settings) => {
  const begin = () => inPlay(name, settings, rigControls[rig]);
  // A snake can only turn sideways, so it is tried heading up as well.
  const beginnings = name === 'j5-snake' ? [begin, () => begin().tap('up')] : [begin];
  const works = (label, key) => (start) => {
    const seat = press(start(), key);
    return promises[label]?.(start().wait(4).engine.state, seat.engine.state, seat);
  };
  const broken = keyHintsOf(begin().engine).flatMap(({ label, keys }) =>
    keys.flatMap((key) => (beginnings.some(works(label, key)) ? [] : `${key}: ${label}`)),
  );
  expect(broken).toEqual([]);
});

const ended = () =>
  new Seat({ games })
    .play(probe())
    .send({ type: 'end', outcome: { headline: 'Lost' } })
    .wait(40);

function replaying(): Seat {
  const seat = new Seat({ games });
  seat.engine.replay(new Seat({ games, records: true }).play('othello').wait(30).engine.recording);
  return seat;
}

test.each([
  ['the list of games', () => new Seat({ games }).wait()],
  ['a list of modes', () => new Seat({ games }).tap('a')],
  ['a title', () => new Seat({ games }).play('falling-blocks').wait()],
  ['the pause menu', () => inPlay('othello').tap('pause', 'down')],
  ['game over', ended],
  ['a replay', replaying],
])('on %s, each listed key does something', (_, begin) => {
  const shown = ({ engine }: Seat) => `${engine.screen} ${engine.status}`;
  const idle = shown(begin().wait(4));
  const keys = keyHintsOf(begin().engine).flatMap(({ keys }) => keys);
  expect(keys.length).toBeGreaterThan(0);
  expect(keys.filter((key) => shown(press(begin(), key)) === idle)).toEqual([]);
});

test('between two boards, Othello offers neither a hint nor undo', () => {
  const { engine } = new Seat({ games }).play('othello', { remote: true });
  expect(commandsOf(engine)).toEqual([]);
  expect(keyHintsOf(engine).map(({ label }) => label)).not.toContain('undo');
});

test("a user's game lists its own keys, and each labelled command can be a button", () => {
  const keys = [
    { keys: ['j'], actions: ['a' as const], label: 'jump' },
    { keys: ['z', 'y'], command: { type: 'zap' }, label: 'zap them' },
    { keys: ['k'], command: { type: 'cheat' } },
  ];
  const { engine } = new Seat().play(probe({ keys, controls: [{ needs: ['a'], help: '' }] }));
  expect(commandsOf(engine)).toEqual([{ label: 'zap them', keys: ['z', 'y'] }]);
  expect(keyHintsOf(engine).map(({ label, keys }) => `${label}: ${keys}`)).toEqual([
    'jump: j,enter,space',
    'zap them: z,y',
    'cheat: k',
    'pause: p',
    'restart: r',
  ]);
});

test("a click fixes Stacker's row, and one in an old recording still does nothing", () => {
  const seat = inPlay('stacker');
  expect(seat.send({ type: 'click', x: 5, y: 5 }).engine.state).toMatchObject({ tower: [] });
  seat.engine.click('pixels', 5, 5);
  expect(seat.wait().engine.state).toMatchObject({ tower: [{ blocks: 3 }] });
});

test('Othello says why it refuses, until the cursor moves', () => {
  const seat = new Seat({ games, displays: parts('pixels') }).play('othello', { cpu: true });
  const click = (x: number, y: number) => seat.send({ type: 'click', x, y }).engine.status;
  expect(click(0, 0)).toBe('Red 2, Blue 2. Red to move: a1 would flip nothing');
  expect(click(3, 3)).toBe('Red 2, Blue 2. Red to move: d4 is taken');
  expect(seat.tap('up').engine.status).toBe('Red 2, Blue 2. Red to move');
  expect(seat.tap('b').engine.status).toBe('Red 2, Blue 2. Red to move: nothing to undo');
  expect(click(3, 2)).toBe('Red 4, Blue 1. Blue is thinking');
  expect(click(2, 2)).toBe('Red 4, Blue 1. Blue is thinking: not your turn');
});

test('a new replay of Othello keeps the cursor where the player saw it', () => {
  const seat = new Seat({ games, records: true }).play('othello').turn('x', 1).turn('y', 1).tap('a');
  const viewer = new Seat({ games });
  viewer.engine.replay(decodeReplay(encodeReplay(seat.engine.recording)));
  expect(viewer.wait(10).engine.state).toMatchObject({ moves: ['d3'] });
});

test('once Minesweeper is cleared, no key is listed as a move', () => {
  const seat = new Seat({ games, classic: true }).play('minesweeper', { size: 'beginner' }).wait();
  for (let cell = 0; cell < 81; cell++) seat.send({ type: 'dig', x: cell % 9, y: Math.floor(cell / 9) }).wait(2);
  expect(seat.wait(60).engine.state).toMatchObject({ board: { face: 'cleared' } });
  expect(keyHintsOf(seat.engine).map(({ label }) => label)).toEqual(['games', 'pause', 'restart']);
});

test("at Othello's end, X is listed as the way to the games, and no key as a move", () => {
  const seat = new Seat({ games, displays: parts('pixels') }).play('othello').wait(200);
  for (const square of 'f5 d6 c5 f6 e7 f4 g5 e6 e3'.split(' ')) {
    seat.engine.click('pixels', 'abcdefgh'.indexOf(square[0]), Number(square[1]) - 1);
    seat.wait(60);
  }
  expect(keyHintsOf(seat.engine)).toEqual([
    { label: 'games', keys: ['x'] },
    { label: 'pause', keys: ['p'] },
    { label: 'restart', keys: ['r'] },
  ]);
  expect(commandsOf(seat.engine)).toEqual([]);
  expect(press(seat, 'x').engine.phase).toBe('menu');
});
