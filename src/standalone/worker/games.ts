// The games in the page's menu: those that it carries, and those that are kept in the browser.
import { describeSource, stemOf, withDistinctTitles, withNames } from '../../app/game-sources.js';
import { reasonFor } from '../../core/errors.js';
import { decodeText } from '../../core/text.js';
import type { LoadableListing } from '../../engine/catalogue.js';
import { loadConfinedGame } from '../../confined/index.js';
import type { Notify, Storage } from '../../store/storage.js';
import { type GameText, mostGameBytes } from '../contents.js';

async function keptGames(storage: Storage): Promise<GameText[]> {
  const read = async (fileName: string): Promise<GameText[]> => {
    const bytes = await storage.read(`games/${fileName}`, mostGameBytes);
    return bytes ? [{ fileName, text: decodeText(bytes) }] : [];
  };
  return (await Promise.all((await storage.list('games')).map(read))).flat();
}

/** As in the data folder, a kept game goes by its file's name. It takes the place of a carried one of that name. */
export async function listGames(
  carried: readonly GameText[],
  storage: Storage,
  notify: Notify,
): Promise<LoadableListing[]> {
  const kept = await keptGames(storage).catch((error: unknown) => {
    notify(`Cannot read your games in this browser: ${reasonFor(error)}. The menu is without them.`);
    return [];
  });
  const described = (game: GameText) => ({ ...describeSource(game.fileName, game.text), game });
  const sources = [
    ...withNames(carried.map(described)),
    ...kept.map((game) => ({ ...described(game), name: stemOf(game.fileName) })),
  ];
  const byName = new Map(sources.map((source) => [source.name, source]));
  return withDistinctTitles([...byName.values()]).map(({ name, title, author, tags, game }) => ({
    ...{ name, title, author, tags },
    load: () => loadConfinedGame({ ...game, name }),
  }));
}
