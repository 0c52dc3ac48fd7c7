// Each score is a small file of its own. No file is ever read, changed and written back, so two copies of the program
// need no lock, a kill leaves none behind, and a damaged file costs one score.
import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import type { Ranking, ScoreBook, ScoreKey } from '../engine/score-book.js';
import { JsonFolder } from './json-folder.js';
import { checksum, fileStem, type Notify, type Storage } from './storage.js';

export interface ScoreEntry {
  /** Empty if none was entered. */
  readonly name: string;
  readonly score: number;
  /** ISO 8601, in UTC. */
  readonly date: string;
}

export interface ScoreTable extends ScoreKey {
  /** The scores are seconds, so the lowest is best. */
  readonly isTime: boolean;
  /** Best first. Of equal scores, the earlier leads. */
  readonly entries: readonly ScoreEntry[];
  /** Which of them was the last to be added here, if it is in this table. */
  readonly newest?: number;
}

const tableLength = 10;
const maxNameLength = 40;
const filesAtOnce = 32;
/** For this long, another copy of the program may still be asking for a score's name. */
const namingMs = 60 * 60 * 1000;

const scoreSchema = z.object({
  game: z.string(),
  classic: z.boolean(),
  table: z.optional(z.string()),
  isTime: z.boolean(),
  name: z.string(),
  score: z.number(),
  date: z.iso.datetime(),
});
type Score = z.infer<typeof scoreSchema>;

const format = {
  folder: 'scores',
  what: 'high scores',
  version: 1,
  maxBytes: 4096,
  check: (json: unknown) => scoreSchema.safeParse(json).data,
};

/** Where a score belongs in the data folder, if that is what the JSON is. A copy called "NAME (1).json" is still NAME. */
export function pathOfScore(json: unknown, fileName: string): string | undefined {
  const score = format.check(json);
  if (!score) return undefined;
  const id = /-([0-9a-f]{16})\b/.exec(fileName)?.[1] ?? checksum(JSON.stringify(score));
  return `${format.folder}/${fileStem(score.game)}-${id}.json`;
}

function tableId({ game, classic, table }: ScoreKey): string {
  return JSON.stringify([game, classic, table ?? '']);
}

interface ScoreFile {
  readonly file: string;
  readonly score: Score;
}

interface Table {
  /** The ten best, in order. Scores that storage would not take stay here until the program ends. */
  top: ScoreFile[];
  /** The files of the rest. */
  readonly beaten: Set<string>;
}

/** Every process must rank alike, or two could each drop the score that the other kept. */
function byRank(a: ScoreFile, b: ScoreFile): number {
  const cost = ({ score: { isTime, score } }: ScoreFile): number => (isTime ? score : -score);
  return cost(a) - cost(b) || Date.parse(a.score.date) - Date.parse(b.score.date) || (a.file < b.file ? -1 : 1);
}

function entryOf({ score: { name, score, date } }: ScoreFile): ScoreEntry {
  return { name, score, date };
}

/** The ten best for each game and rule set. It answers from memory, and reads and writes in the background. */
export class ScoreStore implements ScoreBook {
  /** Goes up whenever a table may have changed. */
  revision = 0;
  readonly #folder: JsonFolder<Score>;
  readonly #tables = new Map<string, Table>();
  /** The files that need not be read again. */
  readonly #known = new Set<string>();
  #lastAddedMs = 0;
  #lastAddedFile: string | undefined;
  #background = Promise.resolve();
  #isRefreshQueued = false;

  /** It is empty until the first `refresh`. */
  constructor(storage: Storage, notify: Notify) {
    this.#folder = new JsonFolder(storage, format, notify);
  }

  best(key: ScoreKey): ScoreEntry | undefined {
    return this.#tables.get(tableId(key))?.top.map(entryOf)[0];
  }

  /** `best` knows of it at once; it is stored after `flush`. Undefined if it is not among the ten best. */
  add(key: ScoreKey, result: { score: number; name?: string }, isTime = false): Ranking | undefined {
    if (!Number.isFinite(result.score)) return undefined;
    // Keeps equal scores in the order that they came, even within one millisecond.
    this.#lastAddedMs = Math.max(Date.now(), this.#lastAddedMs + 1);
    const date = new Date(this.#lastAddedMs).toISOString();
    const file = `${fileStem(key.game)}-${bytesToHex(randomBytes(8))}`;
    const score = {
      game: key.game,
      classic: key.classic,
      table: key.table,
      isTime,
      name: '',
      score: result.score,
      date,
    };
    const table = this.#table(key);
    const place = table.top.filter((other) => byRank(other, { file, score }) < 0).length + 1;
    if (place > tableLength) return undefined;

    const setName = (name: string): Promise<void> => {
      const named = { ...score, name: [...name].slice(0, maxNameLength).join('') };
      this.#insert({ file, score: named });
      return this.#folder.write(file, () => named);
    };
    this.#known.add(file);
    this.#lastAddedFile = file;
    const written = setName(result.name ?? '');
    this.#background = this.#background.then(() => written).then(() => this.#removeBeaten(table));
    return { place, rename: (name) => void setName(name) };
  }

  /** No score counts as the newest any more. */
  clearNewest(): void {
    this.#lastAddedFile = undefined;
    this.revision++;
  }

  /** Every table, in the order of the games' names. */
  all(): ScoreTable[] {
    return [...this.#tables]
      .sort(([a], [b]) => a.localeCompare(b, 'en'))
      .flatMap(([, { top }]) => {
        if (!top[0]) return [];
        const { game, classic, table, isTime } = top[0].score;
        const newest = top.findIndex(({ file }) => file === this.#lastAddedFile);
        const entries = top.map(entryOf);
        return {
          game,
          classic,
          ...(table !== undefined && { table }),
          isTime,
          entries,
          ...(newest >= 0 && { newest }),
        };
      });
  }

  /** Reads what is stored, such as what other copies of the program have added or named since the last time. */
  refresh(): Promise<void> {
    if (this.#isRefreshQueued) return this.#background;
    this.#isRefreshQueued = true;
    return (this.#background = this.#background.then(() => {
      this.#isRefreshQueued = false;
      return this.#readNewFiles();
    }));
  }

  /** Resolves when everything added so far is stored. Wait for it before quitting. */
  async flush(): Promise<void> {
    await Promise.all([this.#folder.flush(), this.#background]);
  }

  #table(key: ScoreKey): Table {
    const table = this.#tables.get(tableId(key)) ?? { top: [], beaten: new Set() };
    this.#tables.set(tableId(key), table);
    return table;
  }

  #insert(added: ScoreFile): void {
    const table = this.#table(added.score);
    table.top = [...table.top.filter(({ file }) => file !== added.file), added].sort(byRank);
    for (const { file } of table.top.splice(tableLength)) table.beaten.add(file);
    this.revision++;
  }

  async #readNewFiles(): Promise<void> {
    const files = (await this.#folder.names()).filter((file) => !this.#known.has(file));
    const readOne = async (file: string): Promise<void> => {
      const score = await this.#folder.read(file);
      if (!score) return;
      this.#insert({ file, score });
      if (Math.abs(Date.now() - Date.parse(score.date)) > namingMs) this.#known.add(file);
    };
    while (files.length > 0) await Promise.all(files.splice(-filesAtOnce).map(readOne));
  }

  /** Removes a file only once ten better ones are stored: a score that a full disk refused pushes out nothing. */
  async #removeBeaten(table: Table): Promise<void> {
    await this.#readNewFiles();
    const { top } = table;
    const beaten = [...table.beaten];
    if (beaten.length === 0) return;
    for (const { file } of top) if (!(await this.#folder.read(file))) return;
    for (const file of beaten) {
      await this.#folder.remove(file);
      table.beaten.delete(file);
    }
  }
}
