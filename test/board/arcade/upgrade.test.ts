import { bootSketch, consoleRig } from '../../sketches/raw-host.js';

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
