import { Pacer } from '../../src/engine/pacer.js';

function ticksIn(totalMs: number, stepMs: number, isUrgent = false): number {
  const pacer = new Pacer();
  return Array.from({ length: totalMs / stepMs }, () => pacer.due(stepMs, isUrgent).ticks).reduce((a, b) => a + b);
}

test.each([1, 4, 16, 25, 100])('timers %i ms coarse give sixty ticks a second', (stepMs) => {
  expect(ticksIn(10_000, stepMs)).toBe(600);
});

test('a press takes the next tick early, but presses cannot speed the game up', () => {
  expect(new Pacer().due(1, true).ticks).toBe(1);
  expect(ticksIn(10_000, 1, true)).toBe(601);
});

test('a hiccup is made up by a tenth of a second at most', () => {
  const pacer = new Pacer();
  expect([pacer.due(500), pacer.due(0)]).toEqual([
    { ticks: 6, stalled: false },
    { ticks: 0, stalled: false },
  ]);
});

test('a night asleep is one tick and a stall', () => {
  expect(new Pacer().due(8 * 3600_000)).toEqual({ ticks: 1, stalled: true });
});

test('a clock that goes back takes nothing away', () => {
  const pacer = new Pacer();
  expect([pacer.due(-5000).ticks, pacer.due(17).ticks]).toEqual([0, 1]);
});

test('waiting as long as it says always gives one tick', () => {
  const pacer = new Pacer();
  const ticks = Array.from({ length: 600 }, (_, at) => pacer.due(pacer.msUntilDue(at % 7 === 0), at % 7 === 0).ticks);
  expect(new Set(ticks)).toEqual(new Set([1]));
});
