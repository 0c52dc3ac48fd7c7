import { Frame } from '../../src/graphics/frame.js';
import { textPicture } from '../../src/graphics/text-picture.js';
import { inCharacters } from '../../src/sprig/draw/characters.js';
import { drawScene } from '../../src/sprig/draw/index.js';
import { Seat } from '../support/engine.js';
import { bitmapOf, block, crates, sprigGame } from '../support/sprig.js';

// From Sprig's palette. test/browser/sprig.test.ts compares whole pictures with its web player's.
const [red, blue, green, white] = [0xeb2c47, 0x1315e0, 0x2de13e, 0xffffff];
const dot = bitmapOf((x, y) => (x === 3 && y === 3 ? '3' : '.'));

async function sceneOf(code: string) {
  return new Seat().play(await sprigGame(code)).engine.state.session.scene;
}

async function drawn(code: string, width: number, height: number, depth: 'mono' | 'colour'): Promise<Frame> {
  const frame = new Frame({ width, height, depth });
  drawScene(await sceneOf(code), frame);
  return frame;
}

test('in colour the map is as large as fits, with the first of the legend on top of the rest and the background', async () => {
  const code = `setLegend(['p', ${dot}], ['w', ${block('5')}], ['g', ${block('4')}]);
    setMap('p.'); addSprite(0, 0, 'w');`;
  const frame = await drawn(code, 160, 128, 'colour');
  // Each of its pixels is 5x5, and the map is 24 from the top.
  const places = [
    [15, 39],
    [14, 39],
    [80, 24],
    [80, 23],
  ];
  expect(places.map(([x, y]) => frame.get(x, y))).toEqual([red, blue, white, 0]);
  expect((await drawn(`${code} setBackground('g')`, 160, 128, 'colour')).get(80, 24)).toBe(green);
});

describe('on LEDs', () => {
  test('a tile is a pixel, in the middle, inside a dim edge', async () => {
    const frame = await drawn(crates, 8, 4, 'colour');
    expect([...frame.pixels.slice(9, 15)]).toEqual([0x101010, 0xff0000, 0xff6000, 0, 0x00ff00, 0x101010]);
    expect(frame.get(3, 2)).toBe(0x0000ff);
  });

  test('forty red sprites have forty colours, but a trap that is drawn like another sprite stays hidden', async () => {
    const types = Array.from({ length: 40 }, (_, at) => String.fromCharCode(0x100 + at));
    const legend = types.map((type, at) => `['${type}', ${bitmapOf((x, y) => (16 * y + x <= at ? '3' : '.'))}]`);
    const trap = `['t', ${bitmapOf((x, y) => (x + y === 0 ? '3' : '.'))}]`;
    const { pixels } = await drawn(`setLegend(${legend}, ${trap}); setMap('${types.join('')}t')`, 41, 1, 'colour');
    expect([new Set(pixels).size, pixels.includes(0), pixels[40]]).toEqual([40, false, pixels[0]]);
  });
});

describe('in mono', () => {
  test('the floor is dark, and blocks that differ only in colour get patterns', async () => {
    expect(textPicture(await drawn(crates, 16, 8, 'mono'))).toEqual([
      '....####....#.#.',
      '.##.####.....#.#',
      '.##.####....#.#.',
      '....####.....#.#',
      '....####........',
      '....#..#........',
      '....#..#........',
      '....####........',
    ]);
  });

  test('a sprite of one pixel is not lost, on a floor that is made of sprites', async () => {
    const code = `setLegend(['p', ${dot}], ['g', ${block('4')}]); setMap('gg'); addSprite(1, 0, 'p');`;
    expect(textPicture(await drawn(code, 4, 2, 'mono'))).toEqual(['..#.', '....']);
  });

  test('sixteen lines of text all fit', async () => {
    const lines = (last: string) => `for (let y = 0; y < 16; y++) addText(y < 15 ? 'some words' : '${last}', { y });`;
    const [one, other] = [await drawn(lines('a'), 128, 64, 'mono'), await drawn(lines('b'), 128, 64, 'mono')];
    expect(one.pixels).not.toEqual(other.pixels);
  });
});

test('in a terminal the text is real letters, and the picture makes sense with no colours', async () => {
  const pictures = inCharacters(await sceneOf(`${crates} addText('Go', { x: 17, y: 11 })`));
  const { rows } = pictures.find((picture) => picture.rows.length === 4);
  expect(
    rows.map((row) =>
      row
        .map(({ text }) => text)
        .join('')
        .trimEnd(),
    ),
  ).toEqual(['   ▄▄ ████    ████', '   ▀▀ ████    ████', '      ████', '      ████     Go']);
  expect(rows[0][3].ink).toBe(red);
});
