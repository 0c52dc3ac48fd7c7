// What can go wrong with a rig on its board, although every wire is where the rig says.
import { boards, pinName } from '../../boards/index.js';
import { listed } from '../../core/text.js';
import { supplyAdvice } from '../power.js';
import { configsOf, partsOf, pinUses, type Rig } from '../rig.js';
import { componentsOf, needsShifter } from './components.js';

function voltWarnings(rig: Rig): string[] {
  const { volts, title } = boards[rig.board];
  if (volts === 5) return [];
  const general = volts
    ? `The ${title}'s pins take 3.3 V, and 5 V can destroy them. Wire no pin to the 5V rail, even through a button or a pot.`
    : "VCC is the supply at the voltage of your board's pins: 5V on a 5 V board, and 3V3 on a 3.3 V one, which 5 V can destroy.";
  const shifted = componentsOf(rig)
    .filter((component) => needsShifter(rig.board, component))
    .map(({ name, wires }) => {
      const signals = wires.flatMap(({ to, terminal }) =>
        typeof to === 'number' ? `${terminal} (${pinName(rig.board, to)})` : [],
      );
      return (
        `The ${name} runs on 5 V and needs 3.5 V for a high, but ${volts ? 'these pins give 3.3 V' : "a 3.3 V board's pins give less"}, so it may flicker or stay dark. ` +
        `Pass ${listed(signals, 'and')} through a 74AHCT125 level shifter, powered from the same 5 V, with its OE legs to GND.` +
        (wires.some(({ to, through }) => to === 'GND' && through)
          ? " The resistor to GND goes on the board's side of it."
          : '')
      );
    });
  return [general, ...shifted];
}

/** One for each pin that is put to a use which its board makes awkward. */
export function pinWarnings(rig: Rig): string[] {
  const { cautions = [] } = boards[rig.board];
  return pinUses(rig).flatMap(({ pin, part, direction }) =>
    cautions
      .filter(({ pins, when }) => pins.includes(pin) && when.some((use) => use === direction))
      .map(({ warning }) => `${pinName(rig.board, pin)} (${part}) ${warning}`),
  );
}

function firmwareWarnings(rig: Rig): string[] {
  const { firmware, title } = boards[rig.board];
  const has = { 'node-pixel': firmware.stock, sketch: firmware.arcade };
  return partsOf(rig).flatMap(({ type }) =>
    type.needs && !has[type.needs]
      ? `j5-arcade has no firmware for the ${title} that works the ${type.title}. Leave that part out, or use an Uno.`
      : [],
  );
}

const partWarnings = (rig: Rig): Set<string> =>
  new Set(
    partsOf(rig).flatMap(({ type, config }) => type.warnings?.(config, boards[rig.board], configsOf(type, rig)) ?? []),
  );

/** Each ends with its fix. */
export const wiringWarnings = (rig: Rig): string[] => [
  ...voltWarnings(rig),
  ...partWarnings(rig),
  ...pinWarnings(rig),
  ...firmwareWarnings(rig),
  ...[supplyAdvice(rig) ?? []].flat(),
];
