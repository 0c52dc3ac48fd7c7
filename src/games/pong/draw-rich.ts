// The game on a rich screen. During a rally only the ball, the paddles and the count of returns change.
import { paints } from '../../engine/rich/paints.js';
import {
  type Area,
  fillArea,
  fillNight,
  fillOval,
  fillPlate,
  inset,
  splitAcross,
  splitDown,
  square,
  unitOf,
} from '../../engine/rich/shapes.js';
import { drawScoreboard, write } from '../../engine/rich/writing.js';
import type { Frame } from '../../graphics/frame.js';
import { type Ball, headingOf } from './ball.js';
import { ballRadius, clamp, contactX, courtHeight, courtOn, otherSide, type Side, sides } from './court.js';
import type { Pong } from './rules.js';

const sidePaints = { left: paints.cyan, right: paints.orange };

// In units.
const paddleWidth = 4;
const paddleInset = 2;
const ballSize = 5;
const pointsWidth = 24;
const nameWidth = 20;

const nameOf = ({ computer }: Pong, side: Side): string =>
  computer ? { left: 'YOU', right: 'CPU' }[side] : side.toUpperCase();

export function drawCourt(frame: Frame, court: Area, unit: number): void {
  const dash = 4 * unit;
  const dashes = Math.floor(court.height / (2 * dash));
  const top = court.top + ((court.height - (2 * dashes - 1) * dash) >> 1);
  fillArea(frame, inset(court, 0, -2 * unit), paints.mist);
  fillArea(frame, court, paints.navy);
  for (let at = 0; at < dashes; at++) {
    frame.fillRect(court.left + court.width / 2 - unit, top + 2 * at * dash, 2 * unit, dash, paints.blue);
  }
}

export function drawPaddle(frame: Frame, side: Side, top: number, height: number, unit: number): void {
  const left = side === 'left' ? paddleInset * unit : frame.width - (paddleInset + paddleWidth) * unit;
  fillPlate(frame, { left, top, width: paddleWidth * unit, height }, sidePaints[side], unit + 1);
}

/** `across` runs from 0, touching the left paddle, to 1, touching the right. `down` runs from wall to wall. */
export function ballAt(court: Area, across: number, down: number, unit: number): Area {
  const size = ballSize * unit;
  const nearest = (paddleInset + paddleWidth) * unit;
  const span = court.width - 2 * nearest - size;
  // Behind a paddle it has further to go on the screen than on the court, or it would vanish while still in view.
  const beyond = ((across - clamp(across, 0, 1)) * (contactX.right - contactX.left)) / contactX.left;
  const left = nearest + Math.round(clamp(across, 0, 1) * span + beyond * nearest);
  return square(left, court.top + Math.round(down * (court.height - size)), size);
}

function drawBall({ x, y }: Ball, frame: Frame, court: Area): void {
  const across = (x - contactX.left) / (contactX.right - contactX.left);
  const down = (y - ballRadius) / (courtHeight - 2 * ballRadius);
  fillOval(frame, ballAt(court, across, clamp(down, 0, 1), unitOf(frame)), paints.white);
}

/** The points are toward the middle of the screen, or on a narrow plate under the name. */
function partsOf(plate: Area, side: Side, unit: number): [name: Area, points: Area] {
  if (plate.width < (nameWidth + pointsWidth) * unit) return splitDown(plate, plate.height * 0.4);
  if (side === 'left') return splitAcross(plate, plate.width - pointsWidth * unit);
  const [points, name] = splitAcross(plate, pointsWidth * unit);
  return [name, points];
}

/** Each side's name and points, and between them the returns so far. The side that has just scored lights up. */
function drawScores(state: Pong, frame: Frame, room: Area): void {
  const unit = unitOf(frame);
  const area = inset(room, 2 * unit, room.height > 20 * unit ? 2 * unit : unit);
  const middle = inset(area, Math.round(area.width * 0.39), 0);
  const width = middle.left - area.left;
  // The next serve is toward whoever missed.
  const scorer = state.phase === 'point' && !state.classic ? otherSide[headingOf(state.ball)] : undefined;
  for (const side of sides) {
    const plate = { ...area, width, left: side === 'left' ? area.left : middle.left + middle.width };
    const [name, points] = partsOf(plate, side, unit);
    const ink = side === scorer ? paints.night : undefined;
    fillPlate(frame, plate, side === scorer ? sidePaints[side] : paints.slate);
    write(frame, nameOf(state, side), name, { size: 'small', colour: ink ?? paints.mist });
    write(frame, String(state.points[side]), points, { size: 'large', colour: ink ?? sidePaints[side] });
  }
  if (state.returns > 0) write(frame, String(state.returns), middle, { colour: paints.mist });
}

export function drawRich(state: Pong, frame: Frame): void {
  const unit = unitOf(frame);
  const { court, scores } = courtOn(frame);
  const inPixels = (units: number): number => Math.round((units * court.height) / courtHeight);
  const length = inPixels(state.tuning.paddleLength);
  fillNight(frame);
  drawScores(state, frame, scores);
  drawCourt(frame, court, unit);
  for (const side of sides) {
    drawPaddle(
      frame,
      side,
      court.top + Math.min(inPixels(state.paddles[side].top), court.height - length),
      length,
      unit,
    );
  }
  if (state.phase === 'serve' || state.phase === 'rally') drawBall(state.ball, frame, court);
}

export function drawRichSpare(state: Pong, frame: Frame): void {
  drawScoreboard(
    frame,
    sides.map((side) => ({ label: nameOf(state, side), value: state.points[side], colour: sidePaints[side] })),
  );
}
