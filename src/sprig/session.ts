import { hashOf } from '../engine/program.js';
import player from './player.guest.ts?text';
import { readReport } from './report.js';
import { Fault, type Machines, Sandbox, type SandboxSetup } from '../sandbox/sandbox.js';
import { blankScene, readBitmap, Scene } from './scene.js';
import { Tunes } from './tunes.js';

/** Drawing is done outside the sandbox, where work is not counted. */
const mostTypes = 4096;

/** One play of a Sprig game, in a sandbox of its own. A game that goes past a limit makes a call throw a `Fault`. */
export class Session {
  scene = blankScene;
  /** Stands for all that it has shown and played so far. */
  check = 0;
  readonly tunes = new Tunes();
  nowMs = 0;
  readonly #sandbox: Sandbox;

  constructor(machines: Machines, code: string, setup: SandboxSetup) {
    const sandbox = (this.#sandbox = new Sandbox(machines, setup));
    try {
      sandbox.prepare(player);
      // As on Sprig's site, the game is the body of a function. It starts on the first line, so its lines keep their numbers.
      sandbox.run(`$start(function(${sandbox.call('$names')}){${code}\n})`);
      this.#look();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Those of `wsadijkl` that it has given something to do. */
  get usedKeys(): string {
    return this.#sandbox.call('$usedKeys') ?? '';
  }

  get work(): number {
    return this.#sandbox.work;
  }

  /** Presses keys, and then lets time pass. */
  play(keys: readonly string[], untilMs: number): void {
    for (const key of keys) this.#sandbox.call('$press', key);
    this.nowMs = untilMs;
    if (this.#sandbox.advanceTo(untilMs) || keys.length > 0) this.#look();
  }

  close(): void {
    this.#sandbox.close();
  }

  #look(): void {
    const text = this.#sandbox.call('$look');
    const { view = this.scene.view, bitmaps, tunes = [] } = readReport(text);
    this.check = hashOf(text ?? '', this.check);
    for (const tune of tunes) this.tunes.play(tune.id, tune.text, tune.times, this.nowMs);
    let { legend } = this.scene;
    const types = new Set(bitmaps && [...legend.bitmaps.keys(), ...Object.keys(bitmaps)]);
    if (Math.max(types.size, view.order.length) > mostTypes) {
      throw new Fault(`It has more than ${mostTypes} kinds of sprite. Take some out of its legend.`);
    }
    if (bitmaps || view.order !== legend.order) {
      const read = Object.entries(bitmaps ?? {}).map(([type, bitmap]) => [type, readBitmap(bitmap)] as const);
      legend = { order: view.order, bitmaps: new Map([...legend.bitmaps, ...read]) };
    }
    if (view !== this.scene.view || legend !== this.scene.legend) this.scene = new Scene(view, legend);
  }
}
