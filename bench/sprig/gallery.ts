// The games of a folder, and a player who presses keys by a seed.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { displayInfo } from '../../src/app/displays.js';
import type { AnyAction } from '../../src/core/controls.js';
import type { DisplayInfo } from '../../src/core/display.js';
import { Controls } from '../../src/engine/controls.js';
import { Engine } from '../../src/engine/engine.js';
import type { Game } from '../../src/engine/game.js';
import { shuffled } from '../../src/engine/random.js';
import type { Frame } from '../../src/graphics/frame.js';
import { displayKinds } from '../../src/rig/rig.js';
import { seeded } from '../../test/support/frames.js';

/** The button that each key of the keyboard holds. */
export const sprigKeys = {
  ...{ w: 'up', a: 'left', s: 'down', d: 'right' },
  ...{ i: 'player2.up', j: 'player2.left', k: 'player2.down', l: 'player2.right' },
} satisfies Record<string, AnyAction>;
export type SprigKey = keyof typeof sprigKeys;

export const tft = displayInfo('tft', { width: 160, height: 128, depth: 'colour' });

/** Shuffled, always in the same way, so that the first few are a fair sample. */
export function gamesIn(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => name.endsWith('.js'));
  return shuffled(1, names.sort())[0].map((name) => join(folder, name));
}

/** Mostly moves. */
export function seededKeys(count: number): SprigKey[] {
  const random = seeded(1);
  const choices = 'wasdwasdwasdijkl';
  return Array.from({ length: count }, () => choices.charAt(Math.floor(random() * choices.length)) as SprigKey);
}

/** The engine with one game, on some displays. */
export class Player {
  readonly engine: Engine;
  readonly notices: string[] = [];
  failure: unknown;
  frames: ReadonlyMap<string, Frame> = new Map();
  readonly #controls = new Controls();

  constructor(game: Game, displays: readonly DisplayInfo[] = [tft]) {
    const setup = { games: [game], displays, displayKinds, controls: [], seed: 1, records: true };
    this.engine = new Engine(this.#controls, setup);
  }

  get frame(): Frame {
    return this.frames.get(this.engine.playedOn) as Frame;
  }

  tick(key?: SprigKey): void {
    if (key) this.#controls.tap(sprigKeys[key]);
    const report = this.engine.tick();
    this.frames = report.frames;
    this.notices.push(...report.notices);
    this.failure ??= report.failure?.error;
  }
}
