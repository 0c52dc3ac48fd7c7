import { stockDialect, stockSpeed } from '../../../src/link/dialect.js';
import { ArcadeDialect } from '../../../src/link/sketch/dialect.js';
import { hasFeature, newerSketchAdvice, sketchNeeded } from '../../../src/link/sketch/features.js';

const sketch = (revision) => ({ dialect: new ArcadeDialect(500_000, 47, false, revision) });
const stock = { dialect: stockDialect(stockSpeed) };

test.each([
  [
    'stock firmware',
    stock,
    'needs our sketch: run "j5-arcade flash --firmware arcade". With --virtual, add --firmware arcade.',
  ],
  ['revision 2', sketch(2), 'needs a newer version of our sketch: run "j5-arcade flash --firmware arcade".'],
  ['revision 3', sketch(3), undefined],
  ['a revision yet to come', sketch(4), undefined],
])('what a TFT asks for on %s', (_, link, expected) => {
  expect(sketchNeeded(link, 'tft')).toBe(expected);
  expect(hasFeature(link, 'tft')).toBe(expected === undefined);
});

test('an older sketch is told what an update adds for its rig, or else all that it adds', () => {
  expect(newerSketchAdvice(sketch(2), ['tft', 'checkedReplies'])).toBe(
    'The board holds an older version of our sketch. It still works, but for this rig the newer one adds the colour TFT. ' +
      'To update it, run "j5-arcade flash --firmware arcade".',
  );
  expect(newerSketchAdvice(sketch(2))).toMatch(/but the newer one adds big, fast NeoPixel panels, the colour TFT/);
  expect(newerSketchAdvice(sketch(1))).toMatch(/adds a check on every reply, /);
  expect([newerSketchAdvice(sketch(3), ['tft']), newerSketchAdvice(stock, ['tft'])]).toEqual([undefined, undefined]);
});
