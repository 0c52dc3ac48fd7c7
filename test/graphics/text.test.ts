import { red } from '../../src/graphics/colour.js';
import { glyphsOf } from '../../src/graphics/font.js';
import { normalFont } from '../../src/graphics/fonts/normal.js';
import { tinyFont } from '../../src/graphics/fonts/tiny.js';
import { Frame } from '../../src/graphics/frame.js';
import { oledFont } from '../../src/graphics/oled-font.js';
import { scrollSideways, scrollUpward, sidewaysScrollLength, upwardScrollLength } from '../../src/graphics/scroll.js';
import { textPicture } from '../../src/graphics/text-picture.js';
import { drawCentredText, drawText, fittingStyle, textWidth } from '../../src/graphics/text.js';

function drawn(width, height, draw) {
  const frame = new Frame({ width, height, depth: 'mono' });
  draw(frame);
  return textPicture(frame);
}

const ascii = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
const font = tinyFont;

describe('fonts', () => {
  test.each([
    ['normal', normalFont, 5, 8],
    ['tiny', tinyFont, 3, 5],
  ])('the %s font has all of printable ASCII, within its cell', (_name, each, width, height) => {
    for (const glyph of glyphsOf(ascii.join(''), each)) {
      expect(glyph).not.toBe(each.box);
      expect(glyph.width).toBeLessThanOrEqual(width);
      expect(glyph.height).toBeLessThanOrEqual(height);
    }
  });

  test('no two characters of the normal font look alike', () => {
    expect(new Set(ascii.map((text) => String(drawn(5, 8, (frame) => drawText(frame, text, 0, 0))))).size).toBe(95);
  });

  test.each([
    ['Crème brûlée', 'Creme brulee'],
    ['e\u0301', 'e'],
    ['Łódź, Ørsted, straße, ǿ', 'Lodz, Orsted, strasse, o'],
    ['“it’s” – so…', `"it's" - so...`],
    ['a\tb\r\nc', 'a b c'],
  ])('%j shows as %j', (text, plain) => {
    expect(glyphsOf(text, normalFont)).toEqual(glyphsOf(plain, normalFont));
  });

  test.each(['日', '한', '👨‍👩‍👧', '\u001b', '\ud800'])('%j is one box', (text) => {
    expect(glyphsOf(text, normalFont)).toEqual([normalFont.box]);
  });

  test("oled-js finds a letter's five columns, lowest bit on top", () => {
    const length = Math.ceil((oledFont.width * oledFont.height) / 8);
    const bytesOf = (letter) => oledFont.fontData.slice(oledFont.lookup.indexOf(letter) * length).slice(0, length);
    expect(bytesOf('L')).toEqual([0x7f, 0x40, 0x40, 0x40, 0x40]);
    expect(bytesOf('!')).toEqual([0, 0, 0x5f, 0, 0]);
    expect(bytesOf('_')).toEqual([0x80, 0x80, 0x80, 0x80, 0x80]);
  });
});

describe('text', () => {
  test('letters are as wide as they need, a pixel apart, with tails in the eighth row', () => {
    expect([textWidth('Hip'), textWidth('Hip', { scale: 2 }), textWidth('')]).toEqual([12, 24, 0]);
    expect(drawn(12, 8, (frame) => drawText(frame, 'Hip', 0, 0))).toEqual([
      '#...#.#.....',
      '#...#.......',
      '#...#.#.###.',
      '#####.#.#..#',
      '#...#.#.#..#',
      '#...#.#.#..#',
      '#...#.#.###.',
      '........#...',
    ]);
  });

  test.each([
    ['left', '....###.'],
    ['centre', '..###...'],
    ['right', '.###....'],
  ])('aligns %s', (align, top) => {
    expect(drawn(8, 1, (frame) => drawText(frame, 'T', 4, 0, { font, align }))).toEqual([top]);
  });

  test('scales, colours and centres', () => {
    const frame = new Frame({ width: 8, height: 4, depth: 'colour' });
    drawCentredText(frame, '-', { font, scale: 2, colour: red });
    expect(textPicture(frame)).toEqual(['........', '.RRRRRR.', '.RRRRRR.', '........']);
  });

  test('picks the largest size that fits, or none', () => {
    const sizes = [22, 21, 10, 6].map((width) => fittingStyle('42', width, 14));
    expect(sizes).toEqual([{ scale: 2 }, {}, { font }, undefined]);
  });

  test('scrolls in from the right, out at the left, and round again', () => {
    const tops = [0, 1, 4, 6, 7, 8].map((offset) => drawn(4, 1, (f) => scrollSideways(f, 'T', offset, 0, { font }))[0]);
    expect(tops).toEqual(['....', '...#', '###.', '#...', '....', '...#']);
    expect(sidewaysScrollLength({ width: 4, height: 1, depth: 'mono' }, 'T', { font })).toBe(7);
  });

  test('scrolls upward with a letter under a letter', () => {
    expect(upwardScrollLength({ width: 8, height: 32, depth: 'mono' }, 'GAME')).toBe(64);
    expect(drawn(5, 8, (frame) => scrollUpward(frame, 'LT', 8, { font }))).toEqual([
      '.#...',
      '.#...',
      '.#...',
      '.#...',
      '.###.',
      '.....',
      '.###.',
      '..#..',
    ]);
  });
});
