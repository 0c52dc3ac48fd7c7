// Every game that the menu offers: those that are loaded, and the user's, which are loaded when they are chosen.
import type { Game } from './game.js';
import { byTitle, type Group, groupsOf, type Listing } from './listing.js';

export interface LoadableListing extends Listing {
  /** Gives a game with the listing's name, or an error that says what is wrong with it. */
  load(): Promise<Game>;
  /** Whether its file has been saved since it gave this game. */
  hasOutdated?(game: Game): boolean;
}

/** The names of the listed games that were played last, newest first. */
export interface RecentBook {
  names: readonly string[];
}

const mostRecent = 8;
const mostUngrouped = 12;

export class Catalogue {
  /** Those that are loaded. */
  games: readonly Game[];
  /** In the order of their titles. */
  listings: readonly LoadableListing[] = [];
  #byName: ReadonlyMap<string, LoadableListing> = new Map();
  #groups: readonly Group<LoadableListing>[] | undefined;

  constructor(
    games: readonly Game[],
    listings: readonly LoadableListing[] = [],
    private readonly recentBook: RecentBook = { names: [] },
  ) {
    this.games = games;
    this.relist(listings);
  }

  /** Takes the place of all the listings. A loaded game is let go if it has left them, or is one of the `changed`. */
  relist(listings: readonly LoadableListing[], changed: readonly string[] = []): void {
    const byName = new Map(listings.map((listing) => [listing.name, listing]));
    this.games = this.games.filter(({ name }) => !this.listing(name) || (byName.has(name) && !changed.includes(name)));
    this.listings = byTitle(listings);
    this.#byName = byName;
    this.#groups = undefined;
  }

  /** Those that were never listed: the built-in games, and one that was named by itself on the command line. */
  get ours(): Game[] {
    return this.games.filter(({ name }) => !this.listing(name));
  }

  /** Whether the listings are too many for one list. */
  get isLong(): boolean {
    return this.listings.length > mostUngrouped;
  }

  get groups(): readonly Group<LoadableListing>[] {
    return (this.#groups ??= groupsOf(this.listings));
  }

  get recent(): LoadableListing[] {
    return this.recentBook.names.flatMap((name) => this.listing(name) ?? []);
  }

  listing(name: string): LoadableListing | undefined {
    return this.#byName.get(name);
  }

  loaded(name: string): Game | undefined {
    return this.games.find((game) => game.name === name);
  }

  /** The same, unless it would have to be loaded again. */
  ready(name: string): Game | undefined {
    const game = this.loaded(name);
    return game && !this.listing(name)?.hasOutdated?.(game) ? game : undefined;
  }

  /** Does nothing for a name that is ready, or is not listed. */
  async load(name: string): Promise<Game | undefined> {
    if (this.ready(name)) return this.loaded(name);
    const outdated = this.loaded(name);
    const listing = this.listing(name);
    const game = await listing?.load();
    if (listing !== this.listing(name)) return this.load(name);
    // It may have been chosen twice, and the first may be in play by now.
    if (game && (this.loaded(name) ?? outdated) === outdated) this.put(game);
    return this.loaded(name);
  }

  /** Takes the place of any game with its name. */
  put(game: Game): void {
    const place = this.games.findIndex(({ name }) => name === game.name);
    this.games = place < 0 ? [...this.games, game] : this.games.with(place, game);
  }

  /** Only the recent ones stay loaded, so that going from game to game does not fill the memory. */
  notePlayed(name: string): void {
    const { names } = this.recentBook;
    if (!this.listing(name) || names[0] === name) return;
    this.recentBook.names = [name, ...names.filter((other) => other !== name)].slice(0, mostRecent);
    this.games = this.games.filter((game) => !this.listing(game.name) || this.recentBook.names.includes(game.name));
  }
}
