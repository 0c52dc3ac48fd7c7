import { isNamedAfter } from '../../app/game-sources.js';
import { UsageError } from '../../core/errors.js';
import { printable, quoted } from '../../core/text.js';
import { Catalogue } from '../../engine/catalogue.js';
import type { Recording } from '../../engine/recording.js';
import { games } from '../../games/index.js';
import { isFolder } from '../../hosts/node/menu/find-games.js';
import { MenuGames } from '../../hosts/node/menu/menu-games.js';
import { GameFile } from '../../hosts/node/own-game/game-file.js';
import { readReplay } from '../../hosts/node/replay-file.js';
import { rigFor } from '../context.js';
import type { PlayOptions } from '../options.js';
import { replayGif } from './replay-gif.js';

export interface ReplayOptions extends PlayOptions {
  readonly gif?: string;
  /** The file or the folder of a user's own game. A replay holds no code, and never names any to run. */
  readonly game?: string;
}

/** The user's games that a recording has, from the file or folder that was named, or else from those that are kept. */
async function gamesIn(path: string, recording: Recording, { game, dataDir }: ReplayOptions) {
  const names = [...new Set(recording.map((recorded) => recorded.game))];
  const strangers = names.filter((name) => !games.some((ours) => ours.name === name));
  const paths = game !== undefined && isFolder(game) ? [game] : [];
  const file = game === undefined || paths.length > 0 ? undefined : new GameFile(game);
  if (file) {
    // In a folder, a game whose name was taken went by its file's.
    await file.load();
    const inFolder = strangers.find((name) => isNamedAfter(name, file.path));
    if (inFolder !== undefined && !strangers.some((name) => name === file.game?.name)) {
      file.name = inFolder;
      await file.load();
    }
  }
  const { listings } = new MenuGames(dataDir, paths, () => {});
  const catalogue = new Catalogue(games.concat(file?.game ?? []), listings);
  for (const name of strangers) {
    if (await catalogue.load(name)) continue;
    throw new UsageError(
      `${printable(path)} is a replay of ${quoted(name)}, which is not one of our games. Name its file with --game.`,
    );
  }
  return { file, paths, known: catalogue.games };
}

/** Plays a recording on the rig, or draws it as a GIF. */
export async function replay(path: string, options: ReplayOptions): Promise<void> {
  const recording = readReplay(path);
  const { file, paths, known } = await gamesIn(path, recording, options);
  const { gif, display } = options;
  if (gif === undefined) return (await import('./play.js')).play(options, { recording, file, paths });
  const on = display === undefined ? undefined : { id: display, rig: await rigFor(options) };
  await replayGif({ recording, games: known, path: gif, on });
}
