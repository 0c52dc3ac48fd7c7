import { Random } from '../../src/emulator/random.js';
import { Frame } from '../../src/graphics/frame.js';
import { firmwareFile } from '../../src/hosts/node/rig-files.js';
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
  expect(await scribbleOn(desk, 5)).toEqual([0, 0, 0, 0, 0]);
  expect(desk.link.bytesBySource.get('sent again')).toBeUndefined();
  expect(desk.notices).toEqual([]);
});

test('a picture of thousands of colours is exact', async () => {
  const desk = await onSketch(`tft: { ${tftWires}, size: 160x80 }`);
  const frame = desk.show('tft', noise(1, 5000));
  await desk.settle();
  expect(wrongPixels(desk.uno.picture('tft'), frame)).toBe(0);
});
