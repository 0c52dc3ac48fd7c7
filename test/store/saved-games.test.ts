import fc from 'fast-check';
import fs from 'node:fs';
import fsPromises from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { folderStorage } from '../../src/hosts/node/storage.js';
import { SavedGames } from '../../src/store/saved-games.js';
import { scratchFolders } from '../support/scratch.js';

const newFolder = scratchFolders();
let dataDir, notices, file;
const open = () => new SavedGames(folderStorage(dataDir), (notice) => notices.push(notice));

beforeEach(() => {
  dataDir = newFolder();
  file = join(dataDir, 'saves', 'pong-save.json');
  notices = [];
});
afterEach(() => jest.restoreAllMocks());

test('of many saves in one tick, only the newest is written', async () => {
  const rename = jest.spyOn(fsPromises, 'rename');
  const games = open();
  await Promise.all([1, 2, 3].map((tick) => games.save('pong', { tick })));
  expect((await open().load('pong')).payload).toEqual({ tick: 3 });
  expect(rename).toHaveBeenCalledTimes(1);
});

test.each([
  ['a later save', (games) => void games.save('pong', 'new'), 'new'],
  ['the end of the game', (games) => games.remove('pong'), undefined],
])('a save that is under way does not undo %s', async (_, overtake, expected) => {
  const games = open();
  const saving = games.save('pong', 'old');
  await nextTurn();
  overtake(games);
  await saving;
  expect((await open().load('pong'))?.payload).toBe(expected);
  expect(fs.readdirSync(join(dataDir, 'saves')).filter((name) => name.endsWith('.tmp'))).toEqual([]);
});

test('the earlier game is kept in the same file, and outlasts the latest', async () => {
  const reopened = async () => {
    const games = open();
    await games.refresh();
    return games.get('pong');
  };
  const games = open();
  for (const slots of [{ latest: { tick: 2 }, earlier: { tick: 1 } }, { earlier: { tick: 1 } }]) {
    games.set('pong', slots);
    await games.flush();
    expect(await reopened()).toEqual(slots);
  }
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('"tick":1', '"tick":8'));
  expect([await reopened(), notices]).toEqual([undefined, [expect.stringContaining('not as they were saved')]]);
});

test('games whose names differ only in case or punctuation each keep their own save', async () => {
  const names = ['snake', 'Snake', 'sn/ke', 'sn?ke'];
  for (const name of names) await open().save(name, name);
  expect(await Promise.all(names.map(async (name) => (await open().load(name)).payload))).toEqual(names);
  expect((await open().list()).map(({ game }) => game).sort()).toEqual(names.toSorted());
});

test('a damaged save is set aside before a new one is written, even if nobody loaded it', async () => {
  await open().save('pong', { score: 3 });
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('"score":3', '"score":8'));
  await open().save('pong', { score: 0 });
  expect(fs.readFileSync(`${file}.damaged-1`, 'utf8')).toContain('"score":8');
  expect((await open().load('pong')).payload).toEqual({ score: 0 });
  expect(notices).toEqual([expect.stringContaining('not as they were saved')]);
});

test("a newer version's save is neither replaced nor removed", async () => {
  await open().save('pong', 1);
  fs.writeFileSync(file, '{"version":2}');
  const games = open();
  await games.save('pong', 2);
  await games.remove('pong');
  expect(fs.readFileSync(file, 'utf8')).toBe('{"version":2}');
  expect(notices).toEqual([expect.stringContaining('newer j5-arcade')]);
});

test('a state that is not JSON is reported, and the last good save stays', async () => {
  const games = open();
  await games.save('pong', 1);
  await games.save('pong', { big: 1n });
  expect((await games.load('pong')).payload).toBe(1);
  expect(notices).toEqual([expect.stringContaining('Cannot write saved games')]);
});

test('with any byte changed, a save loads as it was or not at all', async () => {
  const payload = { ball: [12.5, -3], names: ['Zoë', '😀'], over: false };
  await open().save('pong', payload);
  const good = fs.readFileSync(file);
  const property = fc.asyncProperty(fc.nat(good.length - 1), fc.nat(255), async (index, byte) => {
    fs.writeFileSync(file, good.with(index, byte));
    expect([payload, undefined]).toContainEqual((await open().load('pong'))?.payload);
  });
  await fc.assert(property, { seed: 8, numRuns: 150 });
});

test('a save that something else has written or removed is taken in, and no other', async () => {
  const [here, there] = [open(), open()];
  await Promise.all([there.save('pong', { tick: 1 }), there.save('stacker', { tick: 2 })]);
  await here.reread('saves/pong-save.json');
  expect([here.games, here.get('pong').latest]).toEqual([['pong'], { tick: 1 }]);
  await there.remove('pong');
  await here.reread('saves/pong-save.json');
  expect(here.games).toEqual([]);
});
