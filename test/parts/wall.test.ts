import { firmwareFile } from '../../src/hosts/node/rig-files.js';
import { unkeptWarning } from '../../src/link/sketch/kept.js';
import { wiringText } from '../../src/rig/wiring/text.js';
import { rigToYaml } from '../../src/rig/write.js';
import { detectRig } from '../../src/tools/setup.js';
import { secondArcadeHex } from '../sketches/raw-host.js';
import { desks } from '../support/desk.js';
import { speckles } from '../support/frames.js';
import { rigFrom } from '../support/rigs.js';
import { sitThrough } from '../support/sitting.js';

const start = desks();
const sketch = firmwareFile('arcade', '.', 'uno');
const wall = (keys: string): string => `matrix: { data: 11, clock: 13, cs: 10, ${keys} }`;

// On an FC-16 the right way up, the top left LED is bit 7 of digit 0. Upside down, that corner is bit 0 of digit 7.
test.each([
  ['input: right', [1, 0, 0x80], [3, 0, 0x80]],
  ['input: left', [0, 0, 0x80], [2, 0, 0x80]],
  ['input: right, layout: serpentine', [1, 0, 0x80], [2, 7, 0x01]],
  ['input: left, layout: serpentine, firstRow: bottom', [3, 7, 0x01], [0, 0, 0x80]],
])('in a 2x2 wall with %s, each row starts at the module that the chain reaches there', async (keys, top, bottom) => {
  const desk = await start(wall(`modules: 4, rows: 2, ${keys}`), { firmware: sketch });
  for (const [y, expected] of [
    [0, top],
    [8, bottom],
  ] as const) {
    desk.show('matrix', (frame) => frame.set(0, y));
    await desk.settle();
    const lit = desk.uno
      .matrixRegisters()
      .flatMap(({ digits }, module) => digits.flatMap((bits, digit) => (bits ? [module, digit, bits] : [])));
    expect(lit).toEqual(expected);
    expect(desk.showsItsPicture('matrix')).toBe(true);
  }
});

test.each([
  ['stock firmware', 'modules: 6, rows: 3, layout: serpentine, rotation: 90', undefined],
  ['short latches', 'modules: 10, rows: 2, shortLatches: true', undefined],
  ['our sketch', 'modules: 16, rows: 4, layout: serpentine, firstRow: bottom, wiring: generic', sketch],
])('with %s, a wall shows each frame', async (_, keys, firmware) => {
  const desk = await start(wall(keys), { firmware });
  for (const share of [0.5, 0.01]) {
    desk.show('matrix', speckles(1, share));
    await desk.settle();
    expect(desk.showsItsPicture('matrix')).toBe(true);
  }
});

test("the prompt's matrix counts a wall's modules as words are read", async () => {
  const desk = await start(wall('modules: 4, rows: 2, layout: serpentine'), { firmware: sketch });
  desk.parts.globals['matrix'].led(2, 1, 3, 1);
  await desk.settle();
  expect(desk.seen('matrix')[9]).toBe('...#............');
});

test('the sketch shuts all sixteen modules down when the host goes quiet, and an older one owns up that it cannot', async () => {
  const desk = await start(wall('size: 32x32'), { firmware: sketch });
  desk.show('matrix', speckles(1));
  await desk.settle();
  desk.link.detach();
  await desk.uno.run(3200);
  expect(desk.seen('matrix').join('')).toBe('.'.repeat(1024));

  const older = await start(wall('size: 32x32'), { firmware: secondArcadeHex });
  older.show('matrix', speckles(1));
  await older.settle();
  expect(older.showsItsPicture('matrix')).toBe(true);
  expect([unkeptWarning(desk.link), unkeptWarning(older.link)]).toEqual([
    undefined,
    expect.stringContaining('stay lit'),
  ]);
});

test.each([
  'modules: 4, rows: 2, layout: serpentine, rotation: 90, wiring: parola',
  'modules: 9, rows: 3, firstRow: bottom, input: left, mirror: true',
])('setup finds a wall with %s', async (keys) => {
  const wired = rigFrom(wall(keys));
  const { result } = await sitThrough(detectRig, wired, { firmware: sketch });
  const desk = await start(result, { wired, firmware: sketch });
  desk.show('matrix', speckles(1));
  await desk.settle();
  expect(desk.showsItsPicture('matrix')).toBe(true);
});

test('a wall is written as it is read, and its wiring joins each row to the next', () => {
  const rig = rigFrom(wall('size: 32x16, layout: snake'));
  expect(rig.matrix).toMatchObject({ modules: 8, rows: 2, layout: 'serpentine', firstRow: 'top' });
  expect(rigFrom(rigToYaml(rig))).toEqual(rig);
  expect(wiringText(rig)).toContain('DOUT of matrix, row 1 goes to DIN of matrix, row 2.');
  expect(wiringText(rig)).toContain('Below row 1, upside down, with DIN on the left.');
});

test.each([
  ['modules: 17', 'from 1 to 16'],
  ['modules: 8, rows: 3', '8 modules cannot make that many equal rows'],
  ['rows: 2', 'has no modules'],
  ['size: 32x16, rows: 4', 'that size has 2'],
  ['layout: serpentine', 'Add "rows: 2"'],
  ['modules: 16, rows: 2, brightness: 2', 'Lower matrix.brightness'],
])('a wall with %s is refused', (keys, fix) => expect(() => rigFrom(wall(keys))).toThrow(fix));
