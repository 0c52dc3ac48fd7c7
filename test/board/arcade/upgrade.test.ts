import { ping } from '../../../src/board/arcade/commands.js';
import { bootSketch, consoleRig } from '../../sketches/bench.js';

test.each([
  [Infinity, 500_000],
  [300_000, 250_000],
  [115_200, 57_600],
])('with an adapter that holds %d baud, the session runs at %d', async (most, agreed) => {
  const sketch = await bootSketch();
  sketch.uno.faults.maxBaudRate(most);
  await sketch.upgrade();
  await sketch.send(ping());
  expect(sketch.dialect.baudRate).toBe(agreed);
  expect(sketch.reports('status').map(({ status }) => status.hasLost)).toEqual([false]);
});

test('stock firmware is told from the sketch without waiting for a timeout', async () => {
  const sketch = await bootSketch(consoleRig, { firmware: undefined });
  const startMs = sketch.uno.clock.now();
  await sketch.upgrade();
  expect(sketch.dialect).toBeUndefined();
  expect(sketch.uno.clock.now() - startMs).toBeLessThan(20);
});
