import { axes, type Axis, type Button, buttons } from '../core/controls.js';
import { Frame, type Screen } from '../graphics/frame.js';
import { checkedNews, checkedOutcome, checkedSounds, checkedState, checkedStatus } from './contract.js';
import { asOnePlayer, type ButtonsSample, hasPress, noButtons, potTurn, queueLimit, type Sample } from './controls.js';
import type { Game, GameOptions, Outcome, Sound } from './game.js';
import { type History, InputLog, stepsOf } from './history.js';
import { type Command, type Input, type Json, type PlayerInput, ticksPerSecond } from './input.js';
import type { Instance } from './program.js';
import { type RecordedGame, sampleOf, type Snapshot, stepOf } from './recording.js';
import { RunClock } from './run-clock.js';
import { drawGame } from './sized.js';

const realTimeSaveTicks = 3 * ticksPerSecond;
/** A history this long takes a few milliseconds to store, so a longer one is saved less often. */
const quickSaveCharacters = 100_000;

/** Slow work for `game.work`, to be done away from the loop and handed to `engine.answer`. */
export interface WorkRequest {
  readonly game: Game;
  readonly request: Json;
  /** Those of the run that asks. */
  readonly options?: GameOptions;
}

/** What one update gave, besides the next state. */
export interface StepResult {
  readonly sounds: readonly Sound[];
  readonly news: readonly string[];
  readonly wantsPause: boolean;
  /** Only on the tick when the game ends. */
  readonly ending?: Outcome;
}

/** Worked out here, so that a button let go during a pause is still seen to come up. */
function withReleases({ held, pressed, repeated }: ButtonsSample, before = noButtons): PlayerInput {
  return { held, pressed, released: new Set([...before.held].filter((button) => !held.has(button))), repeated };
}

interface Audience {
  readonly isUnseen?: boolean;
  /** Hears what the game's instance has to say, even if the game then fails to start. */
  notify?(notice: string): void;
}

type Opening = Pick<Snapshot, 'tick' | 'state' | 'history' | 'isUnplayed'>;

/** One game from its start: the state, the tick, and the commands that wait for its next update. */
export class GameRun {
  /** As the menu has it. */
  readonly listed: Game;
  /** The same, or this run's own instance of it. */
  readonly game: Game;
  readonly clock: RunClock;
  readonly options: GameOptions;
  state: unknown;
  tick: number;
  /** Ticks are being played that nobody sees. */
  isUnseen: boolean;
  outcome: Outcome | undefined;
  /** Whether there is progress to lose. A game that has only run by itself has none. */
  isPlayed: boolean;
  /** The work that the game is waiting for. */
  request: WorkRequest | undefined;
  readonly #instance: Instance | undefined;
  readonly #log: InputLog | undefined;
  readonly #from: History['from'];
  /** What is left of the history that it was resumed from. */
  #behind: Iterator<void> | undefined;
  readonly #told = new Set<string>();
  #isFreed = false;
  #requestText: string | undefined;
  readonly #waiting: Command[] = [];
  #lastInput: Input | undefined;
  #lastStatus: string | undefined;
  /** Whether the player has pressed, clicked or turned anything. */
  #hasInput = false;
  readonly #potRests: Partial<Record<Axis, number>> = {};

  /** With a history, call `catchUp` for as long as it `isBehind`. Call `free` when it is done with. */
  constructor(listed: Game, options: GameOptions, saved?: Opening, { isUnseen = false, notify }: Audience = {}) {
    const history = saved?.history;
    const from = (this.#from = history ? history.from : saved && { tick: saved.tick, state: saved.state });
    this.listed = listed;
    this.options = options;
    this.tick = from?.tick ?? 0;
    this.clock = new RunClock(options.startMs);
    this.isUnseen = isUnseen || history !== undefined;
    this.#instance = listed.program?.instance({
      options,
      tick: () => this.tick,
      now: () => this.clock.at(this.tick),
      isUnseen: () => this.isUnseen,
      notify: (notice) => {
        if (this.isUnseen || this.#told.has(notice)) return;
        this.#told.add(notice);
        notify?.(notice);
      },
    });
    this.#log = this.#instance && new InputLog();
    const game = (this.game = this.#instance?.game ?? listed);
    try {
      // A copy, since a user's game may change its state in place.
      this.state = from ? structuredClone(from.state) : checkedState(game, 'start', game.start(options));
      if (from) this.#instance?.carryOn?.(this.state);
      this.outcome = from && checkedOutcome(game, game.outcome?.(this.state));
      this.#lastStatus = this.status;
    } catch (error) {
      this.free();
      throw error;
    }
    this.isPlayed = saved !== undefined && !saved.isUnplayed;
    this.#behind = history && this.#playAgain(history);
  }

  /** Nothing if it would take a history, and that has grown too long. */
  get snapshot(): Snapshot | undefined {
    const { game, options, tick, isPlayed, source, check } = this;
    const outline = { game: game.name, options, tick, ...(!isPlayed && { isUnplayed: true as const }) };
    const state = this.#instance ? this.#instance.wholeState?.(this.state) : this.state;
    if (state !== undefined || !this.#log || source === undefined || check === undefined) return { ...outline, state };
    if (this.#log.isFull) return undefined;
    return { ...outline, state: null, history: { source, from: this.#from, ...this.#log.saved, check } };
  }

  get source(): string | undefined {
    return this.listed.program?.source;
  }

  /** Only a game with a `program` has one. */
  get check(): number | undefined {
    return this.#instance?.check(this.state);
  }

  get isBehind(): boolean {
    return this.#behind !== undefined;
  }

  /** Plays the next tick of the history. */
  catchUp(): void {
    if (this.#behind?.next().done) this.#behind = undefined;
  }

  free(): void {
    if (!this.#isFreed) this.#instance?.free?.();
    this.#isFreed = true;
  }

  get status(): string | undefined {
    return checkedStatus(this.game, this.game.status?.(this.state));
  }

  get isWorthSaving(): boolean {
    const { game, outcome, tick } = this;
    return !game.unlisted && !game.unsaved && !outcome && (game.turnBased ? this.isPlayed : tick > 0);
  }

  /** Call after every step, with its input. A turn-based game is saved after each move, and others every few seconds. */
  isSaveDue(sample: Sample): boolean {
    const { pressed, commands } = asOnePlayer(sample);
    const { game, tick } = this;
    const slowness = 1 + Math.floor((this.#log?.characters ?? 0) / quickSaveCharacters);
    if (!game.turnBased) return tick % (slowness * realTimeSaveTicks) === 0 && this.isWorthSaving;

    // A cursor's blinks and steps leave the status line alone. A move that waited for an animation does not.
    const { status } = this;
    const isStatusNew = status !== this.#lastStatus;
    const isPress = game.status ? pressed.has('a') || pressed.has('b') : pressed.size > 0;
    const isAction = isPress || commands.length > 0;
    this.#lastStatus = status;
    return (isAction || isStatusNew) && this.isWorthSaving;
  }

  /** Asks the game what it is waiting for, and gives that if it is new. */
  newRequest(): WorkRequest | undefined {
    const request = this.game.request?.(this.state);
    const text = JSON.stringify(request);
    if (text === this.#requestText) return undefined;
    this.#requestText = text;
    return (this.request = request === undefined ? undefined : { game: this.listed, request, options: this.options });
  }

  /** Commands wait for the game's next update, however long that is. An answer to its own request is not the player's. */
  post(commands: readonly Command[], isPlayers = true): void {
    this.#hasInput ||= isPlayers && commands.length > 0;
    this.#waiting.push(...commands.slice(0, queueLimit - this.#waiting.length));
  }

  takeCommands(): Command[] {
    return this.#waiting.splice(0);
  }

  /** `lag` is how many ticks the picture that the player can see is behind the newest. `clockMs` sets the time. */
  step(sample: Sample, lag: number, clockMs?: number): StepResult {
    const { game, tick, state: before } = this;
    if (clockMs !== undefined) this.clock.set(tick, clockMs);
    this.#log?.add(stepOf(sample, lag, clockMs));
    const { turn, x, y, commands } = sample;
    const player1 = withReleases(sample, this.#lastInput);
    const player2 = withReleases(sample.player2 ?? noButtons, this.#lastInput?.player2);
    const input = { tick, seenTick: tick - 1 - lag, ...player1, player2, turn, x, y, commands };
    const after = checkedState(game, 'update', game.update(before, input));
    const outcome = checkedOutcome(game, game.outcome?.(after));
    const ending = outcome?.headline === this.outcome?.headline ? undefined : outcome;
    this.state = after;
    this.tick++;
    this.outcome = outcome;
    this.#lastInput = input;
    this.#noteProgress(input);
    return {
      sounds: checkedSounds(game, game.sounds?.(before, after)),
      news: checkedNews(game, game.news?.(before, after)),
      wantsPause: game.wantsPause?.(before, after) ?? false,
      ending,
    };
  }

  *#playAgain(history: History): Generator<void> {
    for (const step of stepsOf(history)) {
      for (let tick = 0; tick < step.ticks; tick++) {
        this.step(sampleOf(step.commands ? structuredClone(step) : step), step.lag ?? 0, step.clockMs);
        yield;
      }
    }
    this.isUnseen = false;
  }

  #noteProgress(input: Input): void {
    const isTurned = (axis: Axis): boolean => {
      const value = input[axis];
      return value !== undefined && Math.abs(value - (this.#potRests[axis] ??= value)) >= potTurn;
    };
    // Othello goes on to a new game by itself, which starts unplayed again.
    this.#hasInput = !this.outcome && (this.#hasInput || hasPress(input) || axes.some(isTurned));
    this.isPlayed =
      !this.outcome && (this.isPlayed || (this.#hasInput && (this.game.hasProgress?.(this.state) ?? true)));
  }
}

/** Plays a few ticks that nobody sees, and throws what the game would throw on this state. */
export function dryRun(listed: Game, { options, from }: Pick<RecordedGame, 'options' | 'from'>, screen: Screen): void {
  const run = new GameRun(listed, options, from, { isUnseen: true });
  const { game } = run;
  const frame = new Frame(screen);
  try {
    for (const pressed of [new Set<Button>(), ...buttons.map((button) => new Set([button]))]) {
      drawGame(game, run.state, frame);
      game.drawSpare?.(run.state, frame);
      game.status?.(run.state);
      game.request?.(run.state);
      game.view?.(run.state);
      run.step({ held: pressed, pressed, repeated: pressed, commands: [] }, 0);
    }
  } finally {
    run.free();
  }
}
