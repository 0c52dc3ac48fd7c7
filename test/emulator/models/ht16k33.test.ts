import { SteppedClock } from '../../../src/core/clock.js';
import { rigFrom } from '../../support/rigs.js';
import { WiredParts } from '../../support/wired-parts.js';

function backpack(keys: string) {
  const clock = new SteppedClock();
  const parts = new WiredParts(
    rigFrom(`matrix: { driver: ht16k33, ${keys} }`),
    { pinCount: 20, sda: 18, scl: 19 },
    clock,
  );
  const isDeafAtFirst = !parts.i2cWrite(0x70, [0x21]);
  clock.advanceTo(1);
  const write = (...transfers: number[][]) => transfers.forEach((bytes) => parts.i2cWrite(0x70, bytes));
  const lit = () =>
    parts.text('matrix').flatMap((row, y) => [...row].flatMap((led, x) => (led === '#' ? `${x},${y}` : [])));
  return { write, lit, isDeafAtFirst };
}

const clear = [0, ...new Array(16).fill(0)];

// "Display Memory": COM n has addresses 2n and 2n + 1. The modules' wiring is as Adafruit's library draws on each.
test.each([
  ['wiring: plain', [0x02, 0x01], ['0,1']],
  ['wiring: plain', [0x03, 0xff], []],
  ['wiring: adafruit', [0x02, 0x81], ['0,1', '1,1']],
  ['size: 16x8', [0x0f, 0x80, 0x01], ['0,0', '15,7']],
  ['size: 16x8, wiring: mini', [0x02, 0x01, 0x80], ['9,0', '1,7']],
])('with %s, writing %j lights %j', (keys, bytes, expected) => {
  const { write, lit } = backpack(keys);
  write([0x21], clear, [0x81], bytes);
  expect(lit()).toEqual(expected);
});

test('it is deaf for a millisecond, takes nothing in standby, wakes full of noise, and takes one command at a time', () => {
  const { write, lit, isDeafAtFirst } = backpack('size: 16x8');
  write(clear, [0x81], [0x21, 0x81]);
  expect([isDeafAtFirst, lit()]).toEqual([true, []]);
  write([0x81]);
  expect(lit().length).toBeGreaterThan(30);
  write([0x20]);
  expect(lit()).toEqual([]);
});

test('ROW15 lights nothing while it is the interrupt pin', () => {
  const { write, lit } = backpack('size: 16x8');
  write([0x21], clear, [0x81], [0x01, 0xc0], [0xa1]);
  expect(lit()).toEqual(['14,0']);
});
