import { textPicture } from '../../src/graphics/text-picture.js';
import { desks, type Desk } from '../support/desk.js';
import { rally, speckles } from '../support/frames.js';

const start = desks();
const oled = 'oled: { driver: ssd1306, bus: i2c, address: 0x3C }';
const pixels = 'pixels: { pins: [6], width: 8, height: 8 }';
const working = ({ parts }: Desk): string[] => parts.workingDisplays.map(({ name }) => name);

test('a whole frame, a frame of Pong and an unchanged frame each keep to their bytes', async () => {
  const desk = await start(oled);
  await desk.settle();
  const bytesFor = (draw) => desk.bytesFor('oled', () => desk.show('oled', draw));
  expect(await bytesFor(speckles(1))).toBeLessThanOrEqual(2350);
  expect(await bytesFor(speckles(1))).toBe(0);
  await bytesFor(rally(0));
  let bytes = 0;
  for (let tick = 1; tick <= 30; tick++) {
    bytes += await bytesFor(rally(tick));
    expect(desk.showsItsPicture('oled')).toBe(true);
  }
  // One tick of the wire.
  expect(bytes / 30).toBeLessThanOrEqual(96);
  expect(desk.uno.stats.uartOverruns).toBe(0);
});

test('the panel stays off until its memory holds the picture, and no reset pin is driven unless named', async () => {
  const desk = await start(oled);
  const { uno } = desk;
  const lit: string[] = [];
  uno.clearPinHistory();
  uno.onPicture(() => lit.push(...desk.seen('oled').filter((row) => row.includes('#'))));
  await desk.settle();
  expect([lit, uno.oledRegisters().isOn, uno.pin(4).edges]).toEqual([[], true, 0]);
});

test.each([
  ['ssd1306', 'data: 2, clock: 9, dc: A1'],
  ['sh1106', 'data: 11, clock: 13, dc: 9, cs: 3, reset: 8'],
])('an %s on SPI (%s) ends up right when frames interrupt each other', async (driver, pins) => {
  const desk = await start(`oled: { driver: ${driver}, bus: spi, height: 32, ${pins} }`);
  await desk.settle();
  let last;
  for (let seed = 0; seed < 5; seed++) {
    last = desk.show('oled', speckles(seed, 0.001));
    await desk.uno.run(50);
  }
  await desk.settle();
  expect(desk.seen('oled')).toEqual(textPicture(last));
});

test('one that is absent is reported once, and the rest carries on', async () => {
  const desk = await start(`${oled}\n${pixels}`, { wired: pixels });
  desk.show('pixels', speckles(1));
  await desk.settle();
  expect([working(desk), desk.showsItsPicture('pixels')]).toEqual([['pixels'], true]);

  desk.show('oled', speckles(1));
  await desk.uno.runUntilSettled(desk.display('oled').idle(), 50);
  await desk.uno.until(() => working(desk).length !== 1 || desk.uno.clock.now() > 4000);
  desk.uno.faults.reset();
  await desk.uno.until(() => desk.news.includes('back'));
  await desk.settle();
  expect(working(desk)).toEqual(['pixels']);
  expect(desk.notices).toEqual([expect.stringMatching(/^No OLED answers at 0x3C.*0x3D/)]);
  expect(desk.link.bytesBySource.get('oled')).toBeLessThan(300);
});

test('one that starts to answer is taken into use', async () => {
  const desk = await start(oled, { wired: 'oled: { driver: ssd1306, bus: i2c, address: 0x3C, reset: 4 }' });
  desk.show('oled', speckles(1));
  await desk.settle();
  expect(working(desk)).toEqual([]);
  desk.linked.io.digitalWrite(4, 1);
  await desk.uno.until(() => working(desk).length > 0, 3500);
  await desk.settle();
  expect(desk.showsItsPicture('oled')).toBe(true);
});

test('one that hangs the bus is reported once and left out, until the board is plugged in again', async () => {
  const desk = await start(`${oled}\n${pixels}`, { prepare: (uno) => void uno.faults.stuckI2c() });
  const { uno } = desk;
  for (const name of ['oled', 'pixels'] as const) desk.show(name, speckles(1));
  await uno.until(() => desk.news.includes('back'));
  await desk.settle();
  expect([desk.news, working(desk), desk.showsItsPicture('pixels')]).toEqual([['hung', 'back'], ['pixels'], true]);

  uno.faults.stuckI2c(false);
  uno.faults.plug('mended');
  await uno.until(() => working(desk).length === 2);
  await desk.untilShown(1000);
  expect(desk.notices).toEqual([expect.stringMatching(/^The OLED hangs the I2C bus/)]);
});

test('a bus that sticks in the middle of a picture is found out too', async () => {
  const desk = await start(oled);
  await desk.settle();
  desk.show('oled', speckles(1));
  desk.uno.faults.stuckI2c();
  await desk.uno.until(() => desk.news.length === 4);
  expect([desk.news, working(desk)]).toEqual([['silent', 'back', 'hung', 'back'], []]);
  await desk.uno.runUntilSettled(desk.parts.darken(), 100);
});
