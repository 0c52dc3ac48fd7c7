// What a part is on the desk: the things to buy, the wires to them, and a sketch for finding each in a bag.
import { type BoardName, boards } from '../../boards/index.js';
import type { Pin } from '../../boards/profile.js';
import { box, dot, ink, type Shape, stroke } from '../../graphics/svg.js';

/** The board's own supplies and GND, and the + of an outside supply. VCC is for a board whose volts we do not know. */
export const rails = ['5V', '3V3', 'VCC', 'LED 5V', 'GND'] as const;
export type Rail = (typeof rails)[number];
export const goesToRail = (to: Lead['to']): to is Rail => rails.some((rail) => rail === to);

/** The supply for anything that can drive one of this board's pins: more would harm the pin. */
export function logicRail(board: BoardName): Rail {
  const { volts } = boards[board];
  if (volts === undefined) return 'VCC';
  return volts === 5 ? '5V' : '3V3';
}

export type InLine = { readonly ohms: number } | { readonly button: string };

export interface Lead {
  /** As it is printed on the part. Wires to the same terminal stand next to each other. */
  readonly terminal: string;
  /**
   * SDA and SCL go by those names where only the board knows their numbers. In a chain of components, the last wire of
   * one goes to the `next`, and is the first wire of that, from the `previous`.
   */
  readonly to: Pin | 'SDA' | 'SCL' | Rail | 'next' | 'previous';
  readonly through?: InLine;
}

export const isInChain = (to: Lead['to']): boolean => to === 'next' || to === 'previous';

export interface Component {
  readonly name: string;
  /** Which of a part's several components it is, such as "row 2". */
  readonly piece?: string;
  /** What to ask a shop for. */
  readonly item: string;
  readonly note?: string;
  /** 36 px square. */
  readonly icon: readonly Shape[];
  readonly wires: readonly Lead[];
}

export const buttonItem = 'push button';
/** Stock Firmata drives D2 to D13 low from boot, which would short anything that drives one of them high. */
export const guardResistor = { ohms: 1000 };
export const pullResistor = { ohms: 10_000 };

export const lead = (terminal: string, to: Lead['to'], through?: InLine): Lead => ({ terminal, to, through });

export const metal = '#9aa3ad';
export const darkMetal = '#4a5563';
export const moduleBlue = '#1f4f8f';
export const tile = (fill: string): Shape => box(0, 0, 36, 36, { rx: 4, fill });
export const legs = (...xs: number[]): Shape => stroke(xs.map((x) => `M${x} 20V36`).join(''), metal, 2);

export function ledGrid(colours: readonly string[]): Shape[] {
  const dots = Array.from({ length: 9 }, (_, index) =>
    dot(8 + 10 * (index % 3), 8 + 10 * Math.floor(index / 3), 3.5, colours[index % colours.length] ?? metal),
  );
  return [tile(ink), ...dots];
}

export function capacitor(value: string, note: string, terminals: [string, string], rail: Rail): Component {
  return {
    name: `${value} capacitor`,
    item: `${value} capacitor, 6.3 V or more`,
    note,
    icon: [legs(14, 22), box(9, 0, 18, 24, { rx: 3, fill: moduleBlue })],
    wires: [lead(terminals[0], rail), lead(terminals[1], 'GND')],
  };
}
