// The data folder's files, by the same paths, in the browser's database. What that will not take is kept in memory.
import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { atMost, type Cancel, wallClock } from '../../core/clock.js';
import type { Storage } from '../../store/storage.js';

interface Files extends DBSchema {
  files: { key: string; value: Uint8Array };
}

/** A file's new contents, or undefined to remove it. */
type Change = readonly [path: string, contents: Uint8Array | undefined];

export type StorageTrouble = 'refused' | 'full';
export type StorageListener = (path: string, isFromHere: boolean) => void;

const name = 'j5-arcade';
const mostOpeningMs = 10_000;

/** A worker cannot wait for the page to answer this. */
export const locateInBrowser = (path: string): string => `${path} in this browser`;

/**
 * There is one to a page, on its main thread, so that what is in memory outlives any worker. Each change is one
 * transaction. A change never rejects for want of room or permission: `trouble` is set, and the listeners hear of it.
 */
export class PageStorage implements Storage {
  readonly locate = locateInBrowser;
  readonly #memory = new Map<string, Uint8Array | undefined>();
  /** Files in memory that another tab has stored since. Trying these again would replace what it stored. */
  readonly #overtaken = new Set<string>();
  readonly #listeners = new Set<StorageListener>();
  readonly #otherTabs = new BroadcastChannel(name);
  #database: Promise<IDBPDatabase<Files> | undefined> | undefined;
  #trouble: StorageTrouble | undefined;

  constructor() {
    this.#otherTabs.onmessage = ({ data: path }: MessageEvent<unknown>) => {
      if (typeof path !== 'string') return;
      if (this.#memory.has(path)) this.#overtaken.add(path);
      for (const listener of this.#listeners) listener(path, false);
    };
  }

  /** Why changes last only as long as the page does, if they do. */
  get trouble(): StorageTrouble | undefined {
    return this.#trouble;
  }

  get pathsInMemory(): string[] {
    return [...this.#memory].flatMap(([path, contents]) => (contents ? path : []));
  }

  isOnlyInMemory(path: string): boolean {
    return this.#memory.get(path) !== undefined;
  }

  /** Hears of each file that is written or removed, here or in another tab. */
  watch(listener: StorageListener): Cancel {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Of every file, in order. */
  async paths(): Promise<string[]> {
    const stored: unknown[] = (await (await this.#open())?.getAllKeys('files')) ?? [];
    const kept = stored.filter((path) => typeof path === 'string').filter((path) => !this.#memory.has(path));
    return [...kept, ...this.pathsInMemory].sort();
  }

  async list(folder: string): Promise<string[]> {
    const inside = (await this.paths()).filter((path) => path.startsWith(`${folder}/`));
    return [...new Set(inside.flatMap((path) => path.slice(folder.length + 1).split('/', 1)))];
  }

  async has(path: string): Promise<boolean> {
    return (await this.read(path, 0)) !== undefined;
  }

  async read(path: string, maxBytes: number): Promise<Uint8Array | undefined> {
    const stored = await (await this.#open())?.get('files', path);
    return this.#newest(path, stored)?.slice(0, maxBytes + 1);
  }

  async write(path: string, contents: Uint8Array): Promise<void> {
    await this.update(path, () => contents);
  }

  /** No other tab can write between the reading and the writing. If `change` gives nothing, nothing is written. */
  update(path: string, change: (old?: Uint8Array) => Uint8Array | undefined): Promise<boolean> {
    return this.#change(path, (old) => {
      const contents = change(old);
      // A view would be stored with all of its buffer.
      return contents ? [[path, contents.slice()]] : [];
    });
  }

  async rename(from: string, to: string): Promise<void> {
    const moved = (contents?: Uint8Array): Change[] =>
      contents
        ? [
            [to, contents],
            [from, undefined],
          ]
        : [];
    if (!(await this.#change(from, moved))) throw new Error(`there is no ${from}`);
  }

  async remove(path: string): Promise<void> {
    await this.#change(path, () => [[path, undefined]]);
    // There may be room now.
    for (const waiting of this.pathsInMemory)
      if (!this.#overtaken.has(waiting)) await this.update(waiting, (now) => now);
  }

  /** Any other page from disk may share this database, and may have put anything in it. */
  #newest(path: string, stored: unknown): Uint8Array | undefined {
    if (this.#memory.has(path)) return this.#memory.get(path);
    return stored instanceof Uint8Array ? stored : undefined;
  }

  async #change(path: string, decide: (old?: Uint8Array) => readonly Change[]): Promise<boolean> {
    const database = await this.#open();
    let transaction;
    let stored: unknown;
    try {
      transaction = database?.transaction('files', 'readwrite', { durability: 'strict' });
      // It is awaited below, but a failed read would leave it unheard.
      transaction?.done.catch(() => {});
      stored = await transaction?.store.get(path);
    } catch {
      transaction = undefined;
    }
    const changes = decide(this.#newest(path, stored));
    if (changes.length === 0) return false;
    try {
      if (!transaction) throw new Error('There is no database.');
      const { store, done } = transaction;
      await Promise.all([...changes.map(([key, value]) => (value ? store.put(value, key) : store.delete(key))), done]);
      for (const [changed] of changes) this.#noteStored(changed);
    } catch (error) {
      this.#trouble = transaction && isLackOfRoom(transaction.error ?? error) ? 'full' : 'refused';
      for (const [changed, contents] of changes) this.#memory.set(changed, contents);
    }
    for (const [changed] of changes) for (const listener of this.#listeners) listener(changed, true);
    return true;
  }

  #noteStored(path: string): void {
    this.#memory.delete(path);
    this.#overtaken.delete(path);
    if (this.#memory.size === 0) this.#trouble = undefined;
    this.#otherTabs.postMessage(path);
  }

  #open(): Promise<IDBPDatabase<Files> | undefined> {
    return (this.#database ??= this.#connect());
  }

  async #connect(): Promise<IDBPDatabase<Files> | undefined> {
    let database: IDBPDatabase<Files> | undefined;
    // The user has cleared the browser's data, or a newer page needs the database to itself.
    const letGo = (): void => {
      database?.close();
      this.#database = undefined;
    };
    try {
      const opening = openDB<Files>(name, 1, {
        upgrade: (empty) => empty.createObjectStore('files'),
        blocking: letGo,
        terminated: letGo,
      });
      await atMost(
        wallClock,
        mostOpeningMs,
        opening.then((opened) => (database = opened)),
      );
    } catch (error) {
      if (isLackOfRoom(error)) this.#trouble = 'full';
    }
    if (!database) this.#trouble ??= 'refused';
    return database;
  }
}

const isLackOfRoom = (error: unknown): boolean => error instanceof DOMException && error.name === 'QuotaExceededError';

/** The page's storage as a worker has it, through a proxy. */
export const inWorker = (remote: Omit<Storage, 'locate'>): Storage => ({
  locate: locateInBrowser,
  list: (folder) => remote.list(folder),
  has: (path) => remote.has(path),
  read: (path, maxBytes) => remote.read(path, maxBytes),
  write: (path, contents) => remote.write(path, contents),
  rename: (from, to) => remote.rename(from, to),
  remove: (path) => remote.remove(path),
});
