// NeoPixel panels that are too big for an Uno to hold in full colour.
import { every } from '../../src/core/clock.js';
import { channels, rgb } from '../../src/graphics/colour.js';
import { firmwareFile } from '../../src/hosts/node/rig-files.js';
import { paletteConfig, paletteRun, pixelRun } from '../../src/link/sketch/commands.js';
import { arcadeHex, openSketch, secondArcadeHex } from '../sketches/raw-host.js';
import { startConsole } from '../support/console.js';
import { desks, rigOf } from '../support/desk.js';
import { speckles } from '../support/frames.js';
import { feedPanel, noiseIn, undimmedPanel } from '../support/panel-frames.js';
import { scratchFolders } from '../support/scratch.js';

const start = desks();
const newFolder = scratchFolders();
const onSketch = (rig, options) => start(rig, { firmware: arcadeHex, ...options });
const square = undimmedPanel('pins: 6, size: 16x16, layout: serpentine');
const shown = ({ uno }) => [...uno.picture('pixels').pixels];
const resentBytes = ({ link }) => link.bytesBySource.get('sent again') ?? 0;
const wash = ({ pixels }) => pixels.forEach((_, at) => (pixels[at] = rgb(17 * (at % 16), 17 * (at >> 4), 200)));

test.each([
  'pins: 6, size: 16x16, layout: serpentine',
  'pins: [6, 7], size: 32x8, layout: serpentine-columns, start: bottom-right, order: BRG, rotation: 90',
  'pins: [2, 3, 4], size: 15x15, layout: columns, start: top-right',
  'pins: 6, size: 32x16, layout: rows',
])('pictures of 16 colours are exact, back to back through the quickest adapter, with %s', async (keys) => {
  const desk = await onSketch(undimmedPanel(keys), { adapter: 'ftdi' });
  expect(await feedPanel(desk, 6, noiseIn(16, true))).toMatchObject({ right: 6, wrong: 0 });
  expect([desk.notices, resentBytes(desk)]).toEqual([[], 0]);
});

test('a picture with more colours is shown in 16 that are near them, but on a Mega it is exact', async () => {
  const uno = await onSketch(square);
  const wanted = [...uno.show('pixels', wash).pixels];
  await uno.settle();
  const errors = shown(uno).flatMap((colour, at) =>
    channels(colour).map((level, channel) => Math.abs(level - channels(wanted[at])[channel])),
  );
  expect(new Set(shown(uno)).size).toBe(16);
  expect(Math.max(...errors)).toBeLessThan(52);

  const mega = await start(`board: mega\n${square}`, { firmware: firmwareFile('arcade', '.', 'mega') });
  for (const draw of [wash, noiseIn(16), wash]) {
    const { pixels } = mega.show('pixels', draw);
    await mega.settle();
    expect(shown(mega)).toEqual([...pixels]);
  }
  // Three bytes a pixel would be 768, before the 420 that pass the time of the show.
  expect(await mega.bytesFor('pixels', () => mega.show('pixels', noiseIn(16)))).toBeLessThan(768);
});

test('a fade sends new colours, and no pixels', async () => {
  const desk = await onSketch(square);
  const stripes = (level) => (frame) =>
    frame.pixels.forEach((_, at) => (frame.pixels[at] = at % 3 ? level : level << 8));
  desk.show('pixels', stripes(200));
  await desk.settle();
  const sent = jest.spyOn(desk.link.dialect, 'frame');
  const { pixels } = desk.show('pixels', stripes(100));
  await desk.settle();
  const runs = sent.mock.calls.map(([command]) => command).filter(({ code }) => code === 0x0e);
  expect(runs.map(({ data }) => data.length <= 3 + 6)).toEqual([true]);
  expect(shown(desk)).toEqual([...pixels]);
});

test("beside the console's other parts, every press of the remote arrives and no byte is lost", async () => {
  const rig = { ...rigOf('console'), power: { maxMilliamps: 2000 }, pixels: rigOf('panel-16x16').pixels };
  const desk = await onSketch(rig, { adapter: 'ftdi' });
  const { uno } = desk;
  desk.parts.speaker.loop([{ hertz: 12_000, ms: 10 }]);
  let seed = 0;
  const stop = every(uno.clock, 10, () => desk.parts.displays.forEach((_, id) => desk.show(id, speckles(seed++))));
  for (let press = 0; press < 3; press++) {
    await uno.run(215 + 3 * press);
    uno.sendRemote(0x00ffe01f);
  }
  stop();
  await uno.run(90);
  await desk.settle();
  await desk.untilShown(1);
  expect(desk.edges.filter((edge) => edge === 'a down')).toHaveLength(3);
  expect(resentBytes(desk)).toBe(0);
});

test('on USB, a picture that is dimmed and reduced keeps within the budget, and the owner is told once', async () => {
  const desk = await onSketch('panel-16x16');
  for (const draw of [wash, (frame) => frame.pixels.fill(0xffffff), noiseIn(200)]) {
    desk.show('pixels', draw);
    await desk.settle();
    // WS2812B datasheet: 20 mA a channel at full power. A dark pixel takes 1, and the board 50.
    const levels = shown(desk).flatMap(channels);
    expect(50 + 256 + (20 * levels.reduce((sum, level) => sum + level)) / 255).toBeLessThanOrEqual(450);
  }
  expect(desk.notices).toEqual([expect.stringContaining('need their own 5 V supply')]);
});

test("a panel that USB cannot feed beside the rig's other parts is refused, with the supply that it needs", () => {
  expect(() =>
    rigOf('pixels: { pins: 6, size: 16x16 }\noled: yes\nmatrix: { din: 11, clk: 13, cs: 10, modules: 4 }'),
  ).toThrow(/needs more current.*own 5 V supply of 2 A or more. Write "power: { maxMilliamps: 2000 }"/);
});

test.each([
  ['stock firmware', undefined, /256 NeoPixels.*room for at most 216.*needs our sketch.*flash --firmware arcade/],
  ['an older sketch', secondArcadeHex, /needs a newer version of our sketch.*flash --firmware arcade/],
])('%s is sent nothing for it, and the buttons still work', async (_, firmware, message) => {
  const { uno, link, parts, notices, edges } = await start('panel-32x8', { firmware });
  await uno.run(50);
  uno.tapButton('a', 20);
  await uno.run(60);
  expect([notices, parts.workingDisplays, edges]).toEqual([[expect.stringMatching(message)], [], ['a down', 'a up']]);
  expect(link.bytesBySource.get('pixels')).toBeUndefined();
});

test("at the prompt, `strip` counts along rows, and a user's own strip along the wire or on a pin of its own", async () => {
  const rig = rigOf(undimmedPanel('pins: 6, size: 32x8, layout: serpentine-columns'));
  const running = await startConsole({ dataDir: newFolder(), game: 'canvas', rig, firmware: 'arcade' });
  const { uno, notices, globals } = running;
  const { pixel, board, strip } = globals;
  const own = new pixel.Strip({ board, data: 6, length: 256, gamma: 1 });
  const extra = new pixel.Strip({ board, data: 7, length: 5, gamma: 1 });
  let rises = 0;
  own.pixel(8).color('#0000ff');
  strip.pixel(255).color('#ff0000');
  extra.color('#00ff00');
  uno.onEdge(7, (isHigh) => (rises += Number(isHigh)));
  [own, strip, extra].forEach((each) => each.show());
  await running.idle();
  await uno.run(3);
  const lit = shown(running).flatMap((colour, at) => (colour ? [[at % 32, at >> 5, colour]] : []));
  await running.stop();
  expect(lit).toEqual([
    [1, 7, 0x0000ff],
    [31, 7, 0xff0000],
  ]);
  expect([rises > 0, rises % (5 * 24)]).toEqual([true, 0]);
  expect(notices).toEqual([expect.stringContaining('share 16 colours')]);
});

test.each([
  ['32x8', ['Stand the NeoPixel grid on end for Falling Blocks, with its left end on top.']],
  ['24x16', []],
  ['64x16', []],
])('only a long, thin panel is stood on end for a portrait game: %s', async (size, expected) => {
  const rig = rigOf(
    `board: ${size === '64x16' ? 'mega' : 'uno'}\npower: 2 A\npixels: { pins: 6, size: ${size} }\nbuttons: { left: 2, right: 3, down: 4, a: 5 }`,
  );
  const { uno, arcade, notices, stop } = await startConsole({
    dataDir: newFolder(),
    game: 'falling-blocks',
    rig,
    firmware: 'arcade',
  });
  await uno.run(40);
  await stop();
  expect([arcade.engine.playedOn, notices.filter((notice) => notice.includes('on end'))]).toEqual(['pixels', expected]);
});

test('the sketch refuses what would write past a palette picture, and rests for under 5 us in showing one', async () => {
  const { uno, send, texts } = await openSketch(rigOf(square), { adapter: 'ftdi' });
  const strips = [{ pin: 6, length: 256 }];
  await send(paletteConfig([{ pin: 6, length: 513 }]), paletteRun(0, [1]));
  expect(texts()).toEqual(['Pixels: at most 512 pixels', 'Bad command']);
  await send(paletteConfig(strips), paletteRun(48 + 127, [1, 1]), paletteRun(0xffff, [1, 1]), pixelRun(0, [1, 2, 3]));
  expect(texts()).toEqual(Array(3).fill('Bad command'));

  const edgesUs = [];
  uno.onEdge(6, (_, atMs) => edgesUs.push(1000 * atMs));
  const fillInFullColour = [0xf0, 0x51, 4, 0x7f, 0x7f, 0x7f, 7, 0xf7];
  // The second run arrives during the first one's show.
  await send(fillInFullColour, paletteRun(48, Array(128).fill(0), strips), paletteRun(48, Array(128).fill(0x91)));
  const restsUs = edgesUs.flatMap((us, at) => (at % 2 === 0 && at > 0 ? us - edgesUs[at - 1] : []));
  expect(restsUs).toHaveLength(256 * 24 - 1);
  expect(Math.max(...restsUs)).toBeLessThan(5);
  expect(uno.picture('pixels').pixels.some(Boolean)).toBe(false);
});
