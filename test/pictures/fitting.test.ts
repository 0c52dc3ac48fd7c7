import { textPicture } from '../../src/graphics/text-picture.js';
import { readPictures } from '../../src/pictures/index.js';
import { ColourType, drawnPng, gifOf, pngOf } from '../support/picture-files.js';

const framesOn = (bytes, width, height, depth = 'colour', scaling = undefined) =>
  readPictures(bytes, [{ screen: { width, height, depth }, scaling }])[0].frames;
const seen = (...how) => textPicture(framesOn(...how)[0], 1);
const greyPng = (width, height, level) =>
  pngOf(
    Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => [level(x, y)])),
    { type: ColourType.grey },
  );

test('pixel art grows by a whole number, and is centred', () => {
  expect(seen(drawnPng(['RG', 'B.']), 8, 5)).toEqual(['..RRGG..', '..RRGG..', '..BB....', '..BB....', '........']);
});

test('art that was saved enlarged gets its own pixels back', () => {
  const enlarged = ['RGB', 'B.R'].flatMap((row) => Array(7).fill(row.replace(/./g, (symbol) => symbol.repeat(7))));
  expect(seen(drawnPng(enlarged), 4, 2)).toEqual(['RGB.', 'B.R.']);
});

test('art that is shrunk gains no colours, unless it is asked to be smooth', () => {
  const art = drawnPng(['RRGB', 'RGBB']);
  expect([...framesOn(art, 2, 1)[0].pixels]).toEqual([0xff0000, 0x0000ff]);
  expect([...framesOn(art, 2, 1, 'colour', 'smooth')[0].pixels]).toEqual([0xbf4000, 0x0040bf]);
});

test('a photo is averaged, so fine stripes turn grey', () => {
  const [{ pixels }] = framesOn(
    greyPng(300, 2, (x) => 200 * (x % 2)),
    30,
    1,
  );
  expect([...new Set(pixels)]).toEqual([0x646464]);
});

test('with no colour, the share of lit pixels follows the brightness', () => {
  const rows = seen(
    greyPng(256, 64, (x) => x),
    128,
    32,
    'mono',
  );
  const shares = [0, 32, 64, 96].map(
    (x) => rows.map((row) => row.slice(x, x + 32).replaceAll('.', '')).join('').length / 1024,
  );
  shares.forEach((share, quarter) => expect(Math.abs(share - (quarter + 0.5) / 4)).toBeLessThan(0.11));
});

test('what stands still in an animation is dithered the same in every frame', () => {
  const rows = Array.from({ length: 4 }, (_, y) => 'RGBWYCRGBWYC'.slice(y, y + 8));
  const [first, second] = framesOn(gifOf([{ rows }, { rows: ['K'] }]), 16, 8, 'mono', 'smooth').map((frame) =>
    textPicture(frame, 1),
  );
  expect(second).not.toEqual(first);
  expect(second.map((row) => row.slice(3))).toEqual(first.map((row) => row.slice(3)));
});

test('on a matrix, art is not broken up by a pattern', () => {
  expect(seen(drawnPng(['RRR.', 'RKRR']), 4, 2, 'mono')).toEqual(['WWW.', 'W.WW']);
});

test('a black icon on a clear ground is shown white', () => {
  expect([...framesOn(drawnPng(['K.K']), 3, 1)[0].pixels]).toEqual([0xffffff, 0, 0xffffff]);
});
