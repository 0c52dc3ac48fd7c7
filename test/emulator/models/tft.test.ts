// Command codes are from the ST7735 datasheet. What each module needs is from Adafruit's ST7735 library.
import { Tft } from '../../../src/emulator/models/tft.js';
import { flat, workbench } from '../workbench.js';

const [SWRESET, SLPOUT, INVON, DISPON, CASET, RASET, RAMWR] = [0x01, 0x11, 0x21, 0x29, 0x2a, 0x2b, 0x2c];
const [MADCTL, IDMON, COLMOD] = [0x36, 0x39, 0x3a];
const wires = { data: 11, clock: 13, cs: 10, dc: 9 };
const plain = { driver: 'st7735', width: 160, height: 128, columnOffset: 0, rowOffset: 0, order: 'RGB', invert: false };
const RED = [0xf8, 0x00];

function tftOf(changes = {}) {
  const bench = workbench();
  const tft = new Tft(bench.breadboard, { ...flat, ...wires, ...plain, ...changes });
  tft.setPower(true);
  bench.output(wires.cs, 0);
  const send = (code, ...parameters) => {
    bench.output(wires.dc, 0);
    bench.shiftOut(wires, [code]);
    bench.output(wires.dc, 1);
    bench.shiftOut(wires, parameters);
  };
  const wake = () => {
    bench.wait(120_000);
    send(SLPOUT);
    bench.wait(120_000);
    send(DISPON);
  };
  /** Starts at this address, in a window two pixels wide. */
  const write = (x, y, ...bytes) => {
    send(CASET, x >> 8, x & 0xff, (x + 1) >> 8, (x + 1) & 0xff);
    send(RASET, y >> 8, y & 0xff, (y + 1) >> 8, (y + 1) & 0xff);
    send(RAMWR, ...bytes);
  };
  const at = (x, y) => tft.picture().pixels[y * tft.picture().width + x];
  return { ...bench, tft, send, wake, write, at, colours: () => new Set(tft.picture().pixels) };
}

function landscape(changes = {}) {
  const screen = tftOf(changes);
  screen.wake();
  screen.send(COLMOD, 0x05);
  screen.send(MADCTL, 0xa0);
  return screen;
}

test('it is dark with no power, white until it is awake and on, and then shows noise', () => {
  const { tft, wake, colours } = tftOf();
  expect(colours()).toEqual(new Set([0xffffff]));
  wake();
  expect(colours().size).toBeGreaterThan(10_000);
  tft.setPower(false);
  expect(colours()).toEqual(new Set([0]));
});

test.each([SWRESET, SLPOUT])('it hears nothing for 120 ms after command %i', (code) => {
  const { tft, send, wait } = tftOf();
  wait(120_000);
  send(code);
  wait(119_000);
  send(DISPON);
  expect(tft.registers.isOn).toBe(false);
  wait(1000);
  send(DISPON);
  expect(tft.registers.isOn).toBe(true);
});

test('its reset pin undoes every setting, unless the pulse is under 10 us', () => {
  const { tft, output, wait } = landscape({ reset: 8 });
  const pulse = (us) => [output(8, 0), wait(us), output(8, 1)];
  pulse(9);
  expect(tft.registers).toMatchObject({ isAsleep: false, madctl: 0xa0 });
  pulse(10);
  expect(tft.registers).toMatchObject({ isAsleep: true, isOn: false, madctl: 0, colmod: 6 });
});

test.each([
  ['black tab', {}, 0xa0, [0, 0]],
  ['green tab', { columnOffset: 2, rowOffset: 1, order: 'BGR' }, 0xa8, [1, 2]],
  ['1.44 inch', { width: 128, columnOffset: 2, rowOffset: 3, order: 'BGR' }, 0xc8, [2, 3]],
  ['mini', { height: 80, columnOffset: 24 }, 0xa0, [0, 24]],
  ['mini with a plug', { height: 80, columnOffset: 26, rowOffset: 1, order: 'BGR', invert: true }, 0xa8, [1, 26]],
  ['ST7789', { driver: 'st7789', width: 240, height: 240, invert: true }, 0x00, [0, 0]],
])(
  'the %s module has red, green and blue at its top left when driven as Adafruit does',
  (_, module, madctl, [x, y]) => {
    const { send, write, at } = landscape(module);
    if (module.invert) send(INVON);
    send(MADCTL, madctl);
    write(x, y, ...RED, 0x07, 0xe0, 0x00, 0x1f);
    expect([at(0, 0), at(1, 0), at(0, 1)]).toEqual([0xff0000, 0x00ff00, 0x0000ff]);
  },
);

test.each([
  ['1.44 inch', { width: 128, columnOffset: 2, rowOffset: 3 }, 0x00, [2, 1], 127],
  ['ST7789', { driver: 'st7789', width: 240, height: 240 }, 0xc0, [0, 80], 239],
])('turned right round, the %s module needs the other offset that Adafruit has', (_, module, madctl, [x, y], last) => {
  const { send, write, at } = landscape(module);
  send(MADCTL, madctl);
  write(x, y, ...RED);
  expect(at(last, last)).toBe(0xff0000);
});

test.each([
  [{ order: 'BGR' }, 0x0000ff],
  [{ invert: true }, 0x00ffff],
])('red that is meant for the plain module is wrong on one with %j', (module, seen) => {
  const { write, at } = landscape(module);
  write(0, 0, ...RED);
  expect(at(0, 0)).toBe(seen);
});

test('COLMOD says how many bytes make a pixel, and idle mode leaves one bit of each channel', () => {
  const { send, write, at } = landscape();
  send(COLMOD, 0x06);
  write(0, 0, 0xfc, 0x80, 0x40);
  send(COLMOD, 0x03);
  write(0, 1, 0x12, 0x3f, 0x08);
  expect([at(0, 0), at(0, 1), at(1, 1)]).toEqual([0xff8241, 0x112233, 0xff0088]);
  send(IDMON);
  expect(at(0, 0)).toBe(0xffff00);
});

test('pixels go on after a pause in CS, but half a byte is dropped, and a full window starts again', () => {
  const { output, shiftOut, write, at } = landscape();
  write(0, 0, 0, 0, 0, 0, 0, 0, 0xf8);
  for (const level of [0, 1]) output(wires.clock, level);
  for (const level of [1, 0]) output(wires.cs, level);
  shiftOut(wires, [0x00, 0x00, 0x1f]);
  expect([at(1, 1), at(0, 0)]).toEqual([0xff0000, 0x0000ff]);
});

test.each([
  [1, true],
  [0, false],
])('with no CS it understands only if its clock rests high (here, at %i)', (level, understands) => {
  const { tft, output, wait, wake } = tftOf({ cs: undefined, reset: 8 });
  output(wires.clock, level);
  output(8, 0);
  wait(10);
  output(8, 1);
  wake();
  expect(!tft.registers.isAsleep && tft.registers.isOn).toBe(understands);
});
