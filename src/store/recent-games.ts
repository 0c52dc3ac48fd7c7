import * as z from 'zod/mini';
import type { RecentBook } from '../engine/catalogue.js';
import { JsonFolder } from './json-folder.js';
import type { Notify, Storage } from './storage.js';

const schema = z.object({ names: z.array(z.string()) });
const file = 'recent';
const format = {
  folder: 'menu',
  what: 'recently played games',
  version: 1,
  maxBytes: 10_000,
  check: (json: unknown) => schema.safeParse(json).data,
};

/** Which of the user's games were played last. */
export class RecentGames implements RecentBook {
  readonly #folder: JsonFolder<z.infer<typeof schema>>;
  #names: readonly string[] = [];

  constructor(storage: Storage, notify: Notify) {
    this.#folder = new JsonFolder(storage, format, notify);
  }

  get names(): readonly string[] {
    return this.#names;
  }

  /** Saves in the background. */
  set names(names: readonly string[]) {
    this.#names = names;
    void this.#folder.write(file, () => ({ names: [...names] }));
  }

  async refresh(): Promise<void> {
    this.#names = (await this.#folder.read(file))?.names ?? [];
  }

  flush(): Promise<void> {
    return this.#folder.flush();
  }
}
