// The real build, in a copy of the project as a Mac, Windows and some editors would leave it.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '../../src/hosts/node/package-files.js';
import { scratchFolders } from '../support/scratch.js';

const copy = scratchFolders()();
const run = (...args: string[]) => spawnSync(process.execPath, args, { cwd: copy, encoding: 'utf8' });
const appleDouble = '\0\x05\x16\x07\0\x02\0\0Mac OS X';
const strays = [
  ...['.DS_Store', '._node.mjs', 'Thumbs.db', 'node.mjs~', 'node.mjs.bak', '#node.mjs#', 'notes.txt'].map(
    (name) => `scripts/build/${name}`,
  ),
  'src/._stray.worker.ts',
  'bench/._stray.bench.ts',
  'hardware/._stray.yaml',
];

beforeAll(() => {
  for (const name of [
    'package.json',
    'LICENSE',
    'scripts',
    'src',
    'bench',
    'hardware',
    'sketches',
    'examples',
    'docs',
  ]) {
    cpSync(packageFile(name), join(copy, name), { recursive: true });
  }
  symlinkSync(packageFile('node_modules'), join(copy, 'node_modules'), 'junction');
  for (const name of strays) writeFileSync(join(copy, name), appleDouble);
});

test('stray files do not break the build, and none is built', () => {
  expect(run('scripts/build.mjs')).toMatchObject({ status: 0, stderr: '' });
  expect(existsSync(join(copy, 'dist/cli.js'))).toBe(true);
  expect(readdirSync(join(copy, 'dist')).filter((name) => name.includes('stray'))).toEqual([]);
});

test('a stray file is not taken for a benchmark', () => {
  const { stderr } = run('scripts/bench.mjs', 'unknown');
  expect(stderr).toMatch(/Choose from: .*othello/);
  expect(stderr).not.toContain('stray');
});
