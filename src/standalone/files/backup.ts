// Puts files into storage without losing any that are there, and takes them all out as a zip of the data folder.
import { zipSync } from 'fflate';
import { stemOf } from '../../app/game-sources.js';
import type { PageStorage } from '../../hosts/browser/storage.js';
import { unusedName } from '../../store/storage.js';
import type { DataFile } from './incoming.js';
import { baseName, kindOf, kinds } from './layout.js';

export type Store = Pick<
  PageStorage,
  'paths' | 'update' | 'read' | 'has' | 'rename' | 'list' | 'write' | 'remove' | 'locate'
>;

export interface Clash extends DataFile {
  /** The different file that is in its way. */
  readonly rival: string;
}

export interface Added {
  readonly added: readonly string[];
  /** How many were here already, byte for byte. */
  readonly sameCount: number;
  readonly clashes: readonly Clash[];
}

export const ownPaths = async (storage: Store): Promise<string[]> => (await storage.paths()).filter(kindOf);

export async function backup(storage: Store): Promise<Uint8Array> {
  const files: Record<string, Uint8Array> = {};
  for (const path of await ownPaths(storage)) {
    const bytes = await storage.read(path, Infinity);
    if (bytes) files[path] = bytes;
  }
  return zipSync(files);
}

/** Files that would be one on a disk that ignores case, or would be one game in the menu. */
const identity = (path: string): string => (kindOf(path) === kinds.game ? stemOf(path) : `/${path}`).toLowerCase();

const equalBytes = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, at) => byte === b[at]);

/** Stores those whose place is free. */
export async function addFiles(storage: Store, files: readonly DataFile[]): Promise<Added> {
  const taken = new Map((await ownPaths(storage)).map((path) => [identity(path), path]));
  const added: string[] = [];
  const clashes: Clash[] = [];
  for (const file of files) {
    const rival = taken.get(identity(file.path)) ?? file.path;
    await storage.update(rival, (old) => {
      if (!old) added.push(rival);
      else if (!equalBytes(old, file.bytes)) clashes.push({ ...file, rival });
      return old ? undefined : file.bytes;
    });
    taken.set(identity(rival), rival);
  }
  return { added, sameCount: files.length - added.length - clashes.length, clashes };
}

/** As Node's `remove` and `setup` name what they put aside. */
async function placeAside(storage: Store, path: string): Promise<string> {
  if (kindOf(path) !== kinds.game) return unusedName(storage, path.replace(/\.(old|damaged)-\d+$/, ''), 'old');
  const folders = await storage.list('removed-games');
  let count = 1;
  while (folders.includes(`${stemOf(path)}-${count}`)) count++;
  return `removed-games/${stemOf(path)}-${count}/${baseName(path)}`;
}

/** The file that was in the way is kept under another name. */
export async function replace(storage: Store, { path, bytes, rival }: Clash): Promise<void> {
  if (await storage.has(rival)) await storage.rename(rival, await placeAside(storage, rival));
  await storage.write(path, bytes);
}
