// Big NeoPixel panels through a genuine Uno's USB chip, counted on the LEDs' model by the board's own clock.
import { every } from '../src/core/clock.js';
import { uartBytesPerSecond } from '../src/core/port.js';
import { tuneNamed } from '../src/engine/sounds.js';
import { games } from '../src/games/index.js';
import { Frame } from '../src/graphics/frame.js';
import { firmwareFile } from '../src/hosts/node/rig-files.js';
import { defaultRemoteKeys } from '../src/parts/remote/remote.js';
import type { Rig } from '../src/rig/rig.js';
import { Desk, rigOf } from '../test/support/desk.js';
import { speckles } from '../test/support/frames.js';
import { feedPanel, noiseIn, undimmedPanel } from '../test/support/panel-frames.js';
import { benchmark, report } from './report.js';
import { Libraries } from './wire/libraries.js';

const square = 'pins: 6, size: 16x16, layout: serpentine';
const long = 'pins: 6, size: 32x8, layout: serpentine-columns';
const timedFrames = 300;
const checkedFrames = 10_000;
const remotePresses = 100;

// WS2812B datasheet: 24 bits of 1.25 us for each pixel, and 280 us to latch.
const busMs = (256 * 24 * 1.25 + 280) / 1000;
const wireMs = (1000 * 128) / uartBytesPerSecond(500_000);

/** The console rig, with this panel in place of its own NeoPixels. */
function besideConsole(keys: string, board: Rig['board'] = 'uno'): Rig {
  const { power, pixels } = rigOf(`board: ${board}\n${undimmedPanel(keys)}`);
  return { ...rigOf(board === 'mega' ? 'mega' : 'console'), board, power, pixels };
}

async function onDesk<Result>(rig: Rig, work: (desk: Desk) => Promise<Result>, firmware = 'arcade'): Promise<Result> {
  const desk = await Desk.start(rig, { firmware: firmwareFile(firmware, '.', rig.board), adapter: '16u2' });
  await desk.settle();
  desk.parts.speaker?.loop(tuneNamed('theme', { games }));
  return work(desk).finally(() => desk.stop());
}

async function rateOn(rig: Rig, draw = noiseIn(16), frames = timedFrames, firmware?: string): Promise<number> {
  const { wrong, framesASecond } = await onDesk(rig, (desk) => feedPanel(desk, frames, draw), firmware);
  return wrong === 0 ? framesASecond : NaN;
}

/** node-pixel as it comes stops at 216 pixels on every board, so this is its best, with each frame waiting for the last. */
async function libraryRate(): Promise<number> {
  const libraries = await Libraries.start(rigOf(undimmedPanel('pins: 6, size: 18x12')));
  const { uno } = libraries;
  const paint = libraries.pixels(216);
  await libraries.bytesFor(() => {});
  const frame = new Frame(uno.picture('pixels'));
  noiseIn(16)(frame);
  const startMs = uno.clock.now();
  paint(frame);
  await uno.until(() => uno.picture('pixels').pixels.join() === frame.pixels.join());
  const rate = 1000 / (uno.clock.now() - startMs);
  await uno.stop();
  return rate;
}

async function reportRates(): Promise<void> {
  const unit = 'a second';
  const rate = await rateOn(besideConsole(square));
  report('16x16 on an Uno', rate, unit, { atLeast: 60 });
  report('32x8 on an Uno', await rateOn(besideConsole(long)), unit, { atLeast: 60 });
  const recoloured = await rateOn(besideConsole(square), noiseIn(16, true));
  report('16x16 on an Uno, with 16 new colours in each frame', recoloured, unit, { atLeast: 60 });
  report('16x16 on a Mega', await rateOn(besideConsole(square, 'mega')), unit, { atLeast: 60 });
  report('32x32 on a Mega', await rateOn(besideConsole('pins: 6, size: 32x32', 'mega'), noiseIn(16), 50), unit);
  const onlyMega = { note: 'an Uno has no room' };
  report(
    'Raw frames: 16x16 in full colour, on a Mega',
    await rateOn(besideConsole(square, 'mega'), noiseIn(256), 50),
    unit,
    onlyMega,
  );
  report(
    'Raw frames: 32x32 in full colour, on a Mega',
    await rateOn(besideConsole('pins: 6, size: 32x32', 'mega'), noiseIn(256), 20),
    unit,
  );
  report(
    'Stock firmware: 16x16 on a Mega',
    await rateOn(besideConsole(square, 'mega'), noiseIn(16), 4, 'stock'),
    unit,
    onlyMega,
  );
  report('node-pixel as it comes: 216 pixels', await libraryRate(), unit, { note: 'it refuses 256' });
  for (const [what, floorMs] of [
    ['the wire, and then the LEDs', wireMs + busMs],
    ['the LEDs alone', busMs],
  ] as const) {
    report(`Floor for 16x16: ${what}`, 1000 / floorMs, unit, {
      note: `we reach ${((rate * floorMs) / 10).toFixed(0)}%`,
    });
  }
}

function keepChanging(desk: Desk, ids: readonly string[], everyMs: number): () => void {
  let seed = 0;
  return every(desk.uno.clock, everyMs, () => ids.forEach((id) => desk.show(id, speckles(seed++))));
}

async function reportWrongFrames(size: string, desk: Desk): Promise<void> {
  const stop = keepChanging(desk, ['matrix', 'oled'], 250);
  const { right, wrong } = await feedPanel(desk, checkedFrames, noiseIn(16, true));
  stop();
  report(`Wrong frames, ${size}`, wrong, '', { atMost: 0, note: `${right} right` });
  report(`Bytes sent again, ${size}`, desk.link.bytesBySource.get('sent again') ?? 0, 'B', { atMost: 0 });
}

async function reportRemote(desk: Desk): Promise<void> {
  const { uno, edges } = desk;
  keepChanging(desk, ['pixels'], 5);
  for (let press = 0; press < remotePresses; press++) {
    uno.sendRemote(defaultRemoteKeys.a);
    // Each code starts at another point in a show.
    await uno.run(220 + 0.37 * press);
  }
  const arrived = edges.filter((edge) => edge === 'a down').length;
  report(`Remote presses that arrive, of ${remotePresses}`, arrived, '', { atLeast: 99 });
}

benchmark(async () => {
  console.log("Every pixel changing among 16 colours, beside the console rig's other parts, with music");
  await reportRates();
  console.log('Flat out, with new colours in each frame, while the matrix and the OLED change too');
  await onDesk(besideConsole(square), (desk) => reportWrongFrames('16x16', desk));
  await onDesk(besideConsole(long), (desk) => reportWrongFrames('32x8', desk));
  console.log('The remote, while a 16x16 panel animates flat out');
  await onDesk(besideConsole(square), reportRemote);
});
