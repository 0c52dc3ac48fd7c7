// A user's own `new five.Led.Matrix` on the rig's pins.
import { type Adoption, isPlainlyWired, type Options, optionsFrom, pinFrom } from '../common/adoption.js';
import { anyNumber, withinBudget } from '../common/led-matrix.js';
import type { UserContext } from '../part.js';
import { moduleMilliamps } from './config.js';
import { ledMatrix, type RunningMatrix } from './led-matrix.js';

/** It counts as Johnny-Five does: modules from the data wire, a row to a digit, and column 0 as the highest bit. */
export function adoptMatrix(context: UserContext, running: RunningMatrix): Adoption {
  const { part, chip } = running;
  const { linked, notify } = context;
  const allowed = withinBudget(context, part.brightness, (level) => part.modules * moduleMilliamps(level));

  function make(options: Options): object | undefined {
    const { data, clock, latch, cs = latch } = optionsFrom(options.pins);
    const pins = [data, clock, cs].map((pin) => pinFrom(pin, linked));
    if (!isPlainlyWired(options, linked) || String(pins) !== String([part.data, part.clock, part.cs])) return undefined;
    const devices = Number(options.devices) || 1;
    if (devices > part.modules) notify(`The rig's matrix ends at module ${part.modules} of your ${devices}.`);
    const matrix = ledMatrix(linked, running, {
      options,
      devices,
      pixelAt: (module, row, column) => (module < devices ? chip.pixelBehind(module, row, 7 - column) : undefined),
      number: anyNumber,
      allowed,
    });
    // As its own constructor does. The brightness stays the rig's.
    matrix.clear();
    matrix.on();
    return matrix;
  }

  return { of: linked.five.Led.Matrix, make: (value) => make(optionsFrom(value)) };
}
