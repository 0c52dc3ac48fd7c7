import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GameFile } from '../../src/hosts/node/own-game/game-file.js';
import { scratchFolders } from './scratch.js';

/** Gives what writes a game as mine.js, with any other files beside it, and opens it. */
export function gameFiles() {
  const newFolder = scratchFolders();
  return (text: string, others: Record<string, string | Uint8Array> = {}): GameFile => {
    const folder = newFolder();
    for (const [name, contents] of Object.entries({ 'mine.js': text, ...others }))
      writeFileSync(join(folder, name), contents);
    return new GameFile(join(folder, 'mine.js'));
  };
}

/** As it comes back from a file. */
export const stored = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));
