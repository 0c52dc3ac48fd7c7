import { readFileSync } from 'node:fs';
import { channels } from '../../src/graphics/colour.js';
import { textPicture } from '../../src/graphics/text-picture.js';
import { readPictures } from '../../src/pictures/index.js';
import { momentOf } from '../../src/pictures/request.js';
import { ColourType, drawnPng, gifOf, pngOf } from '../support/picture-files.js';

const read = (bytes) => readPictures(bytes, [{}])[0];
const pixelsOf = (bytes) => [...read(bytes).frames[0].pixels];
const fixture = (name) => readFileSync(`test/fixtures/pictures/${name}`);
const grid = (width, height, pixel) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => pixel(x + 3 * y)));

describe.each([false, true])('a PNG that is interlaced: %s', (isInterlaced) => {
  test.each([1, 2, 4, 8, 16])('grey, at %i bits', (depth) => {
    const highest = 2 ** depth - 1;
    const rows = grid(11, 9, (at) => [(at * 257) % (highest + 1)]);
    const greys = rows.flat(2).map((level) => 0x010101 * Math.round((level * 255) / highest));
    expect(pixelsOf(pngOf(rows, { type: ColourType.grey, depth, isInterlaced }))).toEqual(greys);
  });

  test.each([1, 2, 4, 8])('with a palette whose first colour is clear, at %i bits', (depth) => {
    const rows = grid(5, 3, (at) => [at % 2]);
    const chunks = { PLTE: [1, 2, 3, 0x40, 0x50, 0x60], tRNS: [0] };
    const file = pngOf(rows, { type: ColourType.palette, depth, isInterlaced, chunks });
    expect(pixelsOf(file)).toEqual(rows.flat(2).map((index) => index * 0x405060));
  });

  test.each([
    ['rgb', 16, [0xffff, 0x8080, 0], [0x0101, 0x0202, 0x0303], { tRNS: [1, 1, 2, 2, 3, 3] }, 0xff8000],
    ['rgb', 8, [9, 8, 7], [0, 0, 0], { PLTE: [1, 2, 3] }, 0x090807],
    ['greyAlpha', 8, [0x70, 255], [0x70, 0], {}, 0x707070],
    ['rgba', 16, [0, 0, 0xffff, 0xffff], [0xffff, 0, 0, 0], {}, 0x0000ff],
  ])('%s at %i bits, beside a clear pixel', (type, depth, solid, clear, chunks, colour) => {
    const file = pngOf([[solid, clear]], { type: ColourType[type], depth, isInterlaced, chunks });
    expect(pixelsOf(file)).toEqual([colour, 0]);
  });
});

/** The fixtures were written by Pillow. Their quarters are red, green, blue and white, in reading order. */
function corners(bytes) {
  const [{ width, height, pixels }] = read(bytes).frames;
  const name = (at) => channels(pixels[at]).map((level, channel) => (level > 200 ? 'RGB'[channel] : ''));
  const names = [0, width - 1, width * (height - 1), width * height - 1].map((at) => name(at).join(''));
  return `${width}x${height} ${names.join(' ')}`;
}

test.each(['baseline', 'progressive', 'cmyk', 'rgb'])('a %s JPEG', (name) => {
  expect(corners(fixture(`${name}.jpg`))).toBe('48x32 R G B RGB');
});

test('a grey JPEG, and one with a film after its end', () => {
  expect(corners(fixture('grey.jpg'))).toBe('48x32    RGB');
  expect(corners(Buffer.concat([fixture('baseline.jpg'), Buffer.from('....ftypmp42')]))).toBe('48x32 R G B RGB');
});

// As Pillow's exif_transpose turns them.
test.each([
  [2, '48x32 G R RGB B'],
  [3, '48x32 RGB B G R'],
  [4, '48x32 B RGB R G'],
  [5, '32x48 R B G RGB'],
  [6, '32x48 B R RGB G'],
  [7, '32x48 RGB G B R'],
  [8, '32x48 G RGB R B'],
  [9, '48x32 R G B RGB'],
])('a photo with the orientation %i is %s, in either byte order', (orientation, upright) => {
  const photo = fixture('baseline.jpg');
  for (const tiff of [
    `4d4d002a 00000008 0001 0112 0003 00000001 000${orientation}0000`,
    `49492a00 08000000 0100 1201 0300 01000000 0${orientation}000000`,
  ]) {
    const exif = Buffer.from(`ffe1 001e 457869660000 ${tiff}`.replaceAll(' ', ''), 'hex');
    expect(corners(Buffer.concat([photo.subarray(0, 2), exif, photo.subarray(2)]))).toBe(upright);
  }
});

const framesOf = (bytes) => read(bytes).frames.map((frame) => textPicture(frame, 1).join('/'));

test("a GIF's frames are drawn over what the one before leaves: itself, a hole, or what it covered", () => {
  const file = gifOf([
    { rows: ['RRRR'], disposal: 1 },
    { rows: ['G.'], x: 1, disposal: 3 },
    { rows: ['BB'], x: 2, disposal: 2 },
    { rows: ['G'] },
  ]);
  expect(framesOf(file)).toEqual(['RRRR', 'RGRR', 'RRBB', 'GR..']);
});

test('an interlaced GIF, too short to have every pass', () => {
  const file = gifOf([{ rows: ['R', 'B', 'G'] }]);
  file[file.indexOf(0x2c) + 9] |= 0x40;
  expect(framesOf(file)).toEqual(['R/G/B']);
});

test('a GIF whose frame sticks out of it is made big enough', () => {
  const file = gifOf([{ rows: ['RG', 'BR'] }]);
  file.writeUInt16LE(1, 6);
  expect(framesOf(file)).toEqual(['RG/BR']);
});

test.each([
  ['for ever', 0, [0, 1, 2, 0, 0]],
  ['once', null, [0, 1, 2, 2, 2]],
  ['twice', 1, [0, 1, 2, 0, 2]],
])('a GIF that plays %s keeps its delays, and no delay is a tenth of a second', (_, loop, indices) => {
  const animation = read(
    gifOf(
      [0, 2, 50].map((delay) => ({ rows: ['R'], delay })),
      loop,
    ),
  );
  expect([99, 100, 120, 620, 1240].map((ms) => momentOf(animation, ms).index)).toEqual(indices);
});

describe('what is refused with no pixel decoded', () => {
  const check = (bytes) => () => readPictures(bytes, []);
  const text = (content) => Buffer.from(content, 'latin1');

  test.each([
    [text(''), 'the file is empty'],
    [text('Dear diary'), 'it is not a picture. Give a PNG, a JPEG or a GIF.'],
    [fixture('quarters.webp'), /it is a WebP picture.*save or export it as a PNG/],
    [text('\0\0\0\x18ftypheic\0\0\0\0mif1heic'), 'it is a HEIC photo'],
    [text('\0\0\0\x1cftypavif\0\0\0\0avifmif1'), 'it is an AVIF'],
    [text('\0\0\0\x18ftypmp42'), 'it is a video'],
    [text('<!DOCTYPE html><svg>'), 'it is a web page'],
    [text('<?xml version="1.0"?><svg>'), 'it is an SVG'],
  ])('another kind of file: %#', (bytes, reason) => expect(check(bytes)).toThrow(reason));

  test('too many bytes, pixels or frames', () => {
    expect(check(Buffer.concat([drawnPng(['R']), Buffer.alloc(32 << 20)]))).toThrow('over 32 MB');
    expect(check(pngOf([[[0, 0, 0, 0]]], { claimed: [10_000, 5000] }))).not.toThrow();
    expect(check(pngOf([[[0, 0, 0, 0]]], { claimed: [10_000, 5001] }))).toThrow(
      'is 10000x5001, which is over 50 million',
    );
    const photo = fixture('progressive.jpg');
    photo.writeUInt32BE(0xffffffff, photo.indexOf('ffc2', 0, 'hex') + 5);
    expect(check(photo)).toThrow('is 65535x65535');
    const film = gifOf(Array(51).fill({ rows: ['R'] }));
    film.writeUInt32LE(1000 * 0x10001, 6);
    expect(check(film)).toThrow('has 51 frames of 1000x1000');
    expect(check(gifOf(Array(1001).fill({ rows: ['R'] })))).toThrow('1001 frames, and the most is 1000');
  });

  test.each([
    ['PNG', drawnPng(['RGB', 'BGR'])],
    ['JPEG', fixture('progressive.jpg')],
    ['GIF', gifOf([{ rows: ['RGB', 'BGR'] }])],
  ])('a %s that is cut short anywhere', (name, bytes) => {
    // Browsers do not miss a GIF's last byte.
    for (let length = 6; length < bytes.length - Number(name === 'GIF'); length++)
      expect(check(bytes.subarray(0, length))).toThrow('cut short');
  });
});

test('a PNG that holds more or less than it says, or has a wrong bit, is damaged', () => {
  const rows = grid(40, 40, () => [1, 2, 3, 4]);
  const flipped = pngOf(rows);
  flipped[flipped.length - 17] ^= 1;
  for (const bytes of [pngOf(rows, { claimed: [2, 2] }), pngOf(rows, { claimed: [40, 41] }), flipped])
    expect(() => read(bytes)).toThrow('it is a damaged PNG');
});
