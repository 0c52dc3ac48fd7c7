import { AVRIOPort, AVRTimer, portBConfig, portDConfig, timer0Config, timer1Config, timer2Config } from 'avr8js';
import { Core } from '../../../src/emulator/mcu/core.js';
import { SkippingTimer } from '../../../src/emulator/mcu/timers.js';
import { atmega328p } from '../../../src/emulator/processors/atmega328p.js';
import { Random } from '../../../src/emulator/random.js';

/** Every edge, and the flags and count at random moments, while the compare values keep changing. */
function history(Timer, config, mode) {
  const core = new Core(atmega328p);
  const random = new Random(mode, 'timer');
  const seen = [];
  for (const port of [portBConfig, portDConfig]) {
    new AVRIOPort(core, port).addListener((levels) => seen.push(`${core.cycles}: ${levels}`));
    core.writeData(port.DDR, 0xff);
  }
  new Timer(core, config);
  if (config.ICR) core.writeData(config.ICR, 220);
  core.writeData(config.OCRA, 200);
  core.writeData(config.TCCRA, 0x60 | (mode & 3));
  core.writeData(config.TCCRB, ((mode >> 2) << 3) | 2);
  for (let step = 0; step < 40; step++) {
    core.runUntil(core.cycles + 1 + random.below(3000));
    seen.push(core.readData(config.TIFR));
    if (random.happens(0.3)) seen.push(core.readData(config.TCNT));
    core.writeData(config.TIFR, 0x07);
    if (random.happens(0.3)) core.writeData(config.OCRB, random.below(200));
    if (random.happens(0.1)) core.writeData(config.TCNT, random.below(100));
  }
  return seen;
}

test.each([
  [0, timer0Config, [0, 1, 2, 3, 5, 7]],
  [1, timer1Config, [0, 1, 4, 5, 8, 9, 10, 11, 12, 14, 15]],
  [2, timer2Config, [0, 1, 2, 3, 5, 7]],
])("timer %i gives the same edges and flags as avr8js's own in each mode", (_, config, modes) => {
  for (const mode of modes)
    expect([mode, history(SkippingTimer, config, mode)]).toEqual([mode, history(AVRTimer, config, mode)]);
});

test('writing a 1 to one of its flags leaves the others set', () => {
  const core = new Core(atmega328p);
  new SkippingTimer(core, timer0Config);
  for (const register of [timer0Config.OCRA, timer0Config.OCRB]) core.writeData(register, 100);
  core.writeData(timer0Config.TCCRB, 1);
  core.runUntil(300);
  core.writeData(timer0Config.TIFR, 0b001);
  expect(core.readData(timer0Config.TIFR)).toBe(0b110);
});
