import { textPicture } from '../../../src/graphics/text-picture.js';
import { arcadeHex } from '../../sketches/raw-host.js';
import { desks, rigOf } from '../../support/desk.js';
import { speckles } from '../../support/frames.js';

const start = desks();

test.each([
  'console',
  'othello',
  'stacker',
  'matrix: { data: 2, clock: A0, cs: 9, modules: 8, wiring: generic, input: left }',
  'pixels: { pins: [3, 9, A1], width: 18, height: 12, layout: serpentine, order: BGR }\npower: { maxMilliamps: 2000 }',
  'oled: { driver: sh1106, bus: i2c, address: 0x3D }',
  'oled: { driver: ssd1306, bus: spi, data: 5, clock: 6, dc: 7, reset: 8, height: 32 }',
])('the rig "%s" shows its frames, and goes dark by itself when the host vanishes', async (rig) => {
  const desk = await start(rig, { firmware: arcadeHex });
  const names = [...desk.parts.displays.keys()];
  for (const [seed, share] of [
    [1, 0.5],
    [2, 0.05],
  ]) {
    const frames = names.map((name) => textPicture(desk.show(name, speckles(seed, share))));
    await desk.settle();
    expect(names.map((name) => desk.seen(name))).toEqual(frames);
  }
  expect([desk.notices, desk.news, desk.link.bytesBySource.get('sent again')]).toEqual([[], [], undefined]);

  await desk.connection.close();
  await desk.uno.run(3100);
  for (const name of names) expect(desk.seen(name).join('')).toMatch(/^\.+$/);
});

test('behind a 74HC165, a tap of 2 ms on each button arrives, and the wire stays free', async () => {
  const desk = await start('falling-blocks', { firmware: arcadeHex });
  await desk.settle();
  const buttons = ['up', 'down', 'left', 'right', 'a', 'b'] as const;
  for (const button of buttons) {
    desk.uno.tapButton(button, 2);
    await desk.uno.run(70);
  }
  expect(desk.edges).toEqual(buttons.flatMap((button) => [`${button} down`, `${button} up`]));
  expect(desk.link.load).toBeLessThan(0.05);
});

test('the most pixels that a rig can have leave the stack room for every other part at work', async () => {
  const rig = rigOf('console');
  const large = { ...rig, power: { maxMilliamps: 5000 }, pixels: { ...rig.pixels, width: 18, height: 12 } };
  const desk = await start(large, { firmware: arcadeHex });
  desk.parts.speaker.loop([{ hertz: 4000, ms: 10 }]);
  await desk.settle();
  desk.uno.clock.after(20, () => desk.uno.sendRemote(0x00ffe01f));
  for (let seed = 0; seed < 4; seed++) {
    for (const name of desk.parts.displays.keys()) desk.show(name, speckles(seed));
    await desk.settle();
  }
  // The stack's top is 0x8FF. The heap leaves it 160 bytes, of which a TFT's painting needs the last 40.
  expect(0x8ff - desk.uno.stats.lowestStackPointer).toBeLessThan(120);
  expect(desk.seen('pixels')).toEqual(textPicture(desk.display('pixels').picture));
  expect([desk.edges[0], desk.link.bytesBySource.get('sent again')]).toEqual(['a down', undefined]);
});
