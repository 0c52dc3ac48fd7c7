// How a player gets from one game to another: the menu, pausing, carrying on, and being asked before a game is put away.
import { messageOf } from '../core/errors.js';
import { quoted } from '../core/text.js';
import type { Catalogue } from './catalogue.js';
import { type Game, modeOf, Refusal, type Settings } from './game.js';
import type { Listing } from './listing.js';
import type { Runner, RunnerHost } from './runner.js';
import type { Saves, Slot, Slots } from './saves.js';
import { GamesMenu } from './scenes/games-menu.js';
import { failedToLoadScene, loadingScene } from './scenes/loading.js';
import { type PauseOptions, showConfirmation, showPauseMenu } from './scenes/menu.js';
import type { SceneManager } from './scenes/scene-manager.js';
import type { Phase, Scene } from './scenes/scene.js';

const pausable: readonly Phase[] = ['title', 'playing', 'count-in', 'over', 'failed', 'ended'];
const byKey: PauseOptions = { staysPut: true };

export class Navigation {
  readonly #gamesMenu: GamesMenu;
  #underPause: Scene | undefined;

  constructor(
    private readonly scenes: SceneManager,
    private readonly saves: Saves,
    private readonly catalogue: Catalogue,
    private readonly runner: Runner,
    private readonly engine: Pick<RunnerHost, 'context' | 'notify'>,
  ) {
    this.#gamesMenu = new GamesMenu(catalogue, {
      settings: runner.setup.settings ?? {},
      context: () => engine.context(),
      load: (listing, back, next) => this.#load(listing, back, next),
      play: (game, settings) => this.#start(game, settings),
      savesOf: (game) => this.savesOf(game),
      carryOn: (game, slot) => this.carryOn(game, slot),
    });
  }

  showMenu(latest: Game | undefined): void {
    this.#gamesMenu.show(latest?.name);
  }

  /** The games of this kind that can be carried on, apart from the one on screen. */
  savesOf(game: Pick<Game, 'name' | 'unsaved'>): Slots {
    return this.saves.of(game, this.runner.liveRun);
  }

  /** Says whether it could. If not, the player is told why. */
  carryOn(game: Game, slot: Slot): boolean {
    const saved = this.savesOf(game)[slot];
    try {
      if (saved) this.runner.restore(saved);
      return saved !== undefined;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.engine.notify(error.message);
      return false;
    }
  }

  /** Goes to a game as a click on its name or its mode does: back to the one in progress, or else to a new one. */
  open(game: Game, mode?: number): void {
    const isWanted = (settings: Settings = {}): boolean => mode === undefined || mode === modeOf(game, settings);
    const run = this.runner.liveRun;
    if (run?.listed === game && !run.outcome && isWanted(run.options.settings)) return;
    this.runner.save();
    const { latest } = this.savesOf(game);
    if (latest && isWanted(latest.options?.settings) && this.carryOn(game, 'latest')) {
      return game.turnBased ? undefined : this.pause();
    }
    const chosen = mode === undefined ? this.runner.lastSettings.get(game.name) : game.modes?.[mode]?.settings;
    const start = (): void => this.#start(game, { ...this.runner.setup.settings, ...chosen });
    if (this.saves.of(game).latest) this.#confirm('New game', start);
    else start();
  }

  /** The same for a game that has to be loaded first. If it is broken, the menu comes up. */
  openListed(listing: Listing): void {
    const { menu } = this.engine.context();
    menu();
    this.#load(listing, menu, (game) => this.open(game));
  }

  pause(how = byKey): void {
    if (!pausable.includes(this.scenes.current.phase)) return;
    const game = this.runner.liveRun?.game;
    this.runner.save();
    this.#underPause = this.scenes.current;
    const menu = {
      resume: () => this.resume(),
      restart: () => this.askToRestart(how),
      saves: game ? this.savesOf(game) : {},
      carryOn: (slot: Slot) => game && this.carryOn(game, slot),
    };
    showPauseMenu({ ...menu, ...how }, this.engine.context());
  }

  resume(): void {
    const run = this.runner.liveRun;
    if (this.scenes.current.phase !== 'paused' || !this.#underPause) return;
    if (this.#underPause.phase === 'playing' && run) this.runner.playOn(run);
    else this.scenes.show(this.#underPause);
  }

  askToRestart(how = byKey): void {
    const run = this.runner.liveRun;
    const { restart } = this.engine.context();
    if (run?.isPlayed && run.isWorthSaving) this.#confirm('Restart', restart, how);
    else restart();
  }

  #load({ name, title }: Listing, back: () => void, next: (game: Game) => void): void {
    const loaded = this.catalogue.ready(name);
    if (loaded) return next(loaded);
    const waiting = loadingScene(back);
    const isWaiting = (): boolean => this.scenes.current === waiting;
    this.scenes.show(waiting);
    this.catalogue.load(name).then(
      (game) => game && isWaiting() && next(game),
      (error: unknown) => {
        this.engine.notify(`${quoted(title)} cannot be played. ${messageOf(error)}`);
        if (isWaiting()) this.scenes.show(failedToLoadScene(back));
      },
    );
  }

  #confirm(label: string, take: () => void, { staysPut } = byKey): void {
    this.runner.save();
    if (this.scenes.current.phase !== 'paused') this.#underPause = this.scenes.current;
    showConfirmation({ label, take }, () => this.resume(), { staysPut }, this.engine.context());
  }

  /** A game that runs by itself waits on its title, since the player's hands are still on the menu. */
  #start(game: Game, settings: Settings): void {
    this.runner.start(game, settings, game.hasTitleScreen ?? !(game.turnBased || game.unlisted));
  }
}
