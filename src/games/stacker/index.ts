import type { Game } from '../../engine/game.js';
import { ticksPerSecond } from '../../engine/input.js';
import { draw, drawSpare } from './draw.js';
import { columns, floors, hasWon, scoreOf, stageOf, start, uncappedStepTicks, update, type Stacker } from './rules.js';

// The sliding row, and the one that it has to land on.
const leastFloorsShown = 2;

function sounds(before: Stacker, after: Stacker): string[] {
  if (before.phase.kind === after.phase.kind) return [];
  if (after.phase.kind === 'falling') return ['miss'];
  if (after.phase.kind === 'ending') return [hasWon(after) ? 'win' : 'lose'];
  if (stageOf(after.floor) !== stageOf(before.floor)) return ['level'];
  return after.tower.length > before.tower.length ? ['place'] : [];
}

function news(before: Stacker, { speed, topStepTicks }: Stacker): string[] {
  if (before.hasBegun || topStepTicks === uncappedStepTicks) return [];
  const seconds = (speed.frameTicks / ticksPerSecond).toFixed(1);
  return [
    `Slow start: this display takes up to ${seconds} s to draw. The row waits for it, then slides slower than usual.`,
  ];
}

export const stacker: Game<Stacker> = {
  name: 'stacker',
  title: 'Stacker',
  summary: 'Stop each sliding row on top of the last, fifteen floors up',
  displays: ['oled', 'pixels', 'matrix', 'web'],
  fits: ({ width, height }) => width >= columns && height >= leastFloorsShown,
  controls: [{ needs: ['a'], help: 'a fixes the row' }],
  keys: [{ keys: ['space', 'enter'], actions: ['a'], label: 'fix' }],
  start,
  update,
  draw,
  drawSpare,
  sounds,
  news,
  status: (state) => `Floor ${state.floor} of ${floors}, score ${scoreOf(state)}`,
  outcome: (state) =>
    state.phase.kind === 'over' ? { headline: hasWon(state) ? 'Won' : 'Lost', score: scoreOf(state) } : undefined,
};
