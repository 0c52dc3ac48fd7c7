import fc from 'fast-check';
import fs from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { SavedGames } from '../../src/store/saved-games.js';
import { scratchFolders } from '../support/scratch.js';

const newFolder = scratchFolders();
let dataDir, notices, file;
const open = () => new SavedGames(dataDir, (notice) => notices.push(notice));

beforeEach(() => {
  dataDir = newFolder();
  file = join(dataDir, 'saves', 'pong-save.json');
  notices = [];
});
afterEach(() => jest.restoreAllMocks());

test('of many saves in one tick, only the newest is written', async () => {
  const rename = jest.spyOn(fs, 'renameSync');
  const games = open();
  await Promise.all([1, 2, 3].map((tick) => games.save('pong', { tick })));
  expect(open().load('pong').payload).toEqual({ tick: 3 });
  expect(rename).toHaveBeenCalledTimes(1);
});

test.each([
  ['a later save', (games) => void games.save('pong', 'new'), 'new'],
  ['the save made on quitting', (games) => games.saveSync('pong', 'new'), 'new'],
  ['the end of the game', (games) => games.remove('pong'), undefined],
])('a save that is under way does not undo %s', async (_, overtake, expected) => {
  const games = open();
  const saving = games.save('pong', 'old');
  await nextTurn();
  overtake(games);
  await saving;
  expect(open().load('pong')?.payload).toBe(expected);
  expect(fs.readdirSync(join(dataDir, 'saves')).filter((name) => name.endsWith('.tmp'))).toEqual([]);
});

test('games whose names differ only in case or punctuation each keep their own save', () => {
  const names = ['snake', 'Snake', 'sn/ke', 'sn?ke'];
  for (const name of names) open().saveSync(name, name);
  expect(names.map((name) => open().load(name).payload)).toEqual(names);
  expect(
    open()
      .list()
      .map(({ game }) => game)
      .sort(),
  ).toEqual(names.toSorted());
});

test('a damaged save is set aside before a new one is written, even if nobody loaded it', async () => {
  open().saveSync('pong', { score: 3 });
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('"score":3', '"score":8'));
  await open().save('pong', { score: 0 });
  expect(fs.readFileSync(`${file}.damaged-1`, 'utf8')).toContain('"score":8');
  expect(open().load('pong').payload).toEqual({ score: 0 });
  expect(notices).toEqual([expect.stringContaining('not as they were saved')]);
});

test("a newer version's save is neither replaced nor removed", async () => {
  open().saveSync('pong', 1);
  fs.writeFileSync(file, '{"version":2}');
  const games = open();
  await games.save('pong', 2);
  games.saveSync('pong', 3);
  games.remove('pong');
  expect(fs.readFileSync(file, 'utf8')).toBe('{"version":2}');
  expect(notices).toEqual([expect.stringContaining('newer j5-arcade')]);
});

test('a state that is not JSON is reported, and the last good save stays', async () => {
  const games = open();
  await games.save('pong', 1);
  await games.save('pong', { big: 1n });
  expect(games.load('pong').payload).toBe(1);
  expect(notices).toEqual([expect.stringContaining('Cannot write saved games')]);
});

test('with any byte changed, a save loads as it was or not at all', () => {
  const payload = { ball: [12.5, -3], names: ['Zoë', '😀'], over: false };
  open().saveSync('pong', payload);
  const good = fs.readFileSync(file);
  const property = fc.property(fc.nat(good.length - 1), fc.nat(255), (index, byte) => {
    fs.writeFileSync(file, good.with(index, byte));
    expect([payload, undefined]).toContainEqual(open().load('pong')?.payload);
  });
  fc.assert(property, { seed: 8, numRuns: 150 });
});
