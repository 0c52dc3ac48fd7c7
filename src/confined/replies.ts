// The shape and size of all that may come out of the sandbox. Whatever is not named here is dropped.
import * as z from 'zod';
import { allActions, controlNames } from '../core/controls.js';
import { printable } from '../core/text.js';
import type { Command, Json } from '../engine/input.js';
import { limits } from './limits.js';

const cut = (most: number) => z.string().transform((text) => text.slice(0, most));
const shownText = (most: number) => cut(most).transform((text) => text.split('\n').map(printable).join('\n'));
const label = cut(limits.labelCharacters).transform(printable);
const line = shownText(limits.lineCharacters);
const listOf = <Item extends z.ZodType>(item: Item, most: number = limits.listItems) =>
  // The length is looked at first, so that a long list is not walked.
  z
    .custom<unknown[]>((list) => Array.isArray(list) && list.length <= most, `a list of at most ${most}`)
    .pipe(z.array(item));
const within = (least: number, most: number) => z.number().transform((value) => Math.min(most, Math.max(least, value)));
const flag = z
  .unknown()
  .transform((value) => (value === undefined ? undefined : Boolean(value)))
  .optional();

/** An object with one of these could not be copied or turned into text safely. */
const unsafeKeys = ['__proto__', 'toString', 'valueOf'];

export function isSafeData(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return true;
  if (depth >= limits.dataDepth || unsafeKeys.some((key) => Object.hasOwn(value, key))) return false;
  return Object.values(value).every((item) => isSafeData(item, depth + 1));
}

const dataOf = <Data>(isRight: (value: unknown) => boolean = () => true) =>
  z.custom<Data>(
    (value) => isRight(value) && isSafeData(value) && JSON.stringify(value).length <= limits.dataCharacters,
    `plain data of at most ${limits.dataCharacters / 1000} kB`,
  );
const isRecord = (value: unknown): boolean => typeof value === 'object' && value !== null && !Array.isArray(value);
const command = dataOf<Command>((value) => isRecord(value) && typeof Object(value).type === 'string');

const byte = z.number().transform((value) => value & 0xff);
const iconSide = z.int().min(0).max(8);
const icon = z
  .object({ width: iconSide, height: iconSide, pixels: listOf(z.number()), solid: listOf(byte).optional() })
  .transform(({ width, height, pixels, solid }) => ({
    width,
    height,
    pixels: Uint32Array.from({ length: width * height }, (_, at) => (pixels[at] ?? 0) & 0xffffff),
    ...(solid && { solid: Uint8Array.from(solid) }),
  }));
const words = listOf(label);
const onlyOf = (names: readonly string[]) => words.transform((list) => list.filter((name) => names.includes(name)));
/** The page must keep such keys as Tab and Escape. */
const keys = words.transform((list) => list.filter((key) => /^(.|up|down|left|right|enter|space)$/u.test(key)));

export const listing = z.object({
  outline: z.object({ fields: listOf(label, 1000), given: words, frameName: label, imported: words }),
  functions: listOf(label, 1000),
  /** `assertGame` looks at these more closely. */
  fields: z.object({
    name: z.string().min(1).max(limits.labelCharacters),
    title: label.optional(),
    summary: label.optional(),
    icon: icon.optional(),
    size: z.object({ width: z.number(), height: z.number() }).optional(),
    playsOn: listOf(z.union([label, z.object({ look: label.optional(), depth: label.optional() })])).optional(),
    displays: words.optional(),
    keys: listOf(
      z.object({ keys, actions: onlyOf(allActions).optional(), command: command.optional(), label: label.optional() }),
    ).optional(),
    controls: listOf(z.object({ needs: onlyOf(controlNames), help: label.default('') })).optional(),
    modes: listOf(z.object({ label, settings: dataOf(isRecord).default({}), icon: icon.optional() })).optional(),
    usesGestures: words.optional(),
    ...{ portrait: flag, turnBased: flag, unlisted: flag, unsaved: flag, hasTitleScreen: flag },
  }),
});

const note = z.object({ hertz: within(0, 20_000), ms: within(1, 64_000) });
const soundOf = (mostNotes: number) => z.union([label, listOf(note, mostNotes)]);

export const answers = z.object({
  outcome: z
    .object({
      headline: label,
      score: z.number().optional().catch(undefined),
      table: z
        .union([label, z.number().transform(String)])
        .optional()
        .catch(undefined),
      ...{ isTime: flag, isWin: flag, keepsPicture: flag },
    })
    .optional(),
  status: line.optional(),
  request: dataOf<Json>().optional(),
  /** Left out while it is the same, and null for silence. */
  music: soundOf(limits.tuneNotes).nullish(),
  sounds: listOf(soundOf(limits.soundNotes), limits.soundsPerTick).default([]),
  news: listOf(line, limits.newsLines + 1).default([]),
  wantsPause: z.boolean().default(false),
});

const place = within(-10_000, 10_000);
export const lettering = listOf(
  z.object({
    text: cut(limits.lineCharacters),
    x: place,
    y: place,
    scale: within(0, 256),
    align: z.enum(['left', 'centre', 'right']).catch('left'),
    isTiny: z.boolean(),
  }),
  400,
);

export const workAnswer = command.optional().catch(undefined);

const stack = cut(4000);
export const reply = z.object({
  value: z.unknown().optional(),
  error: z
    .object({
      message: line,
      name: label.optional(),
      stack: stack.optional(),
      field: label.optional(),
      isText: flag,
    })
    .optional(),
  warnings: listOf(
    z.object({ message: line, clue: z.union([z.object({ stack }), z.object({ name: label, text: line.optional() })]) }),
    10,
  ),
});

export type Thrown = NonNullable<z.infer<typeof reply>['error']>;
export type Answers = z.infer<typeof answers>;
