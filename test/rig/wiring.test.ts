import fc from 'fast-check';
import { pinName } from '../../src/boards/index.js';
import { loadRig } from '../../src/hosts/node/rig-files.js';
import { powerAdvice } from '../../src/rig/power.js';
import { pinUses } from '../../src/rig/rig.js';
import { componentsOf, partsList } from '../../src/rig/wiring/components.js';
import { diagram } from '../../src/rig/wiring/diagram.js';
import { wiringText } from '../../src/rig/wiring/text.js';
import { anyRig, rigFrom } from '../support/rigs.js';

const wiresOf = (rig) => componentsOf(rig).flatMap(({ name, wires }) => wires.map((wire) => ({ name, ...wire })));
const seeded = { seed: 1, numRuns: 25 };

test('every pin of any rig has exactly one wire, which the diagram labels', () => {
  fc.assert(
    fc.property(anyRig, (rig) => {
      const pins = pinUses(rig).map(({ pin }) => pin);
      const wired = wiresOf(rig).filter(({ to }) => typeof to === 'number');
      expect(wired.map(({ to }) => to).sort()).toEqual(pins.sort());
      const svg = diagram(rig);
      for (const pin of pins) expect(svg).toContain(`font-weight="bold">${pinName(rig.board, pin)}</text>`);
      expect(svg).not.toMatch(/undefined|NaN/);
    }),
    seeded,
  );
});

test('whatever can drive a pin high, which stock Firmata holds low from boot, has 1 k in the way', () => {
  const rig = rigFrom(
    'buttons: { a: { pin: 2, pull: down }, b: 3 }\nir: 4\n74hc165: { qh: 5, clk: 6, load: 7, buttons: { up: A } }',
  );
  const guarded = wiresOf(rig).filter(({ through }) => through?.ohms === 1000);
  expect(guarded.map(({ to }) => to)).toEqual([2, 5, 4]);
});

test("a matrix's CS is held low by 10 k while the board's pins float", () => {
  const cs = wiresOf(rigFrom('matrix: { din: 11, clk: 13, cs: 10 }')).filter(({ terminal }) => terminal === 'CS');
  expect(cs.map(({ to, through }) => [to, through])).toEqual([
    [10, undefined],
    ['GND', { ohms: 10_000 }],
  ]);
});

test("the 74HC165's legs are those of its datasheet, and no input floats", () => {
  const wires = wiresOf(loadRig('falling-blocks', '.')).filter(({ name }) => name === '74HC165');
  const leg = (number) => wires.filter(({ terminal }) => terminal.endsWith(`(leg ${number})`)).map(({ to }) => to);
  const button = ['5V', 'GND'];
  expect([1, 2, 3, 4, 5, 6, 7, 8].map(leg)).toEqual([[2], [3], button, button, button, button, [], ['GND']]);
  expect([9, 10, 11, 12, 13, 14, 15, 16].map(leg)).toEqual([
    [4],
    ['GND'],
    ['GND'],
    ['GND'],
    button,
    button,
    ['GND'],
    ['5V'],
  ]);
});

test('the parts list counts what is in the wires too', () => {
  expect(partsList(loadRig('falling-blocks', '.'))).toEqual(
    expect.arrayContaining([
      { count: 6, item: 'push button' },
      { count: 7, item: '10 kΩ resistor' },
      { count: 1, item: '1 kΩ resistor' },
    ]),
  );
});

test("with more current than USB gives, the LEDs are fed from outside and never from the board's 5V", () => {
  const rig = rigFrom('power: 4A\npixels: 6\noled: yes');
  const fedBy = (rail) => wiresOf(rig).flatMap(({ to, name }) => (to === rail ? name : []));
  expect(fedBy('LED 5V')).toEqual(['outside supply', 'NeoPixel grid', '470 µF capacitor']);
  expect(fedBy('5V')).toEqual(['OLED']);
  expect(fedBy('GND')).toContain('outside supply');
  // 64 pixels at 61 mA, an Uno and an OLED.
  expect(powerAdvice(rig)).toEqual(['The rig draws at most 3974 mA. The LEDs take theirs from the outside supply.']);
});

test("a rig's name stays text in the diagram", () => {
  const svg = diagram(rigFrom(String.raw`name: "</text><script>a & \"b\"\uffff"`));
  expect(svg).toContain('&#60;/text&#62;&#60;script&#62;a &#38; &#34;b&#34;\ufffd, on an Arduino Uno');
  expect(svg).not.toContain('<script');
});

describe.each([
  ['pico', 26, 27, 28],
  ['esp32', 34, 35, 36],
])('on the %s, whose pins take 3.3 V', (board, ...analog) => {
  const rig = rigFrom(`board: ${board}
matrix: { din: 18, clk: 19, cs: 17 }
oled: yes
buttons: { a: { pin: 13, pull: down }, b: { pin: 14, pull: up } }
pots: { x: ${analog[0]} }
joystick: { x: ${analog[1]}, y: ${analog[2]} }
74hc165: { qh: 16, clk: 15, load: 2, buttons: { up: A } }
ir: 12`);

  test('only the matrix, which drives no pin, is given 5 V', () => {
    expect(wiresOf(rig).flatMap(({ to, name }) => (to === '5V' ? name : []))).toEqual(['matrix']);
  });

  test('the tables and the diagram name the level shifter, and the wires that go through it', () => {
    expect(wiringText(rig)).toMatch(/Pass DIN \(GP\w*18\), CS \(GP\w*17\) and CLK \(GP\w*19\) through a 74AHCT125/);
    expect(diagram(rig).match(/>shifter</g)).toHaveLength(3);
    expect(partsList(rig)).toContainEqual({ count: 1, item: '74AHCT125 level shifter' });
  });
});

test.each(['console', 'mega', 'leonardo', 'uno-r4'])('the %s rig, at 5 V, has no warnings', (name) => {
  expect(wiringText(loadRig(name, '.'))).not.toMatch(/Warnings|shifter|3V3/);
});

test.each([
  ['board: esp32\npots: { x: GPIO25 }', 'GPIO25 (pots.x) cannot read a pot while Wi-Fi is on'],
  ['board: esp32\nbuttons: { a: 12 }', 'GPIO12 (buttons.a) must be low as the board starts'],
  ['board: esp8266\nbuzzer: D3', 'D3 (buzzer.pin) must be high as the board starts'],
  ['board: uno r4\npixels: 6', 'no firmware for the Uno R4 that works the NeoPixels'],
  ['board: other\noled: yes', 'SDA  OLED  SDA'],
])('the wiring of %j says %j', (text, words) => {
  expect(wiringText(rigFrom(text))).toContain(words);
});

// An Uno's pin gives 20 mA, a Pico's 12 and an R4's 8.
test.each([
  ['uno', 220],
  ['pico', 330],
  ['uno-r4', 680],
])("a buzzer on the %s has %i ohms, to keep within the pin's current", (board, ohms) => {
  expect(wiresOf(rigFrom(`board: ${board}\nbuzzer: 9`))[0].through).toEqual({ ohms });
});

test.each(['uno', 'other'])('on board: %s, a TFT beside a supply has no two rails drawn as one', (board) => {
  const parts = 'power: 2 A\ntft: { data: 11, clock: 13, cs: 10, dc: 9 }\npixels: 6\nencoder: { a: 2, b: 3 }';
  const uprights = [...diagram(rigFrom(`board: ${board}\n${parts}`)).matchAll(/"M(\d+) 18V/g)].map(([, x]) => x);
  expect([uprights.length, new Set(uprights).size]).toEqual([4, 4]);
});
