// The games in the files and folders that the user names.
import { type Dirent, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describeSource, type GameSource } from '../../../app/game-sources.js';
import { codeOf, reasonFor, UsageError } from '../../../core/errors.js';
import { decodeText, listed, printable } from '../../../core/text.js';
import type { Notify } from '../../../store/storage.js';
import { readLimited } from '../read-limited.js';
import { shortPath } from '../own-game/compile.js';

export const mostGames = 5000;
const mostEntries = 50_000;
const deepestFolder = 3;
/** As much of a file as is read to describe it. */
const describedBytes = 4_000_000;
const mostNamedInMessage = 3;

export const isScriptName = (name: string): boolean => /\.[cm]?[jt]s$/i.test(name);
const isBesideGames = (name: string): boolean =>
  /^\.|^node_modules$|^__MACOSX$|\.(d|test|spec|config)\.\w+$/.test(name);

export const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** A file that cannot be read is listed all the same. Choosing it then says what is wrong. */
export function readSource(path: string, folders: readonly string[] = []): GameSource {
  try {
    return describeSource(path, decodeText(readLimited(path, describedBytes)), folders);
  } catch {
    return { ...describeSource(path, '', folders), isGame: true };
  }
}

interface Script {
  readonly path: string;
  readonly folders: readonly string[];
}

function scriptsIn(root: string, notify: Notify): Script[] {
  let entriesSeen = 0;
  const entriesOf = (folder: string): Dirent[] => {
    try {
      return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (cause) {
      const problem = printable(`Cannot read ${shortPath(folder)}: ${reasonFor(cause)}.`);
      if (folder === root) throw new UsageError(problem, { cause });
      notify(`${problem} Its games are left out.`);
      return [];
    }
  };
  const walk = (folders: readonly string[]): Script[] =>
    entriesOf(join(root, ...folders)).flatMap((entry) => {
      if (++entriesSeen > mostEntries) {
        throw new UsageError(printable(`${root} holds over ${mostEntries} files. Name the folder that has the games.`));
      }
      if (isBesideGames(entry.name)) return [];
      if (entry.isDirectory()) return folders.length < deepestFolder ? walk([...folders, entry.name]) : [];
      return isScriptName(entry.name) ? { path: join(root, ...folders, entry.name), folders } : [];
    });
  return walk([]);
}

function checkCount(count: number): void {
  if (count > mostGames) throw new UsageError(`That is ${count} files, and the menu takes ${mostGames}. Name fewer.`);
}

function gamesInFolder(folder: string, notify: Notify): GameSource[] {
  const scripts = scriptsIn(folder, notify);
  checkCount(scripts.length);
  const sources = scripts.map(({ path, folders }) => readSource(path, folders));
  const others = sources.filter(({ isGame }) => !isGame).map(({ path }) => basename(path));
  if (others.length === sources.length) {
    const fix = 'A game is a .js or .ts file: "j5-arcade new my-game.js" writes one.';
    throw new UsageError(printable(`There is no game in ${folder}. ${fix}`));
  }
  if (others.length > 0) {
    const more = others.length - mostNamedInMessage;
    const names = listed([...others.slice(0, mostNamedInMessage), ...(more > 0 ? [`${more} more`] : [])], 'and');
    notify(printable(`Left out, since they export no game with a draw(): ${names}.`));
  }
  return sources.filter(({ isGame }) => isGame);
}

/** Windows' shells leave `games\*.js` as it is typed. */
function expanded(path: string): string[] {
  const pattern = basename(path);
  if (!pattern.includes('*') || !isFolder(dirname(path))) return [path];
  const matcher = new RegExp(`^${pattern.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}$`, 'i');
  const names = readdirSync(dirname(path)).filter((name) => matcher.test(name) && !isBesideGames(name));
  return names.length > 0 ? names.sort().map((name) => join(dirname(path), name)) : [path];
}

function gamesAt(path: string, notify: Notify): GameSource[] {
  try {
    if (statSync(path).isDirectory()) return gamesInFolder(path, notify);
  } catch (cause) {
    if (cause instanceof UsageError) throw cause;
    const reason = codeOf(cause) === 'ENOENT' ? 'there is no such file or folder' : reasonFor(cause);
    throw new UsageError(printable(`Cannot read ${path}: ${reason}.`), { cause });
  }
  if (isScriptName(path)) return [readSource(path)];
  throw new UsageError(printable(`${path} is not a game. Name .js or .ts files, or a folder of them.`));
}

/** Each file once, however often it is named. */
export function findGames(paths: readonly string[], notify: Notify): GameSource[] {
  const named = paths.flatMap(expanded);
  checkCount(named.length);
  const found = new Map(named.flatMap((path) => gamesAt(path, notify)).map((source) => [source.path, source]));
  checkCount(found.size);
  return [...found.values()];
}
