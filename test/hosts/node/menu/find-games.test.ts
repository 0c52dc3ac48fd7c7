import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withDistinctTitles, withNames } from '../../../../src/app/game-sources.js';
import { findGames } from '../../../../src/hosts/node/menu/find-games.js';
import { scratchFolders } from '../../../support/scratch.js';

const newFolder = scratchFolders();
const game = (fields) => `const hero = { name: 'hero' };\nexport default { ${fields}, start, update, draw };`;

function folderOf(files) {
  const folder = newFolder();
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

const menuOf = (paths, notices = []) =>
  withDistinctTitles(withNames(findGames(paths, (notice) => notices.push(notice)))).map(
    ({ name, title, tags }) => `${name} | ${title} | ${tags}`,
  );

test('a folder gives its games of both kinds, with subfolders as groups, and names what it leaves out', () => {
  const notices = [];
  const folder = folderOf({
    'a.js': game(`name: 'rocket', title: "Jo's Rocket"`),
    'wide.js': Buffer.from(`\ufeff${game("name: 'wide', title: 'Café'")}`, 'utf16le'),
    'year 9/pong.js': '/*\n@title: Paddles\n@tags: ["retro"]\n@addedOn: 2024-01-01\n*/',
    'sprites.js': 'export const ship = [];',
    '._a.js': game("name: 'junk'"),
    'node_modules/x/index.js': game("name: 'package'"),
    'notes.txt': game("name: 'text'"),
  });
  expect(menuOf([folder, join(folder, 'a.js')], notices)).toEqual([
    "rocket | Jo's Rocket | ",
    'wide | Café | ',
    'sprig-pong | Paddles | year 9,retro',
  ]);
  expect(notices).toEqual([expect.stringMatching(/^Left out.*: sprites\.js\.$/)]);
});

test('games whose names clash, or could not be files, go by their files', () => {
  const folder = folderOf({
    'My Dot.js': game("name: 'dot', title: 'Dot'"),
    'b/my-dot.js': game("name: 'Dot', title: 'Dot'"),
    'pong.js': game("name: 'pong', title: '\u001b[2J'"),
    'up.js': game("name: '../up'"),
  });
  expect(menuOf([folder])).toEqual([
    'my-dot | Dot (my-dot) | ',
    'my-dot-2 | Dot (my-dot-2) | b',
    'pong-2 | \ufffd[2J | ',
    'up | up | ',
  ]);
});

test('a * that the shell has left alone matches files', () => {
  const folder = folderOf({ 'a.js': game("name: 'a'"), 'b.JS': game("name: 'b'"), 'c.ts': game("name: 'c'") });
  expect(menuOf([join(folder, '*.js')])).toEqual(['a | a | ', 'b | b | ']);
});

test.each([
  ['missing', /no such file or folder/],
  ['notes.txt', /is not a game\. Name \.js or \.ts files/],
  ['.', /There is no game in/],
])('%s is refused with the reason', (name, reason) => {
  expect(() => menuOf([join(folderOf({ 'notes.txt': '' }), name)])).toThrow(reason);
});

test("the menu has a game's own name and title, and not those of things in it", () => {
  const folder = folderOf({
    'a.js': `const levels = [{ title: 'Level 1' }];\n${game('size')}`,
    'b.js': game(String.raw`/* title: 'Old' */ boss: { name: 'Zog' }, name: 'run', "title": 'Tom\'s run'`),
    'c.ts': "const mine: Game = { name: 'zoom', draw() {} };\nconst cat = { name: 'Tib' };\nexport default mine;",
    'd.js': game("title: 'Part ' + part"),
  });
  expect(menuOf([folder])).toEqual(['a | a | ', "run | Tom's run | ", 'zoom | zoom | ', 'd | d | ']);
});
