import { strToU8, zipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { checkFileSize, incoming } from '../../src/standalone/files/incoming.js';

const released = (path: string) => new Uint8Array(readFileSync(`test/fixtures/released/data/${path}`));
const score = 'scores/pong-9d708f9b78663007.json';
const save = 'saves/othello-save.json';
const game = strToU8(`export default { name: 'dot', draw() {} };\n${'// Room to be packed.\n'.repeat(9)}`);
const pathsIn = (name: string, bytes: Uint8Array) => incoming(name, bytes).files.map(({ path }) => path);
const indexOf = (zip: Uint8Array, signature: string) => Buffer.from(zip).indexOf(signature, 0, 'latin1');

test.each([
  ['dot.js', game, 'games/dot.js'],
  ['Dot.TS', game, 'games/Dot.TS'],
  ['pong.js', game, 'games/dot.js'],
  ['pong.js', strToU8("export default { name: 'pong', draw() {} }"), 'games/pong-2.js'],
  ['mine.yml', game, 'rig.yaml'],
  ['rig.yaml.old-1', game, 'rig.yaml'],
  ['cat.JPG', game, 'pictures/cat.JPG'],
  ['othello-save (2).json', released(save), save],
  ['pong-9d708f9b78663007 (1).json', released(score), score],
  ['with a BOM.json', new Uint8Array([0xef, 0xbb, 0xbf, ...released(save)]), save],
])('%s goes to its place', (name, bytes, path) => {
  expect(incoming(name, bytes)).toEqual({ files: [{ path, bytes }], skipped: [] });
});

test.each([
  ['notes.txt', game, 'it is not a game'],
  ['a:b.js', game, 'Rename it'],
  ['big.js', new Uint8Array(4_000_001), 'it is over 4 MB'],
  ['save.json', released(save).subarray(0, 99), 'it is damaged'],
  ['save.json', strToU8(Buffer.from(released(save)).toString().replace('"date":"2', '"date":"3')), 'it is damaged'],
  ['save.json', strToU8('{"version":2}'), 'a newer j5-arcade'],
  ['a.zip', game, 'it is not a zip'],
  ['a.zip', new Uint8Array(), 'it is not a zip'],
  ['a.zip', zipSync({ 'dot.js': game }).subarray(0, 90), 'cut short'],
  ['a.zip', zipSync({}), 'there is nothing in it'],
])('%s is refused', (name, bytes, why) => {
  expect(() => incoming(name, bytes)).toThrow(why);
});

test('a file that is too large is refused by its size alone', () => {
  expect(() => checkFileSize('film.gif', 4e9)).toThrow('it is over 33.5 MB');
  expect(() => checkFileSize('all.zip', 4e9)).toThrow('it is over 200 MB');
});

test.each(['', 'j5-arcade/', './', 'Data\\j5-arcade\\'])('a zip may have the data folder at %j', (top) => {
  const files = { 'games/dot.js': game, [save]: released(save), 'removed-games/dot-1/dot.js': game };
  const added = { 'ports/0123abcd.txt': game, 'menu/recent.json': game, '.DS_Store': game, 'games/._dot.js': game };
  const zip = zipSync(Object.fromEntries(Object.entries({ ...files, ...added }).map(([path, b]) => [top + path, b])));
  expect(incoming('a.zip', zip)).toEqual({
    files: Object.entries(files).map(([path, bytes]) => ({ path, bytes })),
    skipped: [],
  });
});

test('nothing in a zip reaches outside the folders that are backed up, and each refusal is named', () => {
  const paths = ['../dot.js', '/games/dot.js', 'C:/dot.js', 'removed-games/../../x', 'prompt/history.json'];
  const { files, skipped } = incoming('a.zip', zipSync(Object.fromEntries(paths.map((path) => [path, game]))));
  expect([files, skipped.map((line) => line.split(': ')[0])]).toEqual([[], paths]);
});

test('a game of several files is left out whole, with what to do', () => {
  const { files, skipped } = incoming('a.zip', zipSync({ 'games/ship.cjs': game, 'games/ship/main.js': game }));
  expect([files, skipped]).toEqual([[], [expect.stringContaining('export can'), expect.stringContaining('part of')]]);
});

test.each([0, 6] as const)('a changed byte in a zip of level %i costs that file only', (level) => {
  const zip = zipSync({ 'a.js': game, 'b.js': game }, { level });
  zip[45] ^= 1;
  expect([pathsIn('a.zip', zip), incoming('a.zip', zip).skipped]).toEqual([['games/b.js'], ['a.js: it is damaged']]);
});

test('a zip that lies about a size gives nothing, and one that claims too much is not unpacked', () => {
  const zip = zipSync({ 'a.js': new Uint8Array(1e6) });
  const claim = (size: number) => new DataView(zip.buffer).setUint32(indexOf(zip, 'PK\x01\x02') + 24, size, true);
  claim(10);
  expect(incoming('a.zip', zip)).toEqual({ files: [], skipped: ['a.js: it is damaged'] });
  claim(4e9);
  expect(() => incoming('a.zip', zip)).toThrow('it unpacks to over 200 MB');
});
