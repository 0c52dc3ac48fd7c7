// The colour TFT and the SPI OLED on our sketch, behind a 16U2, counted on the chip models.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Random } from '../src/emulator/random.js';
import { fallingBlocks } from '../src/games/falling-blocks/index.js';
import type { FallingBlocks } from '../src/games/falling-blocks/state.js';
import { withoutFullRows } from '../src/games/falling-blocks/well.js';
import type { Pong } from '../src/games/pong/rules.js';
import { Frame, type Picture } from '../src/graphics/frame.js';
import { packageFile } from '../src/hosts/node/package-files.js';
import { firmwareFile } from '../src/hosts/node/rig-files.js';
import { sizeName, tftKinds } from '../src/parts/st77xx/config.js';
import { displaysOfRig } from '../src/rig/rig.js';
import { startConsole } from '../test/support/console.js';
import { Desk } from '../test/support/desk.js';
import { midGames, scenes, shownOn } from '../test/support/scenes.js';
import { noise, scribble, tftWires } from '../test/support/tft.js';
import { watchDrawings } from './delivery.js';
import { benchmark, median, percentile, report } from './report.js';
import { latencies, leftPaddle, rallyFramesASecond, sweep, tellMedian } from './scene.js';
import { changeMs, floorOf, oledCeiling, packedBytes, rawChangeMs } from './screens/change.js';
import { overworld, photo, sideScroller, tileDrawer, tileSide } from './screens/pictures.js';
import { type Draw, feed, framesASecond } from './sketch/frames.js';

const checkedFrames = 10_000;
const lastRamAddress = 0x8ff;
const sketch = firmwareFile('arcade', '.');
const releasedSketch = packageFile('test', 'fixtures', 'ArcadeFirmata-revision-2.hex');

async function onDesk<Result>(rig: string, work: (desk: Desk) => Promise<Result>, firmware = sketch): Promise<Result> {
  const desk = await Desk.start(rig, { firmware });
  await desk.settle();
  return work(desk).finally(() => desk.stop());
}

function drawn(desk: Desk, draw: (frame: Frame) => void, from?: Picture): Frame {
  const frame = new Frame(desk.display('tft').chip.screen);
  if (from) frame.pixels.set(from.pixels);
  draw(frame);
  return frame;
}

async function reportChange(desk: Desk, what: string, before: Picture, after: Picture, atMost?: number): Promise<void> {
  const { ms, setBy } = floorOf(before, after);
  const note = `floor ${ms.toFixed(0)} (${setBy}); raw ${(await rawChangeMs(desk, before, after)).toFixed(0)}`;
  report(what, await changeMs(desk, before, after), 'ms', { atMost, note });
}

/** From a colour that no game uses, so that every pixel has to be painted. */
const blank = (desk: Desk): Frame => drawn(desk, (frame) => frame.pixels.fill(0x885511));

function gameScreens(desk: Desk): [string, Frame][] {
  const [display] = displaysOfRig(desk.rig);
  return Object.entries(scenes).flatMap(([name, scene]): [string, Frame][] => {
    const frame = display && scene(display);
    return frame ? [[name, frame]] : [];
  });
}

async function reportGameScreens(desk: Desk, atMost?: number): Promise<void> {
  const timed = [];
  for (const [name, frame] of gameScreens(desk))
    timed.push({ name, frame, ms: await changeMs(desk, blank(desk), frame) });
  timed.sort((a, b) => a.ms - b.ms);
  for (const [which, screen] of [
    [`middle of ${timed.length}`, timed[timed.length >> 1]],
    ['slowest', timed.at(-1)],
  ] as const) {
    if (screen)
      await reportChange(desk, `A whole game screen, ${which} (${screen.name})`, blank(desk), screen.frame, atMost);
  }
}

/** The worst case: the well is nearly full, so that every row above the four moves down. */
async function reportRowsCleared(desk: Desk): Promise<void> {
  const [display] = displaysOfRig(desk.rig);
  if (!display) return;
  const state = midGames['falling blocks']?.[1](display) as FallingBlocks;
  const random = new Random(1, 'well');
  const squares = (): string => 'IJLOSTZ'.charAt(random.below(7)).repeat(1 + random.below(3));
  const well = state.well.map((row, y) => {
    const full = Array.from(row, squares).join('').slice(0, row.length);
    const gap = random.below(row.length);
    return y < 2
      ? row.replace(/\w/g, '.')
      : y >= state.well.length - 4
        ? full
        : `${full.slice(0, gap)}.${full.slice(gap + 1)}`;
  });
  const phase = { kind: 'between', sinceTick: 0 } as const;
  const after = {
    ...state,
    phase,
    well: withoutFullRows(well),
    score: state.score + 2400,
    clearedRows: state.clearedRows + 4,
  };
  const [from, to] = [{ ...state, phase, well }, after].map((each) => shownOn(display, fallingBlocks, each));
  if (from && to) await reportChange(desk, 'Clearing four rows of a full well', from, to, 50);
}

async function reportTiles(desk: Desk): Promise<void> {
  const [drawTile, random] = [tileDrawer(1), new Random(1, 'map')];
  const count = desk.display('tft').picture.pixels.length / tileSide ** 2;
  const map = drawn(desk, (frame) => {
    for (let place = 0; place < count; place++) drawTile(frame, place, random.happens(0.6) ? 0 : random.below(5));
  });
  await reportChange(desk, 'A whole screen of 16x16 tiles', blank(desk), map);
  const moved = drawn(desk, (frame) => [33, 34, 35].forEach((place, step) => drawTile(frame, place, 5 + step)), map);
  await reportChange(desk, 'Three of those tiles', map, moved, 50);
}

async function reportPong(pace: 'stepped' | 'realtime'): Promise<void> {
  const dataDir = mkdtempSync(join(tmpdir(), 'j5-arcade-'));
  const running = await startConsole({ game: 'pong', rig: 'tft', firmware: 'arcade', dataDir, pace });
  await running.idle();
  const { uno, arcade } = running;
  const lagBeforeMs = uno.lagMs;
  const tell: typeof report = (what, value, unit, target) =>
    report(`Pong, ${pace === 'stepped' ? "by the board's clock" : 'in real time'}: ${what}`, value, unit, target);
  const scene = { ...running, tell, drawings: watchDrawings<Pong>(running, 'tft') };
  sweep(scene, 'a', 'b');
  const stopLeft = sweep(scene, 'up', 'down');
  await uno.run(8000);
  // The game draws 60 a second, and no more.
  tell('frames', Math.round(rallyFramesASecond(scene.drawings)), 'a second', { atLeast: 60 });
  stopLeft();
  arcade.engine.restart();
  tellMedian(tell, 'button to paddle', await latencies(scene, ['up', 'down'], leftPaddle), 'wholeMs', 25);
  if (pace === 'realtime') tell("the emulator's lag", uno.lagMs - lagBeforeMs, 'ms');
  await running.stop();
  rmSync(dataDir, { recursive: true });
}

async function reportOled(): Promise<void> {
  const rate = (firmware: string, total: number, draw?: Draw) =>
    onDesk('stacker', (desk) => framesASecond(desk, 'oled', total, draw), firmware);
  for (const [what, draw] of Object.entries({
    'A platform game': sideScroller,
    'A map that fills the screen': overworld,
  })) {
    const note = `the wire allows ${oledCeiling(draw).toFixed(0)}; raw ${(await rate(releasedSketch, 60, draw)).toFixed(1)}`;
    report(`${what}, scrolling`, await rate(sketch, 300, draw), 'a second', { atLeast: 60, note });
  }
  const speckled: Draw = (frame, count) => {
    const random = new Random(count, 'speckles');
    frame.pixels.set(frame.pixels.map(() => 0xffffff * random.below(2)));
  };
  report('Noise, which cannot be packed', await rate(sketch, 30, speckled), 'a second', {
    note: `raw ${(await rate(releasedSketch, 30, speckled)).toFixed(1)}`,
  });
}

async function reportWrongFrames(desk: Desk, what: string, id: string): Promise<void> {
  const random = new Random(1, what);
  const fed = feed(desk, id, checkedFrames, (frame, count) => {
    scribble(frame, random, count % 200 === 0 ? 150 : 14);
    // So that no two frames are the same.
    for (let bit = 0; bit < 16; bit++) frame.set(bit, 0, 0xffffff * (((count >> bit) & 1) ^ 1));
  });
  await desk.uno.until(() => fed.isOver, 600_000);
  const sentAgain = desk.link.bytesBySource.get('sent again') ?? 0;
  const stack = lastRamAddress - desk.uno.stats.lowestStackPointer;
  const note = `${fed.arrivalsMs.length} right; ${sentAgain} B sent again; ${stack} B of stack`;
  report(`Wrong frames, ${what}`, fed.wrongCount, '', { atMost: 0, note });
}

async function reportComputer(desk: Desk): Promise<void> {
  const frames = gameScreens(desk).map(([, frame]) => frame);
  const timesMs = [1, 2, 3].flatMap(() =>
    frames.map((frame, index) => {
      const startMs = performance.now();
      packedBytes(frames.at(index - 1) ?? frame, frame);
      return performance.now() - startMs;
    }),
  );
  const note = `90th centile ${percentile(timesMs, 0.9).toFixed(1)}`;
  report('Comparing and packing a new 240x240 game screen, median', median(timesMs), 'ms', { atMost: 1000 / 60, note });
  const [startMs, boardStartMs] = [performance.now(), desk.uno.clock.now()];
  for (const frame of frames) await changeMs(desk, frame, blank(desk));
  const speed = (desk.uno.clock.now() - boardStartMs) / (performance.now() - startMs);
  report('The emulator, with the SPI never at rest', speed, 'x real', { atLeast: 1 });
}

benchmark(async () => {
  console.log('TFT 160x128. Raw is RGB565 by "shift out". Johnny-Five and its libraries have no TFT');
  await onDesk('tft', async (desk) => {
    await reportRowsCleared(desk);
    await reportChange(desk, 'A whole screen of 16-colour noise', blank(desk), drawn(desk, noise(1, 16)), 300);
    await reportGameScreens(desk, 120);
    await reportChange(
      desk,
      'A whole screen of one colour',
      blank(desk),
      drawn(desk, (frame) => frame.clear()),
    );
    await reportChange(desk, 'A photo', blank(desk), drawn(desk, photo));
    await reportTiles(desk);
  });
  await reportPong('stepped');
  await reportPong('realtime');
  console.log('TFT 160x128, off the SPI pins');
  await onDesk(`tft: { ${tftWires}, slow: true }`, reportGameScreens);
  console.log('TFT 240x240');
  await onDesk(`tft: { ${tftWires}, driver: st7789 }`, async (desk) => {
    await reportGameScreens(desk);
    await reportComputer(desk);
  });
  console.log('SPI OLED. Raw is the last version of our sketch. oled-js is measured by the sketch benchmark');
  await reportOled();
  console.log(`${checkedFrames} frames back to back`);
  for (const kind of tftKinds) {
    const size = sizeName(kind);
    await onDesk(`tft: { ${tftWires}, size: ${size} }`, (desk) => reportWrongFrames(desk, `TFT ${size}`, 'tft'));
  }
  await onDesk('stacker', (desk) => reportWrongFrames(desk, 'SPI OLED', 'oled'));
});
