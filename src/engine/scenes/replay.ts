import type { DisplayInfo } from '../../core/display.js';
import { printable } from '../../core/text.js';
import type { Frame } from '../../graphics/frame.js';
import { GameRun, type StepResult } from '../game-run.js';
import { type Game, Refusal } from '../game.js';
import { ticksPerSecond } from '../input.js';
import { checkPlace, type RecordedGame, type Recording, sampleOf, ticksIn } from '../recording.js';
import { Renderer } from '../renderer.js';
import type { Card } from '../screens/card.js';
import { catchUpSlice, resumingCard } from './catch-up.js';
import type { Phase, Scene } from './scene.js';

/** How long each game's last picture stays, and then its result. */
const lingerTicks = ticksPerSecond;

export interface ReplayWatcher {
  report?(result: StepResult): void;
  /** Hears, once for each game, that it has gone another way than when it was recorded. */
  notify(notice: string): void;
  now?(): number;
}

function divergence({ game, source }: RecordedGame, run: GameRun, seconds: number): string {
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  const why =
    source === run.source
      ? 'The game may use something from outside, such as a file'
      : "The game's file has changed since then";
  return `From ${time} on, this replay of ${printable(game)} is not the game that was recorded. ${why}.`;
}

/** Plays one game's steps, and compares it with the recorded checks. */
function* playSteps(recorded: RecordedGame, run: GameRun, { report, notify }: ReplayWatcher): Generator<void> {
  const total = ticksIn([recorded]);
  let checks = recorded.checks ?? [];
  let done = 0;
  for (const step of recorded.steps) {
    for (let tick = 0; tick < step.ticks; tick++) {
      const result = run.step(sampleOf(step), step.lag ?? 0, step.clockMs);
      report?.(result);
      const place = checkPlace(done++);
      const expected = done === total || checkPlace(done) > place ? checks[place] : undefined;
      if (expected !== undefined && expected !== run.check) {
        notify(divergence(recorded, run, place));
        checks = [];
      }
      yield;
    }
  }
}

/** Feeds a recording's inputs to its games, a tick at a time. */
export function replayScene(
  recording: Recording,
  open: (recorded: RecordedGame) => GameRun,
  watcher: ReplayWatcher,
): Scene & { update(): void } {
  const ticks = play();
  const scene: { phase: Phase; card?: Card; update(): void } = { phase: 'playing', update: () => void ticks.next() };

  function* play(): Generator<void> {
    for (const recorded of recording) {
      const run = open(recorded);
      scene.card = resumingCard;
      while (!catchUpSlice(run, watcher.now)) yield;
      scene.card = undefined;
      yield;
      yield* playSteps(recorded, run, watcher);
      yield* wait(lingerTicks);
      const { outcome } = run;
      if (!outcome || outcome.keepsPicture) continue;
      scene.card = { kind: 'over', outcome };
      yield* wait(2 * lingerTicks);
    }
    scene.phase = 'ended';
  }

  scene.update();
  return scene;
}

function* wait(ticks: number): Generator<void> {
  for (let tick = 0; tick < ticks; tick++) yield;
}

/** A recorded game's picture on every tick, with no board and no waiting. Each frame is drawn over by the next. */
export function* replayFrames(
  recorded: RecordedGame,
  game: Game,
  display: DisplayInfo,
  notify: ReplayWatcher['notify'] = () => {},
): Generator<Frame> {
  const renderer = new Renderer();
  renderer.arrange([], { playedOn: display, mirrors: [], notices: [] }, game);
  let free = (): void => {};
  try {
    const run = new GameRun(game, recorded.options, recorded.from);
    free = () => run.free();
    while (run.isBehind) run.catchUp();
    const scene = replayScene([recorded], () => run, { notify });
    while (scene.phase !== 'ended') {
      scene.update();
      renderer.draw(scene.card, run);
      yield* renderer.frames.values();
    }
  } catch (cause) {
    throw new Refusal(`${game.name} cannot play what was recorded.`, { cause });
  } finally {
    free();
  }
}
