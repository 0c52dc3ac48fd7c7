import fc from 'fast-check';
import { channels, rgb } from '../../src/graphics/colour.js';
import { reduceColours } from '../../src/graphics/palette.js';

const reduced = (pixels, most) => {
  const { palette, indices } = reduceColours(pixels, most);
  return Array.from(indices, (index) => palette[index]);
};

test('any picture ends with no more than 16 colours, keeps its black, and is exact if it had no more', () => {
  // Dim colours lie so close together that their averages collide.
  const colour = fc.oneof(
    fc.constant(0),
    fc.nat(0xffffff),
    fc.nat(0xffffff).map((value) => value & 0x030303),
  );
  const isRight = (pixels) => {
    const after = reduced(pixels, 16);
    expect(new Set(after).size).toBeLessThanOrEqual(16);
    expect(after.map(Boolean)).toEqual(pixels.map(Boolean));
    if (new Set(pixels).size <= 16) expect(after).toEqual(pixels);
  };
  fc.assert(fc.property(fc.array(colour, { maxLength: 60, size: 'max' }), isRight), { seed: 1 });
});

test('a smooth wash of 256 colours is as near as the best grid of 16 could make it', () => {
  const wash = Array.from({ length: 256 }, (_, at) => rgb(17 * (at % 16), 17 * (at >> 4), 80));
  const squares = reduced(wash, 16).flatMap((colour, at) =>
    channels(colour).map((level, channel) => (level - channels(wash[at])[channel]) ** 2),
  );
  // Four steps of 17 about their middle, in each of two channels: 2 x (25.5² + 8.5²) / 2.
  const best = 722.5;
  expect(Math.sqrt(squares.reduce((sum, square) => sum + square) / 256)).toBeLessThan(1.1 * Math.sqrt(best));
});

test('one red pixel on a wash of blues keeps its colour', () => {
  const picture = Array.from({ length: 256 }, (_, at) => rgb(0, at >> 1, at)).with(100, 0xff0000);
  expect(reduced(picture, 16)[100]).toBe(0xff0000);
});
