import type { Frame } from '../graphics/frame.js';
import type { DisplayName, Game } from './game.js';
import type { Json } from './input.js';
import type { Snapshot } from './recording.js';

/** Slow work for `game.work`, to be done away from the loop and handed to `engine.answer`. */
export interface WorkRequest {
  readonly game: Game;
  readonly request: Json;
}

/** What has happened since the tick before. */
export interface Events {
  readonly sounds: string[];
  /** The engine's advice and warnings. */
  readonly notices: string[];
  /** The game's own lines, such as a finished game's moves. */
  readonly news: string[];
  /** Given once. */
  request?: WorkRequest;
  /** The game as it should now be saved. */
  save?: Snapshot;
  /** The name of a game that has finished or been given up, whose save should go. */
  discard?: string;
  /** What a game threw. The engine waits for `replaceGame` or `restart`. */
  failure?: { readonly error: unknown };
}

export interface TickReport extends Events {
  /** Counts ticks. Give it back to `tick` once the player can see this tick's frame. */
  readonly stamp: number;
  /** As mounted. The next tick draws over them, so copy what must last. */
  readonly frames: ReadonlyMap<DisplayName, Frame>;
  readonly playedOn: DisplayName;
  readonly tune?: string;
}

/** Collects events from anywhere in the engine until the tick hands them over. */
export class Outbox {
  events: Events = { sounds: [], notices: [], news: [] };

  take(): Events {
    const { events } = this;
    this.events = { sounds: [], notices: [], news: [] };
    return events;
  }
}
