import { type AnyAction, ofPlayer2 } from '../../core/controls.js';
import type { DisplaySpeed } from '../../core/display.js';
import type { GameOptions } from '../../engine/game.js';
import type { Input } from '../../engine/input.js';
import { random, randomBelow, type Seed } from '../../engine/random.js';
import { hasSeen } from '../display.js';
import { chosenLevel } from '../opponent.js';
import { type Ball, classicServe, flown, headingOf, returned, serve } from './ball.js';
import { type Computer, computerSteering } from './computer.js';
import { courtWidth, otherSide, type Side, sides, type Tuning, tuningFor } from './court.js';
import { type Direction, newPaddle, type Paddle, recentred, steered, type Steering } from './paddle.js';

export const winningPoints = 11;
const winningLead = 2;
const pauseTicks = { point: 45, serve: 30 };

export interface Pong {
  readonly classic: boolean;
  readonly speed: DisplaySpeed;
  readonly tuning: Tuning;
  readonly seed: Seed;
  readonly computer: Computer | null;
  readonly paddles: Readonly<Record<Side, Paddle>>;
  readonly points: Readonly<Record<Side, number>>;
  readonly ball: Ball;
  /** In `point` the new score is shown, and in `serve` the ball waits at the centre. */
  readonly phase: 'serve' | 'rally' | 'point' | 'over';
  readonly phaseTick: number;
  /** The last tick on which the player could not yet see this phase. Its pause counts from there. */
  readonly unseenTick: number;
  readonly returns: number;
  readonly longestRally: number;
}

type Keys = Readonly<Record<'up' | 'down', readonly AnyAction[]>>;
const leftKeys: Keys = { up: ['up'], down: ['down'] };
const rightKeys: Keys = { up: ['a', 'player2.up'], down: ['b', 'player2.down'] };
const eitherKeys: Keys = { up: [...leftKeys.up, ...rightKeys.up], down: [...leftKeys.down, ...rightKeys.down] };

function newBall(classic: boolean, seed: Seed, toward: Side, tuning: Tuning): [Ball, Seed] {
  return classic ? classicServe(seed, tuning) : serve(seed, toward, tuning);
}

export function start(options: GameOptions): Pong {
  const { classic, speed, settings, controls } = options;
  const tuning = tuningFor(options);
  const [isLeftFirst, serveSeed] = randomBelow(options.seed, 2);
  const [ball, seed] = newBall(classic, serveSeed, isLeftFirst ? 'left' : 'right', tuning);
  return {
    classic,
    speed,
    tuning,
    seed,
    computer: settings.cpu ? { level: chosenLevel(settings), misjudgement: 0 } : null,
    // Where there are buttons too, a pot has to move before it takes the paddle.
    paddles: {
      left: newPaddle(tuning, !controls.includes('up') && !controls.includes('encoder')),
      right: newPaddle(tuning, !controls.includes('b') && !controls.includes('player2.down')),
    },
    points: { left: 0, right: 0 },
    ball,
    phase: 'serve',
    phaseTick: 0,
    unseenTick: 0,
    returns: 0,
    longestRally: 0,
  };
}

export function winnerOf({ classic, points }: Pong): Side | undefined {
  const hasWon = (side: Side): boolean =>
    points[side] >= winningPoints && points[side] - points[otherSide[side]] >= winningLead;
  return classic ? undefined : sides.find(hasWon);
}

function steeringOf(input: Input, keys: Keys, pot: number | undefined): Steering {
  const directionOf = (how: 'held' | 'pressed'): Direction => {
    const active: AnyAction[] = [...input[how], ...[...(input.player2?.[how] ?? [])].map(ofPlayer2)];
    const isUp = keys.up.some((button) => active.includes(button));
    const isDown = keys.down.some((button) => active.includes(button));
    if (isUp === isDown) return 0;
    return isUp ? -1 : 1;
  };
  return { held: directionOf('held'), pressed: directionOf('pressed'), pot };
}

function movePaddles(state: Pong, input: Input, isStep: boolean): Pong {
  const { computer, paddles, tuning } = state;
  const left = { ...steeringOf(input, computer ? eitherKeys : leftKeys, input.x), turn: input.turn };
  const right = computer
    ? computerSteering(computer, paddles.right, state.ball, state.returns, tuning)
    : steeringOf(input, rightKeys, input.y);
  return {
    ...state,
    paddles: {
      left: steered(paddles.left, left, tuning, isStep),
      right: steered(paddles.right, right, tuning, isStep),
    },
  };
}

function enter(state: Pong, phase: Pong['phase'], tick: number): Pong {
  return { ...state, phase, phaseTick: tick, unseenTick: tick };
}

/** The computer sizes up each shot afresh. */
function withNewShot(state: Pong): Pong {
  if (!state.computer) return state;
  const [chance, seed] = random(state.seed);
  return { ...state, seed, computer: { ...state.computer, misjudgement: 2 * chance - 1 } };
}

function miss(state: Pong, loser: Side, tick: number): Pong {
  const { tuning, paddles } = state;
  const scorer = otherSide[loser];
  const [ball, seed] = newBall(state.classic, state.seed, loser, tuning);
  const points = { ...state.points, [scorer]: state.points[scorer] + 1 };
  const centred = { left: recentred(paddles.left, tuning), right: recentred(paddles.right, tuning) };
  return enter({ ...state, ball, seed, points, paddles: centred, returns: 0 }, 'point', tick);
}

function moveBall(state: Pong, tick: number): Pong {
  const side = headingOf(state.ball);
  const back = returned(state.ball, state.paddles[side].top, state.tuning, state.classic);
  if (back) {
    const returns = state.returns + 1;
    return withNewShot({ ...state, ball: back, returns, longestRally: Math.max(state.longestRally, returns) });
  }
  const ball = flown(state.ball, 1);
  return ball.x < 0 || ball.x > courtWidth ? miss(state, side, tick) : { ...state, ball };
}

export function update(before: Pong, input: Input): Pong {
  const { phase } = before;
  if (phase === 'over') return before;
  const { tick } = input;
  const isStep = tick % before.tuning.stepTicks === 0;
  const state = movePaddles(before, input, isStep);
  if (phase === 'rally') return isStep ? moveBall(state, tick) : state;
  if (!hasSeen(input, state.phaseTick, state.speed)) return { ...state, unseenTick: tick };
  if (tick - state.unseenTick < pauseTicks[phase]) return state;
  if (phase === 'serve') return enter(withNewShot(state), 'rally', tick);
  return enter(state, winnerOf(state) ? 'over' : 'serve', tick);
}
