import { Catalogue } from './catalogue.js';
import { assertGame } from './contract.js';
import { keyMap, menuKeys, nameKeys, PauseGestures, searchableKeys, searchKeys } from './control-map.js';
import { type Controls, type ControlsSample, hasPress } from './controls.js';
import type { WorkRequest } from './game-run.js';
import { type Game, gameNamed, type KeyBinding, type Settings } from './game.js';
import type { Command, Json } from './input.js';
import { Navigation } from './navigation.js';
import type { Recording, Snapshot } from './recording.js';
import { Renderer } from './renderer.js';
import { Runner } from './runner.js';
import { Saves } from './saves.js';
import { SceneManager } from './scenes/scene-manager.js';
import { type Phase, type Scene, type SceneContext, statusLine } from './scenes/scene.js';
import type { Card } from './screens/card.js';
import { clickInGame } from './sized.js';
import type { EngineSetup, RigParts, TickEvents, TickReport } from './types.js';

const heldCard: Card = { kind: 'message', text: 'No board' };
const noEvents = (): TickEvents => ({ sounds: [], notices: [], news: [] });

/**
 * Runs games on a rig's displays and controls. It has no clock: call `tick` sixty times a second, and show what it
 * gives. It opens on the menu. Nothing that a game throws gets out of it; a wrong call throws a `Refusal`.
 */
export class Engine {
  readonly catalogue: Catalogue;
  readonly navigation: Navigation;
  readonly #controls: Controls;
  readonly #renderer = new Renderer();
  readonly #gestures = new PauseGestures();
  readonly #scenes: SceneManager;
  readonly #runner: Runner;
  #heldFor: string | undefined;
  #events = noEvents();
  #stamp = 0;

  constructor(controls: Controls, setup: EngineSetup) {
    const notify = (notice: string): void => void this.#events.notices.push(notice);
    const saves = new Saves(setup.saves ?? new Map(), notify);
    const host = { context: () => this.#context, notify };
    this.catalogue = new Catalogue(setup.games, setup.listings, setup.recent);
    this.#controls = controls;
    this.#scenes = new SceneManager(controls);
    this.#runner = new Runner(setup, this.catalogue, this.#scenes, saves, this.#renderer, {
      ...host,
      events: () => this.#events,
      pause: (how) => this.navigation.pause(how),
    });
    this.navigation = new Navigation(this.#scenes, saves, this.catalogue, this.#runner, host);
    this.menu();
  }

  /** `seenStamp` is the stamp of the newest frame that the display being played on is known to show. */
  tick(seenStamp = this.#stamp): TickReport {
    const sample = this.#controls.sample();
    const events = this.#events;
    const draw = (): void => this.#renderer.draw(this.phase === 'held' ? heldCard : this.scene.card, this.#runner.run);
    if (sample.refusal) events.notices.push(sample.refusal);
    const tune = this.#runner.guarded(() => {
      if (this.phase !== 'held') this.#update(this.#scenes.inputFrom(sample), Math.max(0, this.#stamp - seenStamp));
      this.#runner.followGame();
      events.request = this.#runner.liveRun?.newRequest();
      const { card } = this.scene;
      if (card && 'press' in card) card.press = this.#context.press();
      draw();
      return this.phase === 'playing' ? this.#runner.run?.game.music?.(this.state) : undefined;
    });
    if (events.failure) draw();
    this.#events = noEvents();
    return { ...events, stamp: ++this.#stamp, frames: this.#renderer.frames, playedOn: this.playedOn, tune };
  }

  /** The game that was asked for, even if it then failed to start. Undefined in the menu. */
  get game(): Game | undefined {
    return this.#runner.game;
  }

  /** What it was started with. */
  get settings(): Settings {
    return this.#runner.settings;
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
    return this.#runner.replaying !== undefined;
  }

  get state(): unknown {
    return this.#runner.run?.state;
  }

  /** Whether the game on screen has ended. One that draws its own ending is still `playing` then. */
  get isGameOver(): boolean {
    return this.#runner.run?.outcome !== undefined;
  }

  /** One line: the game's own, or what the engine is waiting for. */
  get status(): string {
    if (this.#heldFor !== undefined) return `Paused: ${this.#heldFor}`;
    const own = this.#runner.guarded(() => this.#runner.run?.status);
    return statusLine(this.scene, own);
  }

  /** What a page may know, for a game with a view of its own. */
  get view(): Json | undefined {
    return this.#runner.guarded(() => this.#runner.run?.game.view?.(this.state));
  }

  inCharacters(display: string): ReturnType<Renderer['inCharacters']> {
    return this.#renderer.inCharacters(display, this.#runner.run);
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
    return this.#runner.run?.request;
  }

  /** Every game so far. Empty unless the setup asked for it. */
  get recording(): Recording {
    return this.#runner.recorder?.recording ?? [];
  }

  menu(): void {
    const latest = this.game;
    this.#runner.leave();
    this.navigation.showMenu(latest);
  }

  /** The settings go on top of those in the setup. */
  play(nameOrGame: unknown, settings: Settings = {}): void {
    const game = typeof nameOrGame === 'string' ? gameNamed(nameOrGame, this.games) : nameOrGame;
    assertGame(game);
    this.save();
    this.#runner.start(game, { ...this.#runner.setup.settings, ...settings }, game.hasTitleScreen);
  }

  /** Starts a new version of a user's game, which takes the old one's place in the menu. */
  replaceGame(game: unknown): void {
    assertGame(game);
    this.catalogue.put(game);
    this.#runner.recorder?.forget(game.name);
    this.#runner.start(game, this.game?.name === game.name ? this.settings : (this.#runner.setup.settings ?? {}));
  }

  restart(): void {
    if (this.#runner.replaying) return this.replay(this.#runner.replaying);
    if (!this.game) return;
    this.save();
    this.#events.hasEnded = true;
    this.#events.sounds.push('start');
    this.#runner.start(this.game, this.settings);
  }

  /** Stops the game as if it had thrown this: for a file that does not compile, or work that failed. */
  fail(error: unknown): void {
    this.#runner.fail(error);
  }

  pause(): void {
    this.navigation.pause();
  }

  resume(): void {
    this.navigation.resume();
  }

  /** Play was broken off, as when the computer sleeps. A real-time game comes back with a count-in. */
  interrupt(): void {
    this.#runner.interrupt();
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
    this.#runner.replaceParts(parts);
  }

  /** A click on a display, in its pixels as mounted. It takes a menu's entry, and on a title or an ending is `a`. */
  click(display: string, x: number, y: number): void {
    const click = this.#renderer.clickAt(display, x, y);
    const entry = this.#renderer.entryAt(this.scene.card, display, x, y);
    if (!click) return;
    const inGame = this.game && clickInGame(this.game, click);
    if (entry !== undefined) this.#runner.guarded(() => this.scene.choose?.(entry));
    else if (this.phase === 'playing' && this.game?.clickPresses) this.#controls.tap(this.game.clickPresses);
    else if (this.phase === 'playing' && inGame) this.#controls.command(inGame);
    else if (this.phase === 'title' || this.phase === 'over') this.#controls.tap('a');
  }

  /** Gives the game the result of its request, unless it has been restarted or has asked for something else since. */
  answer(request: WorkRequest, command: Command): void {
    if (request === this.request) this.#runner.run?.post([command], false);
  }

  /** The game as plain JSON, if it is unfinished and has been played. */
  snapshot(): Snapshot | undefined {
    return this.#runner.liveRun?.isWorthSaving ? this.#runner.liveRun.snapshot : undefined;
  }

  /** Keeps the game on screen as it stands, if it is unfinished. */
  save(): void {
    this.#runner.save();
  }

  restore(saved: Snapshot): void {
    this.#runner.restore(saved);
  }

  /** Plays a recording. `phase` is `ended` after its last tick. */
  replay(recording: Recording): void {
    this.#runner.replay(recording);
  }

  get #context(): SceneContext {
    return {
      rig: this.#runner.setup.controls,
      speed: this.#renderer.playedOn.speed,
      scores: this.#runner.setup.scores,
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
    const isGesture = this.#gestures.update(input.held, this.#runner.setup.controls, this.game);
    // While a name is entered, no key means anything else.
    const isLeaving = phase !== 'naming' && (input.restart || input.pause || isGesture);
    if (phase === 'playing') this.#runner.liveRun?.post(input.commands);
    // A move that came in the same tick as a pause is played now, and not when the player comes back.
    if (!isLeaving || hasPress(input) || input.commands.length > 0) this.scene.update?.(input, behindTicks);
    if (!isLeaving || this.screen !== screen) return;
    if (input.restart) this.navigation.askToRestart();
    else if (input.pause && phase === 'paused') this.resume();
    else this.navigation.pause({ staysPut: !isGesture });
  }
}
