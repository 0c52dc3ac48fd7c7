import { cyan, dimmed, orange, white } from '../../graphics/colour.js';
import { tinyFont } from '../../graphics/fonts/tiny.js';
import type { Frame } from '../../graphics/frame.js';
import { isBigGrid, isRich } from '../../graphics/screens.js';
import { drawText, fittingStyle, textHeight, type TextStyle, textWidth } from '../../graphics/text.js';
import { hasFinePixels, isSlow } from '../display.js';
import type { Ball } from './ball.js';
import { clamp, contactX, courtHeight, sides } from './court.js';
import { drawRich, drawRichSpare } from './draw-rich.js';
import type { Pong } from './rules.js';

const sideColours = { left: cyan, right: orange };
const netColour = dimmed(white, 0.35);
const netPitch = 4;
const tallScreenHeight = 64;
const leastNetWidth = 32;
const glowLevel = 0.2;

/** Each side's points, `gap` pixels from the middle, or on a big grid in the middle of its half. */
function drawPoints({ points }: Pong, frame: Frame, top: number, gap: number, style: TextStyle, level = 1): void {
  const middle = frame.width / 2;
  for (const side of sides) {
    const text = String(points[side]);
    const width = textWidth(text, style);
    const away = isBigGrid(frame) ? Math.ceil((middle - width) / 2) : gap;
    const left = side === 'left' ? middle - away - width : middle + away;
    drawText(frame, text, left, top, { ...style, colour: dimmed(sideColours[side], level) });
  }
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
  if (isRich(frame)) return drawRichSpare(state, frame);
  const gap = isBigGrid(frame) ? 1 : Math.ceil(frame.width / 8);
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

/** On colour LEDs the score glows behind the play. A mono grid has only the net, since the ball would be lost in more. */
function drawGridBackdrop(state: Pong, frame: Frame): void {
  const isColour = frame.depth === 'colour';
  if (isColour) drawPoints(state, frame, 1, 1, { font: tinyFont }, glowLevel);
  if (!isColour && (frame.width < leastNetWidth || isSlow(state.speed))) return;
  const top = isColour ? tinyFont.height + 3 : 1;
  for (let y = top; y < frame.height; y += 3)
    frame.fillRect(frame.width / 2 - 1, y, 2, 1, dimmed(white, glowLevel / 2));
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
  if (isRich(frame)) return drawRich(state, frame);
  const isScreen = hasFinePixels(frame) && !isBigGrid(frame);
  const isBallInPlay = state.phase === 'serve' || state.phase === 'rally';
  if (isScreen) drawBackdrop(state, frame);
  else if (!isBallInPlay) return drawScore(state, frame);
  else if (isBigGrid(frame)) drawGridBackdrop(state, frame);

  const paddleInset = isScreen ? 1 : 0;
  const inPixels = (units: number): number => Math.round((units * frame.height) / courtHeight);
  const length = Math.max(1, inPixels(state.tuning.paddleLength));
  for (const side of sides) {
    const x = side === 'left' ? paddleInset : frame.width - 1 - paddleInset;
    frame.fillRect(x, Math.min(inPixels(state.paddles[side].top), frame.height - length), 1, length, sideColours[side]);
  }
  if (isBallInPlay) drawBall(state.ball, frame, paddleInset, hasFinePixels(frame) ? 2 : 1);
}
