import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { programStarter, runProgram } from '../support/program.js';
import { scratchFolders } from '../support/scratch.js';

const newFolder = scratchFolders();
const start = programStarter();

const game = (name, title, count = '0') => `export default { name: '${name}', title: '${title}', turnBased: true,
  start: () => ({ count: ${count} }), draw() {},
  update: (state, input) => ({ count: state.count + input.pressed.size }) };`;

function desk(files) {
  const cwd = newFolder();
  const write = (path, text) => {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  };
  for (const [path, text] of Object.entries(files)) write(path, text);
  const data = ['--data-dir', 'data'];
  return {
    cwd,
    write,
    run: (...args) => runProgram([...args, ...data], { cwd }),
    play: (...args) => start([...args, '--virtual', '--rig', 'pong', ...data], { cwd }),
  };
}

test('an added game is a whole copy: it plays by name, resumes and replays with its files gone', async () => {
  const { cwd, run, play } = desk({
    'mine/game/count.js': `import { first } from '../first.js'; import { step } from 'step';\n${game('count', 'Count', 'first + step')}`,
    'mine/first.js': 'export const first = 40;',
    'mine/node_modules/step/package.json': '{ "main": "lib.js" }',
    'mine/node_modules/step/lib.js': 'exports.step = 1;',
  });
  expect(run('add', 'mine/game/count.js').stdout).toMatch(/^Added "Count"\. .* j5-arcade count/);
  rmSync(join(cwd, 'mine'), { recursive: true });
  expect(run('list').stdout).toContain('Your games:\n  count  Count\n');

  const first = play('count', '--record', 'replay.json');
  first.type("arcade.press('a')", 'await arcade.idle()', '.exit');
  expect(await first.exited).toBe(0);
  const second = play('--resume');
  second.type('await arcade.idle()');
  expect(await second.ask('arcade.state')).toEqual({ count: 42 });
  expect(run('replay', 'replay.json', '--gif', 'out.gif').status).toBe(0);
});

test('add reports a broken game and keeps the rest, and neither replacing nor removing loses a file', () => {
  const { cwd, run, write } = desk({ 'a.js': game('dot', 'Dot'), 'bad.js': `${game('bad', 'Bad')} oops(` });
  const added = run('add', 'bad.js', 'a.js');
  expect([added.status, added.stderr]).toEqual([1, expect.stringMatching(/^bad\.js:3:[^]*1 of the 2 games/)]);
  expect(run('add', 'a.js').stdout).toBe('"Dot" is in the menu already.\n');
  write('a.js', game('dot', 'Dot', '5'));
  write('b.js', game('dot', 'Another'));
  expect(run('add', 'a.js').stdout).toMatch(/^Replaced "Dot"/);
  expect(run('add', 'b.js').stdout).toMatch(/^Added "Another".*dot-2/);
  expect(run('remove', 'DOT').stdout).toMatch(/^Removed "Dot"/);
  expect(readdirSync(join(cwd, 'data/games'))).toEqual(['dot-2.js']);
  expect(readFileSync(join(cwd, 'data/removed-games/dot-1/dot.js'), 'utf8')).toBe(game('dot', 'Dot'));
  expect(existsSync(join(cwd, 'data/removed-games/dot-2/dot.js'))).toBe(true);
  expect(run('remove', 'pong')).toMatchObject({ status: 2, stderr: 'Pong is built in, and cannot be removed.\n' });
});

test('a folder is a menu: games of one name stay apart, none runs until chosen, and the chosen one reloads', async () => {
  const { play, write } = desk({
    'class/one.js': game('dot', 'Dot', '1'),
    'class/two.js': game('dot', 'Dot', '2'),
    'class/loud.js': `console.log('I ran');\n${game('loud', 'Loud')}`,
    'class/snake.js': game('snake', 'Snake', '3'),
  });
  const program = play('./class');
  for (const [name, count] of [
    ['one', 1],
    ['snake', 3],
    ['two', 2],
  ]) {
    program.type(`await arcade.play('${name}')`);
    expect(await program.ask('arcade.state')).toEqual({ count });
  }
  write('class/two.js', game('dot', 'Dot', '22'));
  await program.says('stderr', /Reloaded class.two\.js/);
  expect(await program.ask('arcade.state')).toEqual({ count: 22 });
  expect(program.output.stdout).not.toContain('I ran');
});

test('a game with no name is added, listed and removed as one and the same, and its save is not overlooked', async () => {
  const { run, play } = desk({ 'My Dot.js': 'export default { turnBased: true, update() {}, draw() {} };' });
  expect(run('add', 'My Dot.js').stdout).toMatch(/^Added "my-dot"/);
  const first = play('my-dot');
  first.type("arcade.press('a')", 'await arcade.idle()', '.exit');
  await first.exited;
  expect(run('remove', 'My Dot.js').stdout).toMatch(/^Removed "my-dot"/);
  await play('--resume').says('stderr', /my-dot has one, but is not in the menu/);
});
