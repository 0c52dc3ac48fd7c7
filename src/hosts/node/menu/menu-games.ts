// The user's games in the menu: those that are kept, and those named on the command line.
import type { ArcadeConsole } from '../../../app/console.js';
import { withDistinctTitles, withNames } from '../../../app/game-sources.js';
import type { Cancel, Clock } from '../../../core/clock.js';
import type { LoadableListing } from '../../../engine/catalogue.js';
import type { Notify } from '../../../store/storage.js';
import { GameFile } from '../own-game/game-file.js';
import { findGames } from './find-games.js';
import { KeptGames } from './kept-games.js';

export class MenuGames {
  readonly listings: readonly LoadableListing[];
  /** By name, those that are loaded. */
  readonly #files = new Map<string, GameFile>();

  /** A game in `paths` takes the place of a kept one with its name. */
  constructor(dataDir: string, paths: readonly string[], notify: Notify) {
    const sources = [...new KeptGames(dataDir).list(notify), ...withNames(findGames(paths, notify))];
    const byName = new Map(sources.map((source) => [source.name, source]));
    this.listings = withDistinctTitles([...byName.values()]).map(({ name, title, author, tags, path }) => ({
      ...{ name, title, author, tags },
      load: async () => {
        const file = new GameFile(path);
        file.name = name;
        const game = await file.load();
        this.#files.set(name, file);
        return game;
      },
      hasOutdated: (game) => this.#files.get(name)?.hasOutdated(game) ?? false,
    }));
  }

  /** Reloads whichever of them is being played, each time that its file is saved. */
  follow(arcade: ArcadeConsole, clock: Clock): Cancel {
    const { engine, setup } = arcade;
    let followed: GameFile | undefined;
    let stop: Cancel | undefined;
    arcade.on('tick', () => {
      const file = engine.game && !engine.isReplaying ? this.#files.get(engine.game.name) : undefined;
      if (file === followed) return;
      stop?.();
      followed = file;
      for (const name of this.#files.keys()) if (!engine.catalogue.loaded(name)) this.#files.delete(name);
      stop = file?.follow(engine, clock, setup.notify);
    });
    return () => stop?.();
  }
}
