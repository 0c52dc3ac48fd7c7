import { Random } from '../../src/emulator/random.js';
import { Frame } from '../../src/graphics/frame.js';
import { firmwareFile } from '../../src/hosts/node/rig-files.js';
import { secondArcadeHex } from '../sketches/raw-host.js';
import { type Desk, desks, rigOf } from '../support/desk.js';
import { noise, scribble, tftWires, wrongPixels } from '../support/tft.js';

const start = desks();
const onSketch = (rig: string) => start(rig, { firmware: firmwareFile('arcade', '.', rigOf(rig).board) });

/** Shows a run of ever more scribbled pictures, and gives the number of wrong pixels in each. */
async function scribbleOn(desk: Desk, count: number, id = 'tft'): Promise<number[]> {
  const frame = new Frame(desk.display(id).chip.screen);
  const random = new Random(1, id);
  const wrong: number[] = [];
  while (wrong.length < count) {
    for (let left = 4; left > 0; left--) scribble(frame, random, 50);
    desk.display(id).show(frame);
    await desk.settle();
    wrong.push(wrongPixels(desk.uno.picture(id), frame));
  }
  return wrong;
}

test.each([
  `tft: { ${tftWires} }`,
  `tft: { ${tftWires}, size: 128x128, colstart: 2, rowstart: 3, order: BGR, rotation: 90, reset: 8 }`,
  'tft: { size: 160x80, data: 4, clock: 5, cs: A0, dc: 12, colstart: 26, rowstart: 1, invert: true, mirror: true }',
  'tft: { driver: st7789, data: 11, clock: 13, dc: 9, reset: 8, rowOffset: 80 }',
  'board: mega\ntft: { size: 160x80, data: 51, clock: 52, cs: 40, dc: 41, rotation: 270 }',
])('every pixel is right with %j', async (rig) => {
  const desk = await onSketch(rig);
  expect(await scribbleOn(desk, 3)).toEqual([0, 0, 0]);
  expect(desk.link.bytesBySource.get('sent again')).toBeUndefined();
  expect(desk.notices).toEqual([]);
});

test('a picture of thousands of colours is exact', async () => {
  const desk = await onSketch(`tft: { ${tftWires}, size: 160x80 }`);
  const frame = desk.show('tft', noise(1, 5000));
  await desk.settle();
  expect(wrongPixels(desk.uno.picture('tft'), frame)).toBe(0);
});

const small = `tft: { ${tftWires}, size: 160x80 }`;
const fill = (colour: number) => (frame: Frame) => frame.pixels.fill(colour);
const wrongNow = (desk: Desk, id = 'tft') => wrongPixels(desk.uno.picture(id), desk.display(id).picture);

test('two TFTs, an OLED and a matrix share their wires and the palette', async () => {
  const shared = 'data: 11, clock: 13';
  const desk = await onSketch(
    `tft: [{ ${shared}, cs: 10, dc: 9, size: 160x80 }, { ${shared}, cs: 7, dc: 9, size: 160x80 }]
oled: { ${shared}, cs: 6, dc: 9 }
matrix: { ${shared}, cs: 5, modules: 1 }`,
  );
  const random = new Random(1, 'shared');
  const ids = [...desk.parts.displays.keys()];
  for (const id of ids) desk.show(id, (frame) => [1, 2, 3, 4].forEach(() => scribble(frame, random, 60)));
  await desk.settle();
  expect([wrongNow(desk), wrongNow(desk, 'tft2'), wrongNow(desk, 'oled')]).toEqual([0, 0, 0]);
  expect(desk.showsItsPicture('matrix')).toBe(true);
});

// 12,800 pixels take 29 ms on the SPI, and over 100 ms without it.
test.each([
  ['is free', '', true],
  ['has a button that is held down', 'buttons: { a: 10 }', false],
  ['is free, but D12 has the buzzer', 'buzzer: 12', false],
])('when D10 %s, the picture is right, and the SPI is used only if it can be', async (_, others, usesSpi) => {
  const desk = await onSketch(`tft: { size: 160x80, data: 11, clock: 13, cs: 4, dc: 9 }\n${others}`);
  if (desk.rig.buttons) desk.uno.setButton('a', true);
  await desk.settle();
  const bytes = await desk.bytesFor('tft', () => desk.show('tft', fill(0x00ff00)));
  expect([wrongNow(desk), bytes < 50 * 47, desk.link.bytesBySource.get('sent again')]).toEqual([0, usesSpi, undefined]);
});

test('while the screen is being filled, a tap of 5 ms is heard', async () => {
  const desk = await onSketch(`${small}\nbuttons: { a: 7 }`);
  await desk.settle();
  for (const colour of [0xff0000, 0x00ff00, 0x0000ff]) {
    desk.show('tft', fill(colour));
    await desk.uno.run(1 + (colour % 13));
    desk.uno.tapButton('a', 5);
    await desk.settle();
    await desk.uno.run(40);
  }
  expect(desk.edges).toEqual(['a down', 'a up', 'a down', 'a up', 'a down', 'a up']);
});

test('the picture is right after noise, after a reset half-way through it, and 25 s after an upset', async () => {
  const desk = await onSketch(small);
  const { faults } = desk.uno;
  faults.noise({ toBoard: 0.002 });
  expect(await scribbleOn(desk, 2)).toEqual([0, 0]);
  expect(desk.link.bytesBySource.get('sent again')).toBeGreaterThan(0);
  faults.noise({});

  desk.show('tft', fill(0x123456));
  await desk.uno.run(10);
  faults.reset();
  await desk.uno.until(() => desk.news.includes('back'));
  await desk.settle();
  expect(wrongNow(desk)).toBe(0);

  faults.upsetChip('tft');
  await desk.uno.run(1);
  expect(wrongNow(desk)).toBeGreaterThan(12_000);
  await desk.uno.run(25_000);
  expect(wrongNow(desk)).toBe(0);
});

test('it is left black, and what the prompt draws stays on top until it is cleared', async () => {
  const desk = await onSketch(small);
  const { tft } = desk.parts.globals;
  const row = () => [...desk.uno.picture('tft').pixels.subarray(0, 3)];
  desk.show('tft', fill(0x0000ff));
  tft.fillRect(-1e9, -5, 1e9 + 2, 6, 'red');
  tft.pixel(1, 0, 'lime');
  await desk.settle();
  expect(row()).toEqual([0xff0000, 0x00ff00, 0x0000ff]);
  expect(() => tft.pixel('red')).toThrow(/^x .*a number/);
  tft.clear();
  await desk.settle();
  expect(row()).toEqual([0x0000ff, 0x0000ff, 0x0000ff]);
  await desk.uno.runUntilSettled(desk.parts.darken());
  expect(desk.uno.picture('tft').pixels.some(Boolean)).toBe(false);
});

test.each([
  ['stock firmware', undefined, 'our sketch'],
  ['the last sketch', secondArcadeHex, 'a newer version of our sketch'],
])('on %s it says what to flash, and sends nothing', async (_, firmware, needed) => {
  const desk = await start('tft', { firmware });
  desk.show('tft', fill(0xff0000));
  await desk.uno.run(50);
  expect(desk.notices).toEqual([
    expect.stringContaining(`The TFT needs ${needed}: run "j5-arcade flash --firmware arcade".`),
  ]);
  expect([desk.parts.workingDisplays, desk.link.bytesBySource.get('tft')]).toEqual([[], undefined]);
});

test('an SPI OLED is sent a fraction of a tiled picture, and all of it by the last sketch', async () => {
  const tiled = (frame: Frame) => frame.pixels.set(frame.pixels.map((_, at) => (at % 7 < 3 ? 0xffffff : 0)));
  const bytes = [];
  for (const firmware of [firmwareFile('arcade', '.'), secondArcadeHex]) {
    const desk = await start('stacker', { firmware });
    await desk.settle();
    bytes.push(await desk.bytesFor('oled', () => desk.show('oled', tiled)));
    expect(wrongNow(desk, 'oled')).toBe(0);
  }
  // A sixtieth of a second is 780 bytes.
  expect([bytes[0] < 780, bytes[1] > 1024]).toEqual([true, true]);
});

test.each([
  ['data: 11, clock: 13, dc: 9', 'has no cs and no reset'],
  ['data: 11, clock: 13, cs: 10', 'has no dc. Add it'],
  [`${tftWires}, size: 128x160`, 'Write it as 160x128, and add "rotation: 90"'],
  [`${tftWires}, size: 320x240`, 'The TFTs that work are 160x128 (st7735), '],
  [`${tftWires}, driver: st7735, size: 240x240`, '240x240 with an st7735'],
  [`${tftWires}, driver: ili9341`, 'Use st7735 or st7789'],
  [`${tftWires}, rowOffset: 3`, 'from 0 to 2'],
])('a rig with "%s" is refused with the fix', (keys, advice) => {
  expect(() => rigOf(`tft: { ${keys} }`)).toThrow(advice);
});

test('a board that our sketch does not run on is not told to flash it', async () => {
  const { notices } = await start(`board: leonardo\ntft: { ${tftWires} }`);
  expect(notices).toEqual([expect.stringContaining('no such firmware for the Leonardo')]);
});
