// The user's games in storage, laid out as in the data folder. Nothing here replaces a text that the user has not seen.
import { stemOf } from '../../../app/game-sources.js';
import { UsageError } from '../../../core/errors.js';
import { quoted } from '../../../core/text.js';
import { games as builtIn } from '../../../games/index.js';
import type { PageStorage } from '../../../hosts/browser/storage.js';
import { type GameText, mostGameBytes } from '../../contents.js';
import { gamesFolder, isScript, versionOf, withPlainLines } from '../../game-names.js';
import { encode, type OpenFile, type Original, readText, textIn } from './drafts.js';

const removedFolder = 'removed-games';
const longestName = 40;
const windowsDevice = /^(con|prn|aux|nul|com\d|lpt\d)$/i;

export const keyOfKept = (fileName: string): string => `${gamesFolder}/${fileName}`;
export const isKept = (key: string): boolean => key.startsWith(`${gamesFolder}/`);
export const fileNameIn = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
const endingOf = (fileName: string): string => (/\.[cm]?ts$/i.test(fileName) ? '.ts' : '.js');

/** What was typed, as a name that a file can have on any system: "My Game!.js" is "My-Game". */
function tidied(typed: string): string {
  const words = typed.replace(/\.[cm]?[jt]s\s*$/i, '').match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}_]*/gu) ?? [];
  return [...words.join('-')].slice(0, longestName).join('');
}

export function checkSize(fileName: string, bytes: number): void {
  if (bytes <= mostGameBytes) return;
  throw new UsageError(`${quoted(fileName)} is over ${mostGameBytes / 1e6} MB, which is the most for one game.`);
}

export class KeptGames {
  constructor(private readonly storage: PageStorage) {}

  async fileNames(): Promise<string[]> {
    return (await this.storage.list(gamesFolder)).filter(isScript);
  }

  async removedPaths(): Promise<string[]> {
    return (await this.storage.paths()).filter((path) => path.startsWith(`${removedFolder}/`) && isScript(path));
  }

  /** The file's name for what the user typed, or else an error that says why not. `own` is its name so far. */
  async checkedName(typed: string, own = '.js'): Promise<string> {
    const name = tidied(typed);
    if (name === '' || windowsDevice.test(name)) throw new UsageError('Give it a name, such as "rocket".');
    if (name.toLowerCase() !== stemOf(own).toLowerCase() && (await this.#taken()).has(name.toLowerCase())) {
      const other = stemOf(await this.unusedName(name));
      throw new UsageError(`There is a game called ${quoted(name)} already. Try ${quoted(other)}.`);
    }
    return name + endingOf(isScript(typed.trim()) ? typed.trim() : own);
  }

  /** That file's name if it is free, or else with a number. */
  async unusedName(fileName: string): Promise<string> {
    const taken = await this.#taken();
    const wanted = tidied(fileName) || 'game';
    let name = wanted;
    for (let count = 2; taken.has(name.toLowerCase()) || windowsDevice.test(name); count++) name = `${wanted}-${count}`;
    return name + endingOf(fileName);
  }

  /** Keeps it as a new game, under a name that no other has. */
  async add({ fileName: wanted, text }: GameText): Promise<Original> {
    const bytes = encode(text);
    checkSize(wanted, bytes.length);
    const fileName = await this.unusedName(wanted);
    const key = keyOfKept(fileName);
    const isWritten = await this.storage.update(key, (old) => (old ? undefined : bytes));
    // Otherwise another tab has just taken the name.
    return isWritten ? { key, fileName, text: withPlainLines(text) } : this.add({ fileName, text });
  }

  /** The kept game with just this text, if there is one. */
  async holding(given: string): Promise<Original | undefined> {
    const text = withPlainLines(given);
    for (const fileName of await this.fileNames()) {
      const key = keyOfKept(fileName);
      if ((await readText(this.storage, key)) === text) return { key, fileName, text };
    }
    return undefined;
  }

  /** Saves it in its place. One that was not kept, or that has been saved elsewhere meanwhile, becomes a new game. */
  async save({ original, text, base }: OpenFile): Promise<Original> {
    const bytes = encode(text);
    checkSize(original.fileName, bytes.length);
    const ifUnchanged = (old?: Uint8Array): Uint8Array | undefined =>
      !old || textIn(old) === text || versionOf(textIn(old)) === base ? bytes : undefined;
    if (isKept(original.key) && (await this.storage.update(original.key, ifUnchanged))) return { ...original, text };
    return this.add({ fileName: original.fileName, text });
  }

  async rename(original: Original, fileName: string): Promise<Original> {
    const key = keyOfKept(fileName);
    if (key !== original.key && (await this.storage.has(original.key))) await this.storage.rename(original.key, key);
    return { ...original, key, fileName };
  }

  /** This may be the only copy, so it is put aside, with any changes that were not saved. */
  async remove({ original: { key, fileName, text: saved }, text, base }: OpenFile): Promise<void> {
    const stored = await readText(this.storage, key);
    const unseen = stored === undefined || (stored === saved && versionOf(stored) === base) ? [] : [stored];
    for (const version of new Set([...unseen, text])) {
      const place = (count: number): string => `${removedFolder}/${stemOf(fileName)}-${count}/${fileName}`;
      let count = 1;
      while (!(await this.storage.update(place(count), (old) => (old ? undefined : encode(version))))) count++;
    }
    await this.storage.remove(key);
  }

  async #taken(): Promise<Set<string>> {
    const names = [...builtIn.map(({ name }) => name), ...(await this.fileNames()).map(stemOf)];
    return new Set(names.map((name) => name.toLowerCase()));
  }
}
