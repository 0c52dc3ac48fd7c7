import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtProgram, programStarter, runProgram } from '../support/program.js';
import { scratchFolders } from '../support/scratch.js';
import { crates } from '../support/sprig.js';

const newFolder = scratchFolders();
const start = programStarter();

test('a Sprig game plays on the rig, resumes, becomes a GIF and reloads when it is saved', async () => {
  const cwd = newFolder();
  const args = ['./pong.js', '--virtual', '--rig', 'panel', '--data-dir', 'data'];
  const push = ["arcade.press('right')", 'await arcade.idle()', "arcade.print('pixels')", '.exit'];
  writeFileSync(join(cwd, 'pong.js'), crates);
  expect(runProgram([...args, '--record', 'game.json'], { cwd, lines: push }).stdout).toMatch(/^...R.G..$/m);
  expect(runProgram(['replay', 'game.json', '--game', 'pong.js', '--gif', 'game.gif'], { cwd })).toMatchObject({
    status: 0,
    stderr: '',
  });

  const program = start([...args, '--resume'], { cwd });
  await program.says('stderr', /button a is J/);
  program.type(...push.slice(0, -1));
  await program.says('stdout', /^....R...$/m);
  writeFileSync(join(cwd, 'pong.js'), `setLegend(['p', bitmap\`0\`]);\nsetMap('q');`);
  await program.says('stderr', /pong\.js:2: Error: Unknown sprite type: q/);
  writeFileSync(join(cwd, 'pong.js'), `${crates} console.log('again')`);
  await program.says('stdout', /again/);
});

test('QuickJS is not in what everybody else has to load', () => {
  expect(readFileSync(builtProgram, 'utf8')).not.toMatch(/node_modules\/(@jitl|quickjs)/);
});
