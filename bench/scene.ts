// The whole console on stock Firmata, in real time, and the timing of presses on it.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { every } from '../src/core/clock.js';
import type { Button } from '../src/core/controls.js';
import { randomBelow } from '../src/engine/random.js';
import type { Pong } from '../src/games/pong/rules.js';
import { startConsole } from '../test/support/console.js';
import { type Drawing, type Latency, type Running, timePress, watchDrawings } from './delivery.js';
import { median, percentile, report } from './report.js';

export const presses = 40;

export interface Scene<State> extends Running {
  readonly drawings: Drawing<State>[];
  /** Prints a figure, with how far the emulator has fallen behind the wall. */
  readonly tell: typeof report;
}

export async function measure<State>(
  game: unknown,
  rig: string,
  display: string,
  body: (scene: Scene<State>) => Promise<void>,
): Promise<void> {
  const dataDir = mkdtempSync(join(tmpdir(), 'j5-arcade-'));
  const running = await startConsole({ game, rig, display, dataDir, pace: 'realtime' });
  const drawings = watchDrawings<State>(running, display);
  await running.idle();
  const lagBeforeMs = running.uno.lagMs;
  const tell: typeof report = (what, value, unit, { note, ...target } = {}) => {
    const lag = `emulator lag ${Math.round(running.uno.lagMs - lagBeforeMs)} ms`;
    report(`${rig} rig, ${display}: ${what}`, value, unit, { ...target, note: note ? `${note}; ${lag}` : lag });
  };
  await body({ ...running, drawings, tell });
  await running.stop();
  rmSync(dataDir, { recursive: true });
}

export const unevenMs = (seed: number): number => 50 + randomBelow(seed, 3000)[0] / 10;

/** Presses the buttons in turn, at uneven moments, so that presses fall anywhere in a tick or a write. */
export async function latencies<State>(
  scene: Scene<State>,
  buttons: readonly Button[],
  aspect: (state: State) => unknown,
): Promise<Latency[]> {
  const timed: Latency[] = [];
  for (let tries = 0; timed.length < presses; tries++) {
    if (tries > 3 * presses) throw new Error('The presses are not reaching the game.');
    await scene.uno.run(unevenMs(tries));
    const latency = await timePress(scene, scene.drawings, buttons[tries % buttons.length] ?? 'a', aspect);
    if (latency) timed.push(latency);
  }
  return timed;
}

export function tellMedian(
  tell: typeof report,
  what: string,
  timed: Latency[],
  part: keyof Latency,
  atMost: number,
): void {
  const values = timed.map((latency) => latency[part]);
  const note = `90th centile ${percentile(values, 0.9).toFixed(0)}, worst ${Math.max(...values).toFixed(0)}`;
  tell(`${what}, median`, median(values), 'ms', { atMost, note });
}

export async function othelloPresses(scene: Scene<{ cursor: unknown }>): Promise<void> {
  const openingMs = 3000;
  await scene.uno.run(openingMs);
  const timed = await latencies(scene, ['right', 'down', 'left', 'up'], ({ cursor }) => JSON.stringify(cursor));
  tellMedian(scene.tell, 'button to LED', timed, 'begunMs', 20);
}

/** Keeps a paddle running up and down, turning before it reaches an edge. */
export function sweep({ uno }: Running, up: Button, down: Button): () => void {
  let turns = 0;
  const hold = (button?: Button): void => [up, down].forEach((one) => uno.setButton(one, one === button));
  // A quarter of the way round at a time, from the middle: up, down, down, up.
  const stop = every(uno.clock, 200, () => hold(turns++ % 4 === 0 || turns % 4 === 0 ? up : down));
  return () => {
    stop();
    hold();
  };
}

export function rallyFramesASecond(drawings: readonly Drawing<Pong>[]): number {
  const inRally = drawings.slice(0, -10).flatMap(({ state, drawnMs, wholeMs }, index) => {
    const lastsMs = (drawings[index + 1]?.drawnMs ?? NaN) - drawnMs;
    return state.phase === 'rally' ? [{ lastsMs, isDelivered: wholeMs !== undefined }] : [];
  });
  const seconds = inRally.reduce((sum, { lastsMs }) => sum + lastsMs, 0) / 1000;
  const delivered = inRally.filter(({ isDelivered }) => isDelivered).length;
  return delivered / seconds;
}

export const leftPaddle = ({ phase, paddles }: Pong): unknown => (phase === 'rally' ? paddles.left.top : undefined);
