// The wires, drawn. The board's pins are listed in the order in which the parts need them, so every wire is straight.
import { type BoardName, boards, pinName } from '../../boards/index.js';
import {
  at,
  type Block,
  bold,
  box,
  brokenInto,
  dot,
  faintInk,
  ink,
  label,
  lineHeight,
  lines,
  paper,
  type Shape,
  stroke,
} from '../../graphics/svg.js';
import {
  type Component,
  type InLine,
  goesToRail,
  isInChain,
  type Lead,
  type Rail,
  rails,
} from '../../parts/common/wires.js';
import { inLineName, needsShifter } from './components.js';

export const boardColour = '#0b6b75';
export const warningFill = '#ffe9a8';
export const schematicWidth = 820;
const boardRight = 64;
type RailPlaces = Readonly<Record<Rail, number>>;
type Span = Readonly<Record<'top' | 'height', number>>;
const buttonX = 268;
/** How far a level shifter moves whatever must come before it. */
const shifterRoom = 64;
const resistorX = 318;
const partLeft = 372;
const iconX = partLeft + 124;
const textX = iconX + 48;
const rowHeight = 22;
const partGap = 10;

const railColours: Readonly<Record<Rail, string>> = {
  '5V': '#d62828',
  '3V3': '#f06292',
  VCC: '#f06292',
  GND: ink,
  'LED 5V': '#8b0f1f',
};
const signalColours = ['#1565c0', '#2e7d32', '#ef6c00', '#7b1fa2', '#0097a7', '#e055c8', '#8d6e00'];

/** Red and black are kept for the rails. Neighbouring pins differ. */
export function wireColour(to: Lead['to']): string {
  if (goesToRail(to)) return railColours[to];
  return signalColours[(typeof to === 'number' ? to : Number(to === 'SCL')) % signalColours.length] ?? ink;
}

export function endName(board: BoardName, to: Lead['to']): string {
  if (typeof to === 'number') return pinName(board, to);
  return to === '5V' ? (boards[board].fiveVoltPin ?? to) : to;
}

function inLine(part: InLine, x: number, y: number): Shape[] {
  const name = inLineName(part);
  if ('ohms' in part) {
    const body = box(x - 26, y - 8, 52, 16, { rx: 3, fill: '#f3dfb8', stroke: ink });
    return [body, label(x, y, name, { 'text-anchor': 'middle' })];
  }
  return [
    box(buttonX - 12, y - 3, 24, 6, { fill: paper }),
    dot(buttonX - 12, y, 3, ink),
    dot(buttonX + 12, y, 3, ink),
    stroke(`M${buttonX - 14} ${y - 7}h28m-14 0v-6`, ink, 2),
    label(buttonX - 20, y - 9, name, { 'text-anchor': 'end', ...bold }),
  ];
}

const wireFrom = (x: number, toX: number, y: number, colour: string): Shape => stroke(`M${x} ${y}H${toX}`, colour);

function boardPin(name: string, y: number, colour: string): Shape[] {
  return [
    label(boardRight - 12, y, name, { 'text-anchor': 'end', fill: paper, ...bold }),
    dot(boardRight, y, 6.5, paper),
    dot(boardRight, y, 5, colour),
  ];
}

const shifter = (x: number, y: number): Shape[] => [
  box(x - 24, y - 8, 48, 16, { rx: 3, fill: warningFill, stroke: ink }),
  label(x, y, 'shifter', { 'text-anchor': 'middle' }),
];

/** A resistor in line goes between the shifter and the part. One to ground goes before it, since it holds the board's pin. */
function drawWires(board: BoardName, component: Component, { top, height }: Span, railX: RailPlaces): Shape[] {
  const room = needsShifter(board, component) ? shifterRoom : 0;
  return component.wires.flatMap(({ to, terminal, through }, row) => {
    const y = rowY(top, row);
    const isSecond = component.wires[row - 1]?.terminal === terminal;
    const colour = wireColour(to);
    const from = goesToRail(to) ? railX[to] : boardRight;
    const joint = partLeft - 14 - room;
    const end = isSecond
      ? [stroke(`M${joint - 1} ${y}h1v-${rowHeight}`, colour), dot(joint, y - rowHeight, 4, colour)]
      : [dot(partLeft, y, 4, colour), label(partLeft + 10, y, terminal)];
    if (isInChain(to)) {
      const meetingY = to === 'next' ? top + height + partGap : top;
      return [stroke(`M${partLeft} ${y}h-18V${meetingY}`, colour), ...end];
    }
    return [
      wireFrom(from, isSecond ? joint : partLeft, y, colour),
      ...(goesToRail(to) ? [dot(from, y, 5, colour)] : boardPin(endName(board, to), y, colour)),
      ...(through ? inLine(through, resistorX - (isSecond ? room : 0), y) : []),
      ...(room && !goesToRail(to) ? shifter(through ? resistorX - room : resistorX + 16, y) : []),
      ...end,
    ];
  });
}

const rowY = (top: number, row: number): number => top + 4 + (row + 0.5) * rowHeight;

function drawComponent(board: BoardName, component: Component, top: number, railX: RailPlaces): Block {
  const { icon, name, item, note, wires } = component;
  const words = [item, note].flatMap((text) => brokenInto(schematicWidth - textX - 6, text ?? ''));
  const height = Math.max(wires.length * rowHeight + 8, (words.length + 1) * lineHeight + 14);
  return {
    height,
    shapes: [
      box(partLeft, top, schematicWidth - partLeft, height, { rx: 6, fill: '#f2f4f7', stroke: '#aab2bd' }),
      at(iconX, top + 8, icon),
      label(textX, top + 15, name, bold),
      ...lines(textX, top + 15 + lineHeight, words, { fill: faintInk }),
      ...drawWires(board, component, { top, height }, railX),
    ],
  };
}

/** The board's first rail is on the left of GND, and any others are on its right, each in a place of its own. */
function placeRails(used: readonly Rail[]): RailPlaces {
  const left = used.find((rail) => rail !== 'GND' && rail !== 'LED 5V');
  const right = used.filter((rail) => rail !== 'GND' && rail !== left);
  const xOf = (rail: Rail): number => (rail === left ? 104 : 184 + 36 * right.indexOf(rail));
  return { GND: 140, '5V': xOf('5V'), '3V3': xOf('3V3'), VCC: xOf('VCC'), 'LED 5V': xOf('LED 5V') };
}

export function drawSchematic(board: BoardName, components: readonly Component[]): Block {
  const railTop = 18;
  const lastTaps = new Map<Lead['to'], number>();
  const usedRails = rails.filter((rail) => components.some(({ wires }) => wires.some(({ to }) => to === rail)));
  const fedRails = usedRails.filter((rail) => rail !== 'LED 5V');
  const railX = placeRails(usedRails);
  let top = railTop + Math.max(2, fedRails.length) * rowHeight + partGap;
  const parts = components.flatMap((component) => {
    const { height, shapes } = drawComponent(board, component, top, railX);
    component.wires.forEach(({ to }, row) => lastTaps.set(to, rowY(top, row)));
    top += height + partGap;
    return shapes;
  });
  const railLines = usedRails.flatMap((rail) => [
    label(railX[rail] - 8, 6, rail, { ...bold, fill: wireColour(rail) }),
    stroke(`M${railX[rail]} ${railTop}V${lastTaps.get(rail)}`, wireColour(rail), 4),
  ]);
  const feeds = fedRails.flatMap((rail, row) => {
    const [y, colour] = [rowY(railTop, row), wireColour(rail)];
    return [
      wireFrom(boardRight, railX[rail], y, colour),
      dot(railX[rail], y, 5, colour),
      ...boardPin(endName(board, rail), y, colour),
    ];
  });
  const height = top - partGap;
  const strip = box(0, railTop - 4, boardRight, height - railTop + 4, { rx: 8, fill: boardColour });
  return {
    height,
    shapes: [
      strip,
      label(boardRight / 2, 2, 'Board', { 'text-anchor': 'middle', ...bold }),
      ...railLines,
      ...feeds,
      ...parts,
    ],
  };
}
