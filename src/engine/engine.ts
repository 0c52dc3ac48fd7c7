import { Catalogue } from './catalogue.js';
import { assertGame } from './contract.js';
import { controlsFor, keyMap, menuKeys, nameKeys, PauseGestures, searchableKeys, searchKeys } from './control-map.js';
import { type Controls, type ControlsSample, hasPress, type Sample } from './controls.js';
import { dryRun, GameRun, type StepResult, type WorkRequest } from './game-run.js';
import { type Game, gameNamed, type GameOptions, type KeyBinding, Refusal, type Settings, titleOf } from './game.js';
import type { History } from './history.js';
import type { Command, Json } from './input.js';
import { Navigation } from './navigation.js';
import { placeGame, placeMenu, playingOn, screenFor, type UnderWay } from './placement.js';
import { random } from './random.js';
import { type RecordedGame, Recorder, type Recording, type Snapshot, stepOf } from './recording.js';
import { Renderer } from './renderer.js';
import { readsClock } from './run-clock.js';
import { Saves } from './saves.js';
import { catchUpScene } from './scenes/catch-up.js';
import { countInScene, playScene } from './scenes/play.js';
import { replayScene } from './scenes/replay.js';
import { SceneManager } from './scenes/scene-manager.js';
import { type Phase, type Scene, type SceneContext, statusLine } from './scenes/scene.js';
import { showEnding, showTitle } from './scenes/title-and-ending.js';
import type { Card } from './screens/card.js';
import { clickInGame, ownScreen } from './sized.js';
import type { EngineSetup, RigParts, TickEvents, TickReport } from './types.js';

const heldCard: Card = { kind: 'message', text: 'No board' };
const noEvents = (): TickEvents => ({ sounds: [], notices: [], news: [] });

/**
 * Runs games on a rig's displays and controls. It has no clock: call `tick` sixty times a second, and show what it
 * gives. It opens on the menu. Nothing that a game throws gets out of it; a wrong call throws a `Refusal`.
 */
export class Engine {
  readonly catalogue: Catalogue;
  /** The game that was asked for, even if it then failed to start. Undefined in the menu. */
  game: Game | undefined;
  /** What it was started with. */
  settings: Settings = {};
  readonly navigation: Navigation;
  readonly #controls: Controls;
  readonly #renderer = new Renderer();
  readonly #gestures = new PauseGestures();
  readonly #scenes: SceneManager;
  readonly #saves: Saves;
  readonly #recorder: Recorder | undefined;
  /** With the parts as they are now, and the next game's seed. */
  #setup: EngineSetup;
  /** The one run that has not been freed. */
  #current: GameRun | undefined;
  #replaying: Recording | undefined;
  #heldFor: string | undefined;
  #events = noEvents();
  #stamp = 0;

  constructor(controls: Controls, setup: EngineSetup) {
    this.catalogue = new Catalogue(setup.games, setup.listings, setup.recent);
    this.#controls = controls;
    const notify = (notice: string): void => void this.#events.notices.push(notice);
    this.#scenes = new SceneManager(controls);
    this.#saves = new Saves(setup.saves ?? new Map(), notify);
    this.#recorder = setup.records ? new Recorder(notify) : undefined;
    this.#setup = setup;
    this.navigation = new Navigation(this.#scenes, this.#saves, this.catalogue, {
      settings: setup.settings ?? {},
      run: () => this.#liveRun,
      context: () => this.#context,
      start: (game, settings, showsTitle) => this.#start(game, settings, showsTitle),
      restore: (saved) => this.restore(saved),
      playOn: (run) => this.#playOn(run),
      save: () => this.save(),
      notify,
    });
    this.menu();
  }

  /** `seenStamp` is the stamp of the newest frame that the display being played on is known to show. */
  tick(seenStamp = this.#stamp): TickReport {
    const sample = this.#controls.sample();
    const events = this.#events;
    const draw = (): void => this.#renderer.draw(this.phase === 'held' ? heldCard : this.scene.card, this.#run);
    if (sample.refusal) events.notices.push(sample.refusal);
    const tune = this.#guarded(() => {
      if (this.phase !== 'held') this.#update(this.#scenes.inputFrom(sample), Math.max(0, this.#stamp - seenStamp));
      this.#followGame();
      events.request = this.#liveRun?.newRequest();
      const { card } = this.scene;
      if (card && 'press' in card) card.press = this.#context.press();
      draw();
      return this.phase === 'playing' ? this.#run?.game.music?.(this.state) : undefined;
    });
    if (events.failure) draw();
    this.#events = noEvents();
    return { ...events, stamp: ++this.#stamp, frames: this.#renderer.frames, playedOn: this.playedOn, tune };
  }

  /** Those that are loaded, with a user's own among them. */
  get games(): readonly Game[] {
    return this.catalogue.games;
  }

  get scene(): Scene {
    return this.#scenes.current;
  }

  /** Counts the screens shown, so that input which was made on an earlier one can be told apart. */
  get screen(): number {
    return this.#scenes.screen;
  }

  get phase(): Phase {
    return this.#heldFor === undefined ? this.scene.phase : 'held';
  }

  get isReplaying(): boolean {
    return this.#replaying !== undefined;
  }

  get state(): unknown {
    return this.#run?.state;
  }

  /** Whether the game on screen has ended. One that draws its own ending is still `playing` then. */
  get isGameOver(): boolean {
    return this.#run?.outcome !== undefined;
  }

  /** One line: the game's own, or what the engine is waiting for. */
  get status(): string {
    if (this.#heldFor !== undefined) return `Paused: ${this.#heldFor}`;
    const own = this.#guarded(() => this.#run?.status);
    return statusLine(this.scene, own);
  }

  /** What a page may know, for a game with a view of its own. */
  get view(): Json | undefined {
    return this.#guarded(() => this.#run?.game.view?.(this.state));
  }

  inCharacters(display: string): ReturnType<Renderer['inCharacters']> {
    return this.#renderer.inCharacters(display, this.#run);
  }

  letteringOn(display: string): ReturnType<Renderer['letteringOn']> {
    return this.#renderer.letteringOn(display);
  }

  /** A game's own keys are for playing it. They could hide those that the other screens need. */
  get keys(): readonly KeyBinding[] {
    if (this.phase === 'naming') return nameKeys;
    if (this.scene.searchText !== undefined) return searchKeys;
    if (this.scene.canSearch) return searchableKeys;
    return ['menu', 'paused', 'title', 'over'].includes(this.phase)
      ? menuKeys
      : keyMap(this.game?.keys, this.game?.controls);
  }

  /** The display's id. */
  get playedOn(): string {
    return this.#renderer.playedOn.id;
  }

  /** Whether that display has to be stood on end. */
  get isTurned(): boolean {
    return this.#renderer.isTurned;
  }

  /** The work that the game is waiting for. Work on any other request may be abandoned. */
  get request(): WorkRequest | undefined {
    return this.#run?.request;
  }

  /** Every game so far. Empty unless the setup asked for it. */
  get recording(): Recording {
    return this.#recorder?.recording ?? [];
  }

  menu(): void {
    const latest = this.game;
    this.save();
    this.#dropRun();
    this.game = this.#replaying = undefined;
    this.settings = this.#setup.settings ?? {};
    this.#arrange();
    this.navigation.showMenu(latest);
  }

  /** The settings go on top of those in the setup. */
  play(nameOrGame: unknown, settings: Settings = {}): void {
    const game = typeof nameOrGame === 'string' ? gameNamed(nameOrGame, this.games) : nameOrGame;
    assertGame(game);
    this.save();
    this.#start(game, { ...this.#setup.settings, ...settings }, game.hasTitleScreen);
  }

  /** Starts a new version of a user's game, which takes the old one's place in the menu. */
  replaceGame(game: unknown): void {
    assertGame(game);
    this.catalogue.put(game);
    this.#recorder?.forget(game.name);
    this.#start(game, this.game?.name === game.name ? this.settings : (this.#setup.settings ?? {}));
  }

  restart(): void {
    if (this.#replaying) return this.replay(this.#replaying);
    if (!this.game) return;
    this.save();
    this.#events.hasEnded = true;
    this.#events.sounds.push('start');
    this.#start(this.game, this.settings);
  }

  /** Stops the game as if it had thrown this: for a file that does not compile, or work that failed. */
  fail(error: unknown): void {
    this.#dropRun();
    this.#scenes.show({ phase: 'failed', card: { kind: 'message', text: 'Error' } });
    this.#events.failure = { error };
  }

  pause(): void {
    this.navigation.pause();
  }

  resume(): void {
    this.navigation.resume();
  }

  /** Play was broken off, as when the computer sleeps. A real-time game comes back with a count-in. */
  interrupt(): void {
    const run = ['playing', 'count-in'].includes(this.scene.phase) && this.#liveRun;
    if (run && !run.game.turnBased) this.#scenes.showPlay(countInScene(() => this.#playOn(run), this.#context));
  }

  /** Stops everything until `release`, because the board has gone. The reason goes in the status line. */
  hold(reason: string): void {
    this.#heldFor = reason;
    this.#controls.releaseAll();
    this.save();
  }

  release(): void {
    if (this.#heldFor === undefined) return;
    this.#heldFor = undefined;
    this.interrupt();
  }

  /** For a board with other firmware now, or a lost part. A game keeps its options, and its display if that is left. */
  replaceParts(parts: RigParts): void {
    const { game, playedOn } = this.#renderer;
    this.#setup = { ...this.#setup, ...parts };
    this.#guarded(() => this.#arrange(game, this.#run && { screen: screenFor(game, playedOn), state: this.state }));
  }

  /** A click on a display, in its pixels as mounted. It takes a menu's entry, and on a title or an ending is `a`. */
  click(display: string, x: number, y: number): void {
    const click = this.#renderer.clickAt(display, x, y);
    const entry = this.#renderer.entryAt(this.scene.card, display, x, y);
    if (!click) return;
    const inGame = this.game && clickInGame(this.game, click);
    if (entry !== undefined) this.#guarded(() => this.scene.choose?.(entry));
    else if (this.phase === 'playing' && this.game?.clickPresses) this.#controls.tap(this.game.clickPresses);
    else if (this.phase === 'playing' && inGame) this.#controls.command(inGame);
    else if (this.phase === 'title' || this.phase === 'over') this.#controls.tap('a');
  }

  /** Gives the game the result of its request, unless it has been restarted or has asked for something else since. */
  answer(request: WorkRequest, command: Command): void {
    if (request === this.request) this.#run?.post([command], false);
  }

  /** The game as plain JSON, if it is unfinished and has been played. */
  snapshot(): Snapshot | undefined {
    return this.#liveRun?.isWorthSaving ? this.#liveRun.snapshot : undefined;
  }

  /** Keeps the game on screen as it stands, if it is unfinished. */
  save(): void {
    if (this.#liveRun) this.#saves.save(this.#liveRun);
  }

  restore(saved: Snapshot): void {
    const game = gameNamed(saved.game, this.games);
    const { state, history } = saved;
    if (history) return this.#catchUp(game, saved, history);
    const options = this.#timed(game, saved.options);
    try {
      const { playedOn } = placeGame(game, this.#setup, { screen: options.screen, state });
      dryRun(game, { options, from: saved }, screenFor(game, playedOn));
    } catch (cause) {
      throw new Refusal(`The saved game of ${game.name} is damaged and cannot be resumed. Start a new one.`, { cause });
    }
    this.save();
    this.#guarded(() => {
      this.navigation.lastSettings.set(game.name, options.settings);
      this.#carryOn(this.#newRun(game, options, saved), saved);
    });
  }

  /** Plays a recording. `phase` is `ended` after its last tick. */
  replay(recording: Recording): void {
    for (const { game } of recording) gameNamed(game, this.games);
    const open = ({ game: name, options, from }: RecordedGame): GameRun => {
      const game = gameNamed(name, this.games);
      const run = this.#newRun(game, this.#timed(game, options), from);
      this.#enter(game, options.settings, { screen: options.screen, state: run.state }, recording);
      return run;
    };
    this.#replaying = recording;
    const watcher = {
      report: (result: StepResult) => this.#report(result),
      notify: (notice: string) => void this.#events.notices.push(notice),
      now: this.#setup.now,
    };
    this.#guarded(() => this.#scenes.show(replayScene(recording, open, watcher)));
  }

  /** A game that is being caught up is neither shown nor saved. */
  get #run(): GameRun | undefined {
    return this.#current?.isBehind ? undefined : this.#current;
  }

  /** A replay takes no input, asks for no work and is never saved: its recording holds all of that. */
  get #liveRun(): GameRun | undefined {
    return this.#replaying ? undefined : this.#run;
  }

  get #context(): SceneContext {
    return {
      rig: this.#setup.controls,
      speed: this.#renderer.playedOn.speed,
      scores: this.#setup.scores,
      press: () => (this.#controls.usesKeyboard ? 'Enter' : 'button A'),
      usesKeyboard: () => this.#controls.usesKeyboard,
      sound: (name) => this.#events.sounds.push(name),
      show: (scene) => this.#scenes.show(scene),
      restart: () => this.restart(),
      menu: () => this.menu(),
    };
  }

  #update(input: ControlsSample, behindTicks: number): void {
    const { phase, screen } = this;
    const isGesture = this.#gestures.update(input.held, this.#setup.controls, this.game);
    // While a name is entered, no key means anything else.
    const isLeaving = phase !== 'naming' && (input.restart || input.pause || isGesture);
    if (phase === 'playing') this.#liveRun?.post(input.commands);
    // A move that came in the same tick as a pause is played now, and not when the player comes back.
    if (!isLeaving || hasPress(input) || input.commands.length > 0) this.scene.update?.(input, behindTicks);
    if (!isLeaving || this.screen !== screen) return;
    if (input.restart) this.navigation.askToRestart();
    else if (input.pause && phase === 'paused') this.resume();
    else this.navigation.pause({ staysPut: !isGesture });
  }

  #enter(game: Game, settings: Settings = {}, underWay?: UnderWay, replaying?: Recording): void {
    this.game = game;
    this.settings = settings;
    this.#replaying = replaying;
    if (!replaying) this.catalogue.notePlayed(game.name);
    this.#arrange(game, underWay);
  }

  /** Sets the displays out for the menu or a game, and tells the player what that takes. */
  #arrange(game?: Game, underWay?: UnderWay): void {
    const placement = game ? placeGame(game, this.#setup, underWay) : placeMenu(this.#setup);
    this.#events.notices.push(...this.#renderer.arrange(this.#setup.displays, placement, game));
  }

  /** A program's next level may not fit the display that it is on, or may fit the one that it had to leave. */
  #followGame(): void {
    const run = this.#run;
    if (!run?.listed.program || !run.listed.canShow) return;
    const underWay = { screen: run.options.screen, state: run.state };
    const { playedOn, notices } = placeGame(run.listed, this.#setup, underWay);
    if (playedOn.id === this.playedOn) return;
    this.#arrange(run.listed, underWay);
    if (notices.length === 0) this.#events.notices.push(playingOn(playedOn));
    this.interrupt();
  }

  #start(game: Game, chosen: Settings, showsTitle = false): void {
    this.#guarded(() => {
      this.navigation.lastSettings.set(game.name, chosen);
      this.#enter(game, chosen);
      const { controls } = controlsFor(game, this.#setup.controls);
      const { playedOn } = this.#renderer;
      const { seed, classic = false } = this.#setup;
      // The generator's own next seed would deal the same numbers again, one place along.
      this.#setup = { ...this.#setup, seed: random(seed)[0] * 2 ** 32 };
      const screen = ownScreen(game, screenFor(game, playedOn));
      const settings = (this.settings = { ...chosen, ...game.settingsOn?.(this.#renderer.screens, chosen, classic) });
      const { revision } = game;
      const options = { seed, classic, settings, screen, speed: playedOn.speed, controls, revision };
      const begin = (): GameRun => this.#begin(this.#newRun(game, this.#timed(game, options)));
      const run = begin();
      // A game that reads the clock starts afresh, so that the wait on its title is not counted as play.
      if (showsTitle) showTitle(run, () => this.#playOn(readsClock(game) ? begin() : run), this.#context);
      else this.#playOn(run);
    });
  }

  /** Older saves and replays have no time of their own. */
  #timed({ program }: Game, options: GameOptions): GameOptions {
    return program ? { startMs: this.#setup.now?.(), ...options } : options;
  }

  #dropRun(): void {
    this.#current?.free();
    this.#current = undefined;
  }

  #newRun(game: Game, options: GameOptions, saved?: RecordedGame['from']): GameRun {
    this.#dropRun();
    const notify = (notice: string): void => void this.#events.notices.push(notice);
    return (this.#current = new GameRun(game, options, saved, { notify }));
  }

  /** If the game does not come back to where it was, the save is kept and a new game waits on its title. */
  #catchUp(game: Game, saved: Snapshot, history: History): void {
    const { options, tick } = saved;
    this.save();
    this.#guarded(() => {
      this.navigation.lastSettings.set(game.name, options.settings);
      const run = this.#newRun(game, options, saved);
      const done = (): void => {
        const notice = `The file of ${titleOf(game)} has changed since this game was saved, but it has come back to the same place.`;
        if (run.source !== history.source) this.#events.notices.push(notice);
        this.#carryOn(run, saved);
      };
      const failed = (notice: string): void => {
        this.#events.notices.push(`${notice} Here is a new game.`);
        this.#start(game, options.settings, true);
      };
      this.#enter(game, options.settings, { screen: options.screen, state: run.state });
      this.#scenes.show(catchUpScene({ run, history, tick, now: this.#setup.now, done, failed }));
    });
  }

  #carryOn(run: GameRun, saved: Snapshot): void {
    this.#enter(run.listed, run.options.settings, { screen: run.options.screen, state: run.state });
    this.#begin(run, saved);
    this.#saves.resume(run, saved);
    this.#playOn(run);
    this.interrupt();
  }

  #begin(run: GameRun, saved?: Snapshot): GameRun {
    const { listed, options, source } = run;
    const from = saved && { tick: saved.tick, state: saved.state, history: saved.history };
    this.#recorder?.begin({ game: listed.name, display: this.playedOn, options, from, source });
    // The new game's screen is not the old one's, even where both are play.
    this.#scenes.show({ phase: 'playing' });
    return run;
  }

  #playOn(run: GameRun): void {
    const step = (sample: Sample, lag: number): void => {
      const clockMs = readsClock(run.listed) ? run.clock.correction(run.tick, this.#setup.now?.()) : undefined;
      const result = run.step(sample, lag, clockMs);
      this.#recorder?.add(stepOf(sample, lag, clockMs), run.check);
      this.#report(result);
      if (run.isSaveDue(sample)) this.save();
      if (result.ending) {
        this.#saves.finish(run);
        this.#events.hasEnded = true;
        showEnding(run, result.ending, this.#context);
      } else if (result.wantsPause) this.navigation.pause({ backChord: [...sample.held] });
    };
    this.#scenes.showPlay(playScene(run, step, this.#context));
  }

  #report({ sounds, news }: StepResult): void {
    this.#events.sounds.push(...sounds);
    this.#events.news.push(...news);
  }

  #guarded<Result>(action: () => Result): Result | undefined {
    try {
      return action();
    } catch (error) {
      this.fail(error);
      return undefined;
    }
  }
}
