// The games that `add` has copied into the data folder. Each is games/NAME.js, and any files that it imports are in
// games/NAME/, so there is no index to go stale.
import { existsSync, readdirSync } from 'node:fs';
import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import { basename, dirname, extname, join, relative, resolve, sep } from 'node:path';
import { type GameSource, stemOf } from '../../../app/game-sources.js';
import { codeOf, reasonFor } from '../../../core/errors.js';
import { printable } from '../../../core/text.js';
import type { Listing } from '../../../engine/listing.js';
import { games } from '../../../games/index.js';
import type { Notify } from '../../../store/storage.js';
import { writeAtomically } from '../storage.js';
import { isScriptName, readSource } from './find-games.js';

export type NamedSource = GameSource & Listing;

/** By their paths under games/. The first is the one that is played. */
export type GameCopy = ReadonlyMap<string, Uint8Array>;

const settingsFiles = ['package.json', 'tsconfig.json'];

function commonFolder(paths: readonly string[]): string {
  let folder = dirname(paths[0] ?? '');
  const holds = (path: string): boolean => path.startsWith(join(folder, sep));
  while (!paths.every(holds) && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}

/** A package is found by its package.json, which the game does not import. */
function settingsFor(path: string, root: string): string[] {
  const folder = dirname(path);
  const here = settingsFiles.map((name) => join(folder, name)).filter((file) => existsSync(file));
  return folder === root || folder === dirname(folder) ? here : [...here, ...settingsFor(folder, root)];
}

/** `paths` are all the files that the game is made of, starting with its own. */
export async function copyOf({ name, title }: Listing, paths: readonly string[]): Promise<GameCopy> {
  const [main = ''] = paths;
  if (paths.length === 1) return new Map([[name + extname(main).toLowerCase(), await readFile(main)]]);
  const root = commonFolder(paths);
  const placeOf = (path: string): string => [name, ...relative(root, path).split(sep)].join('/');
  const pointer = `// title: ${JSON.stringify(title)}\nconst game = require(${JSON.stringify(`./${placeOf(main)}`)});\nmodule.exports = game.default ?? game;\n`;
  const copy = new Map<string, Uint8Array>([[`${name}.cjs`, new TextEncoder().encode(pointer)]]);
  for (const path of new Set([...paths, ...paths.flatMap((one) => settingsFor(one, root))])) {
    copy.set(placeOf(path), await readFile(path));
  }
  return copy;
}

export class KeptGames {
  readonly folder: string;
  readonly #removed: string;

  constructor(dataDir: string) {
    this.folder = resolve(dataDir, 'games');
    this.#removed = resolve(dataDir, 'removed-games');
  }

  get names(): string[] {
    return [...this.#pathsByName().keys()];
  }

  list(notify: Notify): NamedSource[] {
    try {
      const byName = this.#pathsByName();
      for (const { name } of games) {
        if (byName.delete(name)) notify(printable(`Rename ${name} in ${this.folder}: a built-in game has that name.`));
      }
      return [...byName].map(([name, path]) => ({ ...readSource(path), name }));
    } catch (error) {
      notify(printable(`Cannot read your games in ${this.folder}: ${reasonFor(error)}. The menu is without them.`));
      return [];
    }
  }

  async has(copy: GameCopy): Promise<boolean> {
    for (const [path, bytes] of copy) {
      const kept = await readFile(join(this.folder, path)).catch(() => undefined);
      if (!kept?.equals(bytes)) return false;
    }
    return true;
  }

  /**
   * `check` tries the copy before it takes the place of anything, and may throw. Gives the folder where an older game of
   * that name has gone, if there was one.
   */
  async add(name: string, copy: GameCopy, check?: (path: string) => Promise<unknown>): Promise<string | undefined> {
    const draft = join(this.folder, `.adding-${process.pid}`);
    const [main = ''] = copy.keys();
    try {
      for (const [path, bytes] of copy) await writeAtomically(join(draft, path), bytes);
      await check?.(join(draft, main));
      const older = await this.remove(name);
      // The file that is played comes last, so that a game is in the menu only when it is whole.
      if (copy.size > 1) await rename(join(draft, name), join(this.folder, name));
      await rename(join(draft, main), join(this.folder, main));
      return older;
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  }

  /** Moves it to a folder that it gives, since this may be the only copy by now. Undefined if there is no such game. */
  async remove(name: string): Promise<string | undefined> {
    const isIts = (entry: string): boolean =>
      (isScriptName(entry) ? stemOf(entry) : entry).toLowerCase() === name.toLowerCase();
    const entries = this.#entries().filter(isIts);
    if (entries.length === 0) return undefined;
    let count = 1;
    while (existsSync(join(this.#removed, `${name}-${count}`))) count++;
    const place = join(this.#removed, `${name}-${count}`);
    await mkdir(place, { recursive: true });
    for (const entry of entries) await rename(join(this.folder, entry), join(place, basename(entry)));
    return place;
  }

  #pathsByName(): Map<string, string> {
    const scripts = this.#entries().filter((file) => isScriptName(file) && !file.startsWith('.'));
    return new Map(scripts.map((file) => [stemOf(file), join(this.folder, file)]));
  }

  #entries(): string[] {
    try {
      return readdirSync(this.folder).sort();
    } catch (error) {
      if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return [];
      throw error;
    }
  }
}
