import { once } from 'node:events';
import {
  disconnect,
  fastMatrix,
  fastOled,
  fastStrip,
  five,
  irRemote,
  oledFont,
  red,
  rotaryEncoder,
  shiftRegisterButtons,
  tiltSensor,
} from '../../src/index.js';
import { Attachment } from '../../src/library/attachment.js';
import { connected, matrixWiring, seenOn } from './support.js';

const corner = (rows, width, height) => rows.slice(0, height).map((row) => row.slice(0, width));

describe.each(['stock', 'arcade'])('on the %s firmware', (firmware) => {
  test("each display shows what is painted, with its library's own drawing on top", async () => {
    const rig = {
      matrix: { ...matrixWiring, wiring: 'parola' },
      oled: { height: 32 },
      pixels: { pins: [6], width: 4, height: 1 },
    };
    const { uno, board } = await connected({ rig, firmware });
    const displays = [
      fastMatrix({ board, ...rig.matrix }),
      fastOled({ board, ...rig.oled }),
      fastStrip({ board, ...rig.pixels }),
    ];
    const [matrix, oled, strip] = displays;
    for (const display of displays) display.paint((frame) => frame.fillRect(0, 0, 3, 2, red));
    matrix.led(0, 1, 1, 0);
    oled.setCursor(4, 0);
    oled.writeString(oledFont, 1, 'T', 1, false, 0);
    strip.pixel(3).color('blue');
    strip.show();
    await Promise.all(displays.map((display) => display.idle()));
    await uno.run(5);
    expect(corner(seenOn(uno, 'matrix'), 4, 3)).toEqual(['###.', '#.#.', '....']);
    expect(corner(seenOn(uno, 'oled'), 10, 3)).toEqual(['###.#####.', '###...#...', '......#...']);
    expect(seenOn(uno, 'pixels')).toEqual(['RRRB']);
  });

  test('buttons behind a 74HC165 are Johnny-Five buttons with names of your own', async () => {
    const pins = { data: 4, clock: 3, load: 2 };
    const { uno, board } = await connected({
      rig: { shiftRegister: { ...pins, buttons: { a: 'C', b: 'H' } } },
      firmware,
    });
    const { fire, jump } = shiftRegisterButtons({ board, ...pins, buttons: { fire: 'C', jump: 'H' } });
    expect(fire).toBeInstanceOf(five.Button);
    const pressed = once(fire, 'press');
    uno.setButton('a', true);
    await uno.run(100);
    await pressed;
    expect([fire.isDown, jump.isDown]).toEqual([true, false]);
    const released = once(fire, 'release');
    uno.setButton('a', false);
    await uno.run(100);
    await released;
  });
});

test('the remote names its keys, and reports a held one', async () => {
  const wiring = { pin: 9, power: 10, ground: 11 };
  const { uno, board, notices } = await connected({ rig: { ir: wiring }, firmware: 'arcade' });
  const remote = irRemote({ board, ...wiring, keys: { louder: 0x00ff629d, play: 0xbf40ff00, mute: 0x46 } });
  const heard = [];
  for (const event of ['down', 'hold', 'up']) remote.on(event, (key) => heard.push(`${event} ${key}`));
  await uno.run(50);
  uno.sendRemote(0x00ff629d, { repeats: 1 });
  await uno.run(400);
  expect(heard).toEqual(['down louder', 'hold louder', 'up louder']);
  uno.sendRemote(0x00ff02fd);
  await uno.run(100);
  expect(remote.key).toBe('play');
  expect(notices).toEqual([expect.stringContaining('"mute" (0x00000046) does not look like an NEC code')]);
});

test('on stock firmware the remote says what it needs, and a missing OLED is a notice that holds nothing up', async () => {
  const { uno, board, notices } = await connected();
  const failed = once(irRemote({ board, pin: 12 }), 'error');
  const oled = fastOled({ board });
  await oled.idle();
  await uno.run(50);
  expect(String(await failed)).toContain('flash --firmware arcade');
  expect(notices).toEqual([expect.stringContaining('No OLED answers at 0x3C')]);
});

test('on plain Firmata, NeoPixels are refused with the way to get them', async () => {
  const { board } = await connected();
  Attachment.find(board).connection.link.boardInfo.hasPixels = false;
  expect(() => fastStrip({ board, pins: [6] })).toThrow('or Micro, run "npx j5-arcade flash"');
});

test('fastStrip drives a 16x16 panel on our sketch, and offers the sketch on stock firmware', async () => {
  const pixels = { pins: [6], width: 16, height: 16, layout: 'serpentine-columns' };
  const stock = await connected();
  expect(() => fastStrip({ board: stock.board, ...pixels })).toThrow('A bigger panel needs our sketch');

  const { uno, board } = await connected({ rig: { pixels }, firmware: 'arcade' });
  const strip = fastStrip({ board, ...pixels });
  strip.paint((frame) => frame.fillRect(0, 15, 3, 1, red));
  strip.pixel(255).color('blue');
  strip.show();
  await strip.idle();
  await uno.run(1);
  expect(seenOn(uno, 'pixels')).toEqual([...Array(15).fill('.'.repeat(16)), 'RRR............B']);
});

test('wrong options are refused with the fix, and take no pin', async () => {
  const { board } = await connected();
  const refusals = [
    [() => fastMatrix(), 'fastMatrix needs a board'],
    [() => fastMatrix({ board: { io: {} }, ...matrixWiring }), 'first "await connect({ board })"'],
    [() => fastMatrix({ board, data: 11, clock: 13 }), 'fastMatrix: matrix has no cs'],
    [() => fastMatrix({ board, ...matrixWiring, cs: 11 }), 'on D11, which matrix.data already uses. Move'],
    [() => fastMatrix({ board, ...matrixWiring, modulez: 2 }), 'Did you mean "modules"?'],
    [() => fastMatrix({ board, ...matrixWiring, modules: 8, brightness: 15 }), 'power: { maxMilliamps: 2000 }'],
    [() => fastOled({ board, address: 0x27 }), '0x3C or 0x3D'],
    [() => fastStrip({ board, pins: [22] }), 'which this board does not have'],
    [() => shiftRegisterButtons({ board, data: 4, clock: 3, load: 2 }), "like { fire: 'A'"],
    [() => shiftRegisterButtons({ board, data: 4, clock: 3, load: 2, buttons: { fire: 9 } }), "'G' or 'H', not 9"],
    [() => irRemote({ board, pin: 12, keys: { go: 'FF629D' } }), "A key's code must be a whole number"],
  ];
  for (const [call, message] of refusals) expect(call).toThrow(message);

  const matrix = fastMatrix({ board, ...matrixWiring, modules: 8, brightness: 15, power: { maxMilliamps: 3000 } });
  expect(() => matrix.paint('hello')).toThrow('a function that draws');
  expect(() => fastStrip({ board, pins: [13] })).toThrow('pixels.pins is on D13, which matrix.clock already uses');
  fastStrip({ board, pins: [6] });
  expect(() => fastStrip({ board, pins: [7] })).toThrow('one set of NeoPixels');
});

test('an encoder and a tilt sensor work in a program, and the sensor stops with the board', async () => {
  const rig = { encoder: { a: 2, b: 8, press: 4 }, tilt: { address: 0x69 } };
  const { uno, board, notices } = await connected({ rig });
  const [turns, tilts] = [[], {}];
  const knob = rotaryEncoder({ board, ...rig.encoder }).on('turn', (turn) => turns.push(turn));
  const [started, stopped] = ['setInterval', 'clearInterval'].map((name) => jest.spyOn(globalThis, name));
  const imu = tiltSensor({ board, ...rig.tilt, onTilt: (axis, position) => (tilts[axis] = position) });
  const timers = started.mock.results.map(({ value }) => value);
  uno.setTilt(40, -40);
  await uno.run(100);
  uno.turnEncoder(-2);
  await uno.until(() => tilts.x === 1 && turns.length === 2);
  expect([turns, knob.position, tilts, notices]).toEqual([[-1, -1], -2, { x: 1, y: 0 }, []]);
  expect([knob.button instanceof five.Button, imu instanceof five.IMU]).toEqual([true, true]);
  expect(() => rotaryEncoder({ board, a: 2, b: 3 })).toThrow('which encoder.a already uses');
  await disconnect(board);
  expect(timers).toHaveLength(2);
  expect(stopped.mock.calls.flat()).toEqual(expect.arrayContaining(timers));
  jest.restoreAllMocks();
});
