// Lengths are in court units, ten to a pixel of a 128x64 screen. Speeds are in units a step.
import type { GameOptions } from '../../engine/game.js';
import { type Area, unitOf } from '../../engine/rich/shapes.js';
import type { Screen } from '../../graphics/frame.js';
import { isRich } from '../../graphics/screens.js';
import { hasFinePixels, isSlow } from '../display.js';

export const courtWidth = 1280;
export const courtHeight = 640;
export const ballRadius = 10;

export type Side = 'left' | 'right';
export const sides = ['left', 'right'] as const;
export const otherSide = { left: 'right', right: 'left' } as const;

/** Where the ball's centre is when it touches each paddle. */
export const contactX = { left: 30, right: courtWidth - 30 };

/** The sizes and speeds that suit one display and one set of rules. */
export interface Tuning {
  readonly stepTicks: number;
  readonly paddleLength: number;
  /** A held paddle moves `paddleStride` once every `strideSteps`. */
  readonly paddleStride: number;
  readonly strideSteps: number;
  /** The height of a pixel. */
  readonly grain: number;
  readonly topSpeed: number;
}

const paddleLength = 100;
const leastPaddlePixels = 3;
const paddleSpeed = 12;
const topSpeed = 24;
// Any slower is no game. A slow screen shows this speed in hops of several pixels.
const leastTopSpeed = 6;
const classicTuning = { stepTicks: 12, paddleStride: 40, strideSteps: 1, topSpeed: 40 };

/** On a rich screen the scores are over the court, which is never taller than it is wide. */
export function courtOn(screen: Screen): { scores: Area; court: Area } {
  const { width, height } = screen;
  const unit = unitOf(screen);
  const wall = 2 * unit;
  const scoresHeight = (height > width ? 34 : height > 100 ? 22 : 18) * unit;
  const down = Math.min(width, height - scoresHeight - 2 * wall);
  const top = (height - scoresHeight - down - 2 * wall) >> 1;
  const scores = { left: 0, top, width, height: scoresHeight };
  return { scores, court: { ...scores, top: top + scoresHeight + wall, height: down } };
}

export function tuningFor({ screen, speed, classic }: GameOptions): Tuning {
  const grain = courtHeight / (isRich(screen) ? courtOn(screen).court : screen).height;
  const length = hasFinePixels(screen) ? paddleLength : Math.max(paddleLength, leastPaddlePixels * grain);
  if (classic) return { ...classicTuning, grain, paddleLength: length };

  // Never less than a pixel, so that a press always shows.
  const paddleStride = Math.max(paddleSpeed, grain);
  // Both ends of a paddle change, which is two steps of a matrix.
  const leastStrideSteps = isSlow(speed) && !hasFinePixels(screen) ? 2 * speed.stepTicks : 1;
  const pixelAStep = courtWidth / screen.width / speed.stepTicks;
  return {
    stepTicks: 1,
    grain,
    paddleLength: length,
    paddleStride,
    strideSteps: Math.max(leastStrideSteps, Math.round(paddleStride / paddleSpeed)),
    topSpeed: isSlow(speed) ? clamp(pixelAStep, leastTopSpeed, topSpeed) : topSpeed,
  };
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** How far from a paddle's middle the ball's centre can be and still be returned. */
export function reachOf(tuning: Tuning): number {
  return tuning.paddleLength / 2 + ballRadius;
}
