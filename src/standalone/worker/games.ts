// The games in the page's menu: those that are kept in the browser, and the guests that came in the page or in a link.
import type { ArcadeConsole } from '../../app/console.js';
import { describeSource, stemOf, withDistinctTitles } from '../../app/game-sources.js';
import { loadConfinedGame, type Problem } from '../../confined/index.js';
import { reasonFor } from '../../core/errors.js';
import { decodeText, printable } from '../../core/text.js';
import type { LoadableListing } from '../../engine/catalogue.js';
import { type Game, titleOf } from '../../engine/game.js';
import type { Listing } from '../../engine/listing.js';
import { games as builtIn } from '../../games/index.js';
import type { Notify, Storage } from '../../store/storage.js';
import { type GameText, mostGameBytes } from '../contents.js';
import { gamesFolder, guestName, isScript, versionOf } from '../game-names.js';

/** All that is known to be wrong with one version of a game. */
export interface Findings {
  readonly version: string;
  readonly problems: readonly Problem[];
}

interface Source extends GameText {
  readonly name: string;
  readonly version: string;
  readonly isGuest?: boolean;
}

const mostProblems = 50;

export class PageGames {
  readonly #guests: readonly Source[];
  #sources: readonly Source[] = [];
  /** By the game's name. */
  readonly #findings = new Map<string, Findings>();
  #onFindings: ((findings: Findings) => void) | undefined;
  #refreshed: Promise<unknown> = Promise.resolve();

  constructor(
    guests: readonly GameText[],
    private readonly storage: Storage,
    private readonly notify: Notify,
  ) {
    this.#guests = guests.map((game) => ({
      ...game,
      name: guestName(game),
      version: versionOf(game.text),
      isGuest: true,
    }));
  }

  /** Reads the kept games afresh. A guest that is one of them, word for word, is listed only as that. */
  async list(): Promise<LoadableListing[]> {
    const kept = await this.#kept().catch((error: unknown) => {
      this.notify(`Cannot read your games in this browser: ${reasonFor(error)}. The menu is without them.`);
      return [];
    });
    const guests = this.#guests.filter((guest) => !kept.some(({ version }) => version === guest.version));
    this.#sources = [...new Map([...kept, ...guests].map((source) => [source.name, source])).values()];
    const described = this.#sources.map((source) => {
      const { title, author, tags } = describeSource(source.fileName, source.text);
      return { name: printable(stemOf(source.fileName)), title, author, tags, source };
    });
    const yours = described.filter(({ source }) => !source.isGuest).map(({ title }) => title);
    const taken = new Set([...builtIn.map(titleOf), ...yours].map((title) => title.toLowerCase()));
    const marked = described.map((game) =>
      game.source.isGuest && taken.has(game.title.toLowerCase()) ? { ...game, title: `${game.title} (shared)` } : game,
    );
    return withDistinctTitles(marked).map(({ source, ...listing }) => ({
      ...listing,
      name: source.name,
      load: () => this.#load(source, listing),
    }));
  }

  /** The name that a game is listed by, which for a guest that has been kept is the kept one's. */
  listedName(name: string): string {
    const guest = this.#guests.find((other) => other.name === name);
    return this.#sources.find(({ version }) => version === guest?.version)?.name ?? name;
  }

  /** The listener hears what is known so far, and then of each change. */
  watch(listener: (findings: Findings) => void): void {
    this.#onFindings = listener;
    for (const findings of this.#findings.values()) listener(findings);
  }

  /**
   * Brings the menu up to date with storage, and starts the game called `run`. Without one, the game on screen starts
   * again if its file has changed, or if it has just been kept. Says whether a game was started.
   */
  refresh(arcade: ArcadeConsole, run?: string): Promise<boolean> {
    const refreshed = this.#refreshed.then(() => this.#refresh(arcade, run));
    this.#refreshed = refreshed.catch(() => {});
    return refreshed;
  }

  async #refresh({ engine }: ArcadeConsole, run?: string): Promise<boolean> {
    const { catalogue } = engine;
    const before = new Map(this.#sources.map(({ name, version }) => [name, version]));
    const listings = await this.list();
    const changed = this.#sources.filter(({ name, version }) => before.get(name) !== version).map(({ name }) => name);
    const playing = engine.game?.name;
    if (changed.length > 0 || before.size !== listings.length) {
      catalogue.relist(listings, changed);
      if (playing === undefined || (before.has(playing) && !catalogue.listing(playing))) engine.menu();
    }
    const wanted = run ?? changed.find((name) => playing !== undefined && name === this.listedName(playing));
    if (wanted === undefined) return false;
    if (wanted !== playing) engine.menu();
    try {
      const game = await catalogue.listing(wanted)?.load();
      if (game) engine.replaceGame(game);
      return game !== undefined;
    } catch (error) {
      engine.fail(error);
      return false;
    }
  }

  /** As in the data folder, a kept game goes by its file's name. */
  async #kept(): Promise<Source[]> {
    const read = async (fileName: string): Promise<Source[]> => {
      const name = stemOf(fileName);
      if (builtIn.some((game) => game.name === name)) {
        this.notify(`Rename ${fileName} under "Editor": a built-in game has that name.`);
        return [];
      }
      const bytes = await this.storage.read(`${gamesFolder}/${fileName}`, mostGameBytes);
      const text = bytes && decodeText(bytes);
      return text === undefined ? [] : [{ name, fileName, text, version: versionOf(text) }];
    };
    return (await Promise.all((await this.storage.list(gamesFolder)).filter(isScript).map(read))).flat();
  }

  async #load({ name, fileName, text, version }: Source, { title }: Listing): Promise<Game> {
    let problems: readonly Problem[] = [];
    const tell = (): void => {
      this.#findings.set(name, { version, problems });
      this.#onFindings?.({ version, problems });
    };
    function onProblem(problem: Problem): void {
      const isKnown = problems.some(({ line, message }) => line === problem.line && message === problem.message);
      if (isKnown || problems.length >= mostProblems) return;
      problems = [...problems, problem];
      tell();
    }
    tell();
    const game = await loadConfinedGame({ name, fileName, text, onProblem });
    // A guest's name is not for showing.
    return titleOf(game) === name ? { ...game, title } : game;
  }
}
