import { cyan, dimmed, orange, white } from '../../graphics/colour.js';
import { tinyFont } from '../../graphics/fonts/tiny.js';
import type { Frame } from '../../graphics/frame.js';
import { drawText, fittingStyle, textHeight, type TextStyle } from '../../graphics/text.js';
import { hasFinePixels, isSlow } from '../display.js';
import type { Ball } from './ball.js';
import { clamp, contactX, courtHeight, sides } from './court.js';
import type { Pong } from './rules.js';

const sideColours = { left: cyan, right: orange };
const netColour = dimmed(white, 0.35);
const netPitch = 4;
const tallScreenHeight = 64;

/** Each side's points, `gap` pixels from the middle. */
function drawPoints({ points }: Pong, frame: Frame, top: number, gap: number, style: TextStyle): void {
  const middle = frame.width / 2;
  drawText(frame, String(points.left), middle - gap, top, { ...style, colour: sideColours.left, align: 'right' });
  drawText(frame, String(points.right), middle + gap, top, { ...style, colour: sideColours.right });
}

/** A dot a point, filling each half from the top, for a score whose digits do not fit. */
function drawTally({ points }: Pong, frame: Frame): void {
  const across = Math.max(1, Math.floor(frame.width / 2) - 1);
  for (const side of sides) {
    const left = side === 'left' ? 0 : frame.width - across;
    const dots = Math.min(points[side], across * frame.height);
    for (let dot = 0; dot < dots; dot++) frame.set(left + (dot % across), dot / across, sideColours[side]);
  }
}

/** The score alone, as large as it fits. */
export function drawScore(state: Pong, frame: Frame): void {
  const gap = Math.ceil(frame.width / 8);
  const widest = String(Math.max(state.points.left, state.points.right));
  const style = fittingStyle(widest, frame.width / 2 - gap, frame.height);
  if (style) drawPoints(state, frame, Math.floor((frame.height - textHeight(style)) / 2), gap, style);
  else drawTally(state, frame);
}

/** The score and the net stay as they are for a whole rally, so they cost the wire nothing. */
function drawBackdrop(state: Pong, frame: Frame): void {
  drawPoints(state, frame, 1, netPitch, frame.height < tallScreenHeight ? { font: tinyFont } : {});
  if (isSlow(state.speed)) return;
  for (let y = 0; y < frame.height; y += netPitch) frame.set(frame.width / 2, y, netColour);
}

/** However coarse the display, the ball is next to a paddle when it touches it, and behind only when it is past. */
function drawBall({ x, y }: Ball, frame: Frame, paddleInset: number, size: number): void {
  const nearest = paddleInset + 1;
  const span = frame.width - 2 * nearest - size;
  const across = (span * (x - contactX.left)) / (contactX.right - contactX.left);
  const inCourt = clamp(across, 0, span);
  const left = nearest + Math.round(inCourt) + Math.sign(across - inCourt) * Math.ceil(Math.abs(across - inCourt));
  const top = Math.round((y * frame.height) / courtHeight - size / 2);
  frame.fillRect(clamp(left, 0, frame.width - size), clamp(top, 0, frame.height - size), size, size);
}

export function draw(state: Pong, frame: Frame): void {
  const isScreen = hasFinePixels(frame);
  const isBallInPlay = state.phase === 'serve' || state.phase === 'rally';
  if (isScreen) drawBackdrop(state, frame);
  else if (!isBallInPlay) return drawScore(state, frame);

  const paddleInset = isScreen ? 1 : 0;
  const inPixels = (units: number): number => Math.round((units * frame.height) / courtHeight);
  const length = Math.max(1, inPixels(state.tuning.paddleLength));
  for (const side of sides) {
    const x = side === 'left' ? paddleInset : frame.width - 1 - paddleInset;
    frame.fillRect(x, Math.min(inPixels(state.paddles[side].top), frame.height - length), 1, length, sideColours[side]);
  }
  if (isBallInPlay) drawBall(state.ball, frame, paddleInset, isScreen ? 2 : 1);
}
