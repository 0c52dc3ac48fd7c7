import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { stemOf } from '../../app/game-sources.js';
import { chosenRig } from '../../app/opening/choose-rig.js';
import { ArcadeError, reasonFor, UsageError } from '../../core/errors.js';
import { decodeText, printable } from '../../core/text.js';
import { nodeHost } from '../../hosts/node/index.js';
import { findGames } from '../../hosts/node/menu/find-games.js';
import { inOneFile } from '../../hosts/node/own-game/compile.js';
import { packageFile } from '../../hosts/node/package-files.js';
import { readLimited } from '../../hosts/node/read-limited.js';
import { writeAtomically } from '../../hosts/node/storage.js';
import { rigToYaml } from '../../rig/write.js';
import { isSprigGame } from '../../sprig/header.js';
import { contentsId, type GameText, mostGameBytes, withContents } from '../../standalone/contents.js';
import { describeFailure } from '../failure.js';

export interface ExportOptions {
  readonly dataDir: string;
  readonly rig?: string;
}

const mostPageBytes = 50_000_000;
const headBytes = 4000;

function checkTarget(path: string): void {
  if (!/\.html?$/i.test(path)) {
    throw new UsageError(
      printable(`Name the page first, and end it in .html: j5-arcade export arcade.html ${basename(path)}`),
    );
  }
  const start = existsSync(path) ? decodeText(readLimited(path, headBytes)) : '';
  if (start === '' || (start.includes('<title>j5-arcade') && start.includes(`id="${contentsId}"`))) return;
  throw new UsageError(printable(`${path} is some other page, and is left as it is. Choose another name.`));
}

/** A game with a mistake is told of and goes in as it is, since the page's editor can mend it. */
async function gameIn(path: string): Promise<GameText> {
  const bytes = readLimited(path, mostGameBytes);
  if (bytes.length > mostGameBytes) {
    throw new UsageError(printable(`${path} is over ${mostGameBytes / 1e6} MB, which is the most for one game.`));
  }
  const text = decodeText(bytes);
  const report = (mistake: unknown): undefined =>
    void console.error(
      `${describeFailure(mistake, false)}\nIt is in the page, but will not play until that is mended.`,
    );
  const joined = isSprigGame(text) ? undefined : await inOneFile(path).catch(report);
  return joined === undefined ? { fileName: basename(path), text } : { fileName: `${stemOf(path)}.js`, text: joined };
}

/** Writes the whole console as one page. It replaces an older export, and nothing else. */
export async function exportPage(path: string, files: readonly string[], options: ExportOptions): Promise<void> {
  const rig =
    options.rig === undefined ? undefined : await chosenRig(nodeHost(options.dataDir), options, console.error);
  try {
    checkTarget(path);
    const games: GameText[] = [];
    for (const source of findGames(files, console.error)) games.push(await gameIn(source.path));
    const template = readFileSync(packageFile('dist', 'standalone.html'), 'utf8');
    const page = Buffer.from(withContents(template, { games, rig: rig && rigToYaml(rig) }));
    if (page.length > mostPageBytes) {
      throw new UsageError(`That page would be over ${mostPageBytes / 1e6} MB. Put fewer games in it.`);
    }
    await writeAtomically(path, page);
    const carried = games.length === 0 ? '' : `, with ${games.length === 1 ? 'your game' : `${games.length} games`}`;
    const size = (page.length / 1e6).toFixed(1);
    console.log(printable(`Wrote ${path} (${size} MB${carried}). Open it in Chrome or Edge: it needs no server.`));
  } catch (cause) {
    if (cause instanceof ArcadeError) throw cause;
    throw new ArcadeError(printable(`Cannot write ${path}: ${reasonFor(cause)}.`), { cause });
  }
}
