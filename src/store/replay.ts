// The replay format. Its errors give a reason to go after the file's name, such as "it is damaged".
import * as z from 'zod/mini';
import { buttons, type ControlList, controlNames } from '../core/controls.js';
import { decodeText } from '../core/text.js';
import { type Recording, recordingLimits, ticksIn } from '../engine/recording.js';
import { checksum } from './storage.js';

const format = 'j5-arcade replay';
const version = 1;
/** The longest recording fits, even if every character of it takes three bytes. */
export const maxReplayBytes = 4 * recordingLimits.characters;
const widestScreen = 256;

const whole = (least: number, most: number) => z.int().check(z.gte(least), z.lte(most));
/** Stops at the first bad item. `z.array` collects an error for each, and half a million of them exhaust the heap. */
const listOf = <Item extends z.ZodMiniType>(item: Item) =>
  z.custom<z.infer<Item>[]>((value) => Array.isArray(value) && value.every((each) => z.validate(item, each)));
const ticks = whole(1, recordingLimits.ticks);
const side = whole(1, widestScreen);
const bits = z.optional(whole(0, 2 ** buttons.length - 1));
const buttonBits = { held: bits, pressed: bits, repeated: bits };
const controlList = listOf(z.enum(controlNames));
const axis = z.optional(z.number().check(z.gte(0), z.lte(1)));
// All that JSON.parse gives is JSON, so these two need only their outline checked.
const settings = z.object({});
const command = z.object({ type: z.string() });
const input = {
  ...buttonBits,
  player2: z.optional(z.object(buttonBits)),
  turn: z.optional(z.literal([-1, 1])),
  lag: z.optional(z.int().check(z.gte(0))),
  x: axis,
  y: axis,
  commands: z.optional(listOf(command)),
  clockMs: z.optional(z.number()),
};
const moment = { tick: z.int().check(z.gte(0)), state: z.unknown() };
const history = z.object({
  source: z.string(),
  from: z.optional(z.object(moment)),
  kinds: listOf(z.object(input)),
  order: z.string(),
  check: z.number(),
});

const recordingSchema = listOf(
  z.object({
    game: z.string(),
    display: z.string().check(z.regex(/^[a-z][a-z\d]{0,31}$/)),
    options: z.object({
      seed: z.number(),
      classic: z.boolean(),
      screen: z.object({ width: side, height: side, depth: z.enum(['mono', 'colour']) }),
      speed: z.object({ stepTicks: ticks, frameTicks: ticks }),
      controls: z.custom<ControlList>((value) => z.validate(controlList, value)),
      settings,
      revision: z.optional(z.int()),
      startMs: z.optional(z.number()),
    }),
    from: z.optional(z.object({ ...moment, history: z.optional(history) })),
    steps: listOf(z.object({ ticks, ...input })),
    source: z.optional(z.string()),
    checks: z.optional(listOf(z.number())),
  }),
);

const envelopeSchema = z.object({
  format: z.literal(format),
  version: z.number(),
  checksum: z.optional(z.unknown()),
  takes: z.optional(z.unknown()),
});

/** A file of nothing but `{}` takes thirty times its size to parse. No recording has this many, at two characters each. */
function hasTooManyObjects(bytes: Uint8Array): boolean {
  const [brace, bracket] = [0x7b, 0x5b];
  let count = 0;
  for (const byte of bytes) if (byte === brace || byte === bracket) count++;
  return count > recordingLimits.characters / 2;
}

export class NewerReplayError extends Error {}

/** Throws unless this is a replay, whole or damaged, of a version that we know. */
export function parseEnvelope(bytes: Uint8Array): z.infer<typeof envelopeSchema> {
  if (bytes.length > maxReplayBytes) throw new Error(`it is over ${maxReplayBytes / 1e6} MB`);
  if (hasTooManyObjects(bytes)) throw new Error('it holds more than a replay can');
  const text = decodeText(bytes);
  let envelope: z.infer<typeof envelopeSchema>;
  try {
    envelope = envelopeSchema.parse(JSON.parse(text));
  } catch (cause) {
    throw new Error(text.includes(format) ? 'it is damaged or cut short' : 'it is not a replay', { cause });
  }
  if (envelope.version > version) throw new NewerReplayError('it is from a newer j5-arcade');
  return envelope;
}

export function decodeReplay(bytes: Uint8Array): Recording {
  const { takes = null, checksum: expected } = parseEnvelope(bytes);
  const isIntact = checksum(JSON.stringify(takes)) === expected && z.validate(recordingSchema, takes);
  if (!isIntact || ticksIn(takes) > recordingLimits.ticks) throw new Error('it is damaged');
  if (takes.length === 0) throw new Error('no game was played in it');
  return takes;
}

export function encodeReplay(takes: Recording): Uint8Array {
  const envelope = { format, version, checksum: checksum(JSON.stringify(takes)), takes };
  return new TextEncoder().encode(`${JSON.stringify(envelope)}\n`);
}
