// The steps here are written out from docs/protocol.md, and owe nothing to the host's packer.
import { rigOf } from '../support/desk.js';
import { tftWires } from '../support/tft.js';
import { openSketch } from './raw-host.js';

const command = (code, ...data) => ({ code, data, blockingUs: 7000 });
const paint = (...steps) => command(0x14, ...steps);
const letters = { 0xff0000: 'R', 0x00ff00: 'G', 0x0000ff: 'B', 0xffffff: 'W', 0: '.' };
/** Slots 0 to 2 are red, green and blue. */
const colours = [0xa0, 0x00, 0xf8, 0xa1, 0xe0, 0x07, 0xa2, 0x1f, 0x00];
const topRow = [0xf0, 0, 159, 0, 0];

async function awakeTft(options) {
  const sketch = await openSketch(rigOf(`tft: { ${tftWires} }`));
  await sketch.uno.run(120);
  await sketch.send(command(0x12, 11, 13, 10, 9, options), command(0x13, 0x00, 0), command(0x13, 0x11, 0));
  await sketch.uno.run(120);
  await sketch.send(command(0x13, 0x3a, 1, 0x05, 0x36, 1, 0xa0, 0x29, 0), paint(...colours));
  const row = (y = 0) =>
    Array.from(sketch.uno.picture('tft').pixels.subarray(160 * y, 160 * y + 160), (pixel) => letters[pixel] ?? '?');
  /** Paints on a black top row, and reads it. */
  async function painted(...steps) {
    await sketch.send(paint(0xaf, 0, 0, ...topRow, 0x9f, 151), paint(...topRow, ...steps));
    await sketch.uno.run(20);
    return row().join('').replace(/\.+$/, '');
  }
  return { ...sketch, row, painted };
}

test.each([
  ['the SPI', 1],
  ['plain pins', 0],
])('each kind of step paints what the protocol says, on %s', async (_, options) => {
  const { painted, texts, row } = await awakeTft(options);
  expect(await painted(0x00, 0x21, 0x72)).toBe('RGGGBBBBBBBB');
  expect(await painted(0x91, 3, 0x00)).toBe('GGGGGGGGGGGGR');
  expect(await painted(0xb2, 0x01, 0x20, 0xb0, 1, 0x21)).toBe('RGBRBG');
  expect(await painted(0xc1, 0x02, 0b10000011, 0b01010000)).toBe('BRRRRRBBRBRBRRRR');
  expect(await painted(0xd2, 0xff, 0xff, 0xe0, 0x07, 0xd0, 1, 0x1f, 0x00)).toBe('WGB');
  // The window takes offsets 0 to 4.
  expect(await painted(0xd4, 0xff, 0xff, 0xe0, 0x07, 0x1f, 0x00, 0x00, 0xf8, 0x80, 8, 0x01)).toBe('WGBRGBRG');
  // A repeat goes round, and stops in the middle of a run.
  expect(await painted(0x00, 0x11, 0xe0, 8, 5, 0x02)).toBe('RGGRGGRGGRGB');
  expect(await painted(0x00, 0x01, 0xe0, 3, 5, 0x02, 0xe0, 9, 5)).toBe('RGRGRBRGRGRBRGR');
  // A repeat passes over a window.
  expect(await painted(0x00, 0xf0, 3, 9, 0, 0, 0x01, 0xf0, 0, 1, 1, 1, 0xe0, 2, 5)).toBe('R..G');
  expect(row(1).slice(0, 2)).toEqual(['R', 'G']);
  expect(texts()).toEqual([]);
});

test('a wrong command is refused quickly, and the next one works', async () => {
  const sketch = await awakeTft(1);
  const wrong = {
    'a step that is cut short': paint(0x90),
    'too many pixels': paint(...Array(9).fill([0x90, 255]).flat()),
    'a repeat of itself': paint(0xe0, 5, 0),
    'a repeat of what is to come': paint(0x00, 0xe0, 5, 9),
    'a repeat that paints nothing': paint(0xa3, 0, 0, 0xe0, 5, 0),
    'four repeats, one inside another': paint(0x00, ...[2, 4, 8, 16].flatMap((length) => [0xe0, length, 0])),
    'too few parameters': command(0x13, 0x36, 2, 0xa0),
    'a pin of the serial port': command(0x12, 1, 13, 10, 9, 0),
  };
  for (const [what, refused] of Object.entries(wrong)) {
    const startMs = sketch.uno.clock.now();
    await sketch.send(refused);
    // The rest is the padding, the complaint and the 16U2's wait.
    expect([what, sketch.texts(), sketch.uno.clock.now() - startMs < 20]).toEqual([what, ['Bad command'], true]);
  }
  expect(await sketch.painted(0x11)).toBe('GG');
});

test('frames that arrive during a long run are not lost', async () => {
  const sketch = await awakeTft(1);
  const unpadded = [paint(0xf0, 0, 159, 0, 127, ...Array(6).fill([0x90, 255]).flat()), paint(...topRow, 0x21)];
  await sketch.send(...unpadded.map(({ code, data }) => ({ code, data })));
  await sketch.uno.run(20);
  expect([sketch.hasLost(), sketch.row().slice(0, 4).join('')]).toEqual([false, 'GGGR']);
});

test('it paints nothing until it has been told the pins', async () => {
  const sketch = await openSketch(rigOf(`tft: { ${tftWires} }`));
  await sketch.send(paint(0x00));
  expect(sketch.texts()).toEqual(['Bad command']);
});
