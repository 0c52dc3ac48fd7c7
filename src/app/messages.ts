// What the terminal and the page can tell the console.
import * as z from 'zod';
import { allActions, axes } from '../core/controls.js';
import { slotNames } from '../engine/saves.js';

export const mostMessageBytes = 512;
const longestWord = 64;
const largestCoordinate = 255;
const brightestColour = 0xffffff;

const word = z.string().max(longestWord);
const fraction = z.number().min(0).max(1);
const coordinate = z.int().min(0).max(largestCoordinate);
const text = word.regex(/^\P{Cc}*$/u);
const place = { x: coordinate, y: coordinate };

/** All that a view can say, besides a game's own command. Nothing else gets through, such as an opponent's move. */
const viewMessage = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('ack') }),
  z.strictObject({ type: z.literal('key'), key: word, isDown: z.boolean() }),
  /** A press and release that counts however soon the next one comes. */
  z.strictObject({ type: z.literal('tap'), key: word }),
  z.strictObject({
    type: z.literal('button'),
    /** `pad` is the page's own controller. The others are parts of the rig. */
    on: z.enum(['pad', 'board', 'remote', 'joystick']),
    name: z.enum(allActions),
    isDown: z.boolean(),
  }),
  z.strictObject({ type: z.enum(['release', 'clear', 'erase']) }),
  z.strictObject({ type: z.literal('pot'), axis: z.enum(axes), value: fraction }),
  z.strictObject({ type: z.literal('joystick'), x: fraction, y: fraction }),
  z.strictObject({ type: z.literal('tilt'), x: fraction, y: fraction }),
  z.strictObject({ type: z.literal('encoder'), turn: z.literal([-1, 1]) }),
  z.strictObject({ type: z.literal('click'), display: word, ...place }),
  z.strictObject({
    type: z.literal('paint'),
    display: word,
    /** A stroke from here, so that a quick scribble stays within the rate. */
    from: z.strictObject(place),
    ...place,
    /** Null takes the paint off. */
    colour: z.int().min(0).max(brightestColour).nullable(),
  }),
  z.strictObject({ type: z.literal('play'), game: word, mode: z.int().min(0).optional() }),
  z.strictObject({ type: z.literal('continue'), slot: z.enum(slotNames) }),
  /** One of the entries of the menu that is up. */
  z.strictObject({ type: z.literal('choose'), index: coordinate }),
  /** For a high score's name: some letters, all of it so far, or all of it and Enter. With no text that is just Enter. */
  z.strictObject({ type: z.enum(['type', 'draft', 'name']), text }),
]);

/** What a game's own view sends: one of the game's `viewCommands`, on a cell. */
const viewCommand = z.strictObject({ type: word, ...place });

export type ViewCommand = z.infer<typeof viewCommand>;
export type ViewMessage = z.infer<typeof viewMessage>;
export type MessageOf<Type extends ViewMessage['type']> = Extract<ViewMessage, { type: Type }>;

type Ack = MessageOf<'ack'>;
export type InputMessage = (Exclude<ViewMessage, Ack> | { readonly type: 'command'; readonly command: ViewCommand }) & {
  /** The `progress.screen` that the player was looking at. A page is always a little behind. */
  readonly screen?: number;
};

const stamped = z.looseObject({ screen: z.int().optional() });

export function parseMessage(data: string, viewCommands: readonly string[]): InputMessage | Ack | undefined {
  try {
    const { screen, ...json } = stamped.parse(JSON.parse(data));
    const command = viewCommand.safeParse(json).data;
    if (command && viewCommands.includes(command.type)) return { type: 'command', command, screen };
    const message = viewMessage.safeParse(json).data;
    return message?.type === 'ack' ? message : message && { ...message, screen };
  } catch {
    // Not JSON, which is refused like any other malformed message.
    return undefined;
  }
}
