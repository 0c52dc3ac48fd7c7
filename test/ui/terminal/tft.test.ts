import { webDisplay } from '../../../src/engine/placement.js';
import { Frame } from '../../../src/graphics/frame.js';
import { LetteredFrame } from '../../../src/graphics/lettering.js';
import { fillDisc } from '../../../src/graphics/shapes.js';
import { drawText } from '../../../src/graphics/text.js';
import { mosaic } from '../../../src/ui/terminal/mosaic.js';
import { startFrontEnd } from '../../support/front-end.js';
import { scenes } from '../../support/scenes.js';

const screenOf = (width: number, height: number) => ({ width, height, depth: 'colour' }) as const;

async function shown(picture, setting = {}, lettering = picture.lettering) {
  const displays = [{ id: 'tft', look: 'screen', picture, fullLevel: 255, lettering }];
  return (await startFrontEnd({ ...setting, view: { displays } })).screen;
}

describe.each([
  [80, 24],
  [120, 40],
])('at %ix%i', (columns, rows) => {
  test.each([
    [160, 128],
    [240, 240],
    [160, 80],
  ])("a %ix%i menu's entries can all be read", async (width, height) => {
    const { text } = await shown(scenes['card: menu at pong']({ ...webDisplay, width, height }), { columns, rows });
    for (const label of ['Othello', 'Falling Blocks', 'Stacker', 'Pong', 'Minesweeper']) expect(text).toContain(label);
  });

  test('every LED of a 32x32 panel is in view', async () => {
    const picture = new Frame(screenOf(32, 32));
    picture.set(0, 0, 0xff0000);
    picture.set(31, 31, 0xff0000);
    const displays = [{ id: 'pixels', look: 'leds', picture, fullLevel: 255 }];
    const { screen } = await startFrontEnd({ columns, rows, view: { displays } });
    expect([screen.rows[0].slice(0, 10), screen.text.match(/[▀▄●]/g).length]).toEqual(['╭ pixels ─', 2]);
  });
});

test('without colour, the words are there and a dark background is blank', async () => {
  const { text } = await shown(scenes['card: message']({ ...webDisplay, ...screenOf(160, 128) }), {
    env: { NO_COLOR: '1' },
  });
  expect(text).toMatch(/│ +No board +│/);
});

test('a dark colour is shown as it is', async () => {
  const picture = new Frame(screenOf(160, 128));
  picture.pixels.fill(0x101421);
  expect((await shown(picture)).cell(5, 5).getBgColor()).toBe(0x101421);
});

test('words that the display does not hold are not shown: it may be behind, or painted over', async () => {
  const frame = new LetteredFrame(screenOf(160, 128));
  drawText(frame, 'first', 8, 8);
  drawText(frame, 'second', 8, 40);
  frame.fillRect(8, 42, 30, 2, 0xff0000);
  const { text } = await shown(frame);
  expect([text.includes('first'), text.includes('second')]).toEqual([true, false]);
});

test("a game's text cannot send the terminal a command, or push the border aside", async () => {
  const frame = new LetteredFrame(screenOf(160, 128));
  drawText(frame, 'a\x1b[2Jb漢c', 8, 8);
  const screen = await shown(frame);
  expect(screen.rows.find((row) => row.includes('ab?c'))).toHaveLength(42);
});

test("a ball of Pong's size never vanishes between cells", () => {
  const style = mosaic(4);
  for (let place = 0; place < 4 * 8; place++) {
    const frame = new Frame(screenOf(16, 24));
    frame.pixels.fill(0x18418c);
    fillDisc(frame, 4 + (place % 4), 4 + (place >> 2), 5);
    let isSeen = false;
    for (const row of [0, 1, 2])
      style.drawRow(
        frame,
        row,
        'colour',
        (text, ink, paper) => (isSeen ||= paper === 0xffffff || (text !== ' ' && ink === 0xffffff)),
      );
    expect([place, isSeen]).toEqual([place, true]);
  }
});
