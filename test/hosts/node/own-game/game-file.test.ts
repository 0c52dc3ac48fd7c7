import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SteppedClock } from '../../../../src/core/clock.js';
import { nodeHost } from '../../../../src/hosts/node/index.js';
import { FileWatcher, GameFile } from '../../../../src/hosts/node/own-game/game-file.js';
import { explainFailure } from '../../../../src/own-games/index.js';
import { probe, Seat } from '../../../support/engine.js';
import { eventually } from '../../../support/loopback.js';
import { scratchFolders } from '../../../support/scratch.js';

const newFolder = scratchFolders();
const basics = "name: 'mine', start: () => 0, update: (count) => count + 1, draw() {}";
/** The extra fields start on line 3, and may replace the basic ones. */
const source = (fields = '', imports = '') => `${imports}\nexport default { ${basics},\n${fields}\n};\n`;

function fileOf(files: Record<string, string>, folder = newFolder()) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  // A millisecond passes each time that the loop guard looks.
  let nowMs = 0;
  return new GameFile(join(folder, Object.keys(files)[0]), { now: () => nowMs++ });
}

/** What the user is told when the game fails to load, or fails in its first ticks. */
async function mistakeOf(file: GameFile): Promise<string> {
  const seat = new Seat();
  await file.load().then(
    (game) => seat.play(game),
    (error) => seat.engine.fail(error),
  );
  const [{ error }] = seat.wait(2).all('failure');
  return explainFailure(error, seat.engine).message;
}

test.each([
  ['mine.ts', source('title: "Mine" as string,')],
  ['mine.js', `\ufeffexport const mine = { ${basics} };\r\n`],
  ['mine.js', Buffer.from(`\ufeff${source()}`, 'utf16le')],
  ['mine.cjs', `const { red } = require('j5-arcade'); require('node:os'); module.exports = { ${basics}, red };`],
  ['mine.mjs', `export default Object.freeze({ ${basics} });`],
  [
    'mine.ts',
    'class Mine { name = "mine"; #by = 1; start() { return 0 } update(n) { return n + this.#by } draw() {} }\nexport default new Mine();',
  ],
])('%s loads and plays', async (name, text) => {
  const game = await fileOf({ [name]: text }).load();
  expect(new Seat().play(game).wait(3).engine.state).toBe(3);
});

test("'j5-arcade' is the running copy, even with another installed beside the game", async () => {
  const folder = newFolder();
  mkdirSync(join(folder, 'node_modules/j5-arcade'), { recursive: true });
  const fields = 'draw(_, frame) { if (frame instanceof Frame) frame.set(1, 0, red) }';
  const files = {
    'mine.ts': source(fields, "import { Frame, Game, red } from 'j5-arcade';"),
    'node_modules/j5-arcade/index.js': 'throw new Error("the other copy")',
  };
  const game = await fileOf(files, folder).load();
  expect(new Seat({ displays: [] }).play(game).wait().picture()[0]).toMatch(/^\.R\./);
});

describe('a mistake gives its file and line', () => {
  test.each([
    ['bad syntax', source('title: 1 2,'), /mine\.ts:3:10: Expected "}" but found "2"\n {2}3 \| title: 1 2,$/],
    [
      'a throw in update',
      source('update(state) {\n  return state.a.b;\n}'),
      /mine\.ts:4:\d+: TypeError: .*\n {2}4 \| return state\.a\.b;$/,
    ],
    ['a throw while loading', source('title: nothing,'), /mine\.ts:3:8: ReferenceError: nothing is not defined/],
    [
      'a wrong call of ours',
      source('draw: (_, frame) => drawText(frame, null, 0, 0)', "import { drawText } from 'j5-arcade';"),
      /mine\.ts:3:21: TypeError/,
    ],
    [
      'a misspelt import',
      source('red: rad', "import { rad } from 'j5-arcade';"),
      /mine\.ts:1:10: j5-arcade has no "rad" for games\. Did you mean "red"\?/,
    ],
    ['a missing import', source('', "import './absent.js';"), /mine\.ts:1:8: Could not resolve "\.\/absent\.js"/],
    [
      'an endless loop',
      source('update() {\n  for (;;) try { while (true); } catch {}\n}'),
      /mine\.ts:4:\d+: update\(\) was stopped here after 2 s/,
    ],
    ['an endless loop while loading', source('', 'do; while (true);'), /mine\.ts:1:\d+: Loading was stopped here/],
    ['no export', 'const game = {};', /mine\.ts: It exports no game\. Write: export default/],
    ['a missing draw', source('draw: undefined'), /mine\.ts: A game is an object .* This lacks: draw\./],
    ['a name of ours', source("name: 'pong'"), /mine\.ts: There is a game called "pong" already/],
  ])('%s', async (_, text, message) => {
    expect(await mistakeOf(fileOf({ 'mine.ts': text }))).toMatch(message);
  });

  test('in an imported file with an odd name, in a linked folder', async () => {
    const link = join(newFolder(), 'link');
    symlinkSync(newFolder(), link, 'junction');
    const files = {
      'mine.ts': source('update', "import { update } from './100% é';"),
      '100% é.ts': 'type Unused = 1;\n\nexport function update() {\n  throw new Error("oops");\n}',
    };
    expect(await mistakeOf(fileOf(files, link))).toMatch(/100% é\.ts:4:9: oops\n {2}4 \| throw new Error\("oops"\);$/);
  });
});

test('loops that do end work as they were written', async () => {
  const fields = `start() {
    const seen = [];
    outer: for (const a of [1, 2, 3]) for (let b = 0; b < 9; b++) if (b === a) continue outer; else seen.push(b);
    do seen.pop(); while (seen.length > 5);
    return seen;
  }`;
  expect((await fileOf({ 'mine.js': source(fields) }).load()).start()).toEqual([0, 0, 1, 0, 1]);
});

test('work runs in a thread, and a mistake there has its line too', async () => {
  const fields = `request: () => 1,
  work(laps, now) { for (let lap = 0; lap < laps; lap++) now(); return { type: 'done', laps: laps.toFixed(), red } }`;
  const file = fileOf({ 'mine.ts': source(fields, "import { red } from 'j5-arcade';") });
  const game = await file.load();
  const worker = nodeHost(newFolder()).workers.game();
  try {
    expect(await worker.run({ game, request: 100 })).toEqual({ type: 'done', laps: '100', red: 0xff0000 });
    const { engine } = new Seat().play(game);
    const error = await worker.run({ game, request: null }).catch((thrown) => (engine.fail(thrown), thrown));
    expect(explainFailure(error, engine).message).toMatch(/mine\.ts:4:\d+: TypeError/);
  } finally {
    worker.close();
  }
});

test('a game with no file has its work done on the spot, and must answer with a command', async () => {
  const game = probe({ work: (request) => request });
  const worker = nodeHost(newFolder()).workers.game();
  expect(await worker.run({ game, request: { type: 'move' } })).toEqual({ type: 'move' });
  await expect(worker.run({ game, request: 5 })).rejects.toThrow('its work() should give a command');
});

test('each save of the game or of a file that it imports starts it again, or stops it until the next', async () => {
  const file = fileOf({
    'mine.ts': source('start: () => first', "import { first } from './first';"),
    'first.ts': 'export const first = 1',
  });
  const seat = new Seat().play(await file.load());
  const clock = new SteppedClock();
  const notices = [];
  const stop = file.follow(seat.engine, clock, (notice) => notices.push(notice));
  const saving = async (save: () => void) => {
    const count = () => notices.length + seat.all('failure').length;
    const before = count();
    save();
    clock.advanceTo(clock.now() + 200);
    await eventually(
      () => count() > before,
      () => seat.wait(),
    );
    return seat.engine.phase === 'failed' ? 'failed' : seat.engine.game.start();
  };
  const imported = join(file.path, '..', 'first.ts');
  expect(await saving(() => writeFileSync(imported, 'export const first = 20'))).toBe(20);
  expect(await saving(() => writeFileSync(imported, 'export const first = ='))).toBe('failed');
  expect(await saving(() => writeFileSync(imported, 'export const first = 300'))).toBe(300);
  expect(await saving(() => rmSync(file.path))).toBe('failed');
  writeFileSync(`${file.path}.swap`, source('start: () => 4'));
  expect(await saving(() => renameSync(`${file.path}.swap`, file.path))).toBe(4);

  // A player who has left by the time that it has loaded is not dragged back.
  writeFileSync(file.path, source('start: () => 55'));
  clock.advanceTo(clock.now() + 200);
  stop();
  seat.engine.menu();
  await eventually(() => file.game !== undefined);
  await new Promise(setImmediate);
  expect(seat.engine.phase).toBe('menu');
});

test('a file counts as saved once it has stopped changing', () => {
  const path = join(newFolder(), 'mine.ts');
  const watcher = new FileWatcher();
  watcher.add(path);
  const after = (text?: string) => (text === undefined || writeFileSync(path, text), watcher.poll());
  expect([after(), after(''), after('whole'), after(), after()]).toEqual([false, false, false, true, false]);
});
