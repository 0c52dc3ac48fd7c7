// What the menu calls a user's game, told from its file's text. Nothing here runs a game.
import { printable } from '../core/text.js';
import { titleOf } from '../engine/game.js';
import type { Listing } from '../engine/listing.js';
import { games } from '../games/index.js';
import { isSprigGame, sprigHeader, sprigName } from '../sprig/header.js';

/** One file, as far as it has been read. */
export interface GameSource extends Omit<Listing, 'name'> {
  readonly path: string;
  /** The name that it has when it is played by itself, if the text shows that. */
  readonly ownName?: string;
  /** Its `title` is only its file's name. */
  readonly isUntitled?: boolean;
  /** Whether it looks like a game, and not like a file that one imports. */
  readonly isGame: boolean;
}

const longestName = 60;
// These can be a file's name on any system, and be typed.
const usableName = /^(?!(con|prn|aux|nul|com\d|lpt\d)$)[\p{L}\p{N}]([\p{L}\p{M}\p{N} _-]{0,58}[\p{L}\p{M}\p{N}])?$/iu;

export const stemOf = (path: string): string => (path.split(/[\\/]/).at(-1) ?? '').replace(/\.\w+$/, '');

const tokens = /\/\/.*|\/\*[^]*?(?:\*\/|$)|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`(?:\\[^]|[^`\\])*`|[\w$]+|\S/g;

/** The text in a string's token, if it is short and needs no working out. */
function textIn(token: string): string | undefined {
  const text = /^(['"`])(.+)\1$/.exec(token)?.[2]?.replace(/\\(['"`])/g, '$1');
  return text && text.length <= longestName && !/\\|\$\{/.test(text) ? printable(text).trim() : undefined;
}

/**
 * The fields of the object that is exported, or else of the last that has a `draw`, with the text of those that are
 * plain strings. A level's title or a monster's name is not the game's. The file may be TypeScript, or half written, so
 * it is not parsed.
 */
function fieldsIn(text: string): ReadonlyMap<string, string | undefined> {
  const words = (text.match(tokens) ?? []).filter((token) => !/^\/[/*]/.test(token));
  const open: Map<string, string | undefined>[] = [];
  let exported, drawing;
  for (const [at, word] of words.entries()) {
    const [before = '', next, value = '', after = ''] = [words[at - 1], ...words.slice(at + 1, at + 4)];
    if (word === '}') open.pop();
    else if (word === '{') {
      open.push(new Map());
      if (before === 'default' || (before === '=' && words[at - 2] === 'exports')) exported = open.at(-1);
    } else if (before === '{' || before === ',') {
      const key = textIn(word) ?? word;
      if (next === ':' || key === 'draw') open.at(-1)?.set(key, /^[,}]$/.test(after) ? textIn(value) : undefined);
      if (key === 'draw') drawing = open.at(-1);
    }
  }
  return exported ?? drawing ?? new Map();
}

/** `folders` are those between the one that was named and the file. They become its groups. */
export function describeSource(path: string, text: string, folders: readonly string[] = []): GameSource {
  const stem = printable(stemOf(path));
  const groups = folders.map(printable);
  if (isSprigGame(text)) {
    const { title = stem, author, tags } = sprigHeader(text);
    return { path, title, author, tags: [...groups, ...tags], ownName: sprigName(path), isGame: true };
  }
  const isGame = /\bdraw\b/.test(text) && /\bexport\s+default\b|\bmodule\.exports\b|\bname\s*:/.test(text);
  const fields = fieldsIn(isGame ? text : '');
  // The file that stands for a kept game of several files has only a comment.
  const title = fields.get('title') ?? textIn(/^\/\/ title: (".*")$/m.exec(text)?.[1] ?? '');
  return { path, title: title ?? stem, isUntitled: !title, tags: groups, ownName: fields.get('name'), isGame };
}

function fileName(path: string): string {
  const words =
    stemOf(path)
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const name = words.join('-').slice(0, longestName - 8);
  return usableName.test(name) ? name : 'game';
}

/** Whether `withNames` could have given this name to that file's game in place of its own. */
export const isNamedAfter = (name: string, path: string): boolean =>
  [name, name.replace(/-\d+$/, '')].includes(fileName(path));

/**
 * Scores and saves go by a game's name, so no two may share one. A game keeps its own if it can. A class that starts
 * from one example has thirty games of one name, and those go by their files' names.
 */
export function withNames<Source extends GameSource>(sources: readonly Source[]): (Source & Listing)[] {
  const counts = new Map<string | undefined, number>();
  const keyOf = ({ ownName }: GameSource): string | undefined => ownName?.toLowerCase();
  for (const source of sources) counts.set(keyOf(source), (counts.get(keyOf(source)) ?? 0) + 1);
  const ours = games.map(({ name }) => name);
  const ownNameOf = ({ ownName = '' }: GameSource): string | undefined => {
    const key = ownName.toLowerCase();
    return usableName.test(ownName) && counts.get(key) === 1 && !ours.includes(key) ? ownName : undefined;
  };
  const taken = new Set([...ours, ...sources.map((source) => ownNameOf(source)?.toLowerCase())]);
  const unused = (wanted: string): string => {
    let name = wanted;
    for (let count = 2; taken.has(name); count++) name = `${wanted}-${count}`;
    taken.add(name);
    return name;
  };
  return sources.map((source) => {
    const ownName = ownNameOf(source);
    // The game itself shows its name where it has no title.
    const title = source.isUntitled && ownName ? ownName : source.title;
    return { ...source, title, name: ownName ?? unused(fileName(source.path)) };
  });
}

/** Games with one title are told apart by their names, or by a number where there is an author to show too. */
export function withDistinctTitles<Item extends Listing>(listings: readonly Item[]): Item[] {
  const titles = [...games.map(titleOf), ...listings.map(({ title }) => title)].map((title) => title.toLowerCase());
  return listings.map((listing, at) => {
    const { title, author, name } = listing;
    const key = title.toLowerCase();
    if (titles.indexOf(key) === titles.lastIndexOf(key)) return listing;
    const place = titles.slice(0, games.length + at + 1).filter((other) => other === key).length;
    const mark = author ? place : name === key ? 'yours' : name;
    return { ...listing, title: `${title} (${mark})` };
  });
}
