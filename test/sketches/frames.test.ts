import * as command from '../../src/link/sketch/commands.js';
import { paddedFrame } from '../../src/link/sketch/dialect.js';
import { bootSketch, consoleRig, openSketch } from './raw-host.js';

// It leaves no gap between bytes, and holds no reply for more than a millisecond.
const quickest = { adapter: 'ch340' };
const usbFrameMs = 1;
const matrixPins = { data: 11, clock: 13, cs: 10 };
const strips = [{ pin: 6, length: 64 }];
const toAll = (register, value) => command.shiftOut(matrixPins, Array(4).fill([register, value]).flat());
const lightMatrix = [toAll(0x0f, 0), toAll(0x09, 0), toAll(0x0b, 7), toAll(0x0c, 1)].concat(
  [1, 2, 3, 4, 5, 6, 7, 8].map((digit) => toAll(digit, 0xff)),
);
const paintPixels = (level) => [
  command.pixelRun(0, Array(96).fill(level)),
  command.pixelRun(32, Array(96).fill(level), strips),
];
const oledPage = (value) => command.i2cWrite(0x3c, [0x40, ...Array(128).fill(value)]);

function randomBytes(seed, count) {
  let state = seed;
  return Array.from({ length: count }, () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 24);
}

test.each([
  ['NeoPixel frames', 12, paintPixels(1)],
  ['OLED pages', 40, [oledPage(0x55)]],
  ['short I2C writes', 250, [command.i2cWrite(0x3c, [0, 0xe3])]],
  ['long and short I2C writes in turn', 30, [oledPage(0x55), command.i2cWrite(0x3c, [0, 0xe3])]],
  ['matrix frames', 40, [command.shiftOut(matrixPins, Array(64).fill(0x55), 8)]],
  ['port writes', 400, [[0x90, 0x7f, 1]]],
  ['pin modes', 200, [[0xf4, 14, 2]]],
  ['version queries', 300, [[0xf9]]],
  ['whole OLED frames, for as long as the link goes unanswered', 9, [...Array(8).fill(oledPage(0x55)), [0xf9]]],
  ['pin-state queries', 200, [[0xf0, 0x6d, 2, 0xf7]]],
  ['plain I2C writes', 30, [[0xf0, 0x76, 0x3c, 0, ...Array(40).fill(0x40), 0xf7]]],
  ['a mixture', 8, [oledPage(1), ...paintPixels(2), command.i2cWrite(0x3c, [0, 0xe3]), [0xf5, 2, 1], oledPage(2)]],
])('the board keeps pace with a back-to-back stream of %s', async (_, times, items) => {
  const { uno, send, heard, hasLost } = await openSketch(consoleRig, quickest);
  await send(command.pixelConfig(strips), oledPage(0), command.effect(9, [{ hertz: 2000, ms: 5000 }]), [0xc1, 1]);
  const [startMs, busyMs] = [uno.clock.now(), uno.stats.wireBusyMs];
  const stream = Array(times).fill(items).flat();
  await send(...stream);
  const queries = stream.filter((item) => item[0] === 0xf9).length;
  await uno.until(() => heard.filter(([status]) => status === 0xf9).length > queries, 1000);
  expect(hasLost()).toBe(false);
  expect(uno.stats.uartOverruns).toBe(0);
  // No backlog has built up: the answer comes within one I2C transfer of the last byte, and then waits for USB.
  expect(uno.clock.now() - startMs - (uno.stats.wireBusyMs - busyMs) - usbFrameMs).toBeLessThan(5);
});

test('a tap is reported within 2 ms while OLED pages arrive without a pause', async () => {
  const { uno, port, send, heard, encode } = await openSketch(consoleRig, quickest);
  await send([0xf4, 2, 11], [0xd0, 1]);
  port.write(Uint8Array.from(Array(30).fill(oledPage(0)).flatMap(encode)));
  for (let tap = 0; tap < 10; tap++) {
    await uno.run(5.3);
    heard.length = 0;
    uno.setButton('up', tap % 2 === 0);
    await uno.run(2);
    expect(heard).toEqual([[0x90, tap % 2 ? 0b100 : 0, 0]]);
  }
});

test('a spoilt frame is reported, later ones wait for it, and one that comes twice is run once', async () => {
  const { uno, send, write, encode, reports, lit } = await openSketch();
  await send(...lightMatrix);
  const [first, second] = [encode(toAll(1, 0)), encode(toAll(2, 0))];
  write(first.with(8, first[8] ^ 1), second);
  await uno.run(5);
  // Twelve commands and a version query have been run.
  expect(reports('status').map(({ status }) => [status.hasLost, status.expected])).toEqual([[true, 13]]);
  expect(lit('matrix')).toBe(256);
  await send(first, second, toAll(1, 0xff), first);
  expect([reports('status'), lit('matrix')]).toEqual([[], 224]);
});

test('no byte of a frame, lost or changed to a status byte, lets its payload act as Firmata commands', async () => {
  const { uno, port } = await openSketch();
  const bait = paddedFrame(0, command.ping([0xf5, 13, 1, 0x91, 0x7f, 0x7f, 13, 1]), 500_000);
  for (const wrong of [[], [0x91], [0xf0], [0xf5], [0xf7], [0xaa]]) {
    port.write(Uint8Array.from(bait.flatMap((_, at) => bait.toSpliced(at, 1, ...wrong))));
  }
  await uno.until(() => uno.stats.bytesWaiting === 0);
  expect([8, 9, 10, 11, 12, 13].filter((pin) => uno.pin(pin).wasDriven)).toEqual([]);
});

test.each([
  ['the serial pins', command.shiftOut({ data: 1, clock: 13 }, [0])],
  ['a pin that does not exist', command.effect(20, [])],
  ['a latch that does not divide the bytes', command.shiftOut(matrixPins, [1, 2, 3], 2)],
  ['bytes that cannot be repeated to fill a latch', command.shiftOut(matrixPins, [1, 2, 3], 8)],
  ['pixels past the end', command.pixelRun(0, [1, 2, 3])],
  ['half a Firmata message', command.firmata([0xf5, 13])],
  ['too many notes', command.effect(9, Array(17).fill({ hertz: 0, ms: 1 }))],
])('a command with %s is refused', async (_, wrong) => {
  const { send, texts } = await openSketch();
  await send(wrong);
  expect(texts()).toEqual(['Bad command']);
});

test('three seconds after the host has gone, all is dark and silent and the rate is 57,600 again', async () => {
  const { uno, send, lit } = await openSketch();
  await send(
    ...lightMatrix,
    command.pixelConfig(strips),
    ...paintPixels(9),
    command.i2cWrite(0x3c, [0, 0x8d, 0x14, 0xa5, 0xaf]),
    command.onDisconnect(0, toAll(0x0c, 0)),
    command.onDisconnect(1, command.i2cWrite(0x3c, [0, 0xae])),
    command.effect(9, [{ hertz: 100, ms: 60_000 }]),
  );
  const state = () => [lit('matrix'), lit('pixels'), lit('oled'), uno.buzzerHertz > 0, Math.round(uno.stats.baudRate)];
  await uno.run(2900);
  expect(state()).toEqual([256, 64, 8192, true, 500_000]);
  await uno.run(200);
  expect(state()).toEqual([0, 0, 0, false, 58_824]);
});

test('between the bytes of a NeoPixel frame the line never rests for 5 us, which some strips take for its end', async () => {
  const { uno, send } = await openSketch(consoleRig, quickest);
  await send(command.pixelConfig(strips), command.effect(9, [{ hertz: 12_000, ms: 1000 }]));
  const restsUs = [];
  let fellMs;
  uno.onEdge(6, (isHigh, atMs) => (isHigh ? fellMs && restsUs.push((atMs - fellMs) * 1000) : (fellMs = atMs)));
  // With no padding, bytes that must be stored arrive all through the show.
  await send(
    { ...command.pixelRun(0, [1, 2, 3], strips), blockingUs: 0 },
    paddedFrame(0, command.ping(randomBytes(1, 120)), 500_000),
  );
  expect(restsUs).toHaveLength(64 * 24 - 1);
  expect(Math.max(...restsUs)).toBeLessThan(5);
});

test("a host from before the sketch's second revision gets plain Firmata replies in its session", async () => {
  const { uno, port, write, heard, reports } = await bootSketch();
  write([0xf0, 0x0a, 0xf7], paddedFrame(0, { code: 0, data: [3] }, 57_600));
  await uno.until(() => reports('status').length > 0);
  expect(reports('identity')).toMatchObject([{ version: 1, revision: 3 }]);
  await port.setBaudRate(500_000);
  await uno.run(3);
  write(paddedFrame(0, command.firmata([0xf4, 2, 11]), 500_000), paddedFrame(1, command.firmata([0xd0, 1]), 500_000));
  await uno.run(10);
  expect(heard).toEqual([[0x90, 0b100, 0]]);
});

const statuses = [0x90, 0x91, 0x92, 0xc0, 0xd1, 0xe3, 0xe9, 0xf4, 0xf4, 0xf5];
const sysexes = [0x0a, 0x51, 0x51, 0x51, 0x6d, 0x6f, 0x70, 0x71, 0x76, 0x76, 0x78, 0x7a];

/** Random bytes seldom make a whole message, so these have the right shape, and numbers that are often real pins. */
function randomMessage(seed) {
  const [shape, kind, length, ...bytes] = randomBytes(seed, 12);
  const data = bytes.map((byte) => byte % (shape % 3 ? 7 : 23));
  if (shape < 160) return [0xf0, sysexes[kind % sysexes.length], ...data.slice(0, length % 9), 0xf7];
  return [statuses[kind % statuses.length], ...data.slice(0, 2)];
}

function randomCommand(seed) {
  const [code, length, ...data] = randomBytes(seed, 30);
  // Most are refused, so there must be time for the longest complaint.
  return { code: 2 + (code % 13), data: data.slice(0, length % 16).map((byte) => byte % 23), replyBytes: 150 };
}

test.each([10])(
  'after random bytes, messages and frames it still answers and has not restarted (seed %i)',
  async (seed) => {
    const sketch = await bootSketch({ ...consoleRig, ir: undefined });
    const { uno, port } = sketch;
    const { resets } = uno.stats;
    const several = (count, make) => Array.from({ length: count }, (_, index) => make(seed * 7919 + index * 104_729));
    const pour = async (bytes) => {
      port.write(Uint8Array.from(bytes));
      await uno.until(() => uno.stats.bytesWaiting === 0);
      await uno.run(300);
    };
    const longString = [0xf0, 0x71, ...Array(300).fill(0x41), 0xf7];
    await pour([...longString, ...several(300, randomMessage).flat(), ...randomBytes(seed, 1000)]);
    await sketch.send([0xf7, 0xff]);

    await sketch.upgrade();
    const frames = several(300, randomCommand).map(sketch.encode);
    await pour([...frames.flat(), ...randomBytes(seed, 10_000)]);
    // A random command may have put the buzzer or the shift register on the matrix's pins.
    const elsewhere = [command.effect(9, []), command.scanShiftRegister({ data: 14, clock: 15, load: 16 })];
    await sketch.send(...elsewhere, ...lightMatrix);
    expect(sketch.lit('matrix')).toBe(256);
    expect(uno.stats.resets).toBe(resets);
  },
);
