import { EventEmitter, once } from 'events';
import type { Cancel } from '../core/clock.js';
import { controlNames } from '../core/controls.js';
import type { Note } from '../core/note.js';
import type { VirtualUno } from '../emulator/virtual-uno.js';
import { Controls } from '../engine/controls.js';
import { Engine } from '../engine/engine.js';
import type { WorkRequest } from '../engine/game-run.js';
import type { Game } from '../engine/game.js';
import { ticksPerSecond } from '../engine/input.js';
import { soundNamed, tuneNamed } from '../engine/sounds.js';
import type { EngineSetup, RigParts, TickReport } from '../engine/types.js';
import { games } from '../games/index.js';
import type { Connection } from '../link/connection/connection.js';
import { exitBoard } from '../link/firmata/board-exit.js';
import { linkBoard, type LinkedBoard } from '../link/firmata/linked-board.js';
import { boardLost } from '../parts/common/display.js';
import { checkAgainstBoard, fitToFirmware } from '../rig/check-board.js';
import { warnOfConflicts } from '../rig/conflicts.js';
import { Parts } from '../rig/parts.js';
import { displayKinds, type Rig } from '../rig/rig.js';
import { RecentGames } from '../store/recent-games.js';
import { SavedGames } from '../store/saved-games.js';
import { ScoreStore } from '../store/scores.js';
import type { Storage } from '../store/storage.js';
import { consoleReconnectHandler, reportBoardNews } from './board-news.js';
import { displayInfo } from './displays.js';
import type { GameWorker } from './host.js';
import { runLoop, stallMs } from './loop.js';
import { adviseOfSketch } from './sketch-advice.js';
import { UserControls } from './user-controls.js';
import { viewModel } from './view-model.js';
import type { DisplayView, View } from './view.js';
import { VirtualInputs } from './virtual-inputs.js';

export interface ConsoleSetup extends Pick<
  EngineSetup,
  'seed' | 'classic' | 'display' | 'settings' | 'records' | 'listings'
> {
  readonly rig: Rig;
  readonly connection: Connection;
  /** The board, if it is the virtual one. */
  readonly uno?: VirtualUno;
  readonly worker: GameWorker;
  readonly storage: Storage;
  /** A user's own game, which joins ours in the menu. */
  readonly ownGame?: Game;
  readonly isMuted?: boolean;
  /** Advice and warnings. */
  notify(message: string): void;
  /** A question for yes or no, while play goes on. Left out when there is nobody to ask. */
  ask?(question: string, withdrawn: AbortSignal): Promise<boolean>;
  /** A game's own lines, such as a finished game's moves. */
  print(line: string): void;
  /** Hears what a game threw. The game then waits to be restarted or replaced. */
  onFailure(error: unknown): void;
}

interface ConsoleEvents {
  /** After the displays have been given this tick's frames. */
  tick: [report: TickReport];
  /** Never while muted. */
  sound: [notes: readonly Note[]];
}

const fullLevel = 255;

const inTicks = (ms: number): number => Math.max(1, Math.ceil((ms * ticksPerSecond) / 1000));

/** The console itself: a rig's parts on a board, feeding one game loop. It knows nothing of terminals or pages. */
export class ArcadeConsole extends EventEmitter<ConsoleEvents> {
  readonly controls = new Controls();
  readonly engine: Engine;
  readonly parts: Parts;
  readonly userControls: UserControls;
  readonly scores: ScoreStore;
  readonly saves: SavedGames;
  readonly view: View;
  readonly virtualInputs: VirtualInputs;
  /** Shown above the displays. */
  banner: readonly string[] | undefined;
  /** Undefined with a real board. */
  uno: VirtualUno | undefined;
  /** What should be playing now. */
  tune: readonly Note[] | undefined;
  readonly #recent: RecentGames;
  #lastTick: TickReport | undefined;
  #stopLoop: Cancel | undefined;
  #hasUnplayedAxis = false;
  #lagMs: number | undefined;
  #exiting: Promise<void> | undefined;
  #phase: Engine['phase'] | undefined;

  private constructor(
    readonly setup: ConsoleSetup,
    readonly linked: LinkedBoard,
  ) {
    super();
    this.setMaxListeners(0);
    const { controls } = this;
    const { rig, connection, storage, notify } = setup;
    this.uno = setup.uno;
    const changed = (): void => this.engine.replaceParts(this.#rigParts());
    this.userControls = new UserControls(controls, { changed, notify });
    this.parts = new Parts(linked, rig, {
      button: (source, name, isDown) => {
        if (isDown) controls.usesKeyboard = !this.gameControls.includes('a');
        controls.hold(source, name, isDown);
      },
      axis: (name, position) => controls.setAxis(name, position),
      click: (turn) => controls.turn(turn),
      notify,
      changed,
    });
    controls.usesKeyboard = this.uno !== undefined || !this.gameControls.includes('a');
    warnOfConflicts(linked, rig, notify);
    this.scores = new ScoreStore(storage, notify);
    this.saves = new SavedGames(storage, notify);
    this.#recent = new RecentGames(storage, notify);
    this.engine = new Engine(controls, {
      ...setup,
      ...this.#rigParts(),
      displayKinds,
      now: () => Date.now(),
      games: games.concat(setup.ownGame ?? []),
      scores: this.scores,
      saves: this.saves,
      recent: this.#recent,
    });
    this.view = viewModel(this);
    this.virtualInputs = new VirtualInputs(rig, connection.clock, () => this.uno);
    reportBoardNews(connection, {
      lost: (reason) => this.engine.hold(reason),
      back: () => this.engine.release(),
      notify,
    });
    connection.reconnectHandler = consoleReconnectHandler(setup);
    adviseOfSketch(this);
  }

  /** Sets the parts up. The engine is at its menu, and nothing ticks until `start`. */
  static async open(setup: ConsoleSetup): Promise<ArcadeConsole> {
    const linked = await linkBoard(setup.connection, setup.notify);
    const { rig, news } = fitToFirmware(setup.rig, linked.io.pins);
    checkAgainstBoard(rig, linked.io.pins);
    if (news) setup.notify(news);
    const arcade = new ArcadeConsole({ ...setup, rig }, linked);
    await Promise.all([arcade.scores.refresh(), arcade.saves.refresh(), arcade.#recent.refresh()]);
    // The menu that is up knew of no recent games.
    if (arcade.engine.catalogue.recent.length > 0) arcade.engine.menu();
    return arcade;
  }

  /** The rig's and the user's own controls that reach a game. Pause and restart are the engine's. */
  get gameControls(): RigParts['controls'] {
    const given: string[] = [...this.parts.controls, ...this.userControls.given];
    return controlNames.filter((name) => given.includes(name));
  }

  start(): void {
    this.#stopLoop ??= runLoop(this.setup.connection.clock, this.controls, {
      tick: () => this.#tick(),
      stalled: () => this.engine.interrupt(),
    });
  }

  /** Holds every picture as it is, until `start`. */
  stop(): void {
    this.#stopLoop?.();
    this.#stopLoop = undefined;
  }

  /** What a display shows: read from the chip models of the virtual Uno, or as it was sent to a real board. */
  shown(name: string): Pick<DisplayView, 'picture' | 'fullLevel'> | undefined {
    if (name === 'web') {
      const picture = this.#lastTick?.frames.get(name);
      return picture && { picture, fullLevel };
    }
    const display = this.parts.displays.get(name);
    if (!display) return undefined;
    if (!this.uno) return { picture: display.picture, fullLevel };
    return {
      picture: this.uno.picture(display.name),
      fullLevel: display.chip.level ?? fullLevel,
    };
  }

  /** Waits for queued taps, then until the board has confirmed the current frames or newer ones. */
  async idle(): Promise<void> {
    do {
      if (this.setup.connection.link.isUp) await once(this, 'tick');
      else throw boardLost();
    } while (this.controls.hasQueuedTaps || this.#hasUnplayedAxis);
    await this.parts.idle();
  }

  /** The first part of `close`: runs the user's `exit` listeners, and sends what they write. */
  exit(): Promise<void> {
    return (this.#exiting ??= exitBoard(this.linked, { isInHurry: true }));
  }

  /** Stops the game, starts to save it, and turns every part off. The caller then waits for `flush`, and closes the connection. */
  async close(): Promise<void> {
    this.stop();
    this.setup.worker.close();
    const darkened = this.exit().then(() => this.parts.darken());
    this.engine.save();
    await darkened;
  }

  /** Resolves when every score and saved game so far is stored. */
  async flush(): Promise<void> {
    await Promise.all([this.saves.flush(), this.scores.flush(), this.#recent.flush()]);
  }

  #rigParts(): RigParts {
    const displays = this.parts.workingDisplays.map((display) => {
      const { stepMs, frameMs } = this.parts.timingOf(display);
      const speed = { stepTicks: inTicks(stepMs), frameTicks: inTicks(frameMs) };
      return displayInfo(display.name, display.chip.screen, speed);
    });
    return { displays, controls: this.gameControls };
  }

  /** The virtual Uno's clock stands still while the computer sleeps, so the loop cannot tell. */
  #noticeSleep(): void {
    const lagMs = this.uno?.lagMs;
    if (lagMs !== undefined && lagMs - (this.#lagMs ?? lagMs) >= stallMs) this.engine.interrupt();
    this.#lagMs = lagMs;
  }

  #tick(): void {
    const { engine, parts, setup } = this;
    this.#noticeSleep();
    const playedOn = parts.displays.get(engine.playedOn);
    const report = (this.#lastTick = engine.tick(playedOn?.delivery.seenStamp));
    this.#hasUnplayedAxis = this.userControls.ticked();
    for (const display of parts.displays.values()) {
      const frame = report.frames.get(display.name);
      display.isMain = display.name === report.playedOn;
      if (frame) display.show(frame, report.stamp);
    }
    if (!setup.isMuted) this.#sound(report);
    if (report.request) this.#work(report.request);
    if (engine.phase !== this.#phase) {
      if (engine.phase === 'playing') this.scores.clearNewest();
      void this.scores.refresh();
    }
    this.#phase = engine.phase;
    for (const notice of report.notices) setup.notify(notice);
    for (const line of report.news) setup.print(line);
    if (report.failure) setup.onFailure(report.failure.error);
    this.emit('tick', report);
  }

  #sound({ sounds, tune }: TickReport): void {
    this.tune = tune === undefined ? undefined : tuneNamed(tune, this.engine);
    this.parts.speaker?.loop(this.tune);
    for (const notes of sounds.map((name) => soundNamed(name, this.engine))) {
      if (!notes) continue;
      this.parts.speaker?.play(notes);
      this.emit('sound', notes);
    }
  }

  #work(request: WorkRequest): void {
    this.setup.worker.run(request).then(
      (command) => this.engine.answer(request, command),
      (error: unknown) => request === this.engine.request && this.engine.fail(error),
    );
  }
}
