import { blue, green, red } from '../../src/graphics/colour.js';
import { copyPicture } from '../../src/graphics/copy.js';
import { Frame } from '../../src/graphics/frame.js';
import { drawLine, fillDisc, strokeDisc } from '../../src/graphics/shapes.js';
import { drawSprite, sprite } from '../../src/graphics/sprite.js';
import { textPicture } from '../../src/graphics/text-picture.js';

function drawn(width, height, draw) {
  const frame = new Frame({ width, height, depth: 'colour' });
  draw(frame);
  return textPicture(frame);
}

const flag = sprite(['r#g', '#'], { r: red, g: green });

test('a sprite takes its colours from its palette, and what is behind shows through', () => {
  const picture = drawn(4, 2, (frame) => {
    frame.fillRect(0, 0, 4, 2, blue);
    drawSprite(frame, flag, 1, 0);
  });
  expect(picture).toEqual(['BRWG', 'BWBB']);
});

test('a sprite can be scaled, recoloured and partly outside', () => {
  expect(drawn(6, 3, (frame) => drawSprite(frame, flag, -1, -1, { scale: 2, colour: red }))).toEqual([
    'RRRRR.',
    'R.....',
    'R.....',
  ]);
});

test.each([
  [0, ['RWG', 'W..', 'BBB']],
  [90, ['WRB', '.WB', '.GB']],
  [180, ['..W', 'GWR', 'BBB']],
  [270, ['G.B', 'W.B', 'RWB']],
])('a picture copied at %i degrees covers what was there', (rotation, expected) => {
  const picture = drawn(3, 3, (frame) => {
    frame.fillRect(0, 0, 3, 3, blue);
    copyPicture(frame, flag, 0, 0, rotation);
  });
  expect(picture).toEqual(expected);
});

test('a line includes both ends, whichever way it is drawn', () => {
  const expected = ['WW....', '..WW..', '....WW'];
  expect(drawn(6, 3, (frame) => drawLine(frame, 0, 0, 5, 2))).toEqual(expected);
  expect(drawn(6, 3, (frame) => drawLine(frame, 5, 2, 0, 0))).toEqual(expected);
  expect(drawn(2, 1, (frame) => drawLine(frame, 1, 0, 1, 0))).toEqual(['.W']);
});

test('filled and hollow discs have the same outline', () => {
  const picture = drawn(11, 5, (frame) => {
    fillDisc(frame, 0, 0, 5);
    strokeDisc(frame, 6, 0, 5);
  });
  expect(picture).toEqual(['.WWW...WWW.', 'WWWWW.W...W', 'WWWWW.W...W', 'WWWWW.W...W', '.WWW...WWW.']);
});
