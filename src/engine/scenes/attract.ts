import type { Sample } from '../controls.js';
import { hasAll } from '../gestures.js';
import type { Card } from '../screens/card.js';
import { afterGameGuardTicks, type Scene, type SceneContext } from './scene.js';

export interface NextGame {
  start(): void;
  leave(): void;
}

/** The title and game-over screens, which wait for `a`. */
export class AttractScene implements Scene {
  readonly phase: 'title' | 'over';
  readonly card: Card | undefined;
  readonly #next: NextGame;
  /** Four contacts for Pong have no gesture to spare, so this is their way back to the menu. */
  readonly #leavesWithB: boolean;
  #guardTicks: number;

  constructor(phase: 'title' | 'over', card: Card | undefined, next: NextGame, { rig }: SceneContext) {
    this.phase = phase;
    this.card = card;
    this.#next = next;
    this.#leavesWithB = rig.includes('b') && !hasAll(rig, 'left', 'right');
    this.#guardTicks = phase === 'over' ? afterGameGuardTicks : 0;
  }

  update({ pressed }: Sample): void {
    if (this.#guardTicks > 0) this.#guardTicks--;
    else if (pressed.has('a')) this.#next.start();
    else if (pressed.has('b') && this.#leavesWithB) this.#next.leave();
  }
}
