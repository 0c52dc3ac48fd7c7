import { EventEmitter } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SteppedClock } from '../../src/core/clock.js';
import { UsageError } from '../../src/core/errors.js';
import { NodeRepl } from '../../src/repl/node/repl.js';
import { scratchFolders } from '../support/scratch.js';

const newFolder = scratchFolders();

function startRepl(globals: object = {}, folder = '.', isCtrlCWaiting = () => false) {
  const said: string[] = [];
  const clock = new SteppedClock();
  const process = new EventEmitter();
  const repl = new NodeRepl({
    clock,
    process,
    folder,
    interrupter: { onSignal() {}, isCtrlCWaiting },
    showsUndefined: false,
    print: (text) => said.push(text),
    printError: (text) => said.push(`! ${text}`),
    onExit: () => said.push('quit'),
  });
  repl.start({ 'johnny-five': 'our copy' }, { matrix: 'No matrix.', 'pots.x': 'No pot x.' });
  repl.inject(globals);
  /** Gives what these lines printed, with `!` before each error. */
  async function run(...lines: string[]): Promise<string[]> {
    for (const line of lines) await repl.accept(line);
    return said.splice(0);
  }
  return { repl, run, clock, process };
}

test.each([
  ['declarations outlive their line', ['const a = 1, { b, c: [d] } = { b: 2, c: [3] }', 'a + b + d'], ['6']],
  ['a const can be declared again', ['const a = 1', 'const a = 2', 'a'], ['2']],
  ['a variable declared again with no value has none', ['let a = 1', 'let a', 'typeof a'], ["'undefined'"]],
  ['functions are hoisted and kept', ['f(); function f() { return 1 }', 'f()'], ['1']],
  [
    'a function sees a later version of another',
    ['function f() { return 1 }; function g() { return f() }', 'function f() { return 2 }', 'g()'],
    ['2'],
  ],
  ['classes are kept', ['class A { n = 4 }', 'new A().n'], ['4']],
  ['await works in a declaration', ['const n = await Promise.resolve(5)', 'n'], ['5']],
  ['await keeps its precedence', ['await 2 * await 3 + 1'], ['7']],
  ['for await works', ['let s = 0; for await (const n of [1, 2]) s += n', 's'], ['3']],
  ['a promise that is not awaited is not waited for', ['void new Promise(() => {})', '1'], ['1']],
  ['a block keeps its own variables', ['{ let a = 1; }', 'typeof a'], ["'undefined'"]],
  [
    'each lap has its own variable',
    ['const fs = []; for (let i = 0; i < 2; i++) fs.push(() => i)', 'fs.map((f) => f())'],
    ['[ 0, 1 ]'],
  ],
  ['labels work', ['let n = 0; outer: for (;;) { for (;;) { if (++n > 2) break outer; continue outer } }', 'n'], ['3']],
  ['braces are an object', ['{ a: 1 }'], ['{ a: 1 }']],
  ['an object can take several lines', ['{ a: 1,', 'b: 2 }'], ['{ a: 1, b: 2 }']],
  ['a template can too', ['`a', 'b`.length'], ['3']],
  ['a comment can end a line', ['1 // one'], ['1']],
  ['_ is the last result', ['20', 'let a', '_ + 1'], ['20', '21']],
  [
    'require gives our Johnny-Five',
    ["require('johnny-five')", "require('path').extname('a.b')"],
    ["'our copy'", "'.b'"],
  ],
  ['.break drops a statement', ['[', '.break', '1'], ['1']],
])('%s', async (_, lines, said) => {
  expect(await startRepl().run(...lines)).toEqual(said);
});

test.each([
  ['strp.show()', 'ReferenceError: strp is not defined. Did you mean strip?'],
  ['exit', 'ReferenceError: exit is not defined. Did you mean .exit?'],
  ['matrix.led(0, 1, 1, 1)', 'No matrix.'],
  ['1 + pots.x.value', 'No pot x.'],
  ['matrix || strip.nothing.led()', "TypeError: Cannot read properties of undefined (reading 'led')"],
  ['1 +* 2', 'SyntaxError: Unexpected token, at "* 2"'],
  ['throw null', 'Uncaught null'],
  ['await Promise.reject(new RangeError("no"))', 'RangeError: no'],
  ['refuse()', 'Use a number.'],
  ["require('no-such-thing')", expect.stringMatching(/^! \w*Error: Cannot find module 'no-such-thing'/)],
  ["import fs from 'fs'", expect.stringContaining("Use require('name')")],
  ['.quit', 'There is no command ".quit". Try .help.'],
])('the mistake %s is reported, and the next line runs', async (line, message) => {
  const refuse = (): void => {
    throw new UsageError('Use a number.');
  };
  const said = await startRepl({ strip: {}, matrix: undefined, pots: {}, refuse }).run(line, '1');
  expect(said).toEqual([typeof message === 'string' ? `! ${message}` : message, '1']);
});

test('a missing bracket does not swallow the next good line', async () => {
  expect(await startRepl().run('Math.max(1', '2 + 2')).toEqual([
    '! SyntaxError: "Math.max(1" was never finished.',
    '4',
  ]);
});

test.each(['const setTimeout = 5', 'setTimeout = 5'])('%s does not take a global from the game', async (line) => {
  const { run } = startRepl();
  await run(line);
  expect(await run('setTimeout', 'typeof globalThis.setTimeout')).toEqual(['5', "'function'"]);
});

test('process.exit() quits in the orderly way, with its code, and nothing after it runs', async () => {
  const after = jest.fn();
  const { run, process } = startRepl({ after });
  expect(await run('process.exit(3); after()')).toEqual(['quit']);
  expect(process).toMatchObject({ exitCode: 3 });
  expect(after).not.toHaveBeenCalled();
});

test("a module's process.exit() quits in the same way, until the prompt is closed", async () => {
  const { repl, run, process } = startRepl();
  expect(() => process.exit()).toThrow();
  expect(await run()).toEqual(['quit']);
  repl.close();
  expect(process.exit).toBeUndefined();
});

test('injected getters stay live', async () => {
  let tick = 0;
  const { run } = startRepl({
    get tick() {
      return ++tick;
    },
  });
  expect(await run('tick', 'tick')).toEqual(['1', '2']);
});

test('a component, which most Johnny-Five methods return, takes one line', async () => {
  class Led {
    pin = 13;
    board = { pins: Array(100).fill(0), notes: 'x'.repeat(500) };
  }
  expect(await startRepl({ led: new Led() }).run('led')).toEqual(['Led { pin, board, ... }']);
  expect(await startRepl({ leds: { a: new Led() } }).run('leds')).toEqual(['{ a: Led { pin, board, ... } }']);
});

test('a timer takes one line too', async () => {
  const timer = setTimeout(() => {});
  expect(await startRepl({ timer }).run('timer')).toEqual(['Timeout { ... }']);
});

test('a loop that holds up the game is stopped, even if it catches errors', async () => {
  const { run, repl, clock } = startRepl();
  repl.inject({ work: () => clock.advanceTo(clock.now() + 100) });
  expect(await run('while (true) try { for (;;) work() } catch {}')).toEqual([
    '! Stopped a loop that was holding up the game. Put an await inside it.',
  ]);
});

test('one Ctrl-C stops a loop that catches errors', async () => {
  const { run, repl, clock } = startRepl({}, '.', jest.fn().mockReturnValueOnce(true));
  repl.inject({ work: () => clock.advanceTo(clock.now() + 100) });
  expect(await run('while (true) try { for (;;) work() } catch {}')).toEqual(['! Interrupted.']);
  expect(clock.now()).toBe(100);
});

test("a listener's loop that had to be stopped once is stopped much sooner the next time", async () => {
  const { run, repl, clock } = startRepl();
  const listeners = [];
  repl.inject({ listeners, work: () => clock.advanceTo(clock.now() + 1) });
  await run('listeners.push(() => { for (;;) work() })');
  expect(listeners[0]).toThrow('Stopped a loop');
  expect(clock.now()).toBe(10_001);
  await new Promise(setImmediate);
  expect(listeners[0]).toThrow('Stopped a loop');
  expect(clock.now()).toBe(10_012);
});

test("a timer's error is shown once and then counted", async () => {
  const { run, process, clock } = startRepl();
  for (let count = 0; count < 100; count++) process.emit('uncaughtException', new TypeError('oops'));
  process.emit('unhandledRejection', new Error('other'));
  clock.advanceTo(10_000);
  expect(await run()).toEqual([
    '! TypeError: oops',
    '! Error: other',
    '! 99 more like that. clearInterval stops a timer.',
  ]);
});

describe('--load', () => {
  async function load(source: string | Buffer | undefined, ...lines: string[]): Promise<string[]> {
    const folder = newFolder();
    if (source !== undefined) writeFileSync(join(folder, 'mine.js'), source);
    const { repl, run } = startRepl({ base: 40 }, folder);
    await repl.load('mine.js');
    return run(...lines);
  }

  /** Loads the first of these files. */
  async function loadAmong(files: Record<string, string>, ...lines: string[]): Promise<string[]> {
    const folder = newFolder();
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    const { repl, run } = startRepl({ base: 40 }, folder);
    await repl.load(Object.keys(files)[0]);
    return (await run(...lines)).map((line) => line.replace(/^! \S*[/\\]/, '! '));
  }

  test('an ES module leaves its imports and declarations at the prompt', async () => {
    const mine = `const early = five
      import five from 'johnny-five'
      import * as path from 'node:path'
      import { count, bump as add } from './count.js'
      import data from './data.json' with { type: 'json' }
      export const file = path.basename(import.meta.filename)
      export default function twice(n) { return 2 * n }
      export { early }
      const later = await import('./count.js')`;
    const files = {
      'mine.mjs': mine,
      'count.js': 'export let count = base; export const bump = () => ++count',
      'data.json': '\ufeff[7]',
    };
    const said = await loadAmong(files, 'early', 'file', 'add(), [count, later.count, twice(data[0])]');
    expect(said).toEqual(["'our copy'", "'mine.mjs'", '[ 41, 41, 14 ]']);
  });

  test('TypeScript and CommonJS files import each other, once each, and all get the live libraries', async () => {
    const files = {
      'mine.ts':
        "import { Shape, Size, old } from './shapes.js';\nconst shape: Shape = { size: Size.Large } satisfies Shape; void old;",
      'shapes.ts':
        "export interface Shape { size: Size }\nexport enum Size { Small, Large }\nexport { default as old } from './old.cjs';\nconst __dirname = import.meta.dirname;",
      'old.cjs': "module.exports = { five: require('johnny-five') }; return;",
    };
    const said = await loadAmong(
      files,
      'shape',
      'old',
      "require('./old.cjs') === old && require('./shapes').Size === Size",
    );
    expect(said).toEqual(['{ size: 1 }', "{ five: 'our copy' }", 'true']);
  });

  test.each([
    [{ 'a.ts': 'interface A {\n  b: 1;\n}\n\n(null as A).b;' }, 'a.ts:5: TypeError'],
    [{ 'a.ts': '\nconst b: = 1;' }, 'a.ts:2: SyntaxError: Unexpected token'],
    [{ 'a.ts': '\nnamespace B { export const c = 1; }' }, 'a.ts:2: SyntaxError: A namespace cannot'],
    [{ 'a.js': "import {\r\n  join,\r\n} from 'node:path';\r\nnull.x" }, 'a.js:4: TypeError'],
    [{ 'a.js': "import 'node:path';\n\nlet 1" }, 'a.js:3: SyntaxError: '],
    [
      { 'a.js': "\nimport { basenme } from 'node:path';" },
      'a.js:2: "node:path" has no export "basenme". Did you mean basename?',
    ],
    [{ 'a.js': "\nimport './gone.mjs';" }, "a.js:2: Error: Cannot find module './gone.mjs'"],
    [{ 'a.js': "\nimport 'not-installed';" }, "a.js:2: Error: Cannot find module 'not-installed'"],
    [
      { 'a.js': "import { f } from './b';\nf();", 'b.ts': 'type T = 1;\n\nexport const f = (t?: T) => t.x;' },
      'b.ts:3: TypeError',
    ],
    [{ 'a.js': "import './b.js';", 'b.js': '\n\n\nlet 1' }, 'b.js:4: SyntaxError'],
    [
      { 'a.js': "import './b.js';", 'b.js': '\nexport const b = await 1;' },
      'b.js:2: SyntaxError: Only the file that --load',
    ],
  ])("a mistake in %j has the user's own file and line", async (files, start) => {
    expect(await loadAmong(files)).toEqual([expect.stringContaining(`! ${start}`)]);
  });

  test("shares the prompt's scope", async () => {
    expect(await load('#!/usr/bin/env node\nconst answer = base + await 2;', 'answer')).toEqual(['42']);
  });

  test('reads a script that was saved as UTF-16', async () => {
    expect(await load(Buffer.from("\ufeffconst name = 'Zoë';", 'utf16le'), 'name')).toEqual(["'Zoë'"]);
  });

  test.each([
    ['\n\nnull.x', /^! mine.js:3: TypeError/],
    ['\nlet 1', /^! mine.js:2: SyntaxError/],
    [undefined, /^! Cannot load mine.js: there is no such file/],
    [' '.repeat(1_000_001), /^! Not run: mine.js is over 1 MB/],
  ])('names the file and the fault (%#)', async (source, message) => {
    expect(await load(source)).toEqual([expect.stringMatching(message)]);
  });
});
