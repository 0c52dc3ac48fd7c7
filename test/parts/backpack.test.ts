import { firmwareFile } from '../../src/hosts/node/rig-files.js';
import { fastMatrix } from '../../src/index.js';
import { adopting } from '../../src/repl/adopt.js';
import { rigToYaml } from '../../src/rig/write.js';
import { detectRig } from '../../src/tools/setup.js';
import { connected, seenOn } from '../library/support.js';
import { desks } from '../support/desk.js';
import { speckles } from '../support/frames.js';
import { rigFrom } from '../support/rigs.js';
import { sitThrough } from '../support/sitting.js';

const start = desks();
const sketch = firmwareFile('arcade', '.', 'uno');
const backpack = (keys = ''): string => `matrix: { driver: ht16k33, ${keys} }`;
const isDark = (desk): boolean => !desk.seen('matrix').join('').includes('#');

test.each([
  ['wiring: adafruit', undefined],
  ['wiring: plain, rotation: 90, address: 0x77', sketch],
  ['size: 16x8, mirror: true', sketch],
  ['size: 16x8, wiring: mini, rotation: 270', undefined],
])('a backpack with %s shows each frame, and goes dark', async (keys, firmware) => {
  const desk = await start(backpack(keys), { firmware });
  for (const [seed, share] of [0.5, 0.5, 0.02, 0.02, 1].entries()) {
    desk.show('matrix', speckles(seed, share));
    await desk.settle();
    expect(desk.showsItsPicture('matrix')).toBe(true);
  }
  await desk.uno.runUntilSettled(desk.parts.darken());
  expect([isDark(desk), desk.notices]).toEqual([true, []]);
});

test('it never shows the noise that it wakes up with', async () => {
  const desk = await start(backpack());
  const lit: number[] = [];
  desk.uno.onPicture(() => lit.push(desk.uno.picture('matrix').pixels.filter(Boolean).length));
  desk.show('matrix', (frame) => frame.set(0, 0));
  await desk.settle();
  expect(lit).toEqual([1]);
});

test('on stock firmware a picture is one message, of only the rows from the first change to the last', async () => {
  const desk = await start(backpack());
  await desk.settle();
  // Five bytes of sysex, two for the address and each byte of memory, and two for the query that confirms it.
  const bytesFor = (draw) => desk.bytesFor('matrix', () => desk.show('matrix', draw));
  expect(await bytesFor((frame) => frame.set(3, 3))).toBe(5 + 2 * 2 + 2);
  expect(await bytesFor((frame) => frame.fillRect(0, 0, 8, 8))).toBe(5 + 2 * 16 + 2);
});

test('a chip that a spike has upset is put right at the next refresh, even from standby', async () => {
  const desk = await start(backpack('size: 16x8'));
  desk.show('matrix', speckles(1));
  await desk.settle();
  desk.uno.faults.upsetChip('matrix');
  desk.link.sendUrgent(() => desk.link.wire.send([0xf0, 0x76, 0x70, 0, 0x20, 0, 0xf7]));
  await desk.uno.run(20);
  expect(isDark(desk)).toBe(true);
  await desk.untilShown(5500);
});

test('one at another address is reported once, and the rest carries on', async () => {
  const desk = await start(`${backpack()}\noled: { height: 32 }`, {
    wired: `${backpack('address: 0x71')}\noled: { height: 32 }`,
  });
  await desk.uno.run(500);
  expect(desk.notices).toEqual([expect.stringMatching(/^No matrix answers at 0x70.*0x71/)]);
  expect(desk.parts.workingDisplays.map(({ name }) => name)).toEqual(['oled']);
});

test('the matrix global draws as the picture is seen, and can be dimmed, blinked and turned off', async () => {
  const desk = await start(backpack('size: 16x8, wiring: mini'));
  const { matrix } = desk.parts.globals;
  matrix.led(0, 15, 1).row(1, 0x8001).column(2, 0x01).brightness(100);
  await desk.settle();
  const rows = desk.seen('matrix');
  expect([rows[0], rows[1], rows[7]]).toEqual(['...............#', '#..............#', '..#.............']);
  expect(() => matrix.led(0, 16, 1)).toThrow('The column');
  expect(() => matrix.blink('quick')).toThrow("'fast'");

  matrix.blink('fast');
  await desk.uno.until(() => isDark(desk), 300);
  await desk.uno.until(() => !isDark(desk), 300);
  matrix.blink(false).off();
  await desk.settle();
  expect(isDark(desk)).toBe(true);
  matrix.on();
  await desk.settle();
  expect(desk.seen('matrix')).toEqual(rows);
});

// Johnny-Five gives out each address once in a process.
test.each([
  [0x70, 'wiring: adafruit', {}],
  [0x71, 'wiring: plain, rotation: 90', { rotation: 2 }],
  [0x72, 'size: 16x8', { dims: '8x16' }],
  [0x73, 'size: 16x8, wiring: mini', { dims: '16x8', rotation: 3 }],
])("a user's own Led.Matrix at %i, on %s, lights what Johnny-Five's would", async (address, keys, options) => {
  const rig = backpack(`address: ${address}, ${keys}`);
  const [ours, theirs] = [await start(rig), await start('buzzer: 9', { wired: rig })];
  for (const { linked, parts, uno } of [ours, theirs]) {
    const five = adopting(linked.five, parts.adoptions);
    const matrix = new five.Led.Matrix({ board: linked.board, controller: 'HT16K33', address, ...options });
    matrix.led(0, 0, 1).led(1, 7, 1).led(2, 12, 1).led(13, 2, 1).led(-1, 0, 1).row(5, '101');
    await uno.run(400);
  }
  expect(isDark(theirs)).toBe(false);
  expect(ours.seen('matrix')).toEqual(theirs.seen('matrix'));
  expect([ours.showsItsPicture('matrix'), ours.notices]).toEqual([true, []]);
});

test('fastMatrix drives one for a program', async () => {
  const { uno, board } = await connected({ rig: { matrix: { driver: 'ht16k33' } } });
  const matrix = fastMatrix({ board, driver: 'ht16k33' });
  matrix.paint((frame) => frame.fillRect(0, 0, 3, 1));
  await matrix.led(0, 7, 1).idle();
  expect(seenOn(uno, 'matrix')[0]).toBe('###....#');
});

test.each([
  'address: 0x74, rotation: 90',
  'wiring: plain, mirror: true',
  'size: 16x8, wiring: mini, rotation: 180',
  'size: 16x8, wiring: plain, rotation: 270',
])('setup finds a backpack with %s', async (keys) => {
  const wired = rigFrom(backpack(keys));
  const desk = await start((await sitThrough(detectRig, wired)).result, { wired });
  desk.show('matrix', speckles(1));
  await desk.settle();
  expect(desk.showsItsPicture('matrix')).toBe(true);
});

test.each([
  'matrix: HT16K33',
  'matrix: { address: 112 }',
  'matrix: { chip: ht16k33, addr: 0xE0, sda: A4, scl: A5, vcc: 5V }',
])('%s is the usual backpack', (text) => {
  const rig = rigFrom(text);
  expect(rig.matrix).toMatchObject({ driver: 'ht16k33', address: 0x70, width: 8, height: 8, wiring: 'adafruit' });
  expect(rigFrom(rigToYaml(rig))).toEqual(rig);
});

test.each([
  ['matrix: { driver: ht16k3 }', 'Use max7219 or ht16k33'],
  [backpack('address: 0x3C'), '0x70 to 0x77'],
  [backpack('size: 8x16'), 'rotation: 90'],
  [backpack('wiring: mini'), 'size: 16x8'],
  [backpack('cs: 10'), 'belongs to a MAX7219'],
  [backpack('data: 11'), 'SDA is always A4'],
  [backpack('size: 16x8, brightness: 15'), 'Lower matrix.brightness'],
])('%s is refused', (text, fix) => expect(() => rigFrom(text)).toThrow(fix));
