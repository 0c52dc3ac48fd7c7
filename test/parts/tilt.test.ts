import five from 'johnny-five';
import { SteadyAxis } from '../../src/parts/mpu6050/steady-axis.js';
import { adopting } from '../../src/repl/adopt.js';
import { arcadeHex } from '../sketches/raw-host.js';
import { type Desk, desks } from '../support/desk.js';
import { speckles } from '../support/frames.js';

const start = desks();
const firmwares = [
  ['stock firmware', undefined],
  ['our sketch', arcadeHex],
];
/** The chip may be out by 50 mg, which is a twentieth of an axis. */
const near = (position: number) => expect.closeTo(position, 0.85);
const latest = ({ axes }: Desk) => [axes.x.at(-1), axes.y.at(-1)];

async function tipped(desk: Desk, right: number, towards: number) {
  desk.uno.setTilt(right, towards);
  await desk.uno.run(200);
  return latest(desk);
}

async function ready(rig: string, options = {}): Promise<Desk> {
  const desk = await start(rig, options);
  await desk.uno.until(() => desk.axes.x.length > 0, 1000);
  return desk;
}

test.each(firmwares)('on %s, it is steady at rest and follows a tilt while an OLED draws', async (_, firmware) => {
  const desk = await ready('oled: yes\ntilt: { address: 0x69 }', { firmware });
  const { tilt } = desk.parts.globals;
  desk.show('oled', speckles(1));
  await desk.uno.run(500);
  expect(desk.axes).toEqual({ x: [near(0.5)], y: [near(0.5)] });
  desk.show('oled', speckles(2));
  expect(await tipped(desk, 40, -15)).toEqual([1, near(0.24)]);
  // An axis that points down reads less than nothing.
  expect([tilt instanceof five.IMU, tilt.accelerometer.x, tilt.thermometer.celsius]).toEqual([true, near(-0.64), 24]);
  await desk.settle();
  expect([desk.showsItsPicture('oled'), desk.notices, desk.uno.stats.uartOverruns]).toEqual([true, [], 0]);
});

test.each(['rotation: 90', 'rotation: 270, mirror: yes'])('with %s, right is still right', async (mounting) => {
  expect(await tipped(await ready(`tilt: { ${mounting} }`), 40, -40)).toEqual([1, 0]);
});

test('a module that is turned a quarter clockwise has its X arrow towards the player', async () => {
  const desk = await ready('tilt: { rotation: 90 }');
  await tipped(desk, 0, 30);
  expect(desk.parts.globals.tilt.accelerometer.x).toEqual(near(-0.5));
});

test.each(firmwares)(
  'on %s, it is woken again after a loose wire or a pulled cable, and is missed once',
  async (_, firmware) => {
    const desk = await ready('tilt: yes', { firmware });
    const { uno } = desk;
    uno.faults.looseTilt();
    await uno.run(700);
    expect(latest(desk)).toEqual([undefined, undefined]);
    uno.faults.looseTilt(false);
    uno.setTilt(-40, 0);
    await uno.until(() => latest(desk)[0] === 0, 4000);

    uno.faults.unplug();
    await uno.run(50);
    uno.faults.plug();
    uno.setTilt(40, 0);
    await uno.until(() => latest(desk)[0] === 1, 2000);
    expect(desk.notices).toEqual([expect.stringMatching(/^No tilt sensor answers at 0x68.*try address 0x69/)]);
  },
);

test('noise on the wire does not move it', async () => {
  const desk = await ready('tilt: yes');
  desk.uno.faults.noise({ fromBoard: 0.003 });
  await desk.uno.run(2500);
  expect([desk.axes.x.length, desk.axes.y.length]).toEqual([1, 1]);
});

test('a stuck bus lets go of its axes', async () => {
  const desk = await ready('tilt: yes', { firmware: arcadeHex });
  desk.uno.faults.stuckI2c();
  await desk.uno.until(() => desk.notices.length > 0, 3000);
  await desk.uno.run(50);
  expect(latest(desk)).toEqual([undefined, undefined]);
});

test('one that loses its power for a moment is woken with no message', async () => {
  const desk = await ready('tilt: yes');
  desk.uno.faults.looseTilt();
  desk.uno.faults.looseTilt(false);
  desk.uno.setTilt(40, 0);
  await desk.uno.until(() => latest(desk)[0] === 1, 1000);
  expect(desk.notices).toEqual([]);
});

test("a user's own Accelerometer for the same chip shares its readings", async () => {
  const desk = await ready('tilt: yes');
  const own = new (adopting(five, desk.parts.adoptions).Accelerometer)({
    controller: 'MPU6050',
    board: desk.linked.board,
  });
  await tipped(desk, 0, 30);
  expect([own.y, desk.notices]).toEqual([near(0.5), []]);
});

test('a trembling hand gives a steady value, before and after a move, and a slow move is followed', () => {
  const axis = new SteadyAxis();
  /** Forty readings a second, swaying by a degree and a quarter either way. */
  const hold = (seconds: number, from: number, to = from) =>
    Array.from({ length: 40 * seconds }, (_, at) => {
      axis.read(from + ((to - from) * at) / (40 * seconds) + 0.021 * Math.sin(at / 4));
      return axis.position;
    });
  expect(new Set(hold(5, 0.5))).toEqual(new Set([0.5]));
  hold(3, 0.5, 0.8);
  expect([...new Set(hold(5, 0.8).slice(40))]).toEqual([expect.closeTo(0.8, 1)]);
});
