// The kinds of value that several parts' keys take.
import type { Action } from '../../core/controls.js';
import type { Line } from '../part.js';
import { type Field, type Fields, present, readEach, type Spellings } from './field.js';
import type { Mounting } from './mount.js';

/** Digits as a number. 06 can only be six, but 010 is eight in an Arduino sketch and ten anywhere else. */
export function decimal(field: Field, digits: string): number {
  if (/^0+[1-7][0-7]+$/.test(digits)) {
    field.refuse(
      `which could be ${Number(digits)} or, in octal, ${parseInt(digits, 8)}. Write it with no leading zero.`,
    );
  }
  return Number(digits);
}

export function wholeNumber(field: Field, least: number, most: number): number {
  const digits = /^\+?(\d+)(?:[.,]0)? ?(?:px|pixels?|leds?|modules?)?$/.exec(field.word)?.[1];
  const value = digits === undefined ? NaN : decimal(field, digits);
  return value >= least && value <= most
    ? value
    : field.refuse(`but it takes a whole number from ${least} to ${most}.`);
}

export function flag(field: Field | undefined): boolean {
  return field?.choice({ true: 'yes y on 1', false: 'no n off 0 none' }) === 'true';
}

/** "128x64", if that is how it is written. */
export function size(field: Field): { width: Field; height: Field } | undefined {
  const [, width, height] =
    /^(\d+) ?(?:[x×\ufffd*,]|by) ?(\d+)(?: ?px| ?pixels)?$/.exec(field.items.map(({ word }) => word).join()) ?? [];
  return width && height ? { width: field.withText(width), height: field.withText(height) } : undefined;
}

/** The key that names a part's chip, where one key of a rig file serves several. */
export const driverKey = { driver: 'chip controller' };

export const sizeKeys = { width: 'w columns cols', height: 'h rows', size: 'resolution dimensions' };

/** From `size`, or from `width` and `height`. */
export function dimensions(keys: Fields<keyof typeof sizeKeys>): Fields<'width' | 'height'> {
  if (!keys.size) return keys;
  if (keys.width ?? keys.height) keys.size.fail('is given as well as a width or height. Keep one or the other.');
  return size(keys.size) ?? keys.size.refuse('but it takes a width and a height, such as 8x8 or 128x64.');
}

/** "40%" as 40, if that is how it is written. */
export function percentage(field: Field): number | undefined {
  const digits = /^(\d+(?:[.,]\d\d?)?) ?(?:%|percent)$/.exec(field.word)?.[1];
  const percent = digits === undefined ? undefined : Number(digits.replace(',', '.'));
  return percent !== undefined && percent > 100 ? field.refuse('but the most is 100%.') : percent;
}

/** A brightness from 0 to 15, or a percentage. */
export function sixteenLevels(field: Field): number {
  const percent = percentage(field);
  return percent === undefined ? wholeNumber(field, 0, 15) : Math.round((percent * 15) / 100);
}

function rotation(field: Field): Mounting['rotation'] {
  if (field.isNone) return 0;
  if (field.match({ 'upside-down': '' })) return 180;
  const turn = /^([+-]?\d+)(?:\.0)? ?(?:°|o|deg|degrees)? ?(?:cw|clockwise|(ccw|(?:anti|counter)-?clockwise))?$/.exec(
    field.word,
  );
  const degrees = (Number(turn?.[1]) * (turn?.[2] ? -1 : 1) + 360) % 360;
  const quarters = [0, 90, 180, 270] as const;
  return (
    quarters.find((quarter) => quarter === degrees) ??
    field.refuse('but it takes degrees clockwise: 0, 90, 180 or 270.')
  );
}

export const mountingKeys = { rotation: 'rotate rotated angle', mirror: 'mirrored mirroring' };

export function mounting(keys: Fields<keyof typeof mountingKeys>): Mounting {
  return { rotation: keys.rotation ? rotation(keys.rotation) : 0, mirror: flag(keys.mirror) };
}

/** Whichever of hexadecimal and decimal the text can be. */
export function readings(word: string): number[] {
  const binary = /^0?b([01]{7,8})$/.exec(word)?.[1];
  if (binary) return [parseInt(binary, 2)];
  const hex = /^(?:0[x×]|\$|#)?([\da-f]+)(?:h|ul)?$/.exec(word)?.[1];
  if (!hex) return [];
  return /^\d+$/.test(word) ? [parseInt(hex, 16), Number(word)] : [parseInt(hex, 16)];
}

export function mountingLines({ rotation, mirror }: Mounting): Line[] {
  return [
    ['rotation', rotation, 'degrees clockwise: 0, 90, 180 or 270'],
    ['mirror', mirror],
  ];
}

/** Reads a number for each button, no two the same. */
export function distinctPerButton(
  keys: Fields<Action>,
  read: (field: Field) => number,
): Partial<Record<Action, number>> {
  const owners = new Map<number, Field>();
  return readEach(buttonKeys, (name) => {
    const field = present(keys[name]);
    if (!field) return undefined;
    const value = read(field);
    const owner = owners.get(value);
    if (owner) field.refuse(`which ${owner.path} already has (line ${owner.line}). Give each button its own.`);
    owners.set(value, field);
    return value;
  });
}

export const buttonKeys: Spellings<Action> = {
  up: '',
  down: '',
  left: '',
  right: '',
  a: 'dig buttona',
  b: 'flag buttonb',
  pause: '',
  restart: '',
};
