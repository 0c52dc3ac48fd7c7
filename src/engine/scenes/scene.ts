import type { Control } from '../../core/controls.js';
import type { DisplaySpeed } from '../../core/display.js';
import type { Sample } from '../controls.js';
import { ticksPerSecond } from '../input.js';
import type { ScoreBook } from '../score-book.js';
import { type Card, type CountCard, scoreInWords } from '../screens/card.js';

/** `held` is waiting for the board, `failed` for a mended game, and `ended` is after a replay's last tick. */
export type Phase =
  'menu' | 'title' | 'playing' | 'paused' | 'count-in' | 'naming' | 'over' | 'held' | 'failed' | 'ended';

/** Whatever has the player's attention: the game, or one of the engine's screens. */
export interface Scene {
  readonly phase: Phase;
  /** With none, the game's picture shows. */
  readonly card?: Card | CountCard;
  /** The name as entered so far, once one is being taken. */
  readonly name?: string;
  /** Takes the place of the usual status line. */
  readonly status?: string;
  /** A menu that has nothing to go back to. */
  readonly isTopMenu?: boolean;
  /** A list of games from which `/` opens the search. */
  readonly canSearch?: boolean;
  /** What has been typed so far, in the search. */
  readonly searchText?: string;
  /** `behindTicks` is how far the picture that the player can see is behind the newest frame. */
  update?(sample: Sample, behindTicks: number): void;
  /** Takes one of a menu's entries, as a click does. */
  choose?(index: number): void;
}

/** What a scene may know of the engine, and ask of it. */
export interface SceneContext {
  /** The rig's own controls. The keyboard works besides. */
  readonly rig: readonly Control[];
  /** Of the display being played on. */
  readonly speed: DisplaySpeed;
  readonly scores?: ScoreBook;
  /** What to press for `a` on the input in use: "Enter" or "button A". */
  press(): string;
  usesKeyboard(): boolean;
  sound(name: string): void;
  show(scene: Scene): void;
  restart(): void;
  menu(): void;
}

/** Gives a test, for once a tick, of whether a new picture has reached the display or has had a whole frame's time to. */
export function watchArrival({ frameTicks }: DisplaySpeed): (behindTicks: number) => boolean {
  let waitedTicks = 0;
  let hasArrived = false;
  return (behindTicks) => (hasArrived ||= Math.min(behindTicks, frameTicks) <= waitedTicks++);
}

/** Whether Escape was pressed. */
export const goesBack = ({ commands }: Sample): boolean => commands.some(({ type }) => type === 'back');

const quietTicks = ticksPerSecond / 2;
const longestCooldownTicks = 3 * ticksPerSecond;

/** A player taps on for a while after a game has ended. This lasts until they have stopped. */
export class Cooldown {
  #ticks = 0;

  constructor(private endTick = quietTicks) {}

  get isOver(): boolean {
    return this.#ticks > this.endTick;
  }

  /** Call it once a tick. Says whether this tick's input counts. */
  update(hasInput: boolean): boolean {
    this.#ticks++;
    if (hasInput && !this.isOver)
      this.endTick = Math.min(Math.max(this.endTick, this.#ticks + quietTicks), longestCooldownTicks);
    return this.isOver;
  }

  end(): void {
    this.endTick = -1;
  }
}

/** What is going on, in one line for the terminal and the page. */
export function statusLine({ phase, card, name, status }: Scene, gameStatus = ''): string {
  if (status !== undefined) return status;
  if (phase === 'failed') return 'Stopped by an error in the game';
  if (phase === 'ended') return 'End of the replay';
  switch (card?.kind) {
    case 'menu': {
      const choice = `${card.labels[card.index] ?? 'no games'} (${card.index + 1} of ${card.labels.length})`;
      return `${card.heading}${card.heading.endsWith('?') ? '' : ':'} ${choice}`;
    }
    case 'title':
      return `${card.title}: Enter or button a starts`;
    case 'count':
      return `Get ready: ${card.count}`;
    case 'headline':
    case 'message':
      return card.text;
    case 'name': {
      const letters = [...card.name].map((letter, place) => (place === card.index ? `[${letter}]` : letter));
      return `High score ${card.score}! ${card.isTyped && !name ? 'Type your name' : `Your name: ${letters.join('')}`}`;
    }
    case 'over': {
      const { headline, score, isTime } = card.outcome;
      const result = score === undefined ? headline : `${headline}, ${scoreInWords(score, isTime)}`;
      return card.press ? `${result}: Enter or button a plays again` : result;
    }
    default:
      return gameStatus;
  }
}
