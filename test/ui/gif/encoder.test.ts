import fc from 'fast-check';
import { GifEncoder } from '../../../src/ui/gif/encoder.js';
import { playGif } from '../../support/gif.js';

function encoded(width: number, height: number, pictures: number[][], eachMs = 100) {
  const encoder = new GifEncoder(width, height);
  pictures.forEach((pixels, at) => encoder.add({ width, height, pixels: Uint32Array.from(pixels) }, at * eachMs));
  return playGif(encoder.finish(pictures.length * eachMs));
}

test('any run of pictures is decoded as it was drawn, each for as long as it stayed', () => {
  const picture = fc.array(fc.constantFrom(0, 0, 0, 0xff0000, 0x123456), { minLength: 6, maxLength: 6 });
  const property = fc.property(fc.array(picture, { minLength: 1, maxLength: 12 }), (pictures) => {
    const seen = encoded(3, 2, pictures).pictures.flatMap(({ at, delay }) =>
      Array(delay / 10).fill([at(0, 0), at(1, 0), at(2, 0), at(0, 1), at(1, 1), at(2, 1)]),
    );
    expect(seen).toEqual(pictures);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('only the rectangle that changed is stored', () => {
  const [, second] = encoded(3, 2, [
    [0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 9, 9],
  ]).pictures;
  expect(second).toMatchObject({ x: 1, y: 1, width: 2, height: 1 });
});

test('thirty pictures a second do not drift, though a delay is whole hundredths', () => {
  const pictures = Array.from({ length: 300 }, (_, at) => [at]);
  expect(encoded(1, 1, pictures, 1000 / 30).lengthMs).toBe(10_000);
});

test('a picture with more colours than a palette holds keeps the high bits of each', () => {
  const noise = fc.sample(fc.noBias(fc.nat(0xffffff)), { seed: 1, numRuns: 4096 });
  const [{ at }] = encoded(64, 64, [noise]).pictures;
  expect(noise.map((_, index) => at(index % 64, index >> 6) & 0xc0c0c0)).toEqual(
    noise.map((colour) => colour & 0xc0c0c0),
  );
});
