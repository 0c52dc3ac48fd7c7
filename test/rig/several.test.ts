// Several displays of one kind.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rigToEmulate } from '../../src/emulator/stand-in.js';
import { channels } from '../../src/graphics/colour.js';
import { firmwareFile } from '../../src/hosts/node/rig-files.js';
import { pixel } from '../../src/parts/ws2812/strip.js';
import { adopting } from '../../src/repl/adopt.js';
import { parseRig } from '../../src/rig/read.js';
import { displaysOfRig } from '../../src/rig/rig.js';
import { wiringWarnings } from '../../src/rig/wiring/warnings.js';
import { rigToYaml } from '../../src/rig/write.js';
import { doctor } from '../../src/tools/doctor/index.js';
import { detectRig } from '../../src/tools/setup.js';
import { startConsole } from '../support/console.js';
import { desks, rigOf } from '../support/desk.js';
import { speckles } from '../support/frames.js';
import { rigFrom } from '../support/rigs.js';
import { scratchFolders } from '../support/scratch.js';
import { sitDown, sitThrough } from '../support/sitting.js';

const start = desks();
const newFolder = scratchFolders();
const sketch = firmwareFile('arcade', '.', 'uno');
const onBus = (keys: string): string => `{ data: 11, clock: 13, ${keys} }`;
const twoOleds = 'oled: [{ address: 0x3C }, { address: 0x3D }]';

test('each has an id and a name, and the rig is written as it is read', () => {
  const rig = rigFrom(`${twoOleds}\nmatrix: [${onBus('cs: 10')}, { driver: ht16k33 }, ${onBus('cs: 9')}]`);
  expect(displaysOfRig(rig).map(({ id, title, caption }) => [id, title, caption].join())).toEqual([
    'matrix,matrix,LED matrix',
    'matrix2,second matrix,LED matrix 2',
    'matrix3,third matrix,LED matrix 3',
    'oled,OLED,OLED',
    'oled2,second OLED,OLED 2',
  ]);
  expect(rigFrom(rigToYaml(rig))).toEqual(rig);
});

test('a list whose items make one part is still that part, with a warning if it could be two', () => {
  const notices: string[] = [];
  const read = (text: string) => displaysOfRig(parseRig(text, 'my.yaml', (notice) => notices.push(notice)));
  expect([read('oled:\n  - driver: sh1106\n  - address: 0x3D'), notices]).toEqual([[expect.anything()], []]);
  expect(read('oled: [{ driver: sh1106, height: 32 }, { address: 0x3D }]')).toHaveLength(1);
  expect(read('oled: [{ driver: sh1106 }, { address: 0x3D }]')).toHaveLength(1);
  expect(notices).toEqual(Array(2).fill(expect.stringContaining('my.yaml:1: This list is read as one OLED')));
});

test.each([
  [
    'oled:\n- { height: 32 }\n- { height: 64 }',
    /3: oled2 is at I2C address 0x3C, which oled already has \(line 2\).*"address: 0x3D"/,
  ],
  ['oled: [{ address: 0x3C }, { address: 0x3D }, { address: 0x3C }]', /no other address left/],
  ['oled: [{ address: 0x3C }, { address: 5 }]', /oled2.address is "5"/],
  ['oled: yes\noled2: { address: 0x3D }', /2: There is no key "oled2". List them/],
  ['oled1: yes', /1: There is no key "oled1". List them/],
  [`st7789: ${onBus('cs: 10, dc: 9')}`, /There is no key "st7789". Write "tft: { driver: st7789 }"/],
  ['HT16K33: { address: 0x70 }', /Write "matrix: { driver: ht16k33 }"/],
  [`oled: ${onBus('driver: ST7735, dc: 9')}`, /another kind of display. Write "tft: { driver: st7735 }"/],
  [`tft: ${onBus('cs: 10, dc: 9, BLK: 7')}`, /nothing switches the backlight/],
  [`matrix: ${onBus('cs: 10, modules: 8')}\npixels: { pins: 6, size: 16x16 }`, /2: pixels needs more current/],
  [`matrix: [${onBus('cs: 10')}, ${onBus('cs: 10')}]`, /matrix2.cs is on D10, which matrix.cs already uses/],
  [`matrix: [${onBus('cs: 10')}, { data: 13, clock: 11, cs: 9 }]`, /matrix2.data is on D13/],
  [`matrix: ${onBus('cs: 10')}\noled: ${onBus('dc: 9')}`, /oled.data is on D11.*each have a cs pin/],
  [`oled: [${onBus('dc: 9, cs: 8, reset: 5')}, ${onBus('dc: 9, cs: 7, reset: 5')}]`, /oled2.reset is on D5/],
  [`matrix: [${[0, 1, 2, 3, 4].map((pad) => `{ address: 0x7${pad} }`)}]`, /at most 4 of a kind/],
  [`matrix: [${onBus('cs: 10, modules: 12')}, ${onBus('cs: 9, modules: 12')}]`, /second matrix, fully lit/],
  ['pixels: [{ pins: 2-5 }, { pins: 6-10, height: 5 }]', /9 pins in all/],
  ['pixels: [{ pins: 6, size: 16x16 }, { pins: 7, size: 16x17 }]', /528 NeoPixels in all/],
])('%s is refused', (text, message) => expect(() => rigFrom(text)).toThrow(message));

test('a board that stands in keeps shared wires shared', () => {
  const rig = rigFrom('board: esp32\nmatrix: [{ data: 23, clock: 18, cs: 5 }, { data: 23, clock: 18, cs: 4 }]');
  const notices: string[] = [];
  const { matrix, matrix2 } = rigToEmulate(rig, (notice) => notices.push(notice));
  expect(matrix2).toEqual({ ...matrix, cs: 4 });
});

const shared = `
matrix: [${onBus('cs: 10, modules: 2')}, ${onBus('cs: 6, modules: 2, shortLatches: true')}]
oled: [${onBus('dc: 9, cs: 8, height: 32')}, ${onBus('dc: 9, cs: A0, height: 32, driver: sh1106')}]`;

test.each([
  ['stock firmware', undefined],
  ['our sketch', sketch],
])('on %s, displays that share wires each show their own pictures, and go dark', async (_, firmware) => {
  const desk = await start(shared, { firmware });
  const names = [...desk.parts.displays.keys()];
  for (const { name } of desk.parts.displays.values()) desk.display(name).isRefreshed = false;
  for (const round of [0, 1]) {
    names.forEach((name, index) => desk.show(name, speckles(4 * round + index, name.startsWith('oled') ? 0.003 : 0.3)));
    await desk.settle();
    expect(names.filter((name) => !desk.showsItsPicture(name))).toEqual([]);
  }
  if (firmware) desk.link.detach();
  await (firmware ? desk.uno.run(3200) : desk.uno.runUntilSettled(desk.parts.darken()));
  expect(names.filter((name) => desk.seen(name).join('').includes('#'))).toEqual([]);
});

test.each([
  ['stock firmware', '8x8', undefined],
  ['our sketch', '8x8', sketch],
  ['our sketch', '16x16', sketch],
])('on %s, a %s NeoPixel grid and a strip each keep their own picture', async (_, size, firmware) => {
  const desk = await start(`pixels: [{ pins: 6, size: ${size} }, { pins: 7, size: 12x1, order: RGB }]\npower: 9A`, {
    firmware,
  });
  for (const [seed, names] of [['pixels', 'pixels2'], ['pixels2'], ['pixels']].entries()) {
    for (const name of names) desk.show(name, speckles(seed));
    await desk.settle();
    expect([desk.showsItsPicture('pixels'), desk.showsItsPicture('pixels2')]).toEqual([true, true]);
  }
  const { Strip } = adopting(pixel, desk.parts.adoptions);
  const strip = new Strip({ board: desk.linked.board, strips: [{ pin: 7, length: 12 }] });
  strip.color('blue');
  strip.show();
  await desk.settle();
  expect([desk.seen('pixels2'), desk.showsItsPicture('pixels'), desk.notices]).toEqual([['B'.repeat(12)], true, []]);
  await desk.uno.runUntilSettled(desk.parts.darken());
  await desk.uno.run(1);
  expect([...desk.seen('pixels'), ...desk.seen('pixels2')].join('')).toMatch(/^\.+$/);
});

test('grids that together are too many for stock firmware are told to get the sketch', async () => {
  const desk = await start('pixels: [{ pins: 6, size: 16x8 }, { pins: 7, size: 16x8 }]');
  expect([desk.parts.workingDisplays, desk.notices]).toEqual([[], [expect.stringMatching(/256 NeoPixels.*sketch/)]]);
});

test('wiring and the doctor count the grids together too', async () => {
  const [dataDir, text] = [newFolder(), 'pixels: [{ pins: 6, size: 16x8 }, { pins: 7, size: 16x8 }]'];
  expect(wiringWarnings(rigFrom(text))).toEqual([expect.stringContaining('Stock firmware has no room')]);
  writeFileSync(join(dataDir, 'rig.yaml'), text);
  const { transcript } = await sitDown(rigFrom(text), { dataDir, run: (context) => doctor({}, context) });
  expect(transcript).toMatch(/^FAIL +NeoPixels: There are 256 NeoPixels/m);
});

test('a panel and a small grid, all white, keep within the budget together', async () => {
  const desk = await start('pixels: [{ pins: 6, size: 16x16 }, { pins: 7 }]\npower: 455', { firmware: sketch });
  for (const name of ['pixels', 'pixels2']) desk.show(name, (frame) => frame.pixels.fill(0xffffff));
  await desk.settle();
  const colours = ['pixels', 'pixels2'].flatMap((name) => [...desk.uno.picture(name).pixels]);
  const levels = colours.flatMap((colour) => channels(colour)).reduce((sum, level) => sum + level);
  expect(colours).not.toContain(0);
  // The board takes 50 mA, a dark pixel 1, and a full channel 20.
  expect(50 + colours.length + (20 * levels) / 255).toBeLessThanOrEqual(455);
});

test('the supply that two panels are told to get is enough for both', () => {
  const panels = 'board: mega\npixels: [{ pins: 6, size: 32x16 }, { pins: 7, size: 32x16 }]';
  const advice = wiringWarnings(rigFrom(`${panels}\npower: 2 A`));
  expect(advice).toEqual([expect.stringContaining('supply of 4 A')]);
  expect(wiringWarnings(rigFrom(`${panels}\npower: 4 A`))).toEqual([]);
});

const twoTfts = `tft: [${[10, 8].map((cs) => onBus(`size: 160x80, colstart: 24, dc: 9, cs: ${cs}, LED: 3V3`))}]`;

test('two TFTs are too many for the 3V3 pin', () => {
  expect(wiringWarnings(rigFrom(twoTfts))).toContainEqual(expect.stringContaining('enough for only one TFT'));
});

test('two TFTs and a matrix share their wires', async () => {
  const tfts = [10, 8].map((cs) => onBus(`driver: st7735, size: 160x80, dc: 9, cs: ${cs}`));
  const desk = await start(`tft: [${tfts}]\nmatrix: ${onBus('cs: 7, modules: 1')}`, { firmware: sketch });
  const names = ['tft', 'tft2', 'matrix'];
  for (const round of [0, 1]) {
    names.forEach((name, index) => desk.show(name, speckles(3 * round + index, 0.05)));
    await desk.settle();
    expect(names.filter((name) => !desk.showsItsPicture(name))).toEqual([]);
  }
});

test('a game plays on the one that is named, and the prompt reaches each by its id', async () => {
  const running = await startConsole({
    dataDir: newFolder(),
    game: 'pong',
    rig: 'twins',
    display: 'oled2',
    firmware: 'arcade',
  });
  const { arcade, matrix2, oled2 } = running.globals;
  arcade.poke('matrix2', 0, 0);
  matrix2.row(0, 0xf0);
  oled2.drawPixel([[127, 63, 1]]);
  await running.idle();
  arcade.print('matrix2');
  const { game, progress, displays } = running.arcade.view;
  expect([game.playedOn, progress.poked, displays[0].id]).toEqual(['oled2', ['matrix2', 'oled2'], 'oled2']);
  expect(running.printed[0]).toMatch(/^####\.{4}\n/);
  expect([running.uno.picture('oled2').pixels.at(-1), running.uno.picture('oled').pixels.at(-1)]).toEqual([
    0xffffff, 0,
  ]);
  await running.stop();
});

test('setup finds them all', async () => {
  const wired = rigOf(`${twoOleds}\nmatrix: [${onBus('cs: 10')}, ${onBus('cs: 6, modules: 1')}, { address: 0x72 }]`);
  const { result } = await sitThrough(detectRig, wired, { firmware: sketch });
  expect(result).toEqual({ ...wired, name: 'my-rig' });
});

test('the doctor tests each by its name, and tells which one is not there', async () => {
  const dataDir = newFolder();
  const backpacks = 'matrix: [{ address: 0x70 }, { address: 0x71 }]';
  writeFileSync(join(dataDir, 'rig.yaml'), `${backpacks}\n${twoOleds}`);
  const { transcript } = await sitDown(rigFrom(`${backpacks}\noled: yes`), {
    dataDir,
    run: (context) => doctor({}, context),
  });
  expect(transcript).toMatch(/ok +Matrix: it shows[^]*ok +Second matrix: it shows[^]*ok +OLED: it shows/);
  expect(transcript.match(/^FAIL.*/gm)).toEqual([expect.stringContaining('The rig has an OLED at 0x3D')]);
});
