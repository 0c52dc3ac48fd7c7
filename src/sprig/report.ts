// What the sandbox says has changed. The game can have tampered with it, so all of it is checked.
import * as z from 'zod';
import { Fault } from '../sandbox/sandbox.js';

const mostCharacters = 4_000_000;
const side = z.number().int().min(0).max(10_000);
const level = z.number().int().min(0).max(255);
/** The web player takes '3' for 3, and draws nothing at a place that is no number. */
const place = z.union([z.number(), z.string().max(10).transform(Number), z.unknown().transform(() => NaN)]);

const reportSchema = z.object({
  view: z
    .object({
      width: side,
      height: side,
      background: z.string(),
      /** The legend's types, the topmost first. */
      order: z.string(),
      /** For each sprite, its tile counted row by row, and its type. */
      tiles: z.custom<readonly unknown[]>(Array.isArray),
      types: z.string(),
      texts: z.array(
        z.object({ x: place, y: place, color: z.tuple([level, level, level, level]), content: z.string() }),
      ),
    })
    .optional(),
  bitmaps: z.record(z.string().length(1), z.string()).optional(),
  /** One that is played 0 times has been ended. */
  tunes: z
    .array(z.object({ id: z.number(), text: z.string(), times: z.number() }))
    .max(50)
    .optional(),
});

export type Report = z.infer<typeof reportSchema>;
export type View = NonNullable<Report['view']>;

export function readReport(text: string | undefined = '{}'): Report {
  if (text.length > mostCharacters) throw new Fault('It has too many sprites, bitmaps or texts to draw. Remove some.');
  try {
    return reportSchema.parse(JSON.parse(text));
  } catch {
    throw new Fault("It has changed Sprig's own workings, and cannot be drawn.");
  }
}
