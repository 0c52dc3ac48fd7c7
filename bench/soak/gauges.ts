import type { EventEmitter } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { median, report } from '../report.js';

export interface Reading {
  readonly heapBytes: number;
  readonly bufferBytes: number;
  readonly listeners: number;
  readonly handles: number;
}

const listenersOn = (emitter: EventEmitter) =>
  emitter.eventNames().reduce((count: number, name) => count + emitter.listenerCount(name), 0);

export async function takeReading({ arcade, connection }): Promise<Reading> {
  // Sockets take a moment to close, and buffers are freed a collection later than their owners.
  globalThis.gc();
  await delay(200);
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  const { board, io, transport } = arcade.linked;
  const emitters = [process, arcade, connection, connection.link, board, io, transport];
  return {
    heapBytes: heapUsed,
    bufferBytes: arrayBuffers,
    listeners: emitters.map(listenersOn).reduce((sum, count) => sum + count),
    handles: process.getActiveResourcesInfo().filter((kind) => /TCP|MessagePort/.test(kind)).length,
  };
}

export function reportGrowth(name: string, warm: Reading, last: Reading): void {
  report(`${name}: heap growth after warm-up`, (last.heapBytes - warm.heapBytes) / 1e6, 'MB', { atMost: 5 });
  report(`${name}: buffers' growth`, (last.bufferBytes - warm.bufferBytes) / 1e6, 'MB', { atMost: 5 });
  report(`${name}: listeners gained`, last.listeners - warm.listeners, '', { atMost: 0 });
  report(`${name}: sockets and ports gained`, last.handles - warm.handles, '', { atMost: 0 });
}

const lamp = {
  name: 'lamp',
  displays: ['pixels', 'matrix', 'oled'],
  unlisted: true,
  turnBased: true,
  start: () => false,
  update: (_, { held }) => held.has('up'),
  draw: (isLit, frame) => isLit && frame.set(0, 0),
};

/** The median of a few presses. A queue that grew anywhere between the pin and the LED would show here. */
export async function buttonToLightMs({ uno, arcade, idle }, chance): Promise<number> {
  arcade.engine.play(lamp);
  await idle();
  const isLit = () => uno.picture(arcade.engine.playedOn).pixels[0] !== 0;
  const timesMs: number[] = [];
  while (timesMs.length < 15) {
    await uno.run(50 + 50 * chance.fraction());
    const pressedMs = uno.clock.now();
    uno.setButton('up', true);
    await uno.until(isLit);
    timesMs.push(uno.clock.now() - pressedMs);
    uno.setButton('up', false);
    await uno.until(() => !isLit());
  }
  return median(timesMs);
}
