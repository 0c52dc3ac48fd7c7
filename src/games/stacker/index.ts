import { anyScreen, colourLeds, colourScreen, type Game, monoLeds } from '../../engine/game.js';
import { drawCover, icon } from './cover.js';
import { draw, drawSpare } from './draw.js';
import { drawPoster } from './poster.js';
import { columns, floors, hasWon, scoreOf, type Stacker, start, tierOf, uncappedStepTicks, update } from './rules.js';

// The sliding row, and the one that it has to land on.
const leastFloorsShown = 2;

function sounds(before: Stacker, after: Stacker): string[] {
  if (before.phase.kind === after.phase.kind) return [];
  if (after.phase.kind === 'falling') return ['miss'];
  if (after.phase.kind === 'ending') return [hasWon(after) ? 'win' : 'lose'];
  if (tierOf(after.floor) !== tierOf(before.floor)) return ['level'];
  return after.tower.length > before.tower.length ? ['place'] : [];
}

function news(before: Stacker): string[] {
  if (before.hasBegun || before.topStepTicks === uncappedStepTicks) return [];
  return ['Slow start: each row waits until this display has caught up, then slides at a speed that it can show.'];
}

export const stacker: Game<Stacker> = {
  name: 'stacker',
  title: 'Stacker',
  summary: 'Stop each sliding row on top of the last, fifteen floors up',
  icon,
  drawCover,
  drawPoster,
  playsOn: [colourScreen, anyScreen, colourLeds, monoLeds, 'web'],
  fits: ({ width, height }) => width >= columns && height >= leastFloorsShown,
  controls: [{ needs: ['a'], help: 'a fixes the row' }],
  keys: [{ keys: ['space', 'enter'], actions: ['a'], label: 'fix' }],
  clickPresses: 'a',
  start,
  update,
  draw,
  drawSpare,
  sounds,
  news,
  status: (state) => `Floor ${state.floor} of ${floors}, score ${scoreOf(state)}`,
  outcome: (state) =>
    state.phase.kind === 'over'
      ? { headline: hasWon(state) ? 'Won' : 'Lost', isWin: hasWon(state), score: scoreOf(state) }
      : undefined,
};
