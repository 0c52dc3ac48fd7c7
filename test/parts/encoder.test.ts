import { ClickCounter } from '../../src/parts/encoder/quadrature.js';
import { arcadeHex, secondArcadeHex } from '../sketches/raw-host.js';
import { desks } from '../support/desk.js';
import { mistakesIn, turnToAndFro } from '../support/encoder-trial.js';

const start = desks();

// `npm run bench -- controls` makes a thousand clicks beside each kind of display.
test.each([
  ['stock', '{ a: 8, b: 2 }', 'pixels: 6\noled: yes'],
  ['stock', '{ a: 2, b: 3, cycle: half }', 'oled: yes'],
  ['arcade', '{ a: A0, b: 7 }', 'board: mega\npower: 5 A\npixels: { pins: 6, size: 32x32 }'],
  ['arcade', '{ a: 2, b: 3, cycle: half }', 'tft: { driver: st7735, data: 11, clock: 13, cs: 10, dc: 9 }'],
])('on %s firmware, %s loses no step beside busy displays', async (firmware, encoder, beside) => {
  const { made, heard, notices, spoilt } = await turnToAndFro({ firmware, encoder, beside, clicks: 10 });
  expect(new Set(made).size).toBe(2);
  expect([heard, notices, spoilt]).toEqual([made, [], []]);
});

test('that trial counts a lost step, and a reversed one twice', () => {
  expect(
    [
      [1, 1],
      [1, -1, 1],
    ].map((heard) => mistakesIn({ made: [1, 1, 1], heard })),
  ).toEqual([1, 2]);
});

test('CLK falling before DT is clockwise, whoever moves the pins', async () => {
  const { uno, clicks } = await start('encoder: { a: 2, b: 3 }', { wired: 'buzzer: 9' });
  await uno.run(50);
  for (const [pin, level] of [
    [2, false],
    [3, false],
    [2, undefined],
    [3, undefined],
  ] as const) {
    uno.drivePin(pin, level);
    await uno.run(10);
  }
  expect(clicks).toEqual([1]);
});

test.each([
  ['bounce at rest', [1, -1, 1, -1, -1, 1], []],
  ['half a click and back', [1, 1, -1, -1], []],
  ['a state that was missed', [-1, 'skip', -1], [-1]],
  ['one missed from rest, which the next edge settles', ['skip', -1, -1], [-1]],
  ['one missed across a resting place', [1, 1, 1, 'skip', 1, 1, 1], [1, 1]],
  ['two missed from rest, which could be either way', ['skip', 'skip'], []],
])('the counter is right after %s', (_, moves, expected) => {
  const counter = new ClickCounter('whole', 0);
  expect(moves.flatMap((move) => (move === 'skip' ? counter.skip(0) : counter.move(move, 0)))).toEqual(expected);
});

test.each([
  ['stock firmware', undefined],
  ['our sketch', arcadeHex],
  ['the released sketch', secondArcadeHex],
])('on %s, a pulled cable makes no step, and the knob and its switch work again', async (_, firmware) => {
  const { uno, clicks, edges, news, parts } = await start('encoder: { a: 2, b: 3, press: 4, cycle: half }', {
    firmware,
  });
  await uno.run(50);
  uno.turnEncoder(3);
  await uno.run(200);
  uno.faults.unplug();
  await uno.run(50);
  uno.faults.plug();
  await uno.until(() => news.includes('back'));
  await uno.run(100);
  uno.turnEncoder(-1);
  uno.tapButton('a');
  await uno.run(150);
  expect([clicks, edges, parts.globals.encoder.position]).toEqual([[1, 1, 1, -1], ['a down', 'a up'], 2]);
});

test('the player is told once of the other kind of encoder, and of more pixels than stock firmware can watch beside', async () => {
  const rig = 'board: mega\npower: 5 A\npixels: { pins: 6, size: 16x16 }\nencoder: { a: 2, b: 3, cycle: whole }';
  const desk = await start(rig, { wired: rig.replace('whole', 'half') });
  await desk.settle();
  desk.uno.turnEncoder(5);
  await desk.uno.run(3400);
  expect(desk.notices).toEqual([
    expect.stringMatching(/can lose steps.*flash/),
    expect.stringContaining('cycle: half'),
  ]);
});
