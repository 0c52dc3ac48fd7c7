// Which unfinished games are kept. Each game has two places, so a new game never simply replaces an old one.
import type { GameRun } from './game-run.js';
import { type Game, titleOf } from './game.js';
import { findNotPlain } from './plain-state.js';
import type { Snapshot } from './recording.js';

export interface Slots {
  /** What Continue and `--resume` carry on. */
  readonly latest?: Snapshot;
  /** The one whose place that took. */
  readonly earlier?: Snapshot;
}

export const slotNames = ['latest', 'earlier'] as const;
export type Slot = (typeof slotNames)[number];

/** The saved games as the engine needs them, by the game's name. Every call answers at once, as a Map's would. */
export interface SaveBook {
  get(game: string): Slots | undefined;
  set(game: string, slots: Slots): void;
}

const ifPlayed = (snapshot?: Snapshot): Snapshot | undefined => (snapshot?.isUnplayed ? undefined : snapshot);

export class Saves {
  /** The run that was last put in its game's `latest`, and what was put there. Earlier runs never come back. */
  #owner: { run: GameRun; latest: Snapshot } | undefined;
  readonly #toldOfEarlier = new Set<string>();
  readonly #unsaved = new WeakSet<GameRun>();

  constructor(
    private readonly book: SaveBook,
    private readonly notify: (notice: string) => void,
  ) {}

  /** The saves that somebody has played on, apart from that of a run which is still on screen. */
  of({ name, unsaved }: Pick<Game, 'name' | 'unsaved'>, except?: GameRun): Slots {
    const { latest, earlier } = (!unsaved && this.book.get(name)) || {};
    return { latest: except && this.#owns(except) ? undefined : ifPlayed(latest), earlier };
  }

  /** A run that nobody has played on is saved only where it takes the place of nothing. */
  save(run: GameRun): void {
    if (!run.isWorthSaving) return;
    const { name } = run.game;
    const { latest: other, earlier } = this.of(run.game, run);
    if (other && !run.isPlayed) return;
    const latest = run.snapshot;
    if (!latest)
      return this.#tellOnce(
        run,
        `This game of ${titleOf(run.game)} is too long to save any more. It would resume from its last save.`,
      );
    const advice = findNotPlain(latest.state)?.advice;
    if (advice) return this.#tellOnce(run, `${titleOf(run.game)} is not being saved: ${advice}`);
    this.#owner = { run, latest };
    this.book.set(name, { latest, earlier: other ?? earlier });
    if (!other || this.#toldOfEarlier.has(name)) return;
    this.#toldOfEarlier.add(name);
    this.notify(`Your last game of ${titleOf(run.game)} is kept too. To go back to it, pause and choose Earlier game.`);
  }

  /** A run carries a saved game on. Bringing back the earlier one swaps the two. */
  resume(run: GameRun, from: Snapshot): void {
    const { name } = run.game;
    const { latest, earlier } = this.book.get(name) ?? {};
    if (from === earlier) this.book.set(name, { latest: earlier, earlier: ifPlayed(latest) });
    if (from === earlier || from === latest) this.#owner = { run, latest: from };
  }

  /** The run has been played to its end. Any other game of its kind stays. */
  finish(run: GameRun): void {
    if (!this.#owns(run)) return;
    const { name } = run.game;
    this.#owner = undefined;
    this.book.set(name, { earlier: this.book.get(name)?.earlier });
  }

  #tellOnce(run: GameRun, notice: string): void {
    if (this.#unsaved.has(run)) return;
    this.#unsaved.add(run);
    this.notify(notice);
  }

  /** Another tab may have put its own game there since. Saving over that then keeps it as the earlier one. */
  #owns(run: GameRun): boolean {
    const owner = this.#owner;
    return owner?.run === run && owner.latest === this.book.get(run.game.name)?.latest;
  }
}
