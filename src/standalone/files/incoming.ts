// Works out where a file that the user has given belongs. Nothing here stores anything, or runs it.
import { describeSource, stemOf, withNames } from '../../app/game-sources.js';
import { messageOf } from '../../core/errors.js';
import { decodeText } from '../../core/text.js';
import { games } from '../../games/index.js';
import { pathOfSave } from '../../store/saved-games.js';
import { pathOfScore } from '../../store/scores.js';
import { baseName, isSafePath, type Kind, kindOf, kinds, sizeInWords } from './layout.js';
import { entriesIn, type ZipEntry } from './zip.js';

export interface DataFile {
  readonly path: string;
  readonly bytes: Uint8Array;
}

export interface Incoming {
  readonly files: readonly DataFile[];
  /** What a zip holds that is left out, each as "NAME: why". */
  readonly skipped: readonly string[];
}

export const mostZipBytes = 200_000_000;
export const mostZipFiles = 10_000;

/** What a computer adds to a folder, and what the console keeps only for its own convenience. */
const noise = /\/$|(^|\/)(__MACOSX\/|\.[^./]|Thumbs\.db$|desktop\.ini$|ports\/\w+\.txt$|(menu|two-boards)\/\w+\.json$)/;

function checkSize(size: number, { mostBytes }: Pick<Kind, 'mostBytes'>): void {
  if (size > mostBytes) throw new Error(`it is over ${sizeInWords(mostBytes)}`);
}

function jsonIn(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(decodeText(bytes));
  } catch {
    return undefined;
  }
}

/** A kept game goes by its file's name, and no two games may share one. */
function gamePath(fileName: string, bytes: Uint8Array): string {
  if (!games.some(({ name }) => name === stemOf(fileName).toLowerCase())) return `games/${fileName}`;
  const [source] = withNames([describeSource(fileName, decodeText(bytes))]);
  return `games/${source?.name}${fileName.slice(fileName.lastIndexOf('.'))}`;
}

/** A score or a save is known by what is in it, since a browser renames a second download. */
function jsonPath(fileName: string, bytes: Uint8Array): string {
  const json = jsonIn(bytes);
  const version: unknown = Reflect.get(Object(json), 'version');
  if (typeof version === 'number' && version > 1) throw new Error('it is from a newer j5-arcade');
  const path = version === 1 ? (pathOfSave(json) ?? pathOfScore(json, fileName)) : undefined;
  if (path === undefined) throw new Error('it is not a score or a saved game, or it is damaged');
  return path;
}

function singlePath(fileName: string, bytes: Uint8Array): string {
  const name = fileName.replace(/\.(old|damaged)-\d+$/, '');
  if (!isSafePath(`pictures/${name}`)) throw new Error('its name would not do on every computer. Rename it');
  if (kindOf(`games/${name}`)) return gamePath(name, bytes);
  if (kindOf(`pictures/${name}`) === kinds.picture) return `pictures/${name}`;
  if (/\.ya?ml$/i.test(name)) return 'rig.yaml';
  if (/\.json$/i.test(name)) return jsonPath(name, bytes);
  throw new Error('it is not a game, a rig, a picture, a score, a saved game, a replay or a zip of those');
}

/** The zip may hold the data folder's files, or the folder itself under any name. */
function placeInFolder(name: string): string | undefined {
  const names = name.split('/');
  return names.map((_, at) => names.slice(at).join('/')).find((path) => kindOf(path));
}

function unpacked(entry: ZipEntry, all: readonly ZipEntry[]): DataFile {
  if (!isSafePath(entry.name)) throw new Error('its path is not one that a data folder can have');
  const place = placeInFolder(entry.name);
  const ownFolder = `${entry.name.replace(/\.cjs$/, '')}/`;
  if (
    entry.name.endsWith('.cjs') &&
    place?.startsWith('games/') &&
    all.some(({ name }) => name.startsWith(ownFolder))
  ) {
    throw new Error('it is made of several files. In Node, export can put such a game in a page');
  }
  const kind = place === undefined ? undefined : kindOf(place);
  checkSize(entry.size, kind ?? kinds.picture);
  if (place === undefined && /(^|\/)games\/[^/]+\//.test(entry.name)) throw new Error('it is part of a larger game');
  const bytes = entry.read();
  const isTakenAsItIs = place !== undefined && (kind === kinds.draft || kind === kinds.older);
  return isTakenAsItIs ? { path: place, bytes } : single(baseName(entry.name), bytes);
}

function single(fileName: string, bytes: Uint8Array): DataFile {
  const path = singlePath(fileName, bytes);
  checkSize(bytes.length, kindOf(path) ?? kinds.picture);
  return { path, bytes };
}

function fromZip(zip: Uint8Array): Incoming {
  const entries = entriesIn(zip)
    // Windows PowerShell writes its own kind of slash.
    .map((entry) => ({ ...entry, name: entry.name.replaceAll('\\', '/').replace(/^\.\//, '') }))
    .filter(({ name }) => !noise.test(name));
  if (entries.length === 0) throw new Error('there is nothing in it');
  if (entries.length > mostZipFiles) throw new Error(`it holds more than ${mostZipFiles} files`);
  const size = entries.reduce((sum, entry) => sum + entry.size, 0);
  if (size > mostZipBytes) throw new Error(`it unpacks to over ${sizeInWords(mostZipBytes)}`);
  const files: DataFile[] = [];
  const skipped: string[] = [];
  for (const entry of entries) {
    try {
      files.push(unpacked(entry, entries));
    } catch (error) {
      skipped.push(`${entry.name}: ${messageOf(error)}`);
    }
  }
  return { files, skipped };
}

export const isZip = (fileName: string): boolean => /\.zip$/i.test(fileName);

/** Refuses, before it is read, a file that is too large to be anything. */
export function checkFileSize(fileName: string, size: number): void {
  checkSize(size, isZip(fileName) ? { mostBytes: mostZipBytes } : kinds.picture);
}

/** Throws a reason, such as "it is over 4 MB", if none of it can be taken. */
export function incoming(fileName: string, bytes: Uint8Array): Incoming {
  return isZip(fileName) ? fromZip(bytes) : { files: [single(fileName, bytes)], skipped: [] };
}
