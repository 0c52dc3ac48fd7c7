import { clamp, courtHeight, type Tuning } from './court.js';

export type Direction = -1 | 0 | 1;

export interface Paddle {
  readonly top: number;
  /** Steps until a held button moves it again. */
  readonly restSteps: number;
  /** A press that came between two steps, which the next one obeys. */
  readonly tapped: Direction;
  /** Its pot's last reading. */
  readonly pot: number | null;
  /** The pot has moved since a button was last used. */
  readonly followsPot: boolean;
}

/** What one player does on one tick. Down is positive. */
export interface Steering {
  readonly held: Direction;
  readonly pressed: Direction;
  readonly pot?: number;
  /** A click of an encoder. */
  readonly turn?: Direction;
}

/** A click moves a paddle less than its own length, and two thirds of a turn crosses the court. */
const clickStride = 40;

const travelOf = (tuning: Tuning): number => courtHeight - tuning.paddleLength;

/** Keeps it on whole pixels, so that what is seen is what the ball meets. */
function topAt(shareOfTravel: number, tuning: Tuning): number {
  return Math.min(travelOf(tuning), Math.round((shareOfTravel * travelOf(tuning)) / tuning.grain) * tuning.grain);
}

export function newPaddle(tuning: Tuning, followsPot: boolean): Paddle {
  return { top: topAt(0.5, tuning), restSteps: 0, tapped: 0, pot: null, followsPot };
}

/** Back in the middle, unless a pot is holding it somewhere else. */
export function recentred(paddle: Paddle, tuning: Tuning): Paddle {
  return paddle.followsPot && paddle.pot !== null ? paddle : { ...paddle, top: topAt(0.5, tuning) };
}

/** A click moves it at once, and by whole pixels: a hand turns a knob faster than a slow display takes steps. */
function clicked(paddle: Paddle, turn: Direction, tuning: Tuning): Paddle {
  const stride = Math.max(1, Math.round(clickStride / tuning.grain)) * tuning.grain;
  return { ...paddle, top: clamp(paddle.top + turn * stride, 0, travelOf(tuning)), followsPot: false };
}

export function steered(
  before: Paddle,
  { held, pressed, pot, turn }: Steering,
  tuning: Tuning,
  isStep: boolean,
): Paddle {
  if (turn) return clicked(before, turn, tuning);
  const tapped = pressed || before.tapped;
  const direction = tapped || held;
  const hasPotMoved = pot !== undefined && before.pot !== null && pot !== before.pot;
  const followsPot = direction === 0 && (hasPotMoved || before.followsPot);
  const paddle = { ...before, tapped, followsPot, pot: pot ?? null };
  if (!isStep) return paddle;
  if (followsPot && pot !== undefined) return { ...paddle, top: topAt(pot, tuning) };
  if (direction === 0 || (tapped === 0 && paddle.restSteps > 0)) {
    return { ...paddle, restSteps: Math.max(0, paddle.restSteps - 1) };
  }
  const top = clamp(paddle.top + direction * tuning.paddleStride, 0, travelOf(tuning));
  return { ...paddle, top, tapped: 0, restSteps: tuning.strideSteps - 1 };
}
