// How long each game's picture takes to reach a 160x128 TFT, by the board's clock, with a genuine Uno's USB chip.
import { fallingBlocks } from '../src/games/falling-blocks/index.js';
import type { FallingBlocks } from '../src/games/falling-blocks/state.js';
import { webDisplay } from '../src/engine/placement.js';
import { Frame } from '../src/graphics/frame.js';
import { firmwareFile } from '../src/hosts/node/rig-files.js';
import { Desk } from '../test/support/desk.js';
import { Play } from '../test/support/play.js';
import { scenes, stack } from '../test/support/scenes.js';
import { wrongPixels } from '../test/support/tft.js';
import { benchmark, report } from './report.js';

const screen = { width: 160, height: 128, depth: 'colour' } as const;
const stepMs = 0.5;
const fourRows = ['IIIIJJJZ', 'LLOOSJZZ', 'LTOOSSZI', 'LTTTJSOO'];

/** Until the chip shows every pixel of it. */
async function timeToShow(desk: Desk, frame: Frame): Promise<{ ms: number; bytes: number }> {
  const startMs = desk.uno.clock.now();
  const sent = (): number => desk.link.bytesBySource.get('tft') ?? 0;
  const before = sent();
  desk.display('tft').show(frame);
  while (wrongPixels(desk.uno.picture('tft'), frame) > 0) await desk.uno.run(stepMs);
  const ms = desk.uno.clock.now() - startMs;
  await desk.settle();
  return { ms, bytes: sent() - before };
}

/** Each follows a picture that has nothing in common with it. */
async function measureScreens(desk: Desk): Promise<void> {
  const other = new Frame(screen);
  other.pixels.fill(0x808080);
  for (const [name, draw] of Object.entries(scenes)) {
    const frame = !name.startsWith('spare') && draw({ ...webDisplay, ...screen, id: 'tft' });
    if (!frame) continue;
    await timeToShow(desk, other);
    const { ms, bytes } = await timeToShow(desk, frame);
    report(`A whole screen, ${name}`, ms, 'ms', { atMost: 120, note: `${bytes} bytes` });
  }
}

/** The slowest frame from the first flash of four full rows until the stack over them has dropped. */
async function measureClearing(desk: Desk, above: readonly string[]): Promise<void> {
  const play = new Play(fallingBlocks, 'web', { screen });
  const rows = [...above, ...fourRows];
  const well = [...play.state.well.slice(rows.length), ...rows];
  const phase: FallingBlocks['phase'] = { kind: 'clearing', blinksLeft: 6, sinceTick: 0 };
  play.state = { ...play.state, well, phase };
  await timeToShow(desk, play.frame());
  let slowest = { ms: 0, bytes: 0 };
  while (play.state.phase.kind === 'clearing') {
    const taken = await timeToShow(desk, play.step().frame());
    if (taken.ms > slowest.ms) slowest = taken;
  }
  report(`Clearing four rows under ${above.length} more`, slowest.ms, 'ms', {
    atMost: 50,
    note: `${slowest.bytes} bytes`,
  });
}

benchmark(async () => {
  const desk = await Desk.start('tft', { firmware: firmwareFile('arcade', '.', 'uno'), adapter: '16u2' });
  await desk.settle();
  await measureScreens(desk);
  await measureClearing(desk, stack);
  await measureClearing(desk, [...stack, ...stack.slice(2, 5)]);
  await desk.stop();
});
