import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startConsole } from '../support/console.js';
import { builtProgram, programStarter, runProgram } from '../support/program.js';
import { scratchFolders } from '../support/scratch.js';
import { crates, sprigGame } from '../support/sprig.js';
import { wrongPixels } from '../support/tft.js';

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

test("on an Uno with our sketch, its picture reaches the TFT's glass and its tune the buzzer", async () => {
  const game = await sprigGame(crates);
  const { uno, arcade, idle, stop } = await startConsole({
    game,
    rig: 'tft',
    firmware: 'arcade',
    dataDir: newFolder(),
  });
  const pitches: number[] = [];
  let frame;
  uno.onBuzzer((hertz) => hertz > 0 && pitches.push(hertz));
  arcade.on('tick', ({ frames }) => (frame = frames.get('tft')));
  for (let push = 0; push < 2; push++) {
    await idle();
    uno.tapButton('right', 50);
    await uno.run(300);
  }
  expect([arcade.engine.status, wrongPixels(uno.picture('tft'), frame)]).toEqual(['You win', 0]);
  // E5 and G5, in semitones above A4.
  expect([...new Set(pitches.map((hertz) => Math.round(12 * Math.log2(hertz / 440))))]).toEqual([7, 10]);
  await stop();
});

test('QuickJS is not in what everybody else has to load', () => {
  expect(readFileSync(builtProgram, 'utf8')).not.toMatch(/node_modules\/(@jitl|quickjs)/);
});
