// What Johnny-Five and its display libraries take from Node. The build puts these in place of the globals.
import { Buffer } from 'buffer';
import process from 'process';

const waiting = new Map<number, () => void>();
const { port1, port2 } = new MessageChannel();
let lastId = 0;

port1.onmessage = ({ data: id }: MessageEvent<number>) => {
  const callback = waiting.get(id);
  waiting.delete(id);
  callback?.();
};

/** A message comes at once, where a timer inside a timer would wait 4 ms. */
export function setImmediate<Args extends unknown[]>(callback: (...args: Args) => void, ...args: Args): number {
  waiting.set(++lastId, () => callback(...args));
  port2.postMessage(lastId);
  return lastId;
}

export const clearImmediate = (id: number): void => void waiting.delete(id);

function hrtime([seconds, nanoseconds] = [0, 0]): [number, number] {
  const sinceNs = Math.round(performance.now() * 1e6) - seconds * 1e9 - nanoseconds;
  return [Math.floor(sinceNs / 1e9), sinceNs % 1e9];
}

function nextTick<Args extends unknown[]>(callback: (...args: Args) => void, ...args: Args): void {
  queueMicrotask(() => callback(...args));
}

Object.assign(process, { hrtime, nextTick });

export { Buffer, process };
