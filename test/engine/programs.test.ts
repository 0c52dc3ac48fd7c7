// Games that keep things outside their state. This one is written by hand against `Program`.
import type { Game } from '../../src/engine/game.js';
import { InputLog, stepsOf } from '../../src/engine/history.js';
import { webDisplay } from '../../src/engine/placement.js';
import { replayFrames } from '../../src/engine/scenes/replay.js';
import { decodeReplay, encodeReplay } from '../../src/store/replay.js';
import { probe, Seat } from '../support/engine.js';
import { stored } from '../support/own-game.js';

/** Adds `worth` for each press, in a variable. `alive` has the instances that have not been freed. */
function tally({ source = 'one', worth = 1 } = {}) {
  const alive = new Set();
  const game: Game = probe({
    program: {
      source,
      instance(context) {
        let [total, lastMs] = [0, 0];
        const instance = {
          game: probe({
            start: () => ({}),
            update(state, { pressed }) {
              if (pressed.has('a')) [total, lastMs] = [total + worth, context.now()];
              context.notify('Hello.');
              return state;
            },
            status: () => `${total} at ${lastMs}`,
          }),
          check: () => total + lastMs,
          free: () => alive.delete(instance),
        };
        alive.add(instance);
        return instance;
      },
    },
  });
  return Object.assign(game, { alive });
}

const countInTicks = 140;

test('each run has an instance of its own, which is freed when the run is over', () => {
  const game = tally();
  const seat = new Seat({ games: [game], records: true }).play(game).tap('a', 'a');
  expect(seat.engine.status).toMatch(/^2 /);
  seat.engine.restart();
  expect([seat.wait().engine.status, game.alive.size]).toEqual(['0 at 0', 1]);
  seat.engine.menu();
  expect([...replayFrames(seat.engine.recording[0], game, webDisplay)].length).toBeGreaterThan(4);
  expect(game.alive.size).toBe(0);
});

test('it resumes by playing its inputs again in silence, at the times that they had', () => {
  let nowMs = 5000;
  const first = new Seat({ now: () => nowMs }).play(tally()).tap('a');
  nowMs = 90_000;
  first.tap('a');
  expect([first.engine.status, first.all('notices')]).toEqual(['2 at 90000', ['Hello.']]);

  const second = new Seat({ games: [tally()], now: () => 700_000 });
  second.engine.restore(stored(first.engine.snapshot()));
  expect(second.wait(2).all('notices')).toEqual([]);
  expect(second.wait(countInTicks).engine.status).toBe('2 at 90000');

  const third = new Seat({ games: [tally()] });
  third.engine.restore(stored(second.tap('a').engine.snapshot()));
  expect(third.wait(countInTicks).engine.status).toMatch(/^3 at 700\d\d\d$/);
});

test('a long game is caught up over several ticks, and leaving meanwhile keeps its save', () => {
  const saved = stored(new Seat().play(tally()).tap('a').engine.snapshot());
  const long = { ...saved, tick: 50_002, history: { ...saved.history, order: `${saved.history.order} 1*12kw` } };
  const game = tally();
  const seat = new Seat({ games: [game], saves: new Map([['probe', { latest: long }]]) });
  seat.engine.restore(long);
  expect(seat.wait(5).engine.status).toBe('Resuming: 49%');
  seat.engine.menu();
  expect([seat.written, game.alive.size]).toEqual([[], 0]);
});

test.each([
  [{ source: 'two', worth: 5 }, 'its file has changed since it was saved'],
  [{ worth: 5 }, 'it goes another way when it is played again'],
])('a save that does not come back to where it was is refused: %j', (changes, reason) => {
  const saved = stored(new Seat().play(tally()).tap('a').engine.snapshot());
  const seat = new Seat({ games: [tally(changes)], saves: new Map([['probe', { latest: saved }]]) });
  seat.engine.restore(saved);
  expect(seat.wait(2).all('notices')).toEqual([expect.stringContaining(`cannot be resumed: ${reason}`)]);
  expect([seat.engine.phase, seat.saves.get('probe').latest]).toEqual(['title', saved]);
});

test('a save that comes back to where it was resumes though its file has changed, and says so', () => {
  const seat = new Seat({ games: [tally({ source: 'two' })] });
  seat.engine.restore(stored(new Seat().play(tally()).tap('a').engine.snapshot()));
  expect(seat.wait(2).all('notices')).toEqual([expect.stringContaining('has changed since this game was saved')]);
  expect(seat.engine.status).toBe('Get ready: 3');
});

describe('a replay of a resumed game', () => {
  function noticesOf(game: Game) {
    const seat = new Seat({ games: [tally()], records: true });
    seat.engine.restore(stored(new Seat().play(tally()).wait(9).engine.snapshot()));
    seat.wait(countInTicks + 130).tap('a');
    const viewer = new Seat({ games: [game] });
    viewer.engine.replay(decodeReplay(encodeReplay(seat.engine.recording)));
    return viewer.wait(300).all('notices');
  }

  test('says nothing when it is true', () => expect(noticesOf(tally())).toEqual(['Hello.']));

  test('says when it went another way, even in its last part of a second', () => {
    expect(noticesOf(tally({ source: 'two', worth: 2 }))).toEqual([
      'Hello.',
      "From 0:02 on, this replay of probe is not the game that was recorded. The game's file has changed since then.",
    ]);
  });
});

test('a history writes each different input once', () => {
  const log = new InputLog();
  for (const step of [{ ticks: 9 }, { ticks: 1 }, { ticks: 1, held: 4 }, { ticks: 2 }]) log.add(step);
  expect(log.saved).toEqual({ kinds: [{}, { held: 4 }], order: '0*a 1 0*2' });
  expect([...stepsOf(log.saved)]).toEqual([{ ticks: 10 }, { ticks: 1, held: 4 }, { ticks: 2 }]);
});
