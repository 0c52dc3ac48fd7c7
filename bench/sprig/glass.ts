// From a button's pin to the TFT's glass, on the virtual Uno with our sketch, by the board's own clock.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Frame, samePicture } from '../../src/graphics/frame.js';
import { GameFile } from '../../src/hosts/node/own-game/game-file.js';
import { startConsole } from '../../test/support/console.js';
import { seeded } from '../../test/support/frames.js';
import { wrongPixels } from '../../test/support/tft.js';
import type { Running } from '../delivery.js';
import { median, percentile, report } from '../report.js';

const moves = ['right', 'down', 'left', 'up', 'right', 'up', 'left', 'down'] as const;
const tapMs = 60;
const patienceMs = 10_000;

const copyOf = ({ width, height, pixels }: Frame) => ({ width, height, pixels: pixels.slice() });

/** How long each press took to be whole on the glass. One that changes nothing is no move. */
async function timeMoves({ uno, arcade, idle }: Running, random: () => number): Promise<number[]> {
  let frame!: Frame;
  const onTick = ({ frames }: { frames: ReadonlyMap<string, Frame> }): void =>
    void (frame = frames.get('tft') ?? frame);
  arcade.on('tick', onTick);
  const timesMs: number[] = [];
  for (const move of moves) {
    await idle();
    await uno.run(20 + 20 * random());
    const [before, pressedMs] = [copyOf(frame), uno.clock.now()];
    let wholeMs: number | undefined;
    const stopWatching = uno.onPicture((_, atMs) => {
      if (!samePicture(before, frame) && wrongPixels(uno.picture('tft'), frame) === 0) wholeMs ??= atMs;
    });
    uno.tapButton(move, tapMs);
    await uno.run(1.5 * tapMs);
    if (!samePicture(before, frame)) {
      await uno.until(() => wholeMs, patienceMs);
      timesMs.push((wholeMs ?? Infinity) - pressedMs);
    }
    stopWatching();
  }
  arcade.off('tick', onTick);
  return timesMs;
}

/** Only games without timers, so that all that changes is the move. */
export async function timeToGlass(paths: readonly string[], wanted: number): Promise<void> {
  const dataDir = mkdtempSync(join(tmpdir(), 'j5-arcade-'));
  const running = await startConsole({ rig: 'tft', firmware: 'arcade', dataDir });
  const random = seeded(1);
  const byGame: number[][] = [];
  try {
    for (const path of paths) {
      if (byGame.length === wanted) break;
      const game = await new GameFile(path).load().catch(() => undefined);
      if (!game?.turnBased) continue;
      running.arcade.engine.play(game);
      const timesMs = await timeMoves(running, random);
      if (timesMs.length > 0) byGame.push(timesMs);
    }
  } finally {
    await running.stop();
    rmSync(dataDir, { recursive: true });
  }
  const all = byGame.flat();
  report('a move, from the button to the TFT, median', median(all), 'ms', {
    atMost: 50,
    note: `${all.length} moves in ${byGame.length} games; 90th centile ${percentile(all, 0.9).toFixed(0)}`,
  });
}
