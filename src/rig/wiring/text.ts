import { boards, byLabel } from '../../boards/index.js';
import { columns } from '../../core/columns.js';
import { goesToRail, isInChain, type Lead, rails } from '../../parts/common/wires.js';
import { draws, powerAdvice } from '../power.js';
import type { Rig } from '../rig.js';
import { boardInFull, componentsOf, inLineName, partsList } from './components.js';
import { endName } from './schematic.js';
import { wiringWarnings } from './warnings.js';

function wiresOf(rig: Rig): { to: Lead['to']; part: string; terminal: string; through: string }[] {
  return componentsOf(rig).flatMap(({ name, wires }) =>
    wires.map(({ to, terminal, through }) => ({
      to,
      part: name,
      terminal,
      through: through ? inLineName(through) : '',
    })),
  );
}

/** A heading, and then a line for each of the board's pins that the rig uses, in their order on the board. */
export function pinTable(rig: Rig): string[] {
  const inOrder = byLabel(rig.board);
  const place = (to: Lead['to']): number => (typeof to === 'number' ? to : Number.MAX_SAFE_INTEGER);
  const rows = wiresOf(rig)
    .filter(({ to }) => !goesToRail(to) && !isInChain(to))
    .sort((a, b) => inOrder(place(a.to), place(b.to)))
    .map(({ to, part, terminal, through }) => [endName(rig.board, to), part, terminal, through]);
  return columns([['Pin', 'Part', 'Terminal', 'Through'], ...rows]);
}

function railTable(rig: Rig): string[] {
  const wires = wiresOf(rig);
  const rows = rails.flatMap((rail) =>
    wires.filter(({ to }) => to === rail).map(({ part, terminal, through }) => [rail, part, terminal, through]),
  );
  return columns([['Rail', 'Part', 'Terminal', 'Through'], ...rows]);
}

function chainLines(rig: Rig): string[] {
  const ends = wiresOf(rig).filter(({ to }) => isInChain(to));
  return ends.flatMap(({ to, part, terminal }, index) =>
    to === 'next' ? `${terminal} of ${part} goes to ${ends[index + 1]?.terminal} of ${ends[index + 1]?.part}.` : [],
  );
}

/** All that `wiring` prints. */
export function wiringText(rig: Rig): string {
  const components = componentsOf(rig);
  const { fiveVoltPin } = boards[rig.board];
  const noted = components.flatMap(({ name, note }) => (note ? `${name}: ${note}` : []));
  const sections = {
    Warnings: wiringWarnings(rig),
    Signals: [...pinTable(rig), ...chainLines(rig)],
    'Power and ground': [
      ...railTable(rig),
      ...(fiveVoltPin ? [`The 5V rail comes from the pin marked ${fiveVoltPin}.`] : []),
    ],
    Notes: noted,
    Parts: columns(
      partsList(rig).map(({ count, item }) => [String(count), item]),
      [0],
    ),
    Current: [
      ...columns(
        draws(rig).map(({ what, milliamps }) => [`${milliamps} mA`, what]),
        [0],
      ),
      ...powerAdvice(rig),
    ],
  };
  return [
    `The rig "${rig.name}", on ${boardInFull(rig)}. Unplug the board while you wire it.`,
    ...Object.entries(sections)
      .filter(([, lines]) => lines.length > 0)
      .map(([heading, lines]) => [heading, ...lines.map((line) => `  ${line}`)].join('\n')),
  ].join('\n\n');
}
