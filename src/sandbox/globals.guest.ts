// Runs inside the sandbox, before the script. It gives what a browser has and QuickJS lacks, and takes the place of
// QuickJS's own clock and chance. Nothing here is trusted: the limits are all kept outside.
import { random } from '../engine/random.js';
import type { Inside, Outside } from './sandbox.js';

type Handler = (...values: unknown[]) => unknown;

const scope = globalThis as unknown as { $outside?: Outside; $inside: Inside };
const outside = scope.$outside as Outside;
delete scope.$outside;

let seed = outside.seed();
Math.random = () => {
  const [value, next] = random(seed);
  seed = next;
  return value;
};

const epochMs = outside.epochMs();
const now = (): number => epochMs + Math.floor(outside.nowMs());
const RealDate = Date;
RealDate.now = now;
RealDate.prototype.constructor = globalThis.Date = new Proxy(RealDate, {
  construct: (_, values, made) => Reflect.construct(RealDate, values.length > 0 ? values : [now()], made),
  apply: () => new RealDate(now()).toString(),
});

function report(error: unknown): void {
  const { name, message, stack } = Object(error) as Partial<Error>;
  outside.report(typeof message === 'string' ? `${name ?? 'Error'}: ${message}` : shown(error), String(stack));
}

/** QuickJS says nothing of a promise that fails unheard, so an async handler's is listened to here. */
function call(handler: Handler, ...values: unknown[]): void {
  const result = handler(...values);
  if (result instanceof Promise) result.catch(report);
}

const timers = new Map<unknown, () => void>();
let lastTimer = 0;

const timerSetter =
  (repeats: boolean) =>
  (handler: unknown, delayMs?: unknown, ...values: unknown[]): number => {
    const id = ++lastTimer;
    // `setTimeout(move(), 100)` is a common slip, which a browser lets by.
    if (typeof handler !== 'function') return id;
    const refusal = outside.setTimer(id, Number(delayMs), Number(repeats));
    if (refusal) throw new RangeError(refusal);
    timers.set(id, () => {
      if (!repeats) timers.delete(id);
      call(handler as Handler, ...values);
    });
    return id;
  };
const setTimeout = timerSetter(false);

function clearTimer(id: unknown): void {
  if (timers.delete(id)) outside.clearTimer(id as number);
}

function shown(value: unknown): string {
  try {
    return typeof value === 'object' && !(value instanceof Error) ? JSON.stringify(value) : String(value);
  } catch {
    return '[object]';
  }
}

let mayPrint = true;
function print(...values: unknown[]): void {
  mayPrint &&= outside.print(values.map(shown).join(' ')) > 0;
}

function structuredClone(value: unknown, seen = new Map<unknown, unknown>()): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (seen.has(value)) return seen.get(value);
  if (value instanceof RealDate) return new RealDate(value);
  if (ArrayBuffer.isView(value)) return (value as Uint8Array).slice();
  const copy = value instanceof Map ? new Map() : value instanceof Set ? new Set() : Array.isArray(value) ? [] : {};
  seen.set(value, copy);
  const clone = (part: unknown): unknown => structuredClone(part, seen);
  if (value instanceof Map) value.forEach((part, key) => (copy as typeof value).set(clone(key), clone(part)));
  else if (value instanceof Set) value.forEach((part) => (copy as typeof value).add(clone(part)));
  else for (const [key, part] of Object.entries(value)) Reflect.set(copy, key, clone(part));
  return copy;
}

const quiet = 'assert clear count dir group groupCollapsed groupEnd table time timeEnd timeLog trace'.split(' ');
const frameMs = 16;

Object.assign(globalThis, {
  setTimeout,
  setInterval: timerSetter(true),
  clearTimeout: clearTimer,
  clearInterval: clearTimer,
  requestAnimationFrame: (handler: Handler) => setTimeout(() => handler(outside.nowMs()), frameMs),
  cancelAnimationFrame: clearTimer,
  queueMicrotask: (handler: Handler) => void Promise.resolve().then(handler).catch(report),
  structuredClone: (value: unknown) => structuredClone(value),
  performance: { now: () => outside.nowMs(), timeOrigin: epochMs },
  console: {
    ...Object.fromEntries(quiet.map((name) => [name, () => {}])),
    ...{ log: print, info: print, warn: print, error: print, debug: print },
  },
  alert: print,
  window: globalThis,
  navigator: { userAgent: 'j5-arcade' },
  reportError: report,
});

scope.$inside = { fire: (id) => timers.get(Number(id))?.(), report };
