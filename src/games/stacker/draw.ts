import { type Colour, cyan, dimmed, green, magenta, red, white, yellow } from '../../graphics/colour.js';
import { copyPicture } from '../../graphics/copy.js';
import { tinyFont } from '../../graphics/fonts/tiny.js';
import { Frame, type Screen } from '../../graphics/frame.js';
import { isBigGrid, isRich } from '../../graphics/screens.js';
import { drawCentredText, drawText, fittingStyle, textHeight } from '../../graphics/text.js';
import { hasFinePixels, isSlow } from '../display.js';
import { drawRich, drawRichSpare } from './draw-rich.js';
import { columns, columnsOf, floors, scoreOf, type Stacker, tierOf, tiers } from './rules.js';

const tierColours = { 1: cyan, 7: yellow, 11: magenta };
const wallColour = dimmed(white, 0.4);

// Two floors to an OLED page, so a sliding row never changes more than one.
const screenFloorHeight = 4;
// Each column of a block is a byte to send, so a slow screen gets narrow ones.
const screenColumnWidth = { slow: 4, fast: 8 };
const leastPanelWidth = 24;
const leastFigureWidth = { floor: 7, score: 16 };
const glowLevel = 0.15;
const darkBrickLevel = 0.55;

interface Layout {
  readonly left: number;
  readonly columnWidth: number;
  readonly floorHeight: number;
  /** Dark pixels between blocks. LEDs have none to spare. */
  readonly gap: number;
  readonly lowestFloor: number;
}

/** The view jumps half a screen at a time: it is seen to move, and is redrawn seldom. */
function lowestFloorShown(floor: number, shownFloors: number): number {
  const jump = Math.ceil(shownFloors / 2);
  const hidden = Math.ceil((floor - shownFloors) / jump) * jump;
  return 1 + Math.max(0, Math.min(hidden, floors - shownFloors));
}

/** A big grid shows the whole tower, with room for a wall on each side. */
function gridLayout({ width, height }: Screen): Layout {
  const floorHeight = Math.floor(height / floors);
  const columnWidth = Math.min(Math.floor((width - 2) / columns), 2 * floorHeight);
  return { left: Math.floor((width - columns * columnWidth) / 2), columnWidth, floorHeight, gap: 0, lowestFloor: 1 };
}

function layoutOf(state: Stacker, screen: Screen): Layout {
  if (isBigGrid(screen)) return gridLayout(screen);
  const { width, height } = screen;
  const isScreen = hasFinePixels(screen);
  const widest = Math.max(1, Math.floor(width / columns));
  const columnWidth = isScreen ? Math.min(widest, screenColumnWidth[isSlow(state.speed) ? 'slow' : 'fast']) : widest;
  const floorHeight = Math.max(isScreen ? screenFloorHeight : 1, Math.floor(height / floors));
  return {
    left: Math.floor((width - columns * columnWidth) / 2),
    columnWidth,
    floorHeight,
    gap: isScreen ? 1 : 0,
    lowestFloor: lowestFloorShown(state.floor, Math.floor(height / floorHeight)),
  };
}

const topOf = (floor: number, frame: Frame, layout: Layout): number =>
  frame.height - (floor - layout.lowestFloor + 1) * layout.floorHeight;

function drawFigure(frame: Frame, label: string, value: number, x: number): void {
  const middle = frame.height / 2;
  drawText(frame, label, x, middle - 7, { font: tinyFont, align: 'centre', colour: wallColour });
  drawText(frame, String(value), x, middle, { align: 'centre' });
}

/** The walls, with a notch where each tier begins and at the top, and the figures beside them. */
function drawSurround(state: Stacker, frame: Frame, layout: Layout): void {
  const leftWall = layout.left - 2;
  const rightWall = layout.left + columns * layout.columnWidth;
  frame.fillRect(leftWall, 0, 1, frame.height, wallColour);
  frame.fillRect(rightWall, 0, 1, frame.height, wallColour);
  if (isSlow(state.speed)) return;
  for (const floor of [...tiers.slice(1).map(({ fromFloor }) => fromFloor), floors]) {
    const colour = floor === floors ? green : tierColours[tierOf(floor).fromFloor];
    for (const x of [leftWall - 2, rightWall + 1]) frame.fillRect(x, topOf(floor, frame, layout) + 1, 2, 1, colour);
  }
  if (leftWall < leastPanelWidth) return;
  drawFigure(frame, 'FLOOR', state.floor, leftWall / 2 - 1);
  drawFigure(frame, 'SCORE', scoreOf(state), (rightWall + frame.width) / 2 + 2);
}

/** In colour, walls that glow in each floor's colour. In mono they are dotted, so that a block stands out from them. */
function drawGridSurround(state: Stacker, frame: Frame, layout: Layout): void {
  const isColour = frame.depth === 'colour';
  const margin = Number(layout.left > 1);
  const walls = [layout.left - 1 - margin, layout.left + columns * layout.columnWidth + margin] as const;
  for (let floor = 1; floor <= floors; floor += isColour ? 1 : 2) {
    const colour = dimmed(tierColours[tierOf(floor).fromFloor], glowLevel);
    for (const x of walls) frame.fillRect(x, topOf(floor, frame, layout), 1, layout.floorHeight, colour);
  }
  if (isColour)
    frame.fillRect(walls[0], topOf(floors, frame, layout) - 1, walls[1] - walls[0] + 1, 1, dimmed(green, glowLevel));
  const drawNumber = (value: number, middle: number): void => {
    const style = fittingStyle(String(value), walls[0], frame.height / 2);
    if (style)
      drawText(frame, String(value), middle, (frame.height - textHeight(style)) / 2, { ...style, align: 'centre' });
  };
  if (walls[0] >= leastFigureWidth.floor) drawNumber(state.floor, walls[0] / 2);
  if (walls[0] >= leastFigureWidth.score) drawNumber(scoreOf(state), (walls[1] + 1 + frame.width) / 2);
}

function drawUpright(state: Stacker, frame: Frame): void {
  const layout = layoutOf(state, frame);
  const { left, columnWidth, floorHeight, gap } = layout;
  const drawBlocks = (blockColumns: readonly number[], floor: number, colour: Colour): void => {
    const top = topOf(floor, frame, layout);
    for (const column of blockColumns) {
      // With no gaps, blocks are told apart like bricks.
      const shade = isBigGrid(frame) && (column + floor) % 2 === 1 ? dimmed(colour, darkBrickLevel) : colour;
      frame.fillRect(left + column * columnWidth, top, columnWidth - gap, floorHeight - gap, shade);
    }
  };
  const { tower, phase } = state;
  if (isBigGrid(frame)) drawGridSurround(state, frame, layout);
  else if (gap > 0) drawSurround(state, frame, layout);
  tower.forEach((row, index) => drawBlocks(columnsOf(row), index + 1, tierColours[tierOf(index + 1).fromFloor]));
  if ('row' in phase) drawBlocks(columnsOf(phase.row), state.floor, white);
  if (phase.kind === 'falling') drawBlocks(phase.lost, phase.floor, red);
}

export function draw(state: Stacker, frame: Frame): void {
  if (isRich(frame)) return drawRich(state, frame);
  if (frame.height <= frame.width || isBigGrid(frame) || !isSlow(state.speed)) return drawUpright(state, frame);
  // A display stood on end is still written along its length. Sliding that way halves what a step costs.
  const flat = new Frame({ width: frame.height, height: frame.width, depth: frame.depth });
  drawUpright(state, flat);
  copyPicture(frame, flat, 0, 0, 90);
}

/** The score where there is room for it, and otherwise the floor. */
export function drawSpare(state: Stacker, frame: Frame): void {
  if (isRich(frame)) return drawRichSpare(state, frame);
  const hasRoom = fittingStyle('0000', frame.width, frame.height) !== undefined;
  const text = String(hasRoom ? scoreOf(state) : state.floor);
  const colour = tierColours[tierOf(state.floor).fromFloor];
  drawCentredText(frame, text, { ...fittingStyle(text, frame.width, frame.height), colour });
}
