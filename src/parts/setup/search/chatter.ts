// The search for a part that sends the board a burst of pulses, which needs no pin to be driven.
import type { Pin } from '../../../boards/profile.js';
import { PinMode } from '../../../link/firmata/protocol.js';
import type { PartToolContext } from '../context.js';
import { freePins, waitFor } from '../questions.js';
import { hasPullUp } from './roll-call.js';

/** A remote sends about 68, and a button that is knocked by mistake far fewer. */
const leastChanges = 16;

/** Undefined if the user passes. */
export async function findChatteringPin(context: PartToolContext, request: string): Promise<Pin | undefined> {
  const { bench } = context;
  const pins = freePins(context).filter((pin) => hasPullUp(context, pin));
  await bench.setModes(pins, PinMode.pullUp);
  await bench.watchLevels(pins);
  const watched = pins.map((pin) => ({ pin, isHigh: bench.isHigh(pin), changes: 0 }));
  const note = (): void => {
    for (const one of watched) {
      if (one.isHigh !== bench.isHigh(one.pin)) one.changes++;
      one.isHigh = bench.isHigh(one.pin);
    }
  };
  bench.link.on('message', note);
  try {
    return await waitFor(context, request, () => watched.find(({ changes }) => changes >= leastChanges)?.pin);
  } finally {
    bench.link.off('message', note);
    await bench.release(pins);
  }
}
