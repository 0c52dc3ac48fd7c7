// The life of the game on screen: how it is started, resumed or replayed, put on a display, stepped and freed.
import type { Catalogue } from './catalogue.js';
import { controlsFor } from './control-map.js';
import type { Sample } from './controls.js';
import { dryRun, GameRun, type StepResult } from './game-run.js';
import { type Game, gameNamed, type GameOptions, Refusal, type Settings, titleOf } from './game.js';
import type { History } from './history.js';
import { placeGame, placeMenu, playingOn, screenFor, type UnderWay } from './placement.js';
import { random } from './random.js';
import { type RecordedGame, Recorder, type Recording, type Snapshot, stepOf } from './recording.js';
import type { Renderer } from './renderer.js';
import { readsClock } from './run-clock.js';
import type { Saves } from './saves.js';
import { catchUpScene } from './scenes/catch-up.js';
import type { PauseOptions } from './scenes/menu.js';
import { countInScene, playScene } from './scenes/play.js';
import { replayScene } from './scenes/replay.js';
import type { SceneManager } from './scenes/scene-manager.js';
import type { SceneContext } from './scenes/scene.js';
import { showEnding, showTitle } from './scenes/title-and-ending.js';
import { ownScreen } from './sized.js';
import type { EngineSetup, RigParts, TickEvents } from './types.js';

/** What the engine does for it. */
export interface RunnerHost {
  context(): SceneContext;
  /** Those of the tick that is being made. */
  events(): TickEvents;
  readonly notify: (notice: string) => void;
  pause(how: PauseOptions): void;
}

export class Runner {
  game: Game | undefined;
  settings: Settings = {};
  replaying: Recording | undefined;
  /** What each game was last played with, by its name. */
  readonly lastSettings = new Map<string, Settings>();
  readonly recorder: Recorder | undefined;
  /** The one run that has not been freed. */
  #current: GameRun | undefined;

  constructor(
    /** With the parts as they are now, and the next game's seed. */
    public setup: EngineSetup,
    private readonly catalogue: Catalogue,
    private readonly scenes: SceneManager,
    private readonly saves: Saves,
    private readonly renderer: Renderer,
    private readonly host: RunnerHost,
  ) {
    this.recorder = setup.records ? new Recorder(host.notify) : undefined;
  }

  /** A game that is being caught up is neither shown nor saved. */
  get run(): GameRun | undefined {
    return this.#current?.isBehind ? undefined : this.#current;
  }

  /** A replay takes no input, asks for no work and is never saved: its recording holds all of that. */
  get liveRun(): GameRun | undefined {
    return this.replaying ? undefined : this.run;
  }

  start(game: Game, chosen: Settings, showsTitle = false): void {
    this.guarded(() => {
      this.lastSettings.set(game.name, chosen);
      this.#enter(game, chosen);
      const { controls } = controlsFor(game, this.setup.controls);
      const { playedOn } = this.renderer;
      const { seed, classic = false } = this.setup;
      // The generator's own next seed would deal the same numbers again, one place along.
      this.setup = { ...this.setup, seed: random(seed)[0] * 2 ** 32 };
      const screen = ownScreen(game, screenFor(game, playedOn));
      const settings = (this.settings = { ...chosen, ...game.settingsOn?.(this.renderer.screens, chosen, classic) });
      const { revision } = game;
      const options = { seed, classic, settings, screen, speed: playedOn.speed, controls, revision };
      const begin = (): GameRun => this.#begin(this.#newRun(game, this.#timed(game, options)));
      const run = begin();
      // A game that reads the clock starts afresh, so that the wait on its title is not counted as play.
      if (showsTitle) showTitle(run, () => this.playOn(readsClock(game) ? begin() : run), this.host.context());
      else this.playOn(run);
    });
  }

  restore(saved: Snapshot): void {
    const game = gameNamed(saved.game, this.catalogue.games);
    const { state, history } = saved;
    if (history) return this.#catchUp(game, saved, history);
    const options = this.#timed(game, saved.options);
    try {
      const { playedOn } = placeGame(game, this.setup, { screen: options.screen, state });
      dryRun(game, { options, from: saved }, screenFor(game, playedOn));
    } catch (cause) {
      throw new Refusal(`The saved game of ${game.name} is damaged and cannot be resumed. Start a new one.`, { cause });
    }
    this.save();
    this.guarded(() => {
      this.lastSettings.set(game.name, options.settings);
      this.#carryOn(this.#newRun(game, options, saved), saved);
    });
  }

  replay(recording: Recording): void {
    for (const { game } of recording) gameNamed(game, this.catalogue.games);
    const open = ({ game: name, options, from }: RecordedGame): GameRun => {
      const game = gameNamed(name, this.catalogue.games);
      const run = this.#newRun(game, this.#timed(game, options), from);
      this.#enter(game, options.settings, { screen: options.screen, state: run.state }, recording);
      return run;
    };
    this.replaying = recording;
    const watcher = {
      report: (result: StepResult) => this.#report(result),
      notify: this.host.notify,
      now: this.setup.now,
    };
    this.guarded(() => this.scenes.show(replayScene(recording, open, watcher)));
  }

  playOn(run: GameRun): void {
    const step = (sample: Sample, lag: number): void => {
      const clockMs = readsClock(run.listed) ? run.clock.correction(run.tick, this.setup.now?.()) : undefined;
      const result = run.step(sample, lag, clockMs);
      this.recorder?.add(stepOf(sample, lag, clockMs), run.check);
      this.#report(result);
      if (run.isSaveDue(sample)) this.save();
      if (result.ending) {
        this.saves.finish(run);
        this.host.events().hasEnded = true;
        showEnding(run, result.ending, this.host.context());
      } else if (result.wantsPause) this.host.pause({ backChord: [...sample.held] });
    };
    this.scenes.showPlay(playScene(run, step, this.host.context()));
  }

  interrupt(): void {
    const run = ['playing', 'count-in'].includes(this.scenes.current.phase) && this.liveRun;
    if (run && !run.game.turnBased) this.scenes.showPlay(countInScene(() => this.playOn(run), this.host.context()));
  }

  save(): void {
    if (this.liveRun) this.saves.save(this.liveRun);
  }

  /** Leaves the game for the menu. */
  leave(): void {
    this.save();
    this.#dropRun();
    this.game = this.replaying = undefined;
    this.settings = this.setup.settings ?? {};
    this.#arrange();
  }

  replaceParts(parts: RigParts): void {
    const { game, playedOn } = this.renderer;
    this.setup = { ...this.setup, ...parts };
    this.guarded(() => this.#arrange(game, this.run && { screen: screenFor(game, playedOn), state: this.run.state }));
  }

  /** A program's next level may not fit the display that it is on, or may fit the one that it had to leave. */
  followGame(): void {
    const run = this.run;
    if (!run?.listed.program || !run.listed.canShow) return;
    const underWay = { screen: run.options.screen, state: run.state };
    const { playedOn, notices } = placeGame(run.listed, this.setup, underWay);
    if (playedOn.id === this.renderer.playedOn.id) return;
    this.#arrange(run.listed, underWay);
    if (notices.length === 0) this.host.events().notices.push(playingOn(playedOn));
    this.interrupt();
  }

  fail(error: unknown): void {
    this.#dropRun();
    this.scenes.show({ phase: 'failed', card: { kind: 'message', text: 'Error' } });
    this.host.events().failure = { error };
  }

  guarded<Result>(action: () => Result): Result | undefined {
    try {
      return action();
    } catch (error) {
      this.fail(error);
      return undefined;
    }
  }

  #enter(game: Game, settings: Settings = {}, underWay?: UnderWay, replaying?: Recording): void {
    this.game = game;
    this.settings = settings;
    this.replaying = replaying;
    if (!replaying) this.catalogue.notePlayed(game.name);
    this.#arrange(game, underWay);
  }

  /** Sets the displays out for the menu or a game, and tells the player what that takes. */
  #arrange(game?: Game, underWay?: UnderWay): void {
    const placement = game ? placeGame(game, this.setup, underWay) : placeMenu(this.setup);
    this.host.events().notices.push(...this.renderer.arrange(this.setup.displays, placement, game));
  }

  /** Older saves and replays have no time of their own. */
  #timed({ program }: Game, options: GameOptions): GameOptions {
    return program ? { startMs: this.setup.now?.(), ...options } : options;
  }

  #dropRun(): void {
    this.#current?.free();
    this.#current = undefined;
  }

  #newRun(game: Game, options: GameOptions, saved?: RecordedGame['from']): GameRun {
    this.#dropRun();
    return (this.#current = new GameRun(game, options, saved, { notify: this.host.notify }));
  }

  /** If the game does not come back to where it was, the save is kept and a new game waits on its title. */
  #catchUp(game: Game, saved: Snapshot, history: History): void {
    const { options, tick } = saved;
    this.save();
    this.guarded(() => {
      this.lastSettings.set(game.name, options.settings);
      const run = this.#newRun(game, options, saved);
      const done = (): void => {
        const notice = `The file of ${titleOf(game)} has changed since this game was saved, but it has come back to the same place.`;
        if (run.source !== history.source) this.host.notify(notice);
        this.#carryOn(run, saved);
      };
      const failed = (notice: string): void => {
        this.host.events().notices.push(`${notice} Here is a new game.`);
        this.start(game, options.settings, true);
      };
      this.#enter(game, options.settings, { screen: options.screen, state: run.state });
      this.scenes.show(catchUpScene({ run, history, tick, now: this.setup.now, done, failed }));
    });
  }

  #carryOn(run: GameRun, saved: Snapshot): void {
    this.#enter(run.listed, run.options.settings, { screen: run.options.screen, state: run.state });
    this.#begin(run, saved);
    this.saves.resume(run, saved);
    this.playOn(run);
    this.interrupt();
  }

  #begin(run: GameRun, saved?: Snapshot): GameRun {
    const { listed, options, source } = run;
    const from = saved && { tick: saved.tick, state: saved.state, history: saved.history };
    this.recorder?.begin({ game: listed.name, display: this.renderer.playedOn.id, options, from, source });
    // The new game's screen is not the old one's, even where both are play.
    this.scenes.show({ phase: 'playing' });
    return run;
  }

  #report({ sounds, news }: StepResult): void {
    this.host.events().sounds.push(...sounds);
    this.host.events().news.push(...news);
  }
}
