import { Recorder, stepOf } from '../../src/engine/recording.js';
import { replayFrames } from '../../src/engine/scenes/replay.js';
import { games } from '../../src/games/index.js';
import { parts, probe, Seat } from '../support/engine.js';
import { monkey } from '../support/monkey.js';

const displays = parts('matrix', 'pixels', 'oled');

/** Wraps a game so that every state that it reaches is kept. Pictures follow from states, so none is drawn. */
function watched(game) {
  const states: string[] = [];
  const update = (state, input) => {
    const next = game.update(state, input);
    states.push(JSON.stringify(next));
    return next;
  };
  return { states, game: { ...game, update, draw() {}, drawSpare() {} } };
}

function replayed(recording, setup): Seat {
  const seat = new Seat({ displays, seed: 999, ...setup });
  seat.engine.replay(JSON.parse(JSON.stringify(recording)));
  while (seat.engine.phase === 'playing') seat.wait();
  return seat;
}

describe.each(games.filter(({ name }) => name !== 'canvas'))('$name', (original) => {
  test.each([
    [{ classic: false, settings: { cpu: true, level: 'easy' } }, 'web'],
    [{ classic: true }, 'oled'],
  ])('played at random with %j replays state for state on the %s', (setup, display) => {
    const [live, again] = [watched(original), watched(original)];
    const seat = new Seat({ games: [live.game], displays: parts('matrix'), records: true, ...setup }).play(
      original.name,
    );
    monkey(seat, 5, 250).tap('pause').wait(20).tap('pause');
    monkey(seat.tap('restart'), 6, 150);
    const replay = replayed(seat.engine.recording, { games: [again.game], display, displays: parts('oled') });
    expect(new Set(live.states).size).toBeGreaterThan(20);
    expect(again.states).toEqual(live.states);
    expect([replay.engine.status, replay.engine.playedOn]).toEqual(['End of the replay', display]);
  });
});

test('a resumed game replays from where it was resumed', () => {
  const seat = new Seat({ games, records: true });
  seat.engine.restore(new Seat({ games }).play('pong').wait(200).engine.snapshot());
  seat.hold('up').wait(300);
  expect(replayed(seat.engine.recording, { games }).engine.state).toEqual(seat.engine.state);
});

test('a replay takes no input, asks for no work, and saves nothing', () => {
  const game = probe({ request: () => 'slow' });
  const seat = new Seat({ games: [game], records: true }).play(game).wait(400);
  const replay = new Seat({ games: [game] });
  replay.engine.replay(seat.engine.recording);
  replay.tap('a').send({ type: 'move' }).tap('pause', 'pause').wait(500);
  expect(game.inputs.slice(400)).toEqual(game.inputs.slice(0, 400));
  expect([...replay.all('request'), ...replay.written]).toEqual([]);
  expect(replay.tap('restart').wait().engine.state.count).toBe(2);
});

test("a replay's ending names no key to press", () => {
  const game = probe();
  const live = new Seat({ games: [game], records: true }).play(game);
  live.send({ type: 'end', outcome: { headline: 'End', score: 5 } });
  const replay = new Seat({ games: [game] });
  replay.engine.replay(live.engine.recording);
  expect(replay.wait(90).engine.status).toBe('End, 5');
  const hintRows = (seat: Seat) => seat.picture().slice(-6).join('');
  expect([live, replay].map((seat) => hintRows(seat).includes('#'))).toEqual([true, false]);
});

test('ticks with the same input are one step', () => {
  const seat = new Seat({ records: true }).play(probe()).wait(100).hold('a').wait(3);
  expect(JSON.parse(JSON.stringify(seat.engine.recording[0].steps))).toEqual([
    { ticks: 100 },
    { ticks: 1, held: 16, pressed: 16, repeated: 16 },
    { ticks: 2, held: 16 },
  ]);
});

test("a new version of a user's game drops what the old one recorded, which it would play differently", () => {
  const seat = new Seat({ games, records: true }).play('pong').wait(5).play(probe()).wait(7);
  seat.engine.replaceGame(probe());
  seat.wait(9);
  expect(seat.engine.recording.map(({ game, steps }) => [game, steps[0].ticks])).toEqual([
    ['pong', 5],
    ['probe', 9],
  ]);
});

test('a full recording says so once, and keeps what it has', () => {
  const onFull = jest.fn();
  const recorder = new Recorder(onFull);
  const none = new Set<never>();
  recorder.begin({ game: 'probe', display: 'oled', options: undefined });
  for (let tick = 0; tick < 12; tick++) {
    const commands = [{ type: 'big', tick, text: 'x'.repeat(1e6) }];
    recorder.add(stepOf({ held: none, pressed: none, repeated: none, commands }, 0));
  }
  expect([onFull.mock.calls.length, recorder.recording[0].steps.length]).toEqual([1, 7]);
});

test("a replay's frames are the pictures that the player saw", () => {
  const seat = new Seat({ games, displays, display: 'pixels', records: true }).play('pong');
  const seen = Array.from({ length: 200 }, () => seat.wait().frame().pixels.slice());
  const frames = replayFrames(seat.engine.recording[0], seat.engine.game, displays[1]);
  expect(Array.from(frames, ({ pixels }) => pixels.slice()).slice(0, 200)).toEqual(seen);
});
