import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exportPage } from '../../../src/cli/commands/export.js';
import { scratchFolders } from '../../support/scratch.js';

const newFolder = scratchFolders();
beforeEach(() => void jest.spyOn(console, 'log').mockImplementation(() => undefined));

test('an export replaces an older one, and no other file', async () => {
  const dataDir = newFolder();
  const [ours, theirs, game] = ['a.html', 'index.html', 'game.js'].map((name) => join(dataDir, name));
  for (const path of [theirs, game]) writeFileSync(path, 'mine');
  await exportPage(ours, [], { dataDir });
  await exportPage(ours, [], { dataDir, rig: 'pong' });
  expect(readFileSync(ours, 'utf8').slice(0, 4000)).toContain('name: pong');
  await expect(exportPage(theirs, [], { dataDir })).rejects.toThrow('is some other page, and is left as it is');
  await expect(exportPage(game, [], { dataDir })).rejects.toThrow('j5-arcade export arcade.html game.js');
  expect([theirs, game].map((path) => readFileSync(path, 'utf8'))).toEqual(['mine', 'mine']);
});
