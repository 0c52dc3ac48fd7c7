// How deep the sketch's stack really goes, on each board with the most NeoPixels and every other kind of work at once.
import { every } from '../src/core/clock.js';
import { firmwareFile } from '../src/hosts/node/rig-files.js';
import { defaultRemoteKeys } from '../src/parts/remote/remote.js';
import { Desk } from '../test/support/desk.js';
import { noiseIn } from '../test/support/panel-frames.js';
import { benchmark, report } from './report.js';

const otherParts = `
power: { maxMilliamps: 20000 }
tft: { data: 11, clock: 13, cs: 10, dc: 9 }
matrix: { data: 11, clock: 13, cs: 8, modules: 4 }
oled: yes
tilt: yes
encoder: { a: 2, b: 3 }
buttons: { a: 4 }
buzzer: 5
ir: 12`;

// The datasheets' RAMEND, where the stack starts.
const stackTop = { uno: 0x8ff, nano: 0x8ff, mega: 0x21ff };
const rigs = [
  ['uno', '18x12'],
  ['uno', '32x16'],
  ['nano', '18x12'],
  ['mega', '32x32'],
] as const;
const playMs = 10_000;

benchmark(async () => {
  for (const [board, size] of rigs) {
    const rig = `board: ${board}\npixels: { pins: 6, size: ${size} }${otherParts}`;
    const desk = await Desk.start(rig, { firmware: firmwareFile('arcade', '.', board) });
    const { uno, parts } = desk;
    parts.speaker?.loop([{ hertz: 12_000, ms: 10 }]);
    await desk.settle();
    const draws = [...parts.displays.keys()].map((id) => ({ id, draw: noiseIn(id === 'pixels' ? 200 : 16) }));
    every(uno.clock, 100, () => draws.forEach(({ id, draw }) => desk.show(id, draw)));
    every(uno.clock, 250, () => uno.sendRemote(defaultRemoteKeys.b));
    every(uno.clock, 90, () => uno.tapButton('a', 30));
    uno.turnEncoder(playMs / 50, 20);
    await uno.run(playMs);
    const shown = desk.display('pixels').delivery.frames;
    const depth = shown > 1 ? stackTop[board] - uno.stats.lowestStackPointer : NaN;
    report(`Deepest stack: ${board}, ${size} NeoPixels`, depth, 'B', {
      atMost: 300,
      note: `over ${shown} of their frames`,
    });
    await desk.stop();
  }
});
