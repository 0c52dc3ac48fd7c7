// Text that has been typed and not saved. Each tab writes a draft of its own, so two tabs never replace each other's.
import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import { decodeText } from '../../../core/text.js';
import type { PageStorage } from '../../../hosts/browser/storage.js';
import { mostGameBytes } from '../../contents.js';
import { versionOf, withPlainLines } from '../../game-names.js';

/** Something that can be opened in an editor. */
export interface Original {
  /** Its path in storage, or for one that is not stored, any name that no other has. */
  readonly key: string;
  readonly fileName: string;
  readonly text: string;
}

const draftSchema = z.object({
  key: z.string(),
  fileName: z.string(),
  text: z.string(),
  /** The version of the original that it began as. */
  base: z.string(),
  typedMs: z.number(),
});
export type Draft = z.infer<typeof draftSchema> & { readonly path: string };

export const rigPath = 'rig.yaml';
const folder = 'drafts';
const mostDraftBytes = 8 * mostGameBytes;

export const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
export const textIn = (bytes: Uint8Array): string => withPlainLines(decodeText(bytes));

export async function readText(storage: PageStorage, path: string): Promise<string | undefined> {
  const bytes = await storage.read(path, mostGameBytes);
  return bytes && textIn(bytes);
}

/** A note that lasts through a reload of this tab. A browser that refuses it only forgets what was open. */
export function tabNote(name: string, value?: string): string | undefined {
  try {
    if (value !== undefined) sessionStorage.setItem(`j5-arcade ${name}`, value);
    return sessionStorage.getItem(`j5-arcade ${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

async function readDraft(storage: PageStorage, path: string): Promise<Draft | undefined> {
  const bytes = await storage.read(path, mostDraftBytes);
  try {
    return bytes && { ...draftSchema.parse(JSON.parse(decodeText(bytes))), path };
  } catch {
    // It is left where it is, and is in any backup.
    return undefined;
  }
}

/** This tab's own come first, and then the newest. */
export async function listDrafts(storage: PageStorage): Promise<Draft[]> {
  const drafts = await Promise.all((await storage.list(folder)).map((name) => readDraft(storage, `${folder}/${name}`)));
  const isOwn = ({ key, path }: Draft): number => Number(tabNote(`draft of ${key}`) === path);
  return drafts.filter((draft) => draft !== undefined).sort((a, b) => isOwn(b) - isOwn(a) || b.typedMs - a.typedMs);
}

/** A text in an editor. Whenever it differs from its original, it is stored as a draft. */
export class OpenFile {
  readonly draftPath = `${folder}/${bytesToHex(randomBytes(8))}.json`;
  /** The version of the original that the text began as. If the original is another by now, it was saved elsewhere. */
  base: string;
  #text: string;
  #written: Promise<void> = Promise.resolve();
  #waitingWrites = 0;

  /** `found` is a draft to go on with. Another tab may still be at work on it, so it is never written to. */
  constructor(
    private readonly storage: PageStorage,
    public original: Original,
    public found?: Draft,
  ) {
    this.#text = found?.text ?? original.text;
    this.base = found && this.isChanged ? found.base : versionOf(original.text);
    if (found && !this.isChanged) this.#store();
  }

  get text(): string {
    return this.#text;
  }

  get isChanged(): boolean {
    return this.#text !== this.original.text;
  }

  /** Whether closing the page now would lose something. */
  get isAtRisk(): boolean {
    return this.isChanged && (this.#waitingWrites > 0 || this.storage.isOnlyInMemory(this.draftPath));
  }

  /** Resolves once the draft is as the text is. */
  get written(): Promise<void> {
    return this.#written;
  }

  edit(text: string): void {
    this.#text = text;
    if (!this.isChanged) this.base = versionOf(text);
    this.#store();
  }

  /** It has been saved as this. More may have been typed since. */
  savedAs(original: Original): void {
    this.original = original;
    this.base = versionOf(original.text);
    this.#store();
  }

  moveTo({ key, fileName }: Original): void {
    this.original = { ...this.original, key, fileName };
    this.#store();
  }

  /** Call it when something else has changed a path in storage. A text with no changes of its own follows its original. */
  async follow(path: string): Promise<void> {
    const { storage, original } = this;
    if (path === original.key) {
      const text = await readText(storage, path);
      if (text === undefined || text === original.text) return;
      if (!this.isChanged) this.#text = text;
      this.original = { ...original, text };
      this.edit(this.#text);
    } else if ([this.draftPath, this.found?.path].includes(path) && this.isChanged) {
      // Another tab has taken the draft over.
      if ((await readDraft(storage, path))?.text !== this.#text) this.#store();
    }
  }

  /** At once, since a crash gives no warning. A write takes the newest text, so no more than one need wait. */
  #store(): void {
    if (this.#waitingWrites > 1) return;
    this.#waitingWrites++;
    this.#written = this.#written
      .then(() => this.#write())
      .catch(reportError)
      .finally(() => this.#waitingWrites--);
  }

  async #write(): Promise<void> {
    const { storage, draftPath, found, text, base } = this;
    const { key, fileName } = this.original;
    this.found = undefined;
    tabNote(`draft of ${key}`, draftPath);
    if (this.isChanged) {
      await storage.write(draftPath, encode(JSON.stringify({ key, fileName, text, base, typedMs: Date.now() })));
    } else await storage.remove(draftPath);
    if (!found) return;
    if (storage.isOnlyInMemory(draftPath)) this.found = found;
    else if ((await readDraft(storage, found.path))?.text === found.text) await storage.remove(found.path);
  }
}
