import * as z from 'zod/mini';
import type { SaveBook, Slots } from '../engine/saves.js';
import { JsonFolder } from './json-folder.js';
import { checksum, fileStem, type Notify, type Storage } from './storage.js';

export interface SavedGame {
  readonly game: string;
  /** ISO 8601, in UTC. */
  readonly date: string;
  /** The JSON that was saved, unchanged. */
  readonly payload: unknown;
  /** The save whose place this one took. */
  readonly earlier?: unknown;
}

const envelopeSchema = z.object({
  game: z.string(),
  date: z.iso.datetime(),
  checksum: z.string(),
  payload: z.unknown(),
  // In the same file, so that the two change places in one write. It has a checksum of its own, so the first is as it was.
  earlier: z.optional(z.object({ checksum: z.string(), payload: z.unknown() })),
});
type Envelope = z.infer<typeof envelopeSchema>;

function checksumOf(game: string, date: string, payload: unknown): string {
  return checksum(JSON.stringify([game, date, payload]));
}

export const mostSaveBytes = 16 * 1024 * 1024;

/** There may be a save for each of a thousand games, and only so many files can be open. */
const readAtOnce = 32;

const format = {
  folder: 'saves',
  what: 'saved games',
  version: 1,
  maxBytes: mostSaveBytes,
  check(json: unknown): Envelope | undefined {
    const envelope = envelopeSchema.safeParse(json).data;
    const isWhole = ({ game, date, earlier, ...latest }: Envelope): boolean =>
      [latest, earlier ?? latest].every(({ checksum, payload }) => checksum === checksumOf(game, date, payload));
    return envelope && isWhole(envelope) ? envelope : undefined;
  },
};

function sealed(game: string, payload: unknown, earlier: unknown): Envelope {
  const date = new Date().toISOString();
  const seal = (one: unknown) => ({ checksum: checksumOf(game, date, one), payload: one ?? null });
  return { game, date, ...seal(payload), earlier: earlier === undefined ? undefined : seal(earlier) };
}

/** The ending keeps a game called "con" or "nul" from naming a device on Windows. */
function fileName(game: string): string {
  return `${fileStem(game)}-save`;
}

/** Where a saved game belongs in the data folder, if that is what the JSON is. */
export function pathOfSave(json: unknown): string | undefined {
  const envelope = format.check(json);
  return envelope && `${format.folder}/${fileName(envelope.game)}.json`;
}

/** For each game's name, an unfinished game and the one before it. */
export class SavedGames implements SaveBook {
  /** Oldest first. */
  readonly #slots = new Map<string, Slots>();
  readonly #folder: JsonFolder<Envelope>;

  constructor(storage: Storage, notify: Notify) {
    this.#folder = new JsonFolder(storage, format, notify);
  }

  /** Reads what is stored. Until then, `get` knows of nothing. */
  async refresh(): Promise<void> {
    for (const saved of (await this.list()).reverse()) this.#hold(saved);
  }

  /** Takes in a file that something else has written or removed, if it is a save. */
  async reread(path: string): Promise<void> {
    const name = /^saves\/([^/]+)\.json$/.exec(path)?.[1];
    if (name === undefined) return;
    const saved = await this.#read(name);
    for (const game of this.#slots.keys()) if (fileName(game) === name) this.#slots.delete(game);
    if (saved) this.#hold(saved);
  }

  /** The names of the games that had a save at the last `refresh`, newest first. */
  get games(): string[] {
    return [...this.#slots.keys()].reverse();
  }

  get(game: string): Slots | undefined {
    return this.#slots.get(game);
  }

  set(game: string, slots: Slots): void {
    this.#slots.set(game, slots);
    void (slots.latest || slots.earlier ? this.save(game, slots.latest, slots.earlier) : this.remove(game));
  }

  /** Saves in the background, newest wins, and never rejects. The payload must not be changed afterwards. */
  save(game: string, payload: unknown, earlier?: unknown): Promise<void> {
    return this.#folder.write(fileName(game), () => sealed(game, payload, earlier));
  }

  load(game: string): Promise<SavedGame | undefined> {
    return this.#read(fileName(game));
  }

  /** Newest first. */
  async list(): Promise<SavedGame[]> {
    const names = await this.#folder.names();
    const saves = [];
    for (let at = 0; at < names.length; at += readAtOnce) {
      saves.push(...(await Promise.all(names.slice(at, at + readAtOnce).map((name) => this.#read(name)))));
    }
    return saves.filter((save) => save !== undefined).sort((a, b) => Date.parse(b.date) - Date.parse(a.date));
  }

  /** A save that is still under way cannot bring it back. */
  remove(game: string): Promise<void> {
    return this.#folder.remove(fileName(game));
  }

  /** Resolves when everything so far is stored. Wait for it before quitting. */
  flush(): Promise<void> {
    return this.#folder.flush();
  }

  #hold({ game, payload, earlier }: SavedGame): void {
    // These are as they were saved, and the engine tries one out before it carries it on.
    this.#slots.set(game, { latest: payload ?? undefined, earlier } as Slots);
  }

  async #read(name: string): Promise<SavedGame | undefined> {
    const envelope = await this.#folder.read(name);
    // A copy under another name, such as a file manager makes, is not the game's save.
    if (!envelope || fileName(envelope.game) !== name) return undefined;
    return { game: envelope.game, date: envelope.date, payload: envelope.payload, earlier: envelope.earlier?.payload };
  }
}
