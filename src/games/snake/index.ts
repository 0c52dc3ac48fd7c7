import { notes } from '../../core/note.js';
import { anyScreen, colourLeds, colourScreen, type Game, monoLeds } from '../../engine/game.js';
import { draw, drawCover, icon } from './draw.js';
import { layoutOf } from './layout.js';
import { drawPoster } from './poster.js';
import { isOver, scoreOf, type Snake, start, update } from './rules.js';

const leastSide = 8;

function sounds(before: Snake, after: Snake): string[] {
  if (isOver(after)) return isOver(before) ? [] : [after.isBitten ? 'lose' : 'win'];
  return scoreOf(after) > scoreOf(before) ? ['eat'] : [];
}

export const snake: Game<Snake> = {
  // Plenty of people have written a game called "snake", whose scores and saves are theirs.
  name: 'j5-snake',
  alias: 'snake',
  title: 'Snake',
  summary: 'Eat the apples, grow, and do not bite your own tail',
  icon,
  drawCover,
  drawPoster,
  playsOn: [colourScreen, anyScreen, colourLeds, monoLeds, 'web'],
  fits: ({ width, height }) => Math.min(width, height) >= leastSide,
  canShow: ({ field }, screen) => layoutOf(field, screen).cell > 0,
  hasTitleScreen: true,
  controls: [
    { needs: ['up', 'down', 'left', 'right'], help: 'the directions steer' },
    { needs: ['encoder'], help: 'each click turns the snake' },
    { needs: ['left', 'right'], help: 'left and right turn the snake' },
    { needs: ['a', 'b'], help: 'a turns right, and b left' },
  ],
  keyLabels: () => ({ a: 'turn right', b: 'turn left' }),
  soundNotes: { eat: notes(30, 'E5 B5') },
  start,
  update,
  draw,
  sounds,
  status: (state) => `Score ${scoreOf(state)}`,
  outcome(state) {
    if (!isOver(state)) return undefined;
    const { field, isBitten } = state;
    const table = `${field.columns}x${field.rows}`;
    return { headline: isBitten ? 'Bitten' : 'Won', isWin: !isBitten, score: scoreOf(state), table };
  },
};
