// The built program: a game is written, broken and mended while it runs, recorded, and replayed.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { programStarter, runProgram } from '../support/program.js';
import { scratchFolders } from '../support/scratch.js';

const cwd = scratchFolders()();
const start = programStarter();
const onPanel = ['--virtual', '--rig', 'panel', '--data-dir', 'data'];

test("a user's game is reloaded on the same board, and its replay ends as it did", async () => {
  expect(runProgram(['new', 'dot'], { cwd }).stdout).toContain('Play it with: j5-arcade ./dot.ts');
  const path = join(cwd, 'dot.ts');
  const good = readFileSync(path, 'utf8');
  writeFileSync(path, good.replace('cells = 8', 'cells = = 8'));

  const live = start(['./dot.ts', ...onPanel, '--record', 'dot.json'], { cwd });
  await live.says('stderr', /^dot\.ts:4:15: Unexpected "="\n.*\nWaiting for the next save\./m);
  // A poke would not outlive the program, nor a board that was set up anew.
  await live.ask("arcade.poke('pixels', 7, 0, 'blue')");
  writeFileSync(path, good.replace('(3 + state.score / 4)', '0'));
  await live.says('stderr', /Reloaded dot\.ts/);
  live.type("arcade.press('left'); arcade.press('left')", 'await arcade.idle()', "arcade.print('pixels')");
  const state = await live.ask('arcade.state');
  expect(live.output.stdout).toMatch(/^\.\.\.R\.\.\.B\n(\.{8}\n){6}\.GG\.{5}$/m);
  live.type('.exit');
  expect(await live.exited).toBe(0);

  const again = start(['replay', 'dot.json', '--game', 'dot.ts', ...onPanel], { cwd });
  await again.says('stderr', /The replay has ended/);
  expect(await again.ask('arcade.state')).toEqual(state);
});

test('a first game in JavaScript keeps its things in variables, and is resumed where it was left', async () => {
  expect(runProgram(['new', 'first.js'], { cwd }).stdout).toContain('Play it with: j5-arcade ./first.js');
  const path = join(cwd, 'first.js');
  writeFileSync(path, readFileSync(path, 'utf8').replace('speed = 0.05', 'speed = 0'));
  const movedLeft = /^\.\.\.Y\.{4}\n(\.{8}\n){6}\.GG\.{5}$/m;

  const live = start(['./first.js', ...onPanel], { cwd });
  live.type("arcade.press('left'); arcade.press('left')", 'await arcade.idle()', '.exit');
  expect(await live.exited).toBe(0);

  const again = start(['./first.js', '--resume', ...onPanel], { cwd });
  again.type("setInterval(() => arcade.print('pixels'), 300)");
  await again.says('stdout', movedLeft);
});
