import five from 'johnny-five';
import { once } from 'node:events';
import { joystickDirection } from '../../src/parts/joystick/index.js';
import { type Desk, desks } from '../support/desk.js';
import { speckles } from '../support/frames.js';

const start = desks();
const taps = (name: string, count = 1): string[] =>
  Array(count)
    .fill([`${name} down`, `${name} up`])
    .flat();

async function ready(rig: string): Promise<Desk> {
  const desk = await start(rig);
  await desk.uno.run(300);
  return desk;
}

test("a second player's buttons are told apart from the first's, and are Johnny-Five buttons", async () => {
  const { uno, edges, parts } = await ready('buttons: { up: 2 }\nplayer2: { up: A0, a: { pin: 5, pull: down } }');
  const pressed = once(parts.globals.player2.up, 'press');
  for (const name of ['player2.up', 'up', 'player2.a'] as const) {
    uno.setButton(name, true);
    await uno.run(10);
  }
  await pressed;
  expect(edges).toEqual(['player2.up down', 'up down', 'player2.a down']);
  expect([parts.controls, Object.keys(parts.globals.buttons)]).toEqual([['up', 'player2.up', 'player2.a'], ['up']]);
});

describe('buttons', () => {
  const rig = 'buttons: { a: 7, b: { pin: 8, pull: down }, up: { pin: A4, pull: up } }';

  test('act on the first edge however they are pulled, two at once, and are Johnny-Five buttons', async () => {
    const { uno, edges, parts } = await ready(rig);
    const { a } = parts.globals.buttons;
    const pressed = once(a, 'press');
    expect(edges).toEqual([]);
    for (const name of ['a', 'b', 'up'] as const) uno.setButton(name, true);
    await uno.run(3);
    expect(edges.toSorted()).toEqual(['a down', 'b down', 'up down']);
    await pressed;
    expect([a instanceof five.Button, a.isDown]).toEqual([true, true]);
    const released = once(a, 'release');
    uno.setButton('a', false);
    await uno.run(40);
    await released;
    expect([a.isDown, edges.slice(3)]).toEqual([false, ['a up']]);
  });

  test.each([0, 16])('take 20 ms of chatter for one press, with %i ms of USB delay', async (delayMs) => {
    const { uno, edges } = await ready(rig);
    uno.faults.bounce(20);
    uno.faults.usbDelay(delayMs);
    for (let heldMs = 25; heldMs < 75; heldMs += 5) {
      uno.tapButton('a', heldMs);
      await uno.run(150);
    }
    expect(edges).toEqual(taps('a', 10));
  });

  test('neither lose nor stick on taps of 5 ms, even with every display drawing', async () => {
    const desk = await ready('console');
    for (let tap = 0; tap < 24; tap++) {
      for (const name of desk.parts.displays.keys()) desk.show(name, speckles(tap));
      desk.uno.tapButton('a', 5);
      await desk.uno.run(47);
    }
    expect(desk.edges).toEqual(taps('a', 24));
  });
});

describe('pots', () => {
  const rig = 'pots: { x: A0, y: { pin: A1, reversed: true } }';

  test('are steady under noise, follow within 100 ms, and reach both ends', async () => {
    const { uno, axes, parts } = await ready(rig);
    uno.faults.potNoise(4);
    for (const position of [0.125, 0, 0.8, 1]) {
      uno.setPot('x', position);
      uno.setPot('y', position);
      await uno.run(100);
      const counts = [axes.x.length, axes.y.length];
      for (const moves of [axes.x, axes.y]) {
        if (Number.isInteger(position)) expect(moves.at(-1)).toBe(position);
        else expect(moves.at(-1)).toBeCloseTo(position, 2);
      }
      await uno.run(500);
      expect([axes.x.length, axes.y.length]).toEqual(counts);
    }
    expect(parts.globals.pots.x).toBeInstanceOf(five.Sensor);
    expect(parts.globals.pots.x.value).toBeGreaterThan(1015);
  });

  test('with 15 counts of noise either way are found, follow, keep still and reach both ends', async () => {
    const { uno, axes, notices } = await start(rig, { prepare: (board) => void board.faults.potNoise(15) });
    await uno.run(700);
    for (const position of [0.125, 0, 0.8, 1]) {
      uno.setPot('x', position);
      await uno.run(250);
      const moves = axes.x.length;
      if (Number.isInteger(position)) expect(axes.x.at(-1)).toBe(position);
      else expect(Math.abs(axes.x.at(-1) - position)).toBeLessThan(0.02);
      await uno.run(700);
      expect(axes.x).toHaveLength(moves);
    }
    expect([axes.y.length, notices]).toEqual([1, []]);
  });

  test('are followed while they are being turned', async () => {
    const { uno, axes } = await ready(rig);
    for (let position = 0.5; position < 0.9; position += 0.01) {
      uno.setPot('x', position);
      await uno.run(10);
    }
    expect(axes.x.length).toBeGreaterThan(12);
    expect(axes.x).toEqual(axes.x.toSorted());
  });

  test('that float, from the start or later, move nothing and get one message each', async () => {
    const desk = await start(rig, { prepare: (uno) => void uno.faults.floatingPot('x') });
    const { uno, axes } = desk;
    await uno.run(300);
    uno.faults.floatingPot('y');
    await uno.run(5000);
    expect([axes.x.length, axes.y.length]).toEqual([0, 1]);
    expect(desk.notices).toEqual([expect.stringMatching(/pot x on A0 never rests/), expect.stringMatching(/y on A1/)]);
    uno.setPot('y', 1);
    uno.faults.floatingPot('y', false);
    await uno.run(120);
    expect(axes.y.at(-1)).toBe(1);
  });
});

describe('a joystick', () => {
  test('has a dead zone, and does not flicker at its edge', () => {
    expect(joystickDirection(0.7, 0.5, undefined)).toBeUndefined();
    expect(joystickDirection(0.8, 0.1, undefined)).toBe('up');
    expect(joystickDirection(0.75, 0.5, 'right')).toBe('right');
    expect(joystickDirection(0.6, 0.5, 'right')).toBeUndefined();
  });

  test('gives directions, but not while it is pressed', async () => {
    const { uno, edges } = await ready('joystick: { x: A0, y: A1, press: 2 }');
    for (const act of [
      () => uno.setJoystick(0, 0.5),
      () => uno.setJoystick(0.5, 0.5),
      () => (uno.setButton('a', true), uno.setJoystick(0.5, 1)),
    ]) {
      act();
      await uno.run(120);
    }
    expect(edges).toEqual([...taps('left'), 'a down']);
  });
});

describe('a 74HC165', () => {
  test('reads buttons held together while the matrix draws, on under 30% of the link', async () => {
    const desk = await ready('falling-blocks');
    const { uno, link } = desk;
    const before = link.bytesBySource.get('shift register');
    desk.show('matrix', speckles(1));
    for (const isDown of [true, false]) {
      for (const name of ['up', 'b'] as const) uno.setButton(name, isDown);
      await uno.run(65);
      expect(desk.edges.splice(0)).toEqual(['up', 'b'].map((name) => `${name} ${isDown ? 'down' : 'up'}`));
    }
    await uno.run(870);
    expect(link.bytesBySource.get('shift register') - before).toBeLessThan(0.3 * 5760);
    await desk.settle();
    expect([desk.showsItsPicture('matrix'), desk.edges, uno.pin(4).wasPulledUp]).toEqual([true, [], false]);
  });

  test('with pull-ups, and a button on its port, is read again after a reset', async () => {
    const desk = await ready(
      'shiftRegister: { data: 4, clock: 3, load: 12, pull: up, buttons: { a: A, b: F } }\nbuttons: { up: 5 }',
    );
    desk.uno.faults.reset();
    await desk.uno.until(() => desk.news.includes('back'));
    for (const name of ['a', 'up', 'b'] as const) {
      desk.uno.tapButton(name, 60);
      await desk.uno.run(150);
    }
    expect(desk.edges).toEqual([...taps('a'), ...taps('up'), ...taps('b')]);
  });
});
