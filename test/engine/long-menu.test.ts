import { groupsOf, partsOf, search } from '../../src/engine/listing.js';
import { probe, Seat } from '../support/engine.js';

function listings(count, loads = []) {
  return Array.from({ length: count }, (_, at) => {
    const title = `${'ABCS'[Math.min(3, at % 7)]}game ${String(at).padStart(4, '0')}`;
    const name = `game-${at}`;
    const load = async () => {
      loads.push(name);
      if (at === 1) throw new Error('broken.js:3: Unexpected ","');
      return probe({ name, title, turnBased: true });
    };
    return { name, title, author: at === 9 ? 'Zoë' : 'Someone', tags: at % 10 === 0 ? ['puzzle'] : [], load };
  });
}

const labels = (seat) => seat.engine.scene.card.labels;

async function choose(seat, ...wanted) {
  for (const label of wanted) {
    expect(labels(seat)).toContain(label);
    seat.engine.scene.choose(labels(seat).indexOf(label));
    await new Promise(setImmediate);
    seat.wait();
  }
  return seat;
}

test('a few games are listed after the built-in ones, and only the chosen one is loaded', async () => {
  const loads = [];
  const seat = new Seat({ games: [probe()], listings: listings(3, loads) }).wait();
  expect(labels(seat)).toEqual(['probe', 'Agame 0000', 'Bgame 0001', 'Cgame 0002']);
  expect(loads).toEqual([]);
  await choose(seat, 'Cgame 0002');
  expect([seat.engine.phase, seat.engine.game.name, loads]).toEqual(['playing', 'game-2', ['game-2']]);
});

test('a broken game says why, and the menu comes back to it with the rest still playable', async () => {
  const seat = await choose(new Seat({ listings: listings(3) }).wait(), 'Bgame 0001');
  expect(seat.all('notices')).toEqual(['"Bgame 0001" cannot be played. broken.js:3: Unexpected ","']);
  expect(seat.engine.status).toBe('Error');
  expect(seat.wait(120).engine.status).toBe('j5-arcade: Bgame 0001 (2 of 3)');
  expect((await choose(seat, 'Agame 0000')).engine.phase).toBe('playing');
});

test('a game that is given up on while it loads does not start', async () => {
  const seat = new Seat({ listings: listings(3) }).wait().tap('a').send({ type: 'back' });
  await new Promise(setImmediate);
  expect(seat.wait().engine.status).toBe('j5-arcade: Agame 0000 (1 of 3)');
});

test('each of 1,200 games is at most four short lists away', () => {
  const reach = (group, depth) => {
    const parts = partsOf(group);
    expect((parts.length > 0 ? parts : group.games).length).toBeLessThanOrEqual(27);
    expect(depth).toBeLessThanOrEqual(4);
    return parts.length > 0 ? parts.flatMap((part) => reach(part, depth + 1)) : group.games;
  };
  const all = listings(1200);
  expect(new Set(reach(groupsOf(all)[0], 1))).toEqual(new Set(all));
});

test('a player comes back to the list that they chose from, and the game is then among the recent', async () => {
  const recent = { names: ['gone'] };
  const seat = new Seat({ games: [probe()], listings: listings(100), recent }).wait();
  expect(labels(seat)).toEqual(['All games', 'Groups', 'Search', 'probe']);
  await choose(seat, 'Groups', 'Puzzle', 'Sgame 0010');
  seat.engine.menu();
  expect(seat.wait().engine.status).toMatch(/^Puzzle: Sgame 0010/);
  await choose(seat, 'Back', 'Back', 'Recent');
  expect(labels(seat)).toEqual(['Sgame 0010', 'Back']);
  expect(recent.names).toEqual(['game-10', 'gone']);
});

test('/ searches from any list, and Escape goes back to that list', async () => {
  const seat = await choose(new Seat({ listings: listings(100) }).wait(), 'Groups');
  seat.send({ type: 'search' }).send({ type: 'type', text: 'zoex' });
  expect(labels(seat)).toEqual(['No match']);
  expect(labels(seat.send({ type: 'erase' }))).toEqual(['Cgame 0009', 'Back']);
  expect(seat.send({ type: 'back' }).engine.status).toBe('Groups: Puzzle (1 of 2)');
});

test('a game that was found from the top list is among the recent on the way back', async () => {
  const seat = await choose(new Seat({ listings: listings(100) }).wait().send({ type: 'search' }), 'Agame 0000');
  seat.engine.menu();
  expect(labels(seat.wait().send({ type: 'back' }))).toContain('Recent');
});

test('a search takes words in any order, and puts titles that start so first', () => {
  const games = ['Ice Maze', 'Maze_Runner', 'Maze', 'Pong'].map((title) => ({ name: 'x', title, tags: [] }));
  const titles = (text) => search(games, text).map(({ title }) => title);
  expect(titles('MAZE')).toEqual(['Maze', 'Maze_Runner', 'Ice Maze']);
  expect(titles('runner  maze')).toEqual(['Maze_Runner']);
});

test('only the games that were played lately stay loaded', async () => {
  const loads = [];
  const seat = new Seat({ games: [probe()], listings: listings(30, loads) });
  const { catalogue } = seat.engine;
  for (let at = 2; at < 30; at++) seat.play(await catalogue.load(`game-${at}`));
  expect(catalogue.games.map(({ name }) => name)).toEqual(['probe', ...loads.slice(-8)]);
  expect(seat.play(await catalogue.load('game-2')).engine.phase).toBe('playing');
});
