// A rig as the things on the desk and the wires between them. The tables, the parts list and the diagram all come
// from here, so they cannot disagree.
import { type BoardName, boards } from '../../boards/index.js';
import { captionFor } from '../../core/display.js';
import { element, ink } from '../../graphics/svg.js';
import { buttonItem, type Component, type InLine, lead, logicRail, tile } from '../../parts/common/wires.js';
import { needsOutsideSupply } from '../power.js';
import { partsOf, type Rig } from '../rig.js';

const shifterChannels = 4;

function supply({ power }: Rig): Component {
  return {
    name: 'outside supply',
    item: `regulated 5 V supply of ${power.maxMilliamps / 1000} A`,
    note: "Never join its + to the board's 5V. Switch it on before you plug the board in.",
    icon: [tile(ink), element('path', { d: 'M21 4L9 20H17L15 32L27 16H19Z', fill: '#ffd84d' })],
    wires: [lead('+', 'LED 5V'), lead('−', 'GND')],
  };
}

export function componentsOf(rig: Rig): Component[] {
  const hasSupply = needsOutsideSupply(rig);
  const context = {
    board: boards[rig.board],
    ledRail: hasSupply ? 'LED 5V' : '5V',
    rail: logicRail(rig.board),
  } as const;
  const components = partsOf(rig).flatMap(({ id, type, config }) =>
    type.components(config, context).map((component) => ({
      ...component,
      name: [type.display ? captionFor(id, component.name) : component.name, component.piece]
        .filter(Boolean)
        .join(', '),
    })),
  );
  return hasSupply ? [supply(rig), ...components] : components;
}

/** Whether it runs on 5 V, and so wants 3.5 V for a high as a MAX7219 or a WS2812 does, from a pin that may give less. */
export function needsShifter(board: BoardName, { wires }: Component): boolean {
  const isOnFiveVolts = wires.some(({ to }) => to === '5V' || to === 'LED 5V');
  return boards[board].volts !== 5 && isOnFiveVolts && wires.some(({ to }) => typeof to === 'number');
}

/** "an Arduino Uno". */
export const boardInFull = ({ board }: Rig): string => `${boards[board].make} ${boards[board].title}`;

/** "330 Ω", "10 kΩ" or "button up". */
export function inLineName(part: InLine): string {
  if ('button' in part) return `button ${part.button}`;
  return part.ohms < 1000 ? `${part.ohms} Ω` : `${part.ohms / 1000} kΩ`;
}

export function partsList(rig: Rig): { readonly count: number; readonly item: string }[] {
  const components = componentsOf(rig);
  const wires = components.flatMap((component) => component.wires);
  const shifted = new Set(
    components
      .filter((component) => needsShifter(rig.board, component))
      .flatMap((component) => component.wires.flatMap(({ to }) => (typeof to === 'number' ? to : []))),
  );
  const items = [
    `${boardInFull(rig).replace(/^an? /, '')}, with a USB cable that carries data`,
    ...components.map(({ item }) => item),
    ...wires.flatMap(({ through }) => (through && 'button' in through ? buttonItem : [])),
    ...wires.flatMap(({ through }) => (through && 'ohms' in through ? `${inLineName(through)} resistor` : [])),
    ...Array<string>(Math.ceil(shifted.size / shifterChannels)).fill('74AHCT125 level shifter'),
    'breadboard, with jumper wires',
  ];
  return [...new Set(items)].map((item) => ({ count: items.filter((other) => other === item).length, item }));
}
