import { random, randomBelow, type Seed } from '../../engine/random.js';
import { ballRadius, contactX, courtHeight, courtWidth, reachOf, type Side, type Tuning } from './court.js';

export interface Ball {
  readonly x: number;
  readonly y: number;
  readonly speedX: number;
  readonly speedY: number;
}

const serveSpeed = 9;
// Where the top speed is capped, a serve still leaves the ball room to gain.
const serveShareOfTopSpeed = 0.7;
const serveSlope = { least: 0.2, most: 0.6 };
const gainEachReturn = 1.06;
const edgeSlope = 0.9;
const leastClassicSpeed = 20;

const centre = { x: courtWidth / 2, y: courtHeight / 2 };
const signToward = { left: -1, right: 1 };

export const headingOf = (ball: Ball): Side => (ball.speedX < 0 ? 'left' : 'right');

// Not `-speed`, which can give a negative zero that JSON does not keep.
const reversed = (speed: number): number => 0 - speed;

export function serve(seed: Seed, toward: Side, { topSpeed }: Tuning): [Ball, Seed] {
  const [steepness, nextSeed] = random(seed);
  const [isUpward, lastSeed] = randomBelow(nextSeed, 2);
  const speed = Math.min(serveSpeed, topSpeed * serveShareOfTopSpeed);
  const slope = serveSlope.least + steepness * (serveSlope.most - serveSlope.least);
  return [{ ...centre, speedX: speed * signToward[toward], speedY: speed * (isUpward ? -slope : slope) }, lastSeed];
}

export function classicServe(seed: Seed, { topSpeed }: Tuning): [Ball, Seed] {
  const [extra, secondSeed] = randomBelow(seed, topSpeed - leastClassicSpeed + 1);
  const [isLeftward, thirdSeed] = randomBelow(secondSeed, 2);
  const [down, lastSeed] = randomBelow(thirdSeed, 2 * topSpeed + 1);
  const across = leastClassicSpeed + extra;
  return [{ ...centre, speedX: isLeftward ? -across : across, speedY: down - topSpeed }, lastSeed];
}

/** The ball some steps on, or part of a step, bouncing off the top and bottom as often as it meets them. */
export function flown(ball: Ball, steps: number): Ball {
  const span = courtHeight - 2 * ballRadius;
  const unfolded = ball.y - ballRadius + ball.speedY * steps;
  const crossings = Math.floor(unfolded / span);
  const beyond = unfolded - crossings * span;
  const isTurned = crossings % 2 !== 0;
  return {
    x: ball.x + ball.speedX * steps,
    y: ballRadius + (isTurned ? span - beyond : beyond),
    speedX: ball.speedX,
    speedY: isTurned ? reversed(ball.speedY) : ball.speedY,
  };
}

/** Steps until the ball is level with the paddle that it is heading for: none if it is already past. */
export function stepsToContact(ball: Ball): number {
  return Math.max(0, (contactX[headingOf(ball)] - ball.x) / ball.speedX);
}

/**
 * The ball coming back off a paddle, if they meet during this step. The whole of its path is tested, not just where the
 * step ends, so no speed can carry it through.
 */
export function returned(ball: Ball, paddleTop: number, tuning: Tuning, classic: boolean): Ball | undefined {
  const steps = stepsToContact(ball);
  if (steps > 1) return undefined;
  const side = headingOf(ball);
  const met = { ...flown(ball, steps), x: contactX[side] };
  const offCentre = (met.y - paddleTop - tuning.paddleLength / 2) / reachOf(tuning);
  if (Math.abs(offCentre) > 1) return undefined;
  if (classic) return { ...met, speedX: reversed(ball.speedX) };
  const speed = Math.min(tuning.topSpeed, Math.abs(ball.speedX) * gainEachReturn);
  return { ...met, speedX: -signToward[side] * speed, speedY: speed * edgeSlope * offCentre };
}
