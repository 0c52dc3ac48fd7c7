import { firstArcadeHex } from '../sketches/raw-host.js';
import { startConsole } from '../support/console.js';
import { scratchFolders } from '../support/scratch.js';

const newFolder = scratchFolders();

test.each([
  ['falling-blocks', { rig: 'falling-blocks' }, 'full speed on the matrix and music'],
  ['falling-blocks', { rig: 'console', display: 'oled' }, 'music'],
  ['stacker', { rig: 'stacker' }, 'full speed on the OLED'],
  ['minesweeper', { rig: 'minesweeper' }, 'the remote'],
  ['falling-blocks', { rig: 'console', display: 'oled', isMuted: true }, undefined],
  ['falling-blocks', { rig: 'falling-blocks', firmware: 'arcade' }, undefined],
  ['othello', { rig: 'one-matrix' }, undefined],
  ['pong', { rig: 'pong' }, undefined],
])('in %s with %j, the sketch is said to add: %s', async (game, options, gain) => {
  const { uno, arcade, notices, stop } = await startConsole({ game, dataDir: newFolder(), ...options });
  arcade.engine.restart();
  await uno.run(40);
  await stop();
  const expected = gain ? [`Our sketch would add ${gain}: start with --firmware arcade.`] : [];
  expect(notices.filter((notice) => notice.includes('sketch'))).toEqual(expected);
});

test.each([
  ['falling-blocks', 'falling-blocks', 1],
  ['stacker', 'backpack', 0],
])('in %s on the %s rig, the backpack is recommended %i times', async (game, rig, times) => {
  const { uno, notices, stop } = await startConsole({ game, rig, dataDir: newFolder() });
  await uno.run(40);
  await stop();
  expect(notices.filter((notice) => /HT16K33|full speed/.test(notice) && !/sketch/.test(notice))).toHaveLength(times);
});

test('the owner of an older sketch is told once how to flash the newer one', async () => {
  const options = { game: 'othello', rig: 'panel', firmware: firstArcadeHex, adapter: 'ch340' };
  const { uno, connection, notices, stop } = await startConsole({ dataDir: newFolder(), ...options });
  await uno.run(40);
  uno.faults.reset();
  await uno.runUntilSettled(new Promise((resolve) => connection.once('back', resolve)));
  await uno.run(40);
  await stop();
  expect(notices.filter((notice) => notice.includes('older'))).toEqual([
    expect.stringContaining('"j5-arcade flash --firmware arcade"'),
  ]);
});
