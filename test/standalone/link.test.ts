import { createHash, randomBytes } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { fragmentFor, gameInFragment } from '../../src/standalone/page/sharing/link.js';

const game = { fileName: 'żółw.js', text: "// </script> 🐢\r\nexport default { title: '#&=%' };\n" };

/** Made with Node's zlib, and not with the page's packer. */
function fragmentOf(contents: string | Buffer, spoil = (bytes: Buffer) => bytes): string {
  const packed = spoil(deflateRawSync(contents)).toString('base64url');
  return `#game=${createHash('sha256').update(packed).digest('hex').slice(0, 8)}.${packed}`;
}

test('a link holds the name and the text, deflated, in characters that no program rewrites', () => {
  const fragment = fragmentFor(game);
  expect(fragment).toMatch(/^#game=[0-9a-f]{8}\.[\w-]+$/);
  expect(inflateRawSync(Buffer.from(fragment.split('.')[1], 'base64url')).toString()).toBe(`żółw.js\n${game.text}`);
  expect(gameInFragment(fragmentOf(`żółw.js\n${game.text}`))).toEqual(game);
});

test('the end of a sentence after a link does no harm', () => {
  expect(gameInFragment(`${fragmentFor(game)}).`)).toEqual(game);
});

test('a link that is cut short anywhere is refused', () => {
  const fragment = fragmentFor(game);
  for (let length = '#game'.length; length < fragment.length; length++) {
    expect(() => gameInFragment(fragment.slice(0, length))).toThrow('cut short');
  }
});

test.each([
  ['unpacks to over 1 MB', () => fragmentOf(Buffer.alloc(20_000_000))],
  ['at most 100,000 characters', () => fragmentOf(randomBytes(80_000))],
  ['is damaged', () => fragmentOf(game.text, (bytes) => bytes.subarray(0, 20))],
])('a link is refused with "%s"', (reason, fragment) => {
  expect(() => gameInFragment(fragment())).toThrow(reason);
});

test('no link is made that would be refused', () => {
  for (const text of [' '.repeat(1_000_001), randomBytes(80_000).toString('hex')]) {
    expect(() => fragmentFor({ fileName: 'big.js', text })).toThrow('too large for a link');
  }
});

test('any other fragment is not a game, and a name that is no script gives way to one that is', () => {
  expect(['', '#top', '#games'].map(gameInFragment)).toEqual([undefined, undefined, undefined]);
  expect(gameInFragment(fragmentOf('setup.exe\nlet a'))).toEqual({ fileName: 'game.js', text: 'let a' });
});
