import fc from 'fast-check';
import { drawLine, drawSprite, fillDisc, Frame, overlaps, sprite, textPicture } from '../../src/games/api.js';

function drawn(draw: (frame: Frame) => void, width = 4, height = 3): string[] {
  const frame = new Frame({ width, height, depth: 'colour' });
  draw(frame);
  return textPicture(frame);
}

const flag = sprite(
  `
  rrb
  r..`,
  { r: 'red', b: '#00f' },
);

test.each([
  [{}, ['RRB.', 'R...', '....']],
  [{ flipX: true }, ['BRR.', '..R.', '....']],
  [{ flipY: true }, ['R...', 'RRB.', '....']],
  [{ scale: 1.5 }, ['RRRB', 'R...', 'R...']],
])('a colour sprite drawn with %j', (style, picture) => {
  expect(drawn((frame) => drawSprite(frame, flag, 0, 0, style))).toEqual(picture);
});

test('solid black hides what is behind it, and clear does not', () => {
  const picture = drawn((frame) => {
    frame.fillRect(0, 0, 4, 1, 'blue');
    drawSprite(frame, { ...sprite(['..#']), solid: Uint8Array.of(1, 0, 1) }, 0, 0, { colour: 'red' });
  });
  expect(picture[0]).toBe('.BRB');
});

test('an outline at a fraction of a pixel has its corners', () => {
  expect(drawn((frame) => frame.strokeRect(0.6, 0.6, 3.6, 3.6, 'red'))).toEqual(['RRR.', 'R.R.', 'RRR.']);
});

test('a line that leaves the frame is the same line as in a larger one', () => {
  const place = fc.integer({ min: -20, max: 20 });
  const property = fc.property(place, place, place, place, (x0, y0, x1, y1) => {
    const whole = drawn((frame) => drawLine(frame, x0 + 20, y0 + 20, x1 + 20, y1 + 20), 41, 41);
    const part = whole.slice(20, 28).map((row) => row.slice(20, 29));
    expect(drawn((frame) => drawLine(frame, x0, y0, x1, y1), 9, 8)).toEqual(part);
  });
  fc.assert(property, { seed: 1 });
});

test('a huge line or disc is drawn at once', () => {
  expect(drawn((frame) => drawLine(frame, -1e12, 1, 1e12, 1, 'red'))).toEqual(['....', 'RRRR', '....']);
  expect(drawn((frame) => fillDisc(frame, -1e6, -1e6, 2e6, 'red'))).toEqual(['RRRR', 'RRRR', 'RRRR']);
  expect(drawn((frame) => drawLine(frame, 0, 0, Infinity, 0))).toEqual(['....', '....', '....']);
});

describe('overlaps', () => {
  const box = { x: 2, y: 2, width: 4, height: 2 };

  test.each([
    [{ x: 5, y: 3 }, true],
    [{ x: 6, y: 3 }, false],
    [{ x: 1.5, y: 1.5 }, true],
    [{ x: 0, y: 0, width: 9, height: 2 }, false],
    [{ x: 0, y: 0, width: 9, height: 9 }, true],
  ])('%j: %p', (other, answer) => expect([overlaps(box, other), overlaps(other, box)]).toEqual([answer, answer]));

  test('says what it needs', () => {
    expect(() => overlaps(box, flag)).toThrow('must be like { x: 0, y: 0, width: 8, height: 8 }');
    expect(() => overlaps(box, { x: 0, y: 0, w: 2, h: 2 })).toThrow('needs "width" and "height", not "w"');
  });
});
