import { axes, type Axis, type Button, buttons } from '../core/controls.js';
import { Frame, type Screen } from '../graphics/frame.js';
import { checkedList, checkedOutcome, checkedState, checkedStatus } from './contract.js';
import { asOnePlayer, type ButtonsSample, hasPress, noButtons, potTurn, queueLimit, type Sample } from './controls.js';
import type { Game, GameOptions, Outcome } from './game.js';
import { type Command, type Input, type Json, type PlayerInput, ticksPerSecond } from './input.js';
import type { RecordedGame, Snapshot } from './recording.js';

const realTimeSaveTicks = 3 * ticksPerSecond;

/** Slow work for `game.work`, to be done away from the loop and handed to `engine.answer`. */
export interface WorkRequest {
  readonly game: Game;
  readonly request: Json;
}

/** What one update gave, besides the next state. */
export interface StepResult {
  readonly sounds: readonly string[];
  readonly news: readonly string[];
  readonly wantsPause: boolean;
  /** Only on the tick when the game ends. */
  readonly ending?: Outcome;
}

/** Worked out here, so that a button let go during a pause is still seen to come up. */
function withReleases({ held, pressed, repeated }: ButtonsSample, before = noButtons): PlayerInput {
  return { held, pressed, released: new Set([...before.held].filter((button) => !held.has(button))), repeated };
}

/** One game from its start: the state, the tick, and the commands that wait for its next update. */
export class GameRun {
  readonly game: Game;
  readonly options: GameOptions;
  state: unknown;
  tick: number;
  outcome: Outcome | undefined;
  /** Whether there is progress to lose. A game that has only run by itself has none. */
  isPlayed: boolean;
  /** The work that the game is waiting for. */
  request: WorkRequest | undefined;
  #requestText: string | undefined;
  readonly #waiting: Command[] = [];
  #lastInput: Input | undefined;
  #lastStatus: string | undefined;
  /** Whether the player has pressed, clicked or turned anything. */
  #hasInput = false;
  readonly #potRests: Partial<Record<Axis, number>> = {};

  constructor(game: Game, options: GameOptions, from?: Pick<Snapshot, 'tick' | 'state' | 'isUnplayed'>) {
    this.game = game;
    this.options = options;
    // A copy, since a user's game may change its state in place.
    this.state = from ? structuredClone(from.state) : checkedState(game, 'start', game.start(options));
    this.tick = from?.tick ?? 0;
    this.outcome = from && checkedOutcome(game, game.outcome?.(this.state));
    this.#lastStatus = this.status;
    this.isPlayed = from !== undefined && !from.isUnplayed;
  }

  get snapshot(): Snapshot {
    const { game, options, tick, state, isPlayed } = this;
    return { game: game.name, options, tick, state, ...(!isPlayed && { isUnplayed: true }) };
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
    if (!game.turnBased) return tick % realTimeSaveTicks === 0 && this.isWorthSaving;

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
    return (this.request = request === undefined ? undefined : { game: this.game, request });
  }

  /** Commands wait for the game's next update, however long that is. An answer to its own request is not the player's. */
  post(commands: readonly Command[], isPlayers = true): void {
    this.#hasInput ||= isPlayers && commands.length > 0;
    this.#waiting.push(...commands.slice(0, queueLimit - this.#waiting.length));
  }

  takeCommands(): Command[] {
    return this.#waiting.splice(0);
  }

  /** `lag` is how many ticks the picture that the player can see is behind the newest. */
  step(sample: Sample, lag: number): StepResult {
    const { game, tick, state: before } = this;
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
      sounds: checkedList(game, 'sounds', game.sounds?.(before, after)),
      news: checkedList(game, 'news', game.news?.(before, after)),
      wantsPause: game.wantsPause?.(before, after) ?? false,
      ending,
    };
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
export function dryRun(game: Game, { options, from }: Pick<RecordedGame, 'options' | 'from'>, screen: Screen): void {
  const run = new GameRun(game, options, from);
  const frame = new Frame(screen);
  for (const pressed of [new Set<Button>(), ...buttons.map((button) => new Set([button]))]) {
    game.draw(run.state, frame);
    game.drawSpare?.(run.state, frame);
    game.status?.(run.state);
    game.request?.(run.state);
    game.view?.(run.state);
    run.step({ held: pressed, pressed, repeated: pressed, commands: [] }, 0);
  }
}
