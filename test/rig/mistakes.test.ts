import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { usablePins } from '../../src/boards/index.js';
import { UsageError } from '../../src/core/errors.js';
import { checkAgainstBoard } from '../../src/rig/check-board.js';
import { shippedRigs } from '../../src/rig/read.js';
import { pinUses } from '../../src/rig/rig.js';
import { rigToYaml } from '../../src/rig/write.js';
import { rigFrom } from '../support/rigs.js';

function refusalOf(text) {
  try {
    return rigFrom(text);
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  }
}

test.each([
  [
    'pixels: 6\nbuttons:\n  a: D6',
    3,
    'buttons.a is on D6, which pixels already uses (line 1). Move it to a free pin, such as D2.',
  ],
  ['pots: { x: A4 }\noled: yes', 1, 'which the I2C OLED already uses (line 2). Move it to a free pin, such as A0.'],
  ['board: leonardo\noled: yes\nbuttons: { up: 2 }', 3, 'the I2C OLED already uses'],
  ['pixels:\n  pins: [6, 6]', 2, 'already uses'],
  ['\nbuzzer: 0', 2, 'pins 0 and 1 are the serial port, which carries Firmata. Move the wire to D2 or above.'],
  ['buttons:\n  a: 7\n  b: TX', 3, 'pins 0 and 1 are the serial port'],
  ['pots:\n  x: D7', 2, 'a digital pin, but a pot needs an analog one, A0 to A5. Move the wire to one.'],
  ['pots:\n  x: 3', 2, 'If the wire is on A3, write A3.'],
  ['buzzer: 22', 1, 'The Uno has D2 to D13 and A0 to A5.'],
  ['board: nano\nbuzzer: A6', 2, 'can only read a pot'],
  ['buzzer: 010', 1, 'could be 10 or, in octal, 8'],
  ['pixels:\npins: 6', 2, 'If it belongs to pixels, indent it.'],
  ['name: x\npixles: 6', 2, 'There is no key "pixles" at the top of a rig. Did you mean "pixels"?'],
  ['pixels:\n  pins: 6\n  hieght: 8', 3, 'Did you mean "height"?'],
  ['matrix:\ndata: 11', 2, "A part's own keys are indented under it."],
  ['matrix:\ndata: 11', 2, 'If it belongs to matrix, indent it.'],
  ['buttons: { a 7 }', 1, 'Put a colon and a space between a key and its value.'],
  ['__proto__: 1', 1, 'There is no key'],
  ['buzzer: 9\nBUZZER: 8', 2, 'is given twice: on line 1'],
  ['buzzer: #9', 1, 'has no value'],
  ['matrix: { data: 11, clock: 13 }', 1, 'has no cs. Add it, as in "cs: 10".'],
  ['pixels: { pins: 6, layout: serpintine }', 1, 'Did you mean "serpentine"?'],
  ['pixels: { pins: 6, size: 32x32 }', 1, 'holds at most 512. Use fewer, or a Mega ("board: mega"), which holds 1024.'],
  ['board: mega\npixels: { pins: 6, size: 33x32 }', 2, '1056 pixels, but this board holds at most 1024. Use fewer.'],
  // 80 mA for the board, 1 for each dark pixel, and 3 x 20/255 for each that is white at the lowest level.
  [
    'board: mega\npixels: { pins: 6, size: 32x32 }',
    2,
    '1345 mA (board: 80; NeoPixels, dark: 1024; NeoPixels, dimly lit: 241)',
  ],
  ['pixels: [2, 3, 4]', 1, 'cannot share 8 rows equally'],
  ['pixels: { pins: 6, order: GRBW }', 1, 'not RGBW'],
  ['oled: { address: 0x27 }', 1, 'an OLED answers at 0x3C or 0x3D'],
  ['oled: { sda: 4, scl: 5 }', 1, "I2C's SDA is always A4"],
  ['ir: { pin: 2, keys: { a: 0x12345678 } }', 1, 'not an NEC code'],
  ['ir: { pin: 2, keys: { a: 0xFF629C } }', 1, 'not an NEC code'],
  ['lcd: { address: 0x27 }', 1, 'There is no key "lcd" at the top of a rig. Use '],
  ['board: teensy', 1, 'which is not known. Use '],
  ['name: x\nmatrix: { data: 2, clock: 3, cs: 4, brightness: 15 }', 2, 'needs more current'],
  ['hologram: 3\nversion: 2', 2, 'Update j5-arcade.'],
  ['name: x\nbuttons: { a: 7', 2, 'not valid YAML'],
  ['buzzer: 9\n---\nbuzzer: 8', 3, 'A second rig starts here'],
  ['{\\rtf1 buzzer: 9}', 1, 'not plain text'],
])('%j is refused at line %i', (text, line, advice) => {
  expect(refusalOf(text)).toMatch(new RegExp(`^my\\.yaml:${line}: `));
  expect(refusalOf(text)).toContain(advice);
});

const bomb = Array.from(
  { length: 30 },
  (_, level) => `l${level + 1}: &l${level + 1} [*l${level}, *l${level}, *l${level}]`,
);

test.each([
  ['an empty file', '# to do\n', 'This is empty'],
  ['a file over 64 kB', `buzzer: 9\n#${'x'.repeat(65_536)}`, 'over 64 kB'],
  ['an alias bomb', ['l0: &l0 [1]', ...bomb].join('\n'), 'over 2000 values, aliases included'],
  ['an alias inside itself', 'pixels: &a [*a]', 'there is none'],
  ['a page of stray brackets', ']'.repeat(60_000), 'far more than any rig'],
  ['endless nesting', '['.repeat(60_000), 'nested far deeper'],
])('%s is refused', (_, text, advice) => {
  expect(refusalOf(text)).toContain(advice);
});

test('a damaged rig gives either a rig that can be wired and saved, or one printable line that names the file', () => {
  const scraps = [
    ...':,{}[]#-"\'&*!|>?%@`\\\n\t \0\x1b0123456789adAD',
    'none',
    'pin',
    ': ',
    '\n  ',
    '0x',
    '\u202e',
    '😀',
    '\\e',
  ];
  const edit = fc.record({ at: fc.nat(), cut: fc.nat(4), scrap: fc.constantFrom('', ...scraps) });
  const files = shippedRigs.map((name) => readFileSync(`hardware/${name}.yaml`, 'utf8').replace(/ *#.*/g, ''));
  const outcomes = new Set();
  fc.assert(
    fc.property(fc.constantFrom(...files), fc.array(edit, { minLength: 1, maxLength: 3 }), (file, edits) => {
      const text = edits.reduce((old, { at, cut, scrap }) => {
        const index = at % old.length;
        return old.slice(0, index) + scrap + old.slice(index + cut);
      }, file);
      const outcome = refusalOf(text);
      outcomes.add(typeof outcome);
      if (typeof outcome === 'string') return expect(outcome).toMatch(/^my\.yaml(:\d+)?: [^\p{Cc}\u202e]{20,400}$/u);
      // A bus counts once, however many parts are on it.
      const uses = pinUses(outcome).map(
        ({ pin, part, direction, shares }) => `${pin} ${shares ?? (direction === 'i2c' ? direction : part)}`,
      );
      const pins = [...new Set(uses)].map((use) => Number.parseInt(use));
      expect(pins).toEqual([...new Set(pins)].filter((pin) => usablePins(outcome.board).includes(pin)));
      expect(rigFrom(rigToYaml(outcome))).toEqual(outcome);
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(outcomes).toEqual(new Set(['string', 'object']));
});

describe('against what the board reports', () => {
  const [digital, analog] = [{ supportedModes: [0, 1] }, { supportedModes: [0, 1, 2] }];
  const uno = [...Array(14).fill(digital), ...Array(6).fill(analog)];
  const mega = [...Array(54).fill(digital), ...Array(16).fill(analog)];

  test('a rig with only digital pins fits either board', () => {
    for (const pins of [uno, mega]) expect(() => checkAgainstBoard(rigFrom('pixels: 6'), pins)).not.toThrow();
  });

  test.each([
    ['buttons: { a: A0 }', mega, /needs the Uno's A0 as an input \(buttons.a\).*Write "board: mega"/],
    ['board: mega\nbuzzer: 40', uno, /Write "board: uno"/],
    ['board: nano\npots: A7', uno, /If it is a Nano, run "j5-arcade flash"/],
    ['oled: yes', uno, /A4 as an I2C pin \(oled.sda\), which this board's firmware does not offer/],
  ])('%j does not', (text, pins, message) => {
    expect(() => checkAgainstBoard(rigFrom(text), pins)).toThrow(message);
  });
});
