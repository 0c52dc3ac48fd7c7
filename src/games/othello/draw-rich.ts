// The game on a rich screen. Red has a glint and blue an eye, so colour is never needed.
import { paints } from '../../engine/rich/paints.js';
import {
  type Area,
  fillArea,
  fillNight,
  fillOval,
  fillPlate,
  inset,
  square,
  strokeArea,
  unitOf,
  wholeOf,
} from '../../engine/rich/shapes.js';
import { partOf, write } from '../../engine/rich/writing.js';
import type { Frame } from '../../graphics/frame.js';
import { drawLine } from '../../graphics/shapes.js';
import { boardLayout } from '../board-layout.js';
import { widthWhileTurning } from './animation.js';
import { isCursorLit, isFlashLit, litHint } from './blinking.js';
import { caption } from './draw-score.js';
import { discs, type Side, sides } from './rules.js';
import { boardSize, cellAt, type Square, squareAt } from './squares.js';
import { isOver, type Othello } from './state.js';

const sidePaints = { red: paints.red, blue: paints.blue };
const edgePaints = { red: paints.wine, blue: paints.navy };

/** A disc with some thickness, in a square area. `share` of its width shows while it turns over. */
export function drawDisc(frame: Frame, spot: Area, side: Side | undefined, share = 1): void {
  const size = spot.height;
  const edge = Math.max(1, Math.round(size / 12));
  const whole = inset(spot, Math.round((size * (1 - share)) / 2), 0);
  const face = { ...whole, height: size - edge };
  fillOval(frame, { ...face, top: face.top + edge }, side ? edgePaints[side] : paints.mist);
  fillOval(frame, face, side ? sidePaints[side] : paints.white);
  if (share < 1) return;
  if (side === 'blue') fillOval(frame, inset(face, Math.round(size / 3), Math.round(size / 3)), paints.white);
  else frame.fillRect(spot.left + size / 4 + 1, spot.top + size / 5, 2 * edge, edge, paints.white);
}

export function drawBaize(frame: Frame, cell: Area, x: number, y: number): void {
  fillArea(frame, cell, (x + y) % 2 === 0 ? paints.baize : paints.pine);
}

export const spotIn = (cell: Area): Area => inset(cell, Math.max(1, Math.round(cell.width / 12)));

function drawSquare(state: Othello, frame: Frame, at: Square, cell: Area): void {
  const mark = cellAt(state.shown, at);
  const side = sides.find((each) => discs[each] === mark.toUpperCase());
  const dot = inset(cell, Math.floor(cell.width * 0.38));
  if (at === state.moves.at(-1) && state.phase !== 'letter') strokeArea(frame, cell, paints.green, unitOf(frame));
  if (/[RBW]/.test(mark)) drawDisc(frame, spotIn(cell), side, widthWhileTurning(state, at));
  else if (side) fillOval(frame, dot, side === 'red' ? paints.orange : paints.cyan);
  if (at === litHint(state)) fillOval(frame, spotIn(spotIn(cell)), paints.green);
}

/** A box that never goes out, but turns from yellow to the mover's colour and back. A cross for an illegal press. */
function drawCursor(state: Othello, frame: Frame, cell: Area): void {
  if (state.phase === 'opening' || isOver(state)) return;
  const unit = unitOf(frame);
  if (isCursorLit(state, frame)) strokeArea(frame, cell, paints.yellow, cell.width >= 14 ? 2 : 1);
  else strokeArea(frame, cell, sidePaints[state.turn], unit);
  if (!isFlashLit(state)) return;
  const { left, top, width } = inset(cell, 2 * unit);
  fillArea(frame, cell, paints.yellow);
  for (let shift = 0; shift <= unit; shift++) {
    drawLine(frame, left + shift, top, left + shift + width - 1 - unit, top + width - 1, paints.night);
    drawLine(frame, left + shift, top + width - 1, left + shift + width - 1 - unit, top, paints.night);
  }
}

/** A side's disc, its count and a word about its turn. The mover's plate has a rim. */
function drawScore(state: Othello, frame: Frame, side: Side, plate: Area): void {
  const unit = unitOf(frame);
  const inside = inset(plate, unit);
  const way = plate.width > 1.2 * plate.height ? 'across' : 'down';
  const count = way === 'across' && plate.width < (plate.height > 20 * unit ? 72 : 48) * unit ? 2 : 3;
  const word = caption(state, side);
  // With no place of its own, a pass or a result takes the disc's. The rim already says whose turn it is.
  const isNews = word !== '' && (isOver(state) || side !== state.score.turn);
  const part = (at: number): Area => partOf(inside, at, count, way, 0);
  const disc = part(0);
  const size = Math.min(disc.width - 2 * unit, disc.height - 2 * unit, Math.max(16 * unit, plate.width >> 1));
  fillPlate(frame, plate, side === state.score.turn && !isOver(state) ? sidePaints[side] : paints.slate);
  fillPlate(frame, inside, paints.slate, unit);
  if (count === 3 || !isNews)
    drawDisc(frame, square(disc.left + ((disc.width - size) >> 1), disc.top + ((disc.height - size) >> 1), size), side);
  write(frame, String(state.score[side]), part(1), {
    size: plate.width > 56 * unit && way === 'down' ? 'huge' : 'large',
  });
  if (count === 3 || isNews) write(frame, word, count === 3 ? part(2) : disc, { size: 'small', colour: paints.yellow });
}

function drawScores(state: Othello, frame: Frame, panel: Area, way: 'down' | 'across'): void {
  const unit = unitOf(frame);
  sides.forEach((side, at) =>
    drawScore(state, frame, side, partOf(inset(panel, unit), at, sides.length, way, 2 * unit)),
  );
}

export function drawRich(state: Othello, frame: Frame): void {
  const { left, top, pitch, panel, way } = boardLayout(frame, boardSize, boardSize);
  fillNight(frame);
  for (let y = 0; y < boardSize; y++) {
    for (let x = 0; x < boardSize; x++) {
      const [at, cell] = [squareAt(x, y), square(left + x * pitch, top + y * pitch, pitch)];
      // Little of a square shows round its disc, and one shade there is far less to send.
      if (/[RBW]/.test(cellAt(state.shown, at))) fillArea(frame, cell, paints.pine);
      else drawBaize(frame, cell, x, y);
      drawSquare(state, frame, at, cell);
      if (at === state.cursor) drawCursor(state, frame, cell);
    }
  }
  drawScores(state, frame, panel, way);
}

export function drawRichSpare(state: Othello, frame: Frame): void {
  fillNight(frame);
  drawScores(state, frame, inset(wholeOf(frame), 3 * unitOf(frame)), frame.width >= frame.height ? 'across' : 'down');
}
