// The lists that lead to a game: the games, their groups, the search, and then a game's saves and modes.
import type { Catalogue } from '../catalogue.js';
import { type Game, type Settings, titleOf } from '../game.js';
import { type Group, type Listing, listingOf, partsOf, search } from '../listing.js';
import type { Slot, Slots } from '../saves.js';
import { icons } from '../screens/icons.js';
import { type MenuEntry, MenuScene } from './menu.js';
import type { SceneContext } from './scene.js';
import { SearchScene } from './search.js';

interface Actions {
  /** From the command line. */
  readonly settings: Settings;
  context(): SceneContext;
  /** Goes on with the game once it is loaded, or else goes back. */
  load(listing: Listing, back: () => void, next: (game: Game) => void): void;
  play(game: Game, settings: Settings): void;
  savesOf(game: Game): Slots;
  carryOn(game: Game, slot: Slot): void;
}

/** Shows a list, with the entry that has this key chosen. */
type Show = (key?: string) => void;

interface Entry extends MenuEntry {
  readonly key?: string;
}

export class GamesMenu {
  /** The list that the last game was chosen from, which is where its player comes back to. */
  #chosen: { readonly name: string; readonly from: Show } | undefined;

  constructor(
    private readonly catalogue: Catalogue,
    private readonly actions: Actions,
  ) {}

  /** `latest` is the name of the game that has just been left. */
  show(latest?: string): void {
    if (this.#chosen && this.#chosen.name === latest) this.#chosen.from(latest);
    else this.#showTop(latest);
  }

  get #ours(): Listing[] {
    return this.catalogue.ours.filter(({ unlisted }) => !unlisted).map(listingOf);
  }

  readonly #showTop: Show = (key) => {
    const { catalogue } = this;
    const here = this.#showTop;
    const games = catalogue.isLong ? this.#ours : [...this.#ours, ...catalogue.listings];
    const entries = games.map((listing) => this.#gameEntry(listing, here));
    if (catalogue.isLong) {
      const [all, ...tagged] = catalogue.groups;
      const recent = { label: 'Recent', games: catalogue.recent };
      const showKinds: Show = (kind) => {
        const kinds = tagged.map((group) => this.#groupEntry(group, showKinds));
        this.#showList('Groups', kinds, kind, () => here('Groups'));
      };
      entries.unshift(
        ...(recent.games.length > 0 ? [{ ...this.#groupEntry(recent, here), icon: icons.earlier }] : []),
        ...(all ? [this.#groupEntry(all, here)] : []),
        ...(tagged.length > 0 ? [{ key: 'Groups', label: 'Groups', icon: icons.folder, take: () => showKinds() }] : []),
        { key: 'Search', label: 'Search', icon: icons.search, take: () => this.#showSearch(() => here('Search')) },
      );
    }
    this.#showList('j5-arcade', entries, key);
  };

  #showList(heading: string, given: readonly Entry[], key?: string, back?: () => void): void {
    const context = this.actions.context();
    const entries = back ? [...given, { label: 'Back', icon: icons.back, take: back }] : given;
    const first = Math.max(0, key === undefined ? 0 : given.findIndex((entry) => entry.key === key));
    // The top list is made afresh, since a game that was found is now a recent one.
    const again = (): void => (back ? this.#showList(heading, given, key, back) : this.#showTop(key));
    const find = (): void => this.#showSearch(again);
    const search = this.catalogue.isLong ? find : undefined;
    context.show(new MenuScene({ phase: 'menu', heading, entries, first, back, search }, context));
  }

  #groupEntry(group: Group, parent: Show): Entry {
    const { label, games } = group;
    // Two runs of a list may have the same label.
    const key = `${label} ${games[0]?.name}`;
    const here: Show = (chosen) => {
      const parts = partsOf(group).map((part) => this.#groupEntry(part, here));
      const entries = parts.length > 0 ? parts : games.map((listing) => this.#gameEntry(listing, here));
      this.#showList(label, entries, chosen, () => parent(key));
    };
    return { key, label, icon: icons.folder, take: () => here() };
  }

  #showSearch(back: () => void, text?: string): void {
    const context = this.actions.context();
    const games = [...this.#ours, ...this.catalogue.listings];
    const find = (typed: string): Entry[] =>
      search(games, typed).map((listing) => this.#gameEntry(listing, () => this.#showSearch(back, typed)));
    context.show(new SearchScene({ find, back }, context, text));
  }

  #gameEntry(listing: Listing, from: Show): Entry {
    const { name, title } = listing;
    const game = this.catalogue.loaded(name);
    const back = (): void => from(name);
    const take = (): void => {
      this.#chosen = { name, from };
      this.actions.load(listing, back, (loaded) => this.#showWaysToPlay(loaded, this.actions.savesOf(loaded), back));
    };
    return { key: name, label: title, icon: game?.icon ?? icons.joystick, game, take };
  }

  /** The saves to carry on, or else the modes. A game that has neither starts at once. */
  #showWaysToPlay(game: Game, { latest, earlier }: Slots, back: () => void): void {
    const { actions } = this;
    const { modes = [] } = game;
    if (modes.length === 0 && !latest && !earlier) return actions.play(game, actions.settings);
    // A mode settles everything that the modes differ in, whatever the command line said.
    const settled = new Set(modes.flatMap(({ settings }) => Object.keys(settings)));
    const others = Object.fromEntries(Object.entries(actions.settings).filter(([key]) => !settled.has(key)));
    const carryOn = (slot: Slot) => (): void => actions.carryOn(game, slot);
    const newGames =
      latest || modes.length === 0
        ? [{ label: 'New game', icon: icons.fresh, take: () => this.#showWaysToPlay(game, {}, back) }]
        : modes.map(({ label, settings, icon }) => ({
            label,
            icon,
            take: () => actions.play(game, { ...others, ...settings }),
          }));
    const entries = [
      ...(latest ? [{ label: 'Continue', icon: icons.play, take: carryOn('latest') }] : []),
      ...newGames,
      ...(earlier ? [{ label: 'Earlier game', icon: icons.earlier, take: carryOn('earlier') }] : []),
      { label: 'Back', icon: icons.back, take: back },
    ].map((entry) => ({ ...entry, game }));
    const context = actions.context();
    context.show(new MenuScene({ phase: 'menu', heading: titleOf(game), entries, back }, context));
  }
}
