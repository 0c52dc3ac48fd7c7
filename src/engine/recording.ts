import { type Button, buttons, type Turn } from '../core/controls.js';
import type { ButtonsSample, Sample } from './controls.js';
import type { GameOptions } from './game.js';
import type { History } from './history.js';
import { type Command, ticksPerSecond } from './input.js';

/** A game at one moment, as plain JSON. */
export interface Snapshot {
  readonly game: string;
  readonly options: GameOptions;
  readonly tick: number;
  /** `null` where there is a history. */
  readonly state: unknown;
  /** For a game that keeps more than its state, and is carried on by playing these inputs again. */
  readonly history?: History;
  /** It has only run by itself, so any other game may take its place. */
  readonly isUnplayed?: true;
}

/** One player's buttons as bits, `up` the lowest. */
interface ButtonBits {
  readonly held?: number;
  readonly pressed?: number;
  readonly repeated?: number;
}

/** A run of ticks with the same input. Whatever is empty is left out. */
export interface Step extends ButtonBits {
  ticks: number;
  readonly player2?: ButtonBits;
  readonly turn?: Turn;
  /** How many ticks the picture was behind the newest frame. */
  readonly lag?: number;
  readonly x?: number;
  readonly y?: number;
  readonly commands?: readonly Command[];
  /** The time was put right before this tick, as after a pause. Only a game with a `program` has a clock. */
  readonly clockMs?: number;
}

/** One game, from its start or from where it was resumed. */
export interface RecordedGame {
  readonly game: string;
  /** The id of the display that it was played on. */
  readonly display: string;
  readonly options: GameOptions;
  readonly from?: Pick<Snapshot, 'tick' | 'state' | 'history'>;
  readonly steps: Step[];
  /** For a game with a `program`: the checksum of its code, and its check after each second and after the last tick. */
  readonly source?: string;
  readonly checks?: number[];
}

export type Recording = readonly RecordedGame[];

export const recordingLimits = { characters: 8_000_000, ticks: 24 * 60 * 60 * ticksPerSecond };

export function ticksIn(recording: Recording): number {
  return recording.flatMap(({ steps }) => steps).reduce((sum, { ticks }) => sum + ticks, 0);
}

const bitsOf = (set: ReadonlySet<Button>): number | undefined =>
  buttons.reduce((bits, button, place) => (set.has(button) ? bits | (1 << place) : bits), 0) || undefined;
const buttonsOf = (bits = 0): Set<Button> => new Set(buttons.filter((_, place) => bits & (1 << place)));

const packed = ({ held, pressed, repeated }: ButtonsSample): ButtonBits => ({
  held: bitsOf(held),
  pressed: bitsOf(pressed),
  repeated: bitsOf(repeated),
});
const unpacked = ({ held, pressed, repeated }: ButtonBits): ButtonsSample => ({
  held: buttonsOf(held),
  pressed: buttonsOf(pressed),
  repeated: buttonsOf(repeated),
});

export function sampleOf(step: Step): Sample {
  const { player2, turn, x, y, commands = [] } = step;
  return { ...unpacked(step), player2: player2 && unpacked(player2), turn, x, y, commands };
}

export function stepOf(sample: Sample, lag: number, clockMs?: number): Step {
  const { player2, turn, x, y, commands } = sample;
  return {
    ticks: 1,
    ...packed(sample),
    player2: player2 && packed(player2),
    turn,
    lag: lag || undefined,
    x,
    y,
    commands: commands.length > 0 ? commands : undefined,
    clockMs,
  };
}

/** Which of a recorded game's `checks` covers the tick that is this many from its first. */
export const checkPlace = (ticks: number): number => Math.floor(ticks / ticksPerSecond);
const checkCharacters = 11;

/** Keeps the options and inputs of every game played, up to the limits. */
export class Recorder {
  #games: RecordedGame[] = [];
  readonly #onFull: (notice: string) => void;
  #lastInput = '';
  #characters = 0;
  #ticks = 0;
  #gameTicks = 0;
  #isFull = false;

  constructor(onFull: (notice: string) => void) {
    this.#onFull = onFull;
  }

  /** Games that never got past their title screen are left out. */
  get recording(): Recording {
    return this.#games.filter(({ steps }) => steps.length > 0);
  }

  begin(opening: Omit<RecordedGame, 'steps' | 'checks'>): void {
    const recorded = { ...opening, steps: [], checks: opening.source === undefined ? undefined : [] };
    this.#gameTicks = 0;
    if (this.#spend(JSON.stringify(recorded).length)) this.#games.push(recorded);
  }

  /** For a game whose code has changed, and would play the same inputs differently. */
  forget(name: string): void {
    this.#games = this.#games.filter(({ game }) => game !== name);
  }

  /** `check` is the game's after that tick. */
  add(step: Step, check?: number): void {
    const { steps, checks } = this.#games.at(-1) ?? {};
    const input = JSON.stringify(step);
    const repeat = input === this.#lastInput ? steps?.at(-1) : undefined;
    this.#lastInput = input;
    this.#ticks++;
    const place = checkPlace(this.#gameTicks++);
    if (!this.#spend((repeat ? 0 : input.length) + (place === checks?.length ? checkCharacters : 0))) return;
    if (checks && check !== undefined) checks[place] = check;
    if (repeat) repeat.ticks++;
    else steps?.push(step);
  }

  #spend(characters: number): boolean {
    if (this.#isFull) return false;
    this.#characters += characters;
    this.#isFull = this.#characters > recordingLimits.characters || this.#ticks > recordingLimits.ticks;
    if (this.#isFull) this.#onFull('The recording is full. Play goes on without it.');
    return !this.#isFull;
  }
}
