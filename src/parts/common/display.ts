import type { Clock } from '../../core/clock.js';
import type { Screen } from '../../core/display.js';
import { ArcadeError } from '../../core/errors.js';
import { Frame, type Picture } from '../../graphics/frame.js';
import type { Link } from '../../link/link.js';
import type { Lane, Source } from '../../link/scheduling/lanes.js';
import type { Job } from '../../link/scheduling/wire.js';
import { Delivery } from './delivery.js';
import { Pokes } from './pokes.js';

/** What a chip holds when we cannot know: after power-on, a reset or a lost connection. */
export const unknown = -1;

/** How long the wire takes over a display's smallest change, and over its whole picture. */
export interface Timing {
  readonly stepMs: number;
  readonly frameMs: number;
}

/** A display's driver. It keeps what its chip holds and what it should hold, and writes the difference. */
export interface Chip {
  readonly screen: Screen;
  readonly timing: Timing;
  /** What a full channel is sent as just now, if that is less than 255. */
  readonly level?: number;
  /** Whether it can show nothing: the part is not there, or the firmware cannot drive it. */
  readonly isMissing?: boolean;
  /** Whether `update` has something to write. */
  readonly isBehind: boolean;
  /** Whether it can write nothing for now, even in the middle of a job: it awaits an answer, or the end of a reset. */
  readonly isWaiting?: boolean;
  /** Versions count up, one for each new picture or setting. */
  want(picture: Picture, version: number): void;
  /** Writes some or all of the difference, and returns the newest version that the chip then shows whole. */
  update(version: number): Job<number>;
  /** The board has been set up afresh, perhaps with another firmware, and the chip may hold anything. */
  forget(): void;
  /** A refresh writes again what the chip should already hold. This many steps cover all of it. */
  readonly refreshSteps: number;
  refresh(step: number): Job;
  /** Whether a refresh step may be dropped half-way, to make room for a new picture. */
  readonly canDropRefresh?: boolean;
  darken(): Job;
  /** Something else has used its clock wire. */
  disturbed?(): void;
}

/** For displays that share wires. */
export interface Turns {
  isFreeFor(display: Display): boolean;
  /** Called before each piece that the display writes. */
  take(display: Display): void;
}

// With the lateness below, everything is written again well within 30 s.
const cycleMs = 20_000;
const overdueMs = 1500;
const mostBehindMs = 4000;
// A refresh that goes ahead of the game's own frames waits this many times its length before doing so again.
const forcedRestFactor = 12;

/** When a display's next refresh step is due. */
class RefreshSchedule {
  #step = 0;
  #dueMs = Infinity;
  #mayForceAtMs = 0;

  constructor(
    private readonly clock: Clock,
    private readonly stepCount: () => number,
  ) {}

  get step(): number {
    return this.#step % this.stepCount();
  }

  get isDue(): boolean {
    return this.clock.now() >= this.#dueMs;
  }

  /** The display has been too busy for it, so it must now go ahead of a new picture. */
  get isOverdue(): boolean {
    return this.clock.now() >= Math.max(this.#dueMs + overdueMs, this.#mayForceAtMs);
  }

  restart(): void {
    this.#step = 0;
    this.#dueMs = this.clock.now() + Math.max(overdueMs, cycleMs / this.stepCount());
  }

  stepDone(forcedWireMs: number): void {
    const nowMs = this.clock.now();
    this.#step = this.step + 1;
    this.#dueMs = Math.max(this.#dueMs + cycleMs / this.stepCount(), nowMs - mostBehindMs);
    this.#mayForceAtMs = Math.max(this.#mayForceAtMs, nowMs + forcedWireMs * forcedRestFactor);
  }
}

interface Work {
  readonly kind: 'picture' | 'refresh' | 'forced refresh' | 'darkening';
  readonly job: Job;
  bytes: number;
}

export const boardLost = (): Error => new ArcadeError('The board is lost. Plug it back in, and play goes on.');

/** One of the rig's displays: the game's frame with the pokes on top, fed to its chip as the link has room. */
export class Display implements Source {
  readonly pokes: Pokes;
  readonly delivery = new Delivery();
  /** Whether the game is being played on it. */
  isMain = true;
  /** Whether what the chip should hold is written again from time to time. */
  isRefreshed = true;
  /** For a display that may light a picture some time after the board has taken it. */
  whenShown = (callback: () => void): void => callback();
  turns: Turns | undefined;
  readonly #game: Frame;
  readonly #shown: Frame;
  readonly #refresh: RefreshSchedule;
  #version = 0;
  #mayHaveChanged = false;
  #work: Work | undefined;
  #unconfirmedJobs = new Set<object>();
  #isDark = false;

  constructor(
    readonly name: string,
    readonly chip: Chip,
    private readonly link: Link,
  ) {
    this.#game = new Frame(chip.screen);
    this.#shown = new Frame(chip.screen);
    this.#refresh = new RefreshSchedule(link.clock, () => chip.refreshSteps);
    this.pokes = new Pokes(chip.screen, () => {
      this.#mayHaveChanged = true;
      link.wake();
    });
    this.#startAfresh();
    link.on('restored', () => this.#startAfresh());
    link.on('detached', () => this.delivery.failed(boardLost()));
    link.add(this);
  }

  /** The game's frame with the pokes on top. */
  get picture(): Frame {
    this.#compose();
    return this.#shown;
  }

  /** Whether it is part of the way through a job. */
  get isWriting(): boolean {
    return this.#work !== undefined;
  }

  /** Replaces the game's frame. `delivery.seenStamp` becomes `stamp` once the board has confirmed it. */
  show(frame: Picture, stamp = 0): void {
    this.#game.pixels.set(frame.pixels);
    this.#mayHaveChanged = true;
    this.#compose();
    this.delivery.stamped(this.#version, stamp);
    this.link.wake();
  }

  /** Says that one of the chip's settings, such as its brightness, has been changed. */
  settingChanged(): void {
    this.chip.want(this.#shown, ++this.#version);
    this.link.wake();
  }

  /** Waits until the board has confirmed the current picture, or a newer one. */
  idle(): Promise<void> {
    if (!this.link.isUp) return Promise.reject(boardLost());
    this.#compose();
    this.link.wake();
    return this.delivery.when(this.#version);
  }

  /** Turns it off for good, ahead of anything else that it had to send. */
  darken(): void {
    this.#isDark = true;
    this.#work = { kind: 'darkening', job: this.#confirming(this.#darkening()), bytes: 0 };
    this.settingChanged();
  }

  lane(): Lane | undefined {
    if (this.chip.isWaiting || this.turns?.isFreeFor(this) === false) return undefined;
    if (this.#isDark) return this.#work && 'urgent';
    this.#compose();
    const ownLane = this.isMain ? 'main' : 'background';
    if (this.chip.isBehind || (this.#work && this.#work.kind !== 'refresh')) return ownLane;
    // A change that the chip never needed to hear of, such as one undone before it was sent, has arrived too.
    if (this.#unconfirmedJobs.size === 0) this.delivery.confirmed(this.#version);
    return this.#work || (this.isRefreshed && this.#refresh.isDue && !this.chip.isMissing) ? 'background' : undefined;
  }

  writePiece(): void {
    this.turns?.take(this);
    if (this.#work?.kind === 'refresh' && this.chip.isBehind && this.chip.canDropRefresh) this.#work = undefined;
    const work = (this.#work ??= this.#nextWork());
    const { wire, dialect } = this.link;
    const before = wire.position;
    const { done } = work.job.next();
    work.bytes += wire.position - before;
    if (!done) return;
    this.#work = undefined;
    if (work.kind === 'refresh') this.#refresh.stepDone(0);
    if (work.kind === 'forced refresh') this.#refresh.stepDone(this.isMain ? work.bytes / dialect.bytesPerMs : 0);
  }

  #nextWork(): Work {
    const { isOverdue, step } = this.#refresh;
    if (this.chip.isBehind && !(this.isRefreshed && isOverdue)) {
      return { kind: 'picture', job: this.#confirming(this.chip.update(this.#version)), bytes: 0 };
    }
    return { kind: isOverdue ? 'forced refresh' : 'refresh', job: this.chip.refresh(step), bytes: 0 };
  }

  *#darkening(): Job<number> {
    yield* this.chip.darken();
    return Infinity;
  }

  *#confirming(job: Job<number>): Job {
    const version = yield* job;
    const jobs = this.#unconfirmedJobs.add(job);
    const confirm = (): void => {
      jobs.delete(job);
      // A job from before the board was set up afresh proves nothing.
      if (jobs === this.#unconfirmedJobs) this.delivery.arrived(version);
    };
    this.link.wire.whenArrived(() => this.whenShown(confirm));
  }

  #compose(): void {
    if (!this.#mayHaveChanged) return;
    this.#mayHaveChanged = false;
    if (this.pokes.cover(this.#game.pixels, this.#shown.pixels)) this.chip.want(this.#shown, ++this.#version);
  }

  #startAfresh(): void {
    this.#work = undefined;
    this.#unconfirmedJobs = new Set();
    this.chip.forget();
    this.#refresh.restart();
    if (this.#isDark) this.darken();
    else this.settingChanged();
  }
}

/** Turns these displays off for good. It resolves when the board has confirmed that, or cannot be reached. */
export async function darken(link: Link, displays: Iterable<Display>): Promise<void> {
  const all = [...displays];
  for (const display of all) display.darken();
  await Promise.allSettled(all.filter(({ chip }) => !chip.isMissing).map((display) => display.idle()));
  await link.arrived();
}
