import { Connection } from '../../../src/link/connection/connection.js';
import { openBoard } from '../../../src/link/connection/find-board.js';
import { bootSketch, consoleRig, firstArcadeHex, startUno } from '../../sketches/raw-host.js';
import { meddled } from '../../support/ports.js';

async function connect(uno, provider = uno) {
  const { signal } = new AbortController();
  const board = await uno.runUntilSettled(openBoard(provider, 'virtual', signal));
  const connection = await uno.runUntilSettled(Connection.to({ provider, isNamed: true }, board, signal));
  const { dialect } = connection.link;
  await connection.close();
  return dialect;
}

test.each([
  [Infinity, 500_000],
  [300_000, 250_000],
  [115_200, 57_600],
])('with an adapter that holds %d baud, the session runs at %d', async (most, agreed) => {
  const sketch = await bootSketch();
  sketch.uno.faults.maxBaudRate(most);
  await sketch.upgrade();
  await sketch.send([0xf5, 13, 1]);
  expect(sketch.dialect.baudRate).toBe(agreed);
  expect(sketch.uno.pin(13).level).toBe(true);
});

test('stock firmware is told from the sketch without waiting for a timeout', async () => {
  const sketch = await bootSketch(consoleRig, { firmware: undefined });
  const startMs = sketch.uno.clock.now();
  await sketch.upgrade();
  expect(sketch.dialect).toBeUndefined();
  expect(sketch.uno.clock.now() - startMs).toBeLessThan(20);
});

test('noise that passes while rates are being tried costs no speed', async () => {
  const sketch = await bootSketch();
  const { clock, faults } = sketch.uno;
  clock.after(4, () => faults.noise({ toBoard: 0.05 }));
  clock.after(1500, () => faults.noise({}));
  const startMs = clock.now();
  await sketch.upgrade();
  expect(clock.now() - startMs).toBeGreaterThan(1500);
  expect(sketch.dialect.baudRate).toBe(500_000);
});

test('a line that stays noisy is named as such', async () => {
  const sketch = await bootSketch();
  sketch.uno.clock.after(4, () => sketch.uno.faults.noise({ toBoard: 0.05 }));
  await expect(sketch.upgrade()).rejects.toThrow('virtual keeps losing or spoiling bytes. Try a shorter cable');
});

test.each(['16u2', 'ch340', 'ftdi'])('the sketch connects through a %s', async (adapter) => {
  expect(await connect(await startUno({ adapter }))).toMatchObject({ baudRate: 500_000, revision: 3 });
});

test.each(['ch340', 'ftdi'])('its first revision still connects through a %s', async (adapter) => {
  const uno = await startUno({ adapter, firmware: firstArcadeHex });
  expect(await connect(uno)).toMatchObject({ baudRate: 500_000, revision: 1 });
});

// With one seed the handshake fails, and with the other it gets through by luck.
test.each([1, 2])('on a genuine Uno, its first revision is named as the cause (seed %i)', async (seed) => {
  await expect(connect(await startUno({ seed, firmware: firstArcadeHex }))).rejects.toThrow(
    'The first version of our sketch does that on a genuine Uno: run "j5-arcade flash --firmware arcade --port virtual"',
  );
});

/** A board that is handed nothing for a while, from the host's nth write on, and then all of it. */
async function stalling(nthWrite, stallMs) {
  const uno = await startUno();
  let writes = 0;
  let held;
  function toBoard(bytes) {
    if (++writes === nthWrite) {
      held = [];
      uno.clock.after(stallMs, () => {
        provider.forge(held);
        held = undefined;
      });
    }
    held?.push(...bytes);
    return held ? [] : bytes;
  }
  const provider = meddled(uno, { toBoard });
  return { uno, provider };
}

// The writes are two of the handshake's, then the identity query, the opening of the session and its test.
test.each([1, 2, 3, 4, 5])('a stall of 900 ms at write %i does not make the sketch pass for stock', async (nth) => {
  const { uno, provider } = await stalling(nth, 900);
  expect(await connect(uno, provider)).toMatchObject({ name: 'arcade', baudRate: 500_000 });
});

test('a board that stops answering when asked what it is, is not taken for stock either', async () => {
  const { uno, provider } = await stalling(3, 10_000);
  await expect(connect(uno, provider)).rejects.toThrow('virtual keeps losing or spoiling bytes');
});

test.each([
  ['up', Infinity, 1],
  ['back down', 250_000, 2],
])('unplugging as the rate goes %s is named as such', async (_, most, nthChange) => {
  const { uno, port, upgrade } = await bootSketch();
  uno.faults.maxBaudRate(most);
  const setBaudRate = port.setBaudRate.bind(port);
  let changes = 0;
  port.setBaudRate = (rate) => (++changes === nthChange && uno.faults.unplug(), setBaudRate(rate));
  await expect(upgrade()).rejects.toThrow('virtual was unplugged before the board answered');
});
