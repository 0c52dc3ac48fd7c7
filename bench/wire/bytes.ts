// The same drawing through the unmodified libraries and through our drivers. Bytes are counted on the board's wire.
import assert from 'node:assert/strict';
import { Frame, samePicture } from '../../src/graphics/frame.js';
import { Desk, rigOf } from '../../test/support/desk.js';
import { rally, speckles } from '../../test/support/frames.js';
import { report } from '../report.js';
import { Libraries } from './libraries.js';

type Draw = (frame: Frame) => void;

const rigs = {
  matrix: 'matrix: { data: 11, clock: 13, cs: 10, modules: 4, input: left }',
  oled: 'oled: { driver: ssd1306, bus: i2c, address: 0x3C }',
};
// Two port writes a bit and one a latch; two bytes a picture byte, in messages of 29 with 7 more around each.
const Cost = { bit: 6, latch: 3, pictureByte: 2, message: 7, halfAddress: 13 };
const wholeLatch = 64 * Cost.bit + Cost.latch;
const rallyTicks = 120;

const figure = (bytes: number): string => Math.round(bytes).toLocaleString('en');

/** One display, driven both ways. */
async function contest(name: keyof typeof rigs) {
  const desk = await Desk.start(rigs[name]);
  const libraries = await Libraries.start(rigOf(rigs[name]));
  let drawTheirs: Draw | undefined;

  /** Each side's bytes a frame. The first call includes the start-up. */
  async function play(draws: readonly Draw[]): Promise<{ ours: number; theirs: number }> {
    const before = desk.uno.stats.bytesToBoard;
    let theirs = drawTheirs ? 0 : await libraries.bytesFor(() => (drawTheirs = libraries[name]()));
    for (const draw of draws) {
      const frame = desk.show(name, draw);
      theirs += await libraries.bytesFor(() => drawTheirs?.(frame));
      await desk.settle();
      for (const { uno } of [desk, libraries]) assert(samePicture(uno.picture(name), frame), `The ${name} is wrong.`);
    }
    await desk.settle();
    assert(samePicture(desk.uno.picture(name), libraries.uno.picture(name)), `The ${name}s differ.`);
    const frames = Math.max(1, draws.length);
    return { ours: (desk.uno.stats.bytesToBoard - before) / frames, theirs: theirs / frames };
  }

  return {
    play,
    async compare(what: string, draws: readonly Draw[], fewest: string, atMost?: number): Promise<void> {
      const { ours, theirs } = await play(draws);
      const note = `libraries ${figure(theirs)} B, ${(theirs / ours).toFixed(1)} times ours; ${fewest}`;
      report(what, ours, 'B', { atMost, note });
    },
    stop: () => Promise.all([desk.stop(), libraries.uno.stop()]),
  };
}

/** Three things apart need three messages and two moves, and every byte that differs must be sent. */
function fewestForRally(): number {
  const frames = Array.from({ length: rallyTicks + 1 }, (_, tick) => {
    const frame = new Frame({ width: 128, height: 64, depth: 'mono' });
    rally(tick)(frame);
    return frame.pixels;
  });
  const changedBytes = frames.slice(1).map((pixels, tick) => {
    const changed = [...pixels.keys()].filter((index) => pixels[index] !== frames[tick]?.[index]);
    return new Set(changed.map((index) => (index >> 10) * 128 + (index % 128))).size;
  });
  const mean = changedBytes.reduce((sum, count) => sum + count) / rallyTicks;
  return 3 * Cost.message + 2 * Cost.halfAddress + mean * Cost.pictureByte;
}

async function unchangedFrames(): Promise<void> {
  const desk = await Desk.start('console');
  const names = [...desk.parts.displays.keys()];
  const showAll = (): void => names.forEach((name) => desk.show(name, speckles(1)));
  showAll();
  await desk.settle();
  const versions = (): number => names.reduce((sum, name) => sum + desk.display(name).delivery.frames, 0);
  const before = { frames: versions(), bytes: desk.uno.stats.bytesToBoard };
  const seconds = 20;
  for (let tick = 0; tick < 10 * seconds; tick++) {
    showAll();
    await desk.uno.run(100);
  }
  report('Unchanged frames that were sent', versions() - before.frames, 'frames', { atMost: 0 });
  const share = (desk.uno.stats.bytesToBoard - before.bytes) / (seconds * 57.6);
  report('Mending three displays, and the heartbeat', share, '% of link', { atMost: 20 });
  await desk.stop();
}

export async function compareBytes(): Promise<void> {
  const matrix = await contest('matrix');
  await matrix.compare('Matrix start-up', [], `fewest in whole latches ${figure(13 * wholeLatch)} B`, 5400);
  const bitsAlone = figure(256 * Cost.bit + 8 * Cost.latch);
  const fewest = `fewest in whole latches ${figure(8 * wholeLatch)} B, for the picture's bits alone ${bitsAlone} B`;
  await matrix.compare('Matrix, whole frame', [speckles(1)], fewest, 3150);
  await matrix.stop();

  const oled = await contest('oled');
  await oled.play([() => {}]);
  const wholeFrame = 1024 * Cost.pictureByte + Math.ceil(1024 / 29) * Cost.message;
  await oled.compare('OLED, whole frame', [speckles(1)], `fewest ${figure(wholeFrame)} B`, 2350);
  await oled.play([rally(0)]);
  const ticks = Array.from({ length: rallyTicks }, (_, tick) => rally(tick + 1));
  await oled.compare('OLED, two paddles and a ball, a frame', ticks, `fewest ${figure(fewestForRally())} B`, 110);
  await oled.stop();

  await unchangedFrames();
}
