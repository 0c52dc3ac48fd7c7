import type { Button } from '../../core/controls.js';
import type { DisplaySpeed } from '../../core/display.js';
import { hasAll } from '../../engine/control-map.js';
import type { GameOptions } from '../../engine/game.js';
import type { Input } from '../../engine/input.js';
import { randomBelow, type Seed } from '../../engine/random.js';
import { hasFinePixels, hasSeen } from '../display.js';
import { type Field, fieldFor } from './layout.js';

export interface Cell {
  readonly x: number;
  readonly y: number;
}

export interface Snake {
  readonly field: Field;
  /** Head first. */
  readonly body: readonly Cell[];
  /** The way that it is going, then the turns that wait their step. */
  readonly headings: readonly Cell[];
  /** None once the snake fills the field. */
  readonly food: Cell | null;
  readonly isBitten: boolean;
  /** With no up and down, left and right turn the snake as it sees them. */
  readonly steersByTurning: boolean;
  readonly firstStepTicks: number;
  readonly speed: DisplaySpeed;
  readonly ticksSinceStep: number;
  readonly seed: Seed;
}

const startLength = 3;
const mostWaitingTurns = 2;
const foodsPerSpeedUp = 5;
const right: Cell = { x: 1, y: 0 };
const arrows: readonly (readonly [Button, Cell])[] = [
  ['up', { x: 0, y: -1 }],
  ['down', { x: 0, y: 1 }],
  ['left', { x: -1, y: 0 }],
  ['right', right],
];

const isSame = (a: Cell, b: Cell): boolean => a.x === b.x && a.y === b.y;
export const scoreOf = ({ body }: Snake): number => body.length - startLength;
export const isOver = ({ isBitten, food }: Snake): boolean => isBitten || !food;

/** It gets up to twice as quick. A step changes the head, the neck and the tail, and a slow display needs time for each. */
export function stepTicksOf(state: Snake): number {
  const { firstStepTicks, speed } = state;
  const wanted = firstStepTicks - Math.floor(scoreOf(state) / foodsPerSpeedUp);
  return Math.max(wanted, firstStepTicks / 2, 3 * speed.stepTicks);
}

function withFood(state: Snake): Snake {
  const { columns, rows } = state.field;
  const taken = new Set(state.body.map(({ x, y }) => y * columns + x));
  const free = Array.from({ length: columns * rows }, (_, at) => at).filter((at) => !taken.has(at));
  if (free.length === 0) return { ...state, food: null };
  const [choice, seed] = randomBelow(state.seed, free.length);
  const at = free[choice] ?? 0;
  return { ...state, food: { x: at % columns, y: Math.floor(at / columns) }, seed };
}

export function start({ seed, screen, speed, controls }: GameOptions): Snake {
  const field = fieldFor(screen);
  const y = Math.floor(field.rows / 2);
  return withFood({
    field,
    body: Array.from({ length: startLength }, (_, at) => ({ x: startLength - 1 - at, y })),
    headings: [right],
    food: null,
    isBitten: false,
    steersByTurning: hasAll(controls, 'left', 'right') && !hasAll(controls, 'up', 'down'),
    firstStepTicks: hasFinePixels(screen) ? 10 : 18,
    speed,
    ticksSinceStep: 0,
    seed,
  });
}

/** 1 is clockwise. */
function turnIn({ steersByTurning }: Snake, { pressed, turn }: Input): number {
  if (turn) return turn;
  const isRight = pressed.has('a') || (steersByTurning && pressed.has('right'));
  return Number(isRight) - Number(pressed.has('b') || (steersByTurning && pressed.has('left')));
}

function steer(state: Snake, input: Input): Snake {
  const { headings } = state;
  const last = headings.at(-1) ?? right;
  const turn = turnIn(state, input);
  // Adding 0 makes -0 into 0, which is what it is once it has been saved.
  const turned = turn === 0 ? undefined : { x: -last.y * turn + 0, y: last.x * turn + 0 };
  const isSideways = ({ x }: Cell): boolean => (x === 0) !== (last.x === 0);
  const next = turned ?? arrows.find(([button, way]) => input.pressed.has(button) && isSideways(way))?.[1];
  return next && headings.length <= mostWaitingTurns ? { ...state, headings: [...headings, next] } : state;
}

function step(state: Snake): Snake {
  const { field, body, food } = state;
  const headings = state.headings.length > 1 ? state.headings.slice(1) : state.headings;
  const [neck, heading] = [body[0], headings[0]];
  if (!neck || !heading || !food) return state;
  const head = {
    x: (neck.x + heading.x + field.columns) % field.columns,
    y: (neck.y + heading.y + field.rows) % field.rows,
  };
  const moved = { ...state, headings, ticksSinceStep: 0 };
  if (isSame(head, food)) return withFood({ ...moved, body: [head, ...body] });
  // The tail moves out of the way in the same step.
  const rest = body.slice(0, -1);
  return rest.some((part) => isSame(part, head)) ? { ...moved, isBitten: true } : { ...moved, body: [head, ...rest] };
}

export function update(state: Snake, input: Input): Snake {
  if (isOver(state) || !hasSeen(input, 0, state.speed)) return state;
  const steered = steer(state, input);
  const ticksSinceStep = state.ticksSinceStep + 1;
  return ticksSinceStep >= stepTicksOf(state) ? step(steered) : { ...steered, ticksSinceStep };
}
