// What the engine is given, and what it gives back on each tick.
import type { Control } from '../core/controls.js';
import type { DisplayInfo } from '../core/display.js';
import type { Frame } from '../graphics/frame.js';
import type { LoadableListing, RecentBook } from './catalogue.js';
import type { WorkRequest } from './game-run.js';
import type { Game, Settings, Sound } from './game.js';
import type { DisplayChoices } from './placement.js';
import type { Seed } from './random.js';
import type { SaveBook } from './saves.js';
import type { ScoreBook } from './score-book.js';

/** The parts of the rig that are working. */
export interface RigParts {
  readonly displays: readonly DisplayInfo[];
  readonly controls: readonly Control[];
}

export interface EngineSetup extends RigParts, DisplayChoices {
  readonly games: readonly Game[];
  /** The user's games, which the menu loads when they are chosen. */
  readonly listings?: readonly LoadableListing[];
  readonly recent?: RecentBook;
  /** The first game's seed. Later games' follow from it. */
  readonly seed: Seed;
  readonly classic?: boolean;
  readonly settings?: Settings;
  /** With none, no scores are kept and no names asked for. */
  readonly scores?: ScoreBook;
  /** With none, unfinished games are kept only while the engine runs. */
  readonly saves?: SaveBook;
  /** Keep every game's inputs, for `engine.recording`. */
  readonly records?: boolean;
  /** Milliseconds since 1970, for users' games. With none, their time starts at 0 and follows the ticks. */
  now?(): number;
}

/** What has happened since the tick before. */
export interface TickEvents {
  readonly sounds: Sound[];
  /** The engine's advice and warnings. */
  readonly notices: string[];
  /** The game's own lines, such as a finished game's moves. */
  readonly news: string[];
  /** Given once. */
  request?: WorkRequest;
  /** A game has finished, or has been restarted. */
  hasEnded?: boolean;
  /** What a game threw. The engine waits for `replaceGame` or `restart`. */
  failure?: { readonly error: unknown };
}

export interface TickReport extends TickEvents {
  /** Counts ticks. Give it back to `tick` once the player can see this tick's frame. */
  readonly stamp: number;
  /** As mounted, by the display's id. The next tick draws over them, so copy what must last. */
  readonly frames: ReadonlyMap<string, Frame>;
  readonly playedOn: string;
  readonly tune?: Sound;
}
