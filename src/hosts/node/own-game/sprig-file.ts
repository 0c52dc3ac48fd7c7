import { decodeText } from '../../../core/text.js';
import type { Game } from '../../../engine/game.js';
import { Mistake } from '../../../own-games/mistakes.js';
import { isSprigGame, sprigName } from '../../../sprig/header.js';
import type { Fault } from '../../../sandbox/sandbox.js';
import { readLimited } from '../read-limited.js';
import { shortPath } from './compile.js';

/** The largest in Sprig's gallery is 3 MB. */
const largestMegabytes = 8;

/** The game in a file, confined, or nothing if it is not a Sprig game. A mistake is an ArcadeError that says where. */
export async function sprigGameIn(path: string, name = sprigName(path)): Promise<Game | undefined> {
  const bytes = readLimited(path, largestMegabytes * 1e6);
  const code = decodeText(bytes);
  if (!isSprigGame(code)) return undefined;
  if (bytes.length > largestMegabytes * 1e6) {
    throw new Mistake(
      { path: shortPath(path) },
      `A Sprig game may have at most ${largestMegabytes} MB. Take something out.`,
    );
  }
  const { loadSprigGame } = await import('../../../sprig/game.js');
  const explain = (fault: Fault): Error => {
    const { line, message } = fault;
    return new Mistake(
      { path: shortPath(path), line, text: line ? code.split('\n', line)[line - 1] : '' },
      message,
      fault,
    );
  };
  return loadSprigGame({ name, code, explain });
}
