import { Random } from '../../../src/emulator/random.js';
import { toRgb565 } from '../../../src/graphics/colour.js';
import { Frame } from '../../../src/graphics/frame.js';
import { costsFor } from '../../../src/link/sketch/screen/costs.js';
import { Packer } from '../../../src/link/sketch/screen/packer.js';
import { Palette } from '../../../src/link/sketch/screen/palette.js';
import { windowPlace } from '../../../src/link/sketch/screen/steps.js';
import { changedRectangles, pixelsIn } from '../../../src/parts/st77xx/changes.js';
import { noise, scribble } from '../../support/tft.js';

const size = { width: 64, height: 48, depth: 'colour' } as const;

/** A screen that follows docs/protocol.md, and refuses what that forbids. */
function screenOf(bytesPerPixel: number) {
  const pixels = new Uint16Array(size.width * size.height);
  const palette: number[] = [];
  let [left, width, top, written] = [0, 1, 0, 0];

  function* unpack(bytes: readonly number[], at: number, stop: number, depth: number): Generator<number> {
    if (depth > 3) throw new Error('Too deep');
    const pixel = () => bytes[at++] | (bytesPerPixel === 2 ? bytes[at++] << 8 : 0);
    while (at < stop) {
      const [start, kind, low] = [at, bytes[at] >> 4, bytes[at++] & 15];
      if (kind === 8) {
        at = bytes[at];
        for (let count = low + 3; count--;) yield pixel();
        at = start + 2;
      }
      if (kind <= 7 || kind === 9) yield* Array(kind === 9 ? 9 + bytes[at++] : kind + 1).fill(palette[low]);
      if (kind === 0xa) palette[low] = pixel();
      if (kind === 0xb) {
        for (let count = low || bytes[at++]; count--; at++) yield* [palette[bytes[at] >> 4], palette[bytes[at] & 15]];
      }
      if (kind === 0xc) {
        const two = [palette[bytes[at] >> 4], palette[bytes[at++] & 15]];
        for (let count = low + 1; count--; at++) for (let bit = 8; bit--;) yield two[(bytes[at] >> bit) & 1];
      }
      if (kind === 0xd) for (let count = low || bytes[at++]; count--;) yield pixel();
      if (kind === 0xe) {
        const from = bytes[at + 1];
        for (let count = (low << 8) | bytes[at]; count > 0;) {
          for (const colour of unpack(bytes, from, start, depth + 1)) if ((yield colour, --count === 0)) break;
        }
        at += 2;
      }
      if (kind === 0xf) {
        if (depth === 0) [left, width, top, written] = [bytes[at], bytes[at + 1] - bytes[at] + 1, bytes[at + 2], 0];
        at += 4;
      }
    }
  }

  function run(bytes: readonly number[]) {
    let count = 0;
    for (const colour of unpack(bytes, 0, bytes.length, 0)) {
      pixels[(top + Math.floor(written / width)) * size.width + left + (written++ % width)] = colour;
      count++;
    }
    if (bytes.length > 137 || count > 2048) throw new Error('Too long');
  }
  return { pixels, run };
}

/** Gives a function that brings a screen to a frame, and says how many bytes that took. */
function painter(bytesPerPixel: 1 | 2 = 2) {
  const [screen, palette] = [screenOf(bytesPerPixel), new Palette()];
  return (frame: Frame): number => {
    const wanted = new Uint16Array(
      frame.pixels.map((colour) => (bytesPerPixel === 1 ? colour & 255 : toRgb565(colour))),
    );
    const rectangles = changedRectangles(wanted, screen.pixels, size.width);
    const packer = new Packer(
      pixelsIn(wanted, size.width, rectangles),
      rectangles.map(windowPlace),
      { bytesPerPixel, costs: costsFor(bytesPerPixel, true) },
      palette,
    );
    let count = 0;
    while (!packer.isDone) {
      const { bytes } = packer.next();
      screen.run(bytes);
      count += bytes.length;
    }
    expect(Buffer.from(screen.pixels.buffer).equals(Buffer.from(wanted.buffer))).toBe(true);
    return count;
  };
}

test.each([1, 2] as const)('any run of pictures unpacks to itself, at %i bytes a pixel', (bytesPerPixel) => {
  const [paint, frame, random] = [painter(bytesPerPixel), new Frame(size), new Random(1, 'pictures')];
  for (let count = 0; count < 40; count++) {
    for (let left = random.below(6); left >= 0; left--) scribble(frame, random, 50);
    paint(frame);
  }
});

test.each([
  [2, 1],
  [16, 4],
  [64, 16],
  [5000, 16],
])('noise of %i colours takes little more than %i bits a pixel', (colours, bits) => {
  const frame = new Frame(size);
  noise(1, colours)(frame);
  expect((8 * painter()(frame)) / frame.pixels.length).toBeLessThan(1.05 * bits + 0.2);
});

test('a small square that moves costs a few bytes, and a picture that stays costs none', () => {
  const [paint, frame] = [painter(), new Frame(size)];
  frame.fillRect(10, 10, 4, 4, 'red');
  paint(frame);
  frame.clear();
  frame.fillRect(12, 11, 4, 4, 'red');
  expect(paint(frame)).toBeLessThan(20);
  expect(paint(frame)).toBe(0);
});
