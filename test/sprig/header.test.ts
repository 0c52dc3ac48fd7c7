import { readFileSync } from 'node:fs';
import { isSprigGame, sprigHeader, sprigName } from '../../src/sprig/header.js';

const header = `/*
@title: Crate  Escape
@author: sam
@tags: ['puzzle', "Turn-based" , 'puzzle']
@addedOn: 2024-01-02
*/`;

test.each([
  ['the header alone', header],
  ['no header', 'setLegend(["p", bitmap`0`]); setMap(map`p`)'],
  ['text alone', 'addText("hello")'],
  ['an export, which must not get it out of the sandbox', 'setLegend(["p", bitmap`0`]); export default {}'],
])('a Sprig game is known with %s', (_, text) => {
  expect(isSprigGame(text)).toBe(true);
});

test.each([
  ['an example of ours', readFileSync('examples/catch.ts', 'utf8')],
  ['one with a function of the same name', '// @title: Maze\nfunction setMap() {}\nmodule.exports = { name: "maze" }'],
  ['an empty file', ''],
])('%s is not a Sprig game', (_, text) => {
  expect(isSprigGame(text)).toBe(false);
});

test('the header gives a title, an author and tags, whatever the line ends', () => {
  const expected = { title: 'Crate Escape', author: 'sam', tags: ['puzzle', 'turn-based'] };
  expect(sprigHeader(header)).toEqual(expected);
  expect(sprigHeader(header.replaceAll('\n', '\r\n'))).toEqual(expected);
  expect(sprigHeader('/* @title no colon */\n// @author:\n// @tags: []')).toEqual({ title: 'no colon', tags: [] });
});

test('a title cannot act on a terminal', () => {
  expect(sprigHeader('@title: \x1b[2Jboo').title).toBe('\ufffd[2Jboo');
});

test.each([
  ['games/pong.js', 'sprig-pong'],
  ["C:\\games\\Sam's Café (2)!.js", 'sprig-sams-cafe-2'],
  ['迷路.js', 'sprig-game'],
])('%s is named %s', (path, name) => {
  expect(sprigName(path)).toBe(name);
});
