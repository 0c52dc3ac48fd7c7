// The game on a rich screen: a tower going up between two masts, over a town at night.
import { paints } from '../../engine/rich/paints.js';
import { type Area, fillArea, fillNight, fillOval, inset, square, unitOf } from '../../engine/rich/shapes.js';
import { drawFigure, drawScoreboard, type Figure, partOf } from '../../engine/rich/writing.js';
import type { Colour } from '../../graphics/colour.js';
import type { Frame } from '../../graphics/frame.js';
import { columns, columnsOf, floors, scoreOf, type Stacker, tierOf } from './rules.js';

const tierPaints = { 1: paints.cyan, 7: paints.yellow, 11: paints.violet };
const paintOf = (floor: number): Colour => tierPaints[tierOf(floor).fromFloor];

// In units.
const panelWidth = 36;
const plateHeight = 27;
const stripHeight = 24;
const houseWidth = 11;

/** As shares of the tallest, from the middle outward. */
const skyline = { left: [0.55, 0.9, 0.4, 0.7, 1, 0.5, 0.8], right: [0.75, 0.45, 1, 0.6, 0.35, 0.85, 0.5] };
/** In hundredths of the way across and down. */
const stars = [4, 52, 12, 34, 21, 12, 19, 44, 33, 27, 66, 14, 72, 38, 80, 49, 88, 8, 95, 40];

/** Stars, and houses on both sides of `lane`. */
export function drawTown(frame: Frame, lane: Area, tallest: number, unit: number): void {
  const ground = lane.top + lane.height;
  const pitch = houseWidth * unit;
  fillNight(frame);
  for (let at = 0; at < stars.length; at += 2) {
    const [x, y] = [((stars[at] ?? 0) * frame.width) / 100, ((stars[at + 1] ?? 0) * ground) / 100];
    if (x < lane.left || x > lane.left + lane.width) frame.fillRect(x, y, unit, unit, paints.mist);
  }
  const drawHouse = (left: number, share: number, seed: number): void => {
    const height = Math.round(share * tallest);
    frame.fillRect(left, ground - height, pitch - unit, height, paints.slate);
    for (let floor = 0; (floor * 7 + 7) * unit < height; floor++) {
      const [x, y] = [left + (2 + 4 * ((seed + floor) % 2)) * unit, ground - height + (3 + floor * 7) * unit];
      frame.fillRect(x, y, 2 * unit, 2 * unit, (seed + floor) % 3 === 0 ? paints.steel : paints.orange);
    }
  };
  skyline.left.forEach((share, at) => drawHouse(lane.left - (at + 1) * pitch, share, at));
  skyline.right.forEach((share, at) => drawHouse(lane.left + lane.width + unit + at * pitch, share, at + 1));
  frame.fillRect(0, ground, frame.width, frame.height - ground, paints.baize);
}

export function drawMoon(frame: Frame, left: number, top: number, unit: number): void {
  fillOval(frame, square(left, top, 11 * unit), paints.yellow);
  fillOval(frame, square(left + 4 * unit, top - unit, 9 * unit), paints.night);
}

/** One room of the tower, with a window if it is big enough. */
export function drawBlock(frame: Frame, { left, top, width, height }: Area, colour: Colour): void {
  const block = { left, top: top + 1, width: width - 1, height: height - 1 };
  fillArea(frame, block, colour);
  if (height >= 6) fillArea(frame, inset(block, Math.floor(width / 3), Math.floor(height / 3)), paints.navy);
}

const figuresOf = (state: Stacker): Figure[] => [
  { label: 'FLOOR', value: state.floor, colour: paintOf(state.floor) },
  { label: 'SCORE', value: scoreOf(state) },
];

/** Where the fifteen floors go. The figures are beside them, or on an upright screen over them. */
function laneOn(frame: Frame): Area {
  const { width, height } = frame;
  const unit = unitOf(frame);
  const isUpright = height > width;
  const floorHeight = Math.floor((height - (isUpright ? stripHeight : 0) * unit - 5 * unit) / floors);
  const room = width - (isUpright ? 10 : 2 * panelWidth) * unit;
  const across = columns * Math.floor(Math.min(1.6 * floorHeight, room / columns));
  const down = floors * floorHeight;
  return { left: (width - across) >> 1, top: height - down - 2 * unit, width: across, height: down };
}

/** A mast on each side, with a mark for each floor that lights up once it is built, and the finishing line. */
function drawMasts({ tower }: Stacker, frame: Frame, lane: Area): void {
  const unit = unitOf(frame);
  const [floorHeight, check] = [lane.height / floors, lane.width / columns / 2];
  for (let floor = 1; floor <= floors; floor++) {
    const colour = floor <= tower.length || tierOf(floor).fromFloor === floor ? paintOf(floor) : paints.steel;
    for (const x of [lane.left - 3 * unit, lane.left + lane.width + unit - 1]) {
      frame.fillRect(x, lane.top + (floors - floor) * floorHeight + 1, 2 * unit, floorHeight - 1, colour);
    }
  }
  for (let at = 0; at < 2 * columns; at++) {
    frame.fillRect(lane.left + at * check, lane.top - (2 + (at % 2)) * unit + unit, check, unit, paints.white);
  }
}

function drawFigures(state: Stacker, frame: Frame, lane: Area): void {
  const unit = unitOf(frame);
  const strip = inset({ left: 0, top: 0, width: frame.width, height: stripHeight * unit }, unit);
  const width = lane.left - 7 * unit;
  figuresOf(state).forEach((figure, at) => {
    const left = at === 0 ? 2 * unit : frame.width - 2 * unit - width;
    const beside = { left, top: 2 * unit, width, height: plateHeight * unit };
    drawFigure(frame, figure, frame.height > frame.width ? partOf(strip, at, 2, 'across', 2 * unit) : beside);
  });
}

export function drawRich(state: Stacker, frame: Frame): void {
  const { tower, phase } = state;
  const unit = unitOf(frame);
  const lane = laneOn(frame);
  const [width, height] = [lane.width / columns, lane.height / floors];
  const drawBlocks = (blockColumns: readonly number[], floor: number, colour: Colour): void => {
    const top = lane.top + (floors - floor) * height;
    for (const column of blockColumns)
      drawBlock(frame, { left: lane.left + column * width, top, width, height }, colour);
  };
  drawTown(frame, inset(lane, -4 * unit, 0), lane.height / 3, unit);
  if (lane.height > 100 * unit && lane.left > 24 * unit)
    drawMoon(frame, frame.width - lane.left / 2 - 4 * unit, lane.top + 36 * unit, unit);
  drawMasts(state, frame, lane);
  drawFigures(state, frame, lane);
  tower.forEach((row, index) => drawBlocks(columnsOf(row), index + 1, paintOf(index + 1)));
  if ('row' in phase) drawBlocks(columnsOf(phase.row), state.floor, paints.white);
  if (phase.kind === 'falling') drawBlocks(phase.lost, phase.floor, paints.red);
}

export const drawRichSpare = (state: Stacker, frame: Frame): void => drawScoreboard(frame, figuresOf(state));
