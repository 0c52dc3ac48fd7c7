// What makes one copy of the page differ from another. The command and the page itself both write it.
import * as z from 'zod/mini';
import { UsageError } from '../core/errors.js';

const contentsSchema = z.object({
  games: z.array(z.object({ fileName: z.string(), text: z.string() })),
  /** A rig file's text, for somebody who has saved no rig of their own. */
  rig: z.optional(z.string()),
  /** Whether it opens on its first game, and not on the menu. */
  opensOnGame: z.optional(z.boolean()),
});

export type Contents = z.infer<typeof contentsSchema>;
export type GameText = Contents['games'][number];

export const mostGameBytes = 4_000_000;
export const contentsId = 'contents';
/** It comes before the script, so it is the first match. */
const block = new RegExp(`(<script type="application/json" id="${contentsId}">)[^<]*`);

/** With no `<` in it, nothing in a game can end the block. */
export function withContents(page: string, contents: Contents): string {
  const json = JSON.stringify(contents).replaceAll('<', '\\u003c');
  return page.replace(block, (_, start: string) => start + json);
}

export function parseContents(json: string): Contents {
  try {
    return contentsSchema.parse(JSON.parse(json));
  } catch (cause) {
    throw new UsageError('The games in this page have been damaged. Ask for a new copy.', { cause });
  }
}
