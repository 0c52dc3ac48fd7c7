import { decodeReplay, encodeReplay } from '../../src/store/replay.js';
import { probe, Seat } from '../support/engine.js';

const named = ({ held, pressed, released }) => [held, pressed, released].map((set) => [...set].join('+')).join('/');

test("a game always has the second player's buttons, apart from the first's", () => {
  const game = probe();
  new Seat().play(game).wait().hold('player2.up', 'a').wait(2).release().wait();
  expect(game.inputs.map(({ player2 }) => named(player2))).toEqual(['//', 'up/up/', 'up//', '//up']);
  expect(game.inputs.map(named)).toEqual(['//', 'a/a/', 'a//', '//a']);
});

test('in a menu they work as the first, and the press that starts a game is not seen in it', () => {
  const games = [probe({ name: 'one' }), probe({ name: 'two', turnBased: true })];
  const seat = new Seat({ games }).tap('player2.down').hold('player2.a').wait(3);
  expect(seat.engine.game.name).toBe('two');
  expect(games[1].inputs.map(({ player2 }) => named(player2))).toEqual(['//', '//']);
});

test('each click of an encoder is a press on a tick of its own, and a button after them waits its turn', () => {
  const game = probe();
  const seat = new Seat().play(game);
  for (const turn of [1, 1, -1] as const) seat.controls.turn(turn);
  seat.hold('a').wait(4);
  expect(game.inputs.map(({ turn, pressed }) => [turn, ...pressed])).toEqual([
    [1, 'right'],
    [1, 'right'],
    [-1, 'left'],
    [undefined, 'a'],
  ]);
});

test('a replay file keeps both', () => {
  const [live, again] = [probe(), probe()];
  const seat = new Seat({ records: true, controls: ['a', 'encoder', 'player2.b'] }).play(live);
  seat.controls.turn(-1);
  seat.hold('player2.b').wait(30).release().wait();
  const replay = new Seat({ games: [again] });
  replay.engine.replay(decodeReplay(encodeReplay(seat.engine.recording)));
  replay.wait(40);
  expect(live.inputs.filter(({ player2 }) => player2.repeated.has('b'))).toHaveLength(4);
  expect(again.inputs).toEqual(live.inputs);
});

test('a game that asks for them gets keys for them', () => {
  const game = probe({ controls: [{ needs: ['up', 'player2.up'], help: 'up jumps' }] });
  const { keys } = new Seat().play(game).engine;
  expect(keys.filter(({ actions }) => actions[0].startsWith('player2')).map(({ keys }) => keys)).toEqual([['i']]);
});
