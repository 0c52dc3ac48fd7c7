import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { list } from '../../../src/cli/commands/list.js';
import { scratchFolders } from '../../support/scratch.js';

const newFolder = scratchFolders();
afterEach(() => jest.restoreAllMocks());

test('prints every game with its displays and controls, within 80 columns', () => {
  const log = jest.spyOn(console, 'log').mockImplementation(() => undefined);
  list([], newFolder());
  const text = log.mock.calls.join('\n');
  expect(text.match(/^[a-z-]+(?=:)/gm).join(' ')).toBe(
    'othello falling-blocks stacker pong minesweeper snake marquee canvas',
  );
  expect(text).toMatch(
    /^stacker: .*\n {2}displays {2}tft \(favourite\), oled, pixels, matrix, web\n {2}controls {2}a fixes the row$/m,
  );
  expect(text.split('\n').filter((line) => line.length > 80)).toEqual([]);
});

test('sums 1,200 added games up in a few lines, and searches them', () => {
  const dataDir = newFolder();
  mkdirSync(join(dataDir, 'games'));
  for (let at = 0; at < 1200; at++) {
    const header = `@title: Game ${at}\n@author: A${at}\n@tags: [${at % 3 ? '' : 'puzzle'}]\n@addedOn: 2024-01-01`;
    writeFileSync(join(dataDir, 'games', `sprig-${at}.js`), `/*\n${header}\n*/`);
  }
  const log = jest.spyOn(console, 'log').mockImplementation(() => undefined);
  for (const words of [[], ['a1197', 'PUZZLE'], ['zebra']]) list(words, dataDir);
  const [summary, found, none] = log.mock.calls.flat();
  expect(summary).toMatch(/^You have added 1200 games.*\n.*\n {2}puzzle \(400\)\n\n/m);
  expect(found).toBe('  sprig-1197  Game 1197, by A1197');
  expect(none).toMatch(/^No game matches "zebra"/);
});
