// What every chip's Johnny-Five `Led.Matrix` needs.
import type { Colour } from '../../graphics/colour.js';
import type { UserContext } from '../part.js';
import type { Display } from './display.js';

/** Takes a user's number, which should be below `limit`. */
export type NumberCheck = (limit: number, value: unknown, what: string) => number;

/** Johnny-Five passes over what is out of range, and programs that scroll count on that. */
export const anyNumber: NumberCheck = (_limit, value) => Number(value);

/** No colour removes the poke. */
export function pokeAt({ chip, pokes }: Display, pixel: number | undefined, colour: Colour | undefined): void {
  if (pixel === undefined) return;
  const [x, y] = [pixel % chip.screen.width, Math.floor(pixel / chip.screen.width)];
  if (colour === undefined) pokes.remove(x, y);
  else pokes.set(x, y, colour);
}

/** A method of `count` values. Johnny-Five's take a module first, or apply to every module when that is left out. */
export function perDevice(
  devices: number,
  number: NumberCheck,
  count: number,
  apply: (module: number, ...values: unknown[]) => void,
): PropertyDescriptor {
  return {
    writable: true,
    value(this: object, ...values: unknown[]) {
      if (values.length > count && values[0] !== undefined)
        apply(number(devices, values[0], 'The module'), ...values.slice(1));
      else for (let module = 0; module < devices; module++) apply(module, ...values);
      return this;
    },
  };
}

const moduleMethods = [
  'on',
  'off',
  'clear',
  'brightness',
  'blink',
  'led',
  'row',
  'column',
  'draw',
  'scanLimit',
  'send',
];

/** The library's own `device` has left out `draw`, `on` and the rest since it became a class. */
export function deviceMethod(devices: number, number: NumberCheck): PropertyDescriptor {
  return {
    value(this: object, module: unknown) {
      const index = number(devices, module, 'The module');
      const names = moduleMethods.filter((name) => name in this);
      return Object.fromEntries(names.map((name) => [name, Reflect.get(this, name).bind(this, index)]));
    },
  };
}

/** Gives the brightest level, up to the one wanted, that the rig's budget has room for. It says so the first time. */
export function withinBudget(
  { unusedMilliamps, notify }: UserContext,
  rigLevel: number,
  milliampsAt: (level: number) => number,
): (wanted: number) => number {
  let hasWarned = false;
  return (wanted) => {
    let level = wanted;
    while (milliampsAt(level) - milliampsAt(rigLevel) > unusedMilliamps) level--;
    if (level === wanted || hasWarned) return level;
    hasWarned = true;
    notify(
      `The rig's budget keeps the matrix at brightness ${level} of 15. For more, use an outside supply, and raise power.maxMilliamps and matrix.brightness.`,
    );
    return level;
  };
}
