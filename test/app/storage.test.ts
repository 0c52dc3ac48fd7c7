// The console on a Storage that is not a folder, as a browser's will be.
import fsPromises from 'node:fs/promises';
import { join } from 'node:path';
import { keepRecording, startGame } from '../../src/app/begin.js';
import { writeReplay } from '../../src/hosts/node/replay-file.js';
import { serialiseState } from '../../src/ui/web/feed.js';
import { startConsole } from '../support/console.js';
import { memoryStorage } from '../support/memory-storage.js';
import { scratchFolders } from '../support/scratch.js';

const newFolder = scratchFolders();
afterEach(() => jest.restoreAllMocks());

/** Each press of `a` is worth a thousand points, and `b` ends it. */
const counter = {
  name: 'counter',
  turnBased: true,
  start: () => ({ score: 0, isOver: false }),
  update: ({ score }, { pressed }) => ({ score: score + 1000 * Number(pressed.has('a')), isOver: pressed.has('b') }),
  draw() {},
  outcome: ({ score, isOver }) => (isOver ? { headline: 'Done', score } : undefined),
};

test('no tick touches storage, through saving, scoring, naming, recording and the page, and no old score is read twice', async () => {
  const old = { version: 1, game: 'counter', classic: false, isTime: false, name: 'OLD', date: '2020-01-01T00:00:00Z' };
  const files = new Map<string, Uint8Array>();
  for (let score = 0; score < 500; score++)
    files.set(`scores/${score}.json`, Buffer.from(JSON.stringify({ ...old, score })));
  const calls = { inTicks: [], between: [] };
  let isInTick = false;
  const onCall = (method) => calls[isInTick ? 'inTicks' : 'between'].push(method);
  const { mkdir } = fsPromises;
  jest.spyOn(fsPromises, 'mkdir').mockImplementation((...args) => (onCall('replay'), mkdir(...args)));

  const dataDir = newFolder();
  const storage = memoryStorage(files, onCall);
  const { uno, arcade, stop } = await startConsole({ dataDir, storage, rig: 'panel', ownGame: counter, records: true });
  const cleanUps = [keepRecording(arcade, join(dataDir, 'replay.json'), writeReplay), stop];
  await startGame(arcade, { game: counter });
  const { engine } = arcade;
  const tick = engine.tick.bind(engine);
  engine.tick = (...args) => ((isInTick = true), tick(...args));
  arcade.on('tick', () => (serialiseState(arcade.view), (isInTick = false)));

  try {
    arcade.controls.tap('a');
    await uno.until(() => files.has('saves/counter-save.json'));
    arcade.controls.tap('b');
    await uno.until(() => engine.phase !== 'playing');
    arcade.controls.command({ type: 'name', text: 'NEW' });
    await uno.until(() => engine.phase === 'over');
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }

  expect(calls.inTicks).toEqual([]);
  expect(new Set(calls.between)).toEqual(new Set(['list', 'read', 'write', 'remove', 'replay']));
  // The ten best are checked before the rest are removed, and each new file's name before it is written.
  // The last is the list of recent games.
  expect(calls.between.filter((method) => method === 'read')).toHaveLength(500 + 10 + 2 + 1);
  expect(files.size).toBe(10);
  expect(arcade.view.scores[0].rows.slice(0, 2)).toEqual([
    { name: 'NEW', score: '1000', isNew: true },
    { name: 'OLD', score: '499', isNew: false },
  ]);
});

test('quitting saves the game', async () => {
  const files = new Map<string, Uint8Array>();
  const storage = memoryStorage(files, () => {});
  const { uno, arcade, stop } = await startConsole({ dataDir: newFolder(), storage, rig: 'panel', game: 'stacker' });
  await uno.run(100);
  await stop();
  const { payload } = JSON.parse(Buffer.from(files.get('saves/stacker-save.json')).toString());
  expect(payload.state).toEqual(arcade.engine.state);
});
