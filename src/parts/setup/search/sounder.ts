// The search for something that sounds when its one pin is switched quickly.
import type { Pin } from '../../../boards/profile.js';
import type { Job } from '../../../link/scheduling/wire.js';
import { msToPulse, pulse } from './clocking.js';
import type { PinSearch } from './search.js';

const beepMs = 120;

export function findSounder(search: PinSearch): Promise<Pin> {
  const { bench } = search.context;
  const { wire } = bench.link;
  // The wire's own pace sets the pitch, so this works on any pin, with PWM or without.
  function* beep(pins: readonly Pin[]): Job {
    for (const pin of pins) {
      for (let ms = 0; ms < beepMs; ms += msToPulse(wire)) yield pulse(wire, pin);
    }
  }
  return search.find(search.pins, { flash: (pins) => bench.run(beep(pins)), ms: ({ length }) => length * beepMs });
}
