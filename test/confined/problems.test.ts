// What an editor is told. The hints for a beginner's mistakes are tested with Node's, in test/own-games/mistakes.test.ts.
import { encode } from 'fast-png';
import { pictureImport } from '../../src/confined/index.js';
import { playConfined } from '../support/confined.js';

const game = 'export default { update() {}, draw() {} };';
const large = pictureImport(
  'large.png',
  encode({ width: 600, height: 600, channels: 1, data: new Uint8Array(360_000) }),
);

test.each([
  [
    "import { x } from './other.js';",
    19,
    'one file, so it cannot import "./other.js". Copy what it needs into this file.',
  ],
  ["import fs from 'node:fs';", 16, "It can import only 'j5-arcade'."],
  ["import { rgb } from 'j5arcade';", 21, 'Did you mean "j5-arcade"?'],
  ["import ship from './ship.png';", 18, "import ship from 'data:image/png;base64,...';"],
  ["import ship from 'data:image/png;base64,iVBORw0KGgoA';", 18, 'Cannot use this picture'],
  [large, 26, 'it is 600x600, and all of'],
  ["import { drawCircle } from 'j5-arcade';", 10, 'Write: fillDisc(frame, x, y, diameter, colour)'],
  ["export * from './other.js';", 1, 'cannot export from "./other.js"'],
  ["const x = import('node:fs');", 11, 'cannot use import()'],
  ["const x = require('fs');", 18, 'cannot import "fs"'],
  ['const x = await 1;', 11, 'A game cannot await'],
  ['let a = “hi”;', 9, 'Use straight quotes'],
  ['let a = (1 + );', 14, 'Unexpected ")"'],
  ['function f() {', 15, 'A { or a ( further up is never closed.'],
  ['let a = 1; a.b.c;', 15, 'What comes before "c" has no value'],
])('line 2 does not load: %#', async (line, column, fix) => {
  const { problems, failures } = await playConfined(`\ufeff${game}\r\n${line}`);
  expect(problems).toEqual([{ severity: 'error', line: 2, column, message: expect.stringContaining(fix) }]);
  expect(failures).toEqual([expect.stringContaining(`mine.js:2:${column}: ${problems[0].message}\n  2 | `)]);
});

test("TypeScript's places are those in the file, with its types", async () => {
  const typed = (code: string) =>
    playConfined(`import { type Game } from 'j5-arcade';\n${code}\n${game}`, { fileName: 'mine.ts' });
  expect((await typed('const n: Record<string, Game> = {}; n.a.name;')).problems).toMatchObject([
    { line: 2, column: 40 },
  ]);
  expect((await typed('const n: = 1;')).problems).toMatchObject([{ line: 2, column: 10, message: 'Unexpected "="' }]);
});

test('a warning and a later error each come with their place', async () => {
  const { problems } = await playConfined(`export default { update(state, input) {
  input.held.has('space');
  if (input.tick) missing();
}, draw() {} };`);
  expect(problems).toEqual([
    { severity: 'warning', line: 2, column: 17, message: "There is no button 'space'. That is called 'a'." },
    {
      severity: 'error',
      line: 3,
      column: 19,
      message: expect.stringMatching(/^ReferenceError: missing is not defined/),
    },
  ]);
});

test("so do a Sprig game's", async () => {
  const start = "setLegend(['p', bitmap`0`]); setMap(map`p`);\n";
  expect((await playConfined(`${start}let a = (1 + );`)).problems).toMatchObject([
    { severity: 'error', line: 2, column: 14 },
  ]);
  const { problems, failures } = await playConfined(`${start}setTimeout(() => missing(), 1);`);
  expect(problems).toMatchObject([{ severity: 'warning', line: 2, column: 18 }]);
  expect(failures).toEqual([]);
});

test('what is about the whole file has no line', async () => {
  expect((await playConfined('let x;')).problems).toEqual([
    { severity: 'error', message: expect.stringContaining('exports no game') },
  ]);
});
