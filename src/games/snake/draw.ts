import { art, drawArt, inks } from '../../engine/art.js';
import { paints } from '../../engine/rich/paints.js';
import { inset } from '../../engine/rich/shapes.js';
import { write } from '../../engine/rich/writing.js';
import { black, type Colour, dimmed } from '../../graphics/colour.js';
import type { Frame } from '../../graphics/frame.js';
import { layoutOf } from './layout.js';
import { type Cell, scoreOf, type Snake, stepTicksOf } from './rules.js';

export const icon = art(`
  .GGGGY..
  .G......
  .G....R.
  .GGGG...
  ....G...
  ....GGG.
  ......G.
  GGGGGGG.`);

const skin = paints.green;
const grass = 0x08240c;
const leastCellWithFace = 6;

/** A cell's middle, joined to the next one's unless the snake goes off one edge and on at the other. */
function drawLink(frame: Frame, at: (cell: Cell) => Cell, side: number, from: Cell, to: Cell, colour: Colour): void {
  const isJoined = Math.abs(from.x - to.x) + Math.abs(from.y - to.y) === 1;
  const [a, b] = [at(from), at(isJoined ? to : from)];
  frame.fillRect(
    Math.min(a.x, b.x),
    Math.min(a.y, b.y),
    Math.abs(a.x - b.x) + side,
    Math.abs(a.y - b.y) + side,
    colour,
  );
}

function drawEyes(frame: Frame, { x, y }: Cell, side: number, heading: Cell): void {
  const size = Math.floor(side / 3.5);
  const [near, far] = [1, side - 1 - size];
  const ahead = heading.x + heading.y > 0 ? far : near;
  for (const across of [near, far]) {
    frame.fillRect(x + (heading.x === 0 ? across : ahead), y + (heading.x === 0 ? ahead : across), size, size, black);
  }
}

function drawApple(frame: Frame, { x, y }: Cell, side: number): void {
  if (side < 3) return frame.fillRect(x, y, side, side, inks.R);
  const corner = Math.ceil(side / 8);
  frame.fillRect(x + corner, y, side - 2 * corner, side, inks.R);
  frame.fillRect(x, y + corner, side, side - 2 * corner, inks.R);
  if (side >= leastCellWithFace - 1) frame.fillRect(x + Math.floor(side / 2), y, 2 * corner, corner, skin);
}

export function draw(state: Snake, frame: Frame): void {
  const { field, body, food, headings } = state;
  const { left, top, cell, scoreHeight } = layoutOf(field, frame);
  const side = cell > 2 ? cell - 1 : cell;
  const at = ({ x, y }: Cell): Cell => ({ x: left + x * cell, y: top + y * cell });
  const isLeds = cell <= 2;
  if (scoreHeight > 0) {
    const bar = inset({ left: 0, top: 0, width: frame.width, height: top }, scoreHeight / 4, 0);
    if (frame.depth === 'colour') frame.fillRect(left, top, field.columns * cell, field.rows * cell, grass);
    else frame.fillRect(0, top - 2, frame.width, 1);
    write(frame, 'Snake', bar, { colour: skin, align: 'left' });
    write(frame, String(scoreOf(state)), bar, { align: 'right' });
  }
  body.forEach((part, place) =>
    drawLink(frame, at, side, part, body[place + 1] ?? part, isLeds ? dimmed(inks.G, 0.45) : skin),
  );
  const [head, heading] = [body[0], headings[0]];
  if (head) frame.fillRect(at(head).x, at(head).y, side, side, state.isBitten ? inks.M : inks.Y);
  if (head && heading && cell >= leastCellWithFace) drawEyes(frame, at(head), side, heading);
  // Lit or not is all that tells the food from the snake there, so it blinks, if the display has time.
  const blinks = isLeds && frame.depth === 'mono' && state.speed.stepTicks === 1;
  if (food && !(blinks && state.ticksSinceStep >= (2 / 3) * stepTicksOf(state))) drawApple(frame, at(food), side);
}

const head = art(`
  ..GGGGG...
  .GGGG.GGG.
  GGGGG.GGGG
  GGGGGGGGGG
  GGGGGG....
  GGGGGGGGG.
  .GGGGGG...`);
const tongue = art('...M MMM. ...M');
const wavePixels = 5;

/** A snake that winds in from the left, towards an apple. */
export function drawCover(frame: Frame, ticks: number): void {
  const neck = Math.floor(frame.width / 2) + (frame.width > 64 ? 14 : -8);
  for (let back = 0; back <= Math.min(neck, 70); back++) {
    const thickness = back < 52 ? 5 : Math.ceil((71 - back) / 4);
    const middle = 16 + Math.round(Math.min(9, back) * Math.sin(back / wavePixels));
    frame.fillRect(
      neck - back - 3,
      middle - Math.floor(thickness / 2),
      thickness,
      thickness,
      back % 8 < 6 ? inks.G : inks.Y,
    );
  }
  drawArt(frame, head, neck, 12);
  if (ticks % 60 < 40) drawArt(frame, tongue, neck + 9, 15);
  drawApple(frame, { x: neck + 15, y: 12 }, 8);
}
