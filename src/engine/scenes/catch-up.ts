// Brings a saved game back by playing its inputs again, a few on each tick, so that the console stays alive.
import type { GameRun } from '../game-run.js';
import { titleOf } from '../game.js';
import type { History } from '../history.js';
import type { Card } from '../screens/card.js';
import type { Scene } from './scene.js';

/** Half a tick. The count is the limit where there is no clock. */
const slice = { ms: 8, ticks: 5000 };

export const resumingCard: Card = { kind: 'message', text: 'Resuming' };

/** Plays a tick's share of the run's history. Says whether it has all been played. */
export function catchUpSlice(run: GameRun, now?: () => number): boolean {
  const endMs = (now?.() ?? 0) + slice.ms;
  for (let ticks = 0; ticks < slice.ticks && run.isBehind && (now?.() ?? 0) < endMs; ticks++) run.catchUp();
  return !run.isBehind;
}

export interface CatchUp {
  readonly run: GameRun;
  readonly history: History;
  /** The tick that it was saved on. */
  readonly tick: number;
  now?(): number;
  done(): void;
  /** The game did not come back to where it was. */
  failed(notice: string): void;
}

export function catchUpScene({ run, history, tick, now, done, failed }: CatchUp): Scene {
  const why =
    run.source === history.source
      ? 'it goes another way when it is played again. It may use something from outside, such as a file'
      : 'its file has changed since it was saved';
  const fail = (): void => failed(`The saved game of ${titleOf(run.game)} cannot be resumed: ${why}.`);
  return {
    phase: 'count-in',
    card: resumingCard,
    get status() {
      return `Resuming: ${Math.floor((100 * run.tick) / Math.max(1, tick))}%`;
    },
    update() {
      try {
        if (!catchUpSlice(run, now)) return;
        if (run.check !== history.check) return fail();
      } catch {
        // It did not throw when it was played, so this too is a game that has gone another way.
        return fail();
      }
      done();
    },
  };
}
