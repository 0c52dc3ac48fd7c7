import { encode } from 'fast-png';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exportPage } from '../../../src/cli/commands/export.js';
import { playConfined } from '../../support/confined.js';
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

test('a game of several files is joined into one that plays confined, and a broken one is told with its line', async () => {
  const dataDir = newFolder();
  const files = {
    'dot.png': encode({ width: 1, height: 1, data: new Uint8Array([255, 0, 0, 255]) }),
    'place.ts': 'export const left: number = 3;',
    'game.ts': `import { drawSprite } from 'j5-arcade'; import dot from './dot.png'; import { left } from './place';
      export default { update() {}, draw: (_, frame) => drawSprite(frame, dot, left, 0) };`,
    'broken.js': 'export default { draw() {},\n, };',
  };
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(dataDir, name), contents);
  const told = jest.spyOn(console, 'error').mockImplementation(() => undefined);
  const page = join(dataDir, 'a.html');
  await exportPage(page, [join(dataDir, 'game.ts'), join(dataDir, 'broken.js')], { dataDir });
  const [joined, broken] = JSON.parse(/id="contents">([^<]*)/.exec(readFileSync(page, 'utf8'))[1]).games;
  const { seat, failures } = await playConfined(joined.text);
  expect([joined.fileName, failures, seat.frame().pixels.findIndex(Boolean)]).toEqual(['game.js', [], 3]);
  expect(broken.text).toBe(files['broken.js']);
  expect(told.mock.calls).toEqual([[expect.stringMatching(/broken\.js:2:1: [^]*will not play/)]]);
});
