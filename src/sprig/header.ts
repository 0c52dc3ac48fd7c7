// What can be told about a Sprig game from its text alone. Nothing here runs it, or loads the code that could.
import { printable } from '../core/text.js';

/** From the comment at the top of a game. Whatever it leaves out is undefined, or empty. */
export interface SprigHeader {
  readonly title?: string;
  readonly author?: string;
  readonly description?: string;
  readonly tags: readonly string[];
}

/** A few games put their instructions first, but every header in the gallery is within this many characters. */
const headerCharacters = 8000;
const longest = { title: 60, author: 60, description: 300, tags: 200, addedOn: 20 };

function field(text: string, name: keyof typeof longest): string | undefined {
  const value = new RegExp(`@${name}\\b:?(.*)`).exec(text.slice(0, headerCharacters))?.[1] ?? '';
  const words = value.replace(/\*\/.*/, '').replace(/\s+/g, ' ');
  return printable(words.trim().slice(0, longest[name])) || undefined;
}

/**
 * Whether this is a game for Sprig, and not in our own format. Only Sprig games are confined, so a file that looks like
 * one is taken for one, whatever it imports or exports.
 */
export function isSprigGame(text: string): boolean {
  if (field(text, 'title') && field(text, 'addedOn')) return true;
  if (/\bsetLegend\b/.test(text) && /\b(bitmap|map)`/.test(text)) return true;
  return !/\bexports?\b/.test(text) && /\b(setLegend|setMap|onInput|addText|playTune)\s*\(/.test(text);
}

export function sprigHeader(text: string): SprigHeader {
  const tags = (field(text, 'tags') ?? '').toLowerCase().match(/[\p{L}\d][\p{L}\d -]*/gu) ?? [];
  return {
    title: field(text, 'title'),
    author: field(text, 'author'),
    description: field(text, 'description'),
    tags: [...new Set(tags.map((tag) => tag.trim()))],
  };
}

/** The name for the game in a file: `sprig-crossy-road` for `Crossy Road.js`. Sprig's `pong.js` is then not our Pong. */
export function sprigName(path: string): string {
  const stem = (path.split(/[\\/]/).at(-1) ?? '').replace(/\.\w+$/, '').normalize('NFD');
  const words = stem
    .toLowerCase()
    .replace(/['\p{M}]/gu, '')
    .match(/[a-z\d_]+/g) ?? ['game'];
  return ['sprig', ...words].join('-').slice(0, 60);
}
