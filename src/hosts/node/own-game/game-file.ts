import { statSync } from 'node:fs';
import { type Cancel, type Clock, every, wallClock } from '../../../core/clock.js';
import { codeOf, messageOf, UsageError } from '../../../core/errors.js';
import { printable } from '../../../core/text.js';
import type { Engine } from '../../../engine/engine.js';
import type { Game } from '../../../engine/game.js';
import { loadOwnGame } from '../../../own-games/index.js';
import { readLimited } from '../read-limited.js';
import { compile, shortPath } from './compile.js';
import { nodeGlobals } from './node-globals.js';
import { sprigGameIn } from './sprig-file.js';

const pollMs = 100;

function checkReadable(path: string): void {
  try {
    readLimited(path, 0);
  } catch (cause) {
    const reason = codeOf(cause) === 'ENOENT' ? 'there is no such file' : messageOf(cause);
    throw new UsageError(printable(`Cannot play ${path}: ${reason}. "j5-arcade new NAME" writes a game.`), { cause });
  }
}

function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs}`;
  } catch {
    return 'missing';
  }
}

/**
 * Tells when any of some files has been saved. It is polled, because change events miss editors that save by renaming,
 * and do not come at all from network drives or across WSL.
 */
export class FileWatcher {
  readonly #stamps = new Map<string, string>();
  #isSettling = false;

  /** Call just before the file is read. */
  add(path: string): void {
    this.#stamps.set(path, stampOf(path));
  }

  /** Whether there is a save that `poll` has yet to tell of. */
  get hasNews(): boolean {
    return this.#isSettling || [...this.#stamps].some(([path, stamp]) => stampOf(path) !== stamp);
  }

  /** True one poll after the last change, so that a file which is half written is not read. */
  poll(): boolean {
    const changed = [...this.#stamps].filter(([path, stamp]) => stampOf(path) !== stamp);
    for (const [path] of changed) this.add(path);
    const hasSettled = this.#isSettling && changed.length === 0;
    this.#isSettling = changed.length > 0;
    return hasSettled;
  }
}

/** A user's own game. */
export class GameFile {
  /** What the last load gave, if it worked. */
  game: Game | undefined;
  /** Takes the place of the game's own name. */
  name: string | undefined;
  /** Every file that the last load read, starting with this one. */
  paths: readonly string[] = [];
  readonly #watcher = new FileWatcher();

  /** `clock` times each call into the game. */
  constructor(
    readonly path: string,
    private readonly clock: Pick<Clock, 'now'> = wallClock,
  ) {
    checkReadable(path);
  }

  /** A mistake in the file is an ArcadeError that says where. */
  async load(): Promise<Game> {
    this.game = undefined;
    this.#watcher.add(this.path);
    checkReadable(this.path);
    this.paths = [this.path];
    const sprigGame = await sprigGameIn(this.path, this.name);
    if (sprigGame) return (this.game = sprigGame);
    const paths = new Set<string>();
    const bundle = await compile(this.path, (path) => {
      paths.add(path);
      if (!path.includes('node_modules')) this.#watcher.add(path);
    });
    this.paths = [...paths];
    return (this.game = loadOwnGame(bundle, { ...nodeGlobals(bundle), clock: this.clock, name: this.name }));
  }

  /** Whether the files are no longer those that the game was made from. */
  hasOutdated(game: Game): boolean {
    return game !== this.game || this.#watcher.hasNews;
  }

  /** Starts the game again in the engine after each save, or stops it with the mistake. */
  follow(engine: Engine, clock: Clock, notify: (message: string) => void): Cancel {
    let isLoading = false;
    let isStopped = false;
    const reload = async (): Promise<void> => {
      const game = await this.load();
      if (isStopped) return;
      engine.replaceGame(game);
      notify(`Reloaded ${printable(shortPath(this.path))}.`);
    };
    const stop = every(clock, pollMs, () => {
      if (isLoading || !this.#watcher.poll()) return;
      isLoading = true;
      void reload()
        .catch((error: unknown) => isStopped || engine.fail(error))
        .finally(() => (isLoading = false));
    });
    return () => {
      isStopped = true;
      stop();
    };
  }
}
