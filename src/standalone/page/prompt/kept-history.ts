// The prompt's history in storage. Each line is added to what is there, so two tabs lose none of each other's.
import * as z from 'zod/mini';
import { decodeText } from '../../../core/text.js';
import type { PageStorage } from '../../../hosts/browser/storage.js';
import { History } from '../../../repl/history.js';

const path = 'prompt/history.json';
const mostCharacters = 200_000;
/** JSON may take six bytes to write a character. */
const mostBytes = 8 * mostCharacters;

function linesIn(bytes: Uint8Array | undefined): string[] {
  try {
    return z.array(z.string()).parse(JSON.parse(decodeText(bytes ?? new Uint8Array())));
  } catch {
    // There is none yet, or it is damaged and so starts again.
    return [];
  }
}

export const keptLines = async (storage: PageStorage): Promise<string[]> =>
  linesIn(await storage.read(path, mostBytes).catch(() => undefined));

export function keepLine(storage: PageStorage, line: string): Promise<unknown> {
  return storage.update(path, (old) => {
    const { lines } = new History([...linesIn(old), line]);
    let characters = 0;
    const firstKept = lines.findLastIndex(({ length }) => (characters += length) > mostCharacters) + 1;
    return new TextEncoder().encode(JSON.stringify(lines.slice(firstKept)));
  });
}
