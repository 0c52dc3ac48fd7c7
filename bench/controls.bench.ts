// The encoder beside busy displays, and what the tilt sensor costs an OLED. Everything is by the board's own clock.
import { firmwareFile } from '../src/hosts/node/rig-files.js';
import { Desk } from '../test/support/desk.js';
import { mistakesIn, turnToAndFro } from '../test/support/encoder-trial.js';
import { speckles } from '../test/support/frames.js';
import { benchmark, report } from './report.js';

const clicks = Number(process.env.CLICKS ?? 250);
const supply = 'power: 5 A\n';
const mega = `board: mega\n${supply}`;
const loads = [
  ['stock', 'OLED and tilt', 'oled: yes\ntilt: yes'],
  ['stock', 'matrix, 64 pixels, OLED', 'matrix: { data: 11, clock: 13, cs: 10, modules: 4 }\npixels: 6\noled: yes'],
  ['stock', '144 pixels and OLED', `${supply}pixels: { pins: 6, size: 12x12 }\noled: yes`],
  ['stock', 'Mega, 216 pixels and OLED', `${mega}pixels: { pins: 6, size: 27x8 }\noled: yes`],
  ['stock', 'Mega, 256 pixels', `${mega}pixels: { pins: 6, size: 16x16 }`],
  ['stock', 'Mega, 1,024 pixels', `${mega}pixels: { pins: 6, size: 32x32 }`],
  ['arcade', '256 pixels, OLED, tilt', 'pixels: { pins: 6, size: 16x16 }\noled: yes\ntilt: yes'],
  ['arcade', 'TFT 240x240', 'tft: { driver: st7789, size: 240x240, data: 11, clock: 13, cs: 10, dc: 9 }'],
  ['arcade', 'Mega, 1,024 pixels', `${mega}pixels: { pins: 6, size: 32x32 }`],
] as const;
// Firmata reports pins in ports of eight, so two pins may or may not come in one message.
const encoders = ['a: 2, b: 3', 'a: A1, b: 2'].flatMap((pins) =>
  ['whole', 'half'].map((cycle) => `{ ${pins}, cycle: ${cycle} }`),
);

async function measureEncoder(): Promise<void> {
  for (const [firmware, name, beside] of loads) {
    const mistakes: number[] = [];
    let isWarned = false;
    for (const [seed, encoder] of encoders.entries()) {
      const result = await turnToAndFro({ beside, encoder, firmware, clicks, seed });
      if (result.spoilt.length > 0) throw new Error(`With ${name}, the picture is wrong on ${result.spoilt.join()}.`);
      mistakes.push(mistakesIn(result));
      isWarned ||= result.notices.some((notice) => notice.includes('can lose steps'));
    }
    const total = mistakes.reduce((sum, count) => sum + count);
    const target = isWarned ? { note: `the user is warned (${mistakes.join(' + ')})` } : { atMost: 0 };
    report(`Encoder steps wrong, ${firmware}: ${name}`, total, `of ${encoders.length * clicks}`, target);
  }
}

async function framesOfNoise(rig: string, firmware: string): Promise<{ frames: number; readings: number }> {
  const desk = await Desk.start(rig, { firmware: firmwareFile(firmware, '.') });
  await desk.settle();
  await desk.uno.run(500);
  let [frames, readings] = [0, 0];
  const tilt = desk.parts.globals.tilt as { accelerometer: { on(event: string, count: () => void): void } } | undefined;
  tilt?.accelerometer.on('data', () => readings++);
  const startMs = desk.uno.clock.now();
  while (desk.uno.clock.now() - startMs < 4000) {
    desk.show('oled', speckles(frames++));
    await desk.uno.runUntilSettled(desk.parts.idle());
  }
  const seconds = (desk.uno.clock.now() - startMs) / 1000;
  await desk.stop();
  return { frames: frames / seconds, readings: readings / seconds };
}

benchmark(async () => {
  for (const firmware of ['stock', 'arcade']) {
    const alone = await framesOfNoise('oled: yes', firmware);
    const shared = await framesOfNoise('oled: yes\ntilt: yes', firmware);
    const note = `${shared.frames.toFixed(1)} whole frames a second, and ${alone.frames.toFixed(1)} alone`;
    report(`An OLED's speed beside tilt, ${firmware}`, (100 * shared.frames) / alone.frames, '%', {
      atLeast: 80,
      note,
    });
    report(`Tilt readings beside a busy OLED, ${firmware}`, shared.readings, 'a second', { atLeast: 35 });
  }
  await measureEncoder();
});
