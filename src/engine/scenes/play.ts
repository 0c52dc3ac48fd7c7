import { hasPress, type Sample } from '../controls.js';
import type { GameRun } from '../game-run.js';
import type { CountCard } from '../screens/card.js';
import { Cooldown, type Scene, type SceneContext, watchArrival } from './scene.js';

const beats = 3;
const beatTicks = 45;

/** Three, two, one, over the game's picture. */
export function countInScene(done: () => void, context: SceneContext): Scene {
  const hasArrived = watchArrival(context.speed);
  let card: CountCard = { kind: 'count', count: beats };
  let ticks = 0;
  return {
    phase: 'count-in',
    get card() {
      return card;
    },
    update(_, behindTicks) {
      if (!hasArrived(behindTicks)) return;
      const count = beats - Math.floor(ticks / beatTicks);
      if (count === 0) return done();
      if (ticks++ % beatTicks > 0) return;
      card = { kind: 'count', count };
      context.sound('move');
    },
  };
}

/** The game itself, from when it comes into view until something takes its place. */
export function playScene(run: GameRun, step: (sample: Sample, lag: number) => void, context: SceneContext): Scene {
  const hasArrived = watchArrival(context.speed);
  let steps = 0;
  let afterEnd: Cooldown | undefined;
  const update = (sample: Sample, behindTicks: number): void => {
    const commands = run.takeCommands();
    // A game that draws its own ending has no game-over screen, so the way to the menu is here.
    afterEnd = run.outcome && (afterEnd ?? new Cooldown());
    if (afterEnd?.update(hasPress(sample)) && sample.pressed.has('b')) return context.menu();
    // A real-time game stands still until it can be seen, unless the player is plainly ready.
    const isReady = steps > 0 || run.game.turnBased || hasPress(sample) || commands.length > 0;
    // Every frame from before this scene showed the game as the scene found it.
    if (isReady || hasArrived(behindTicks)) step({ ...sample, commands }, Math.min(behindTicks, steps++));
  };
  return { phase: 'playing', update };
}
