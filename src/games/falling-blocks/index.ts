import { notes } from '../../core/note.js';
import { anyScreen, colourLeds, colourScreen, type Game, monoLeds, type Outcome } from '../../engine/game.js';
import { drawCover, icon } from './cover.js';
import { draw, drawSpare } from './draw.js';
import { drawPoster } from './poster.js';
import { start, update } from './rules.js';
import { type FallingBlocks, levelOf } from './state.js';
import { shortHeight, wellWidth } from './well.js';

// Sixteen bars in D Dorian, eight quavers to the bar.
const theme = [
  'D5 A4 D5 F5 E5:2 C5 A4',
  'B4 G4 B4 D5 C5:2 A4 -',
  'D5 A4 D5 F5 G5:2 F5 E5',
  'F5 D5 E5 C5 A4:3 -',
  'D5 A4 D5 F5 E5:2 C5 A4',
  'B4 G4 B4 D5 G5:2 E5 -',
  'F5 A5 G5 F5 E5 G5 C5 E5',
  'D5:2 A4:2 D5:2 -:2',
  'A5:3 F5 C6:2 A5:2',
  'G5:3 E5 B5:2 G5:2',
  'F5 G5 A5 F5 D5 E5 F5 D5',
  'E5:2 C5:2 G4:3 -',
  'A5:3 F5 C6:2 A5:2',
  'B5:3 G5 D6:2 B5:2',
  'A5 F5 G5 E5 F5 D5 E5 C5',
  'D5:4 -:2 A4 C5',
].join(' ');

function sounds(before: FallingBlocks, after: FallingBlocks): string[] {
  const [was, is] = [before.phase, after.phase];
  if (is.kind === 'over') return was.kind === 'over' ? [] : ['lose'];
  if (levelOf(after) > levelOf(before)) return ['level'];
  if (after.showsNext !== before.showsNext || after.playsMusic !== before.playsMusic) return ['select'];
  if (was.kind !== 'falling') return [];
  if (is.kind === 'clearing') return ['clear'];
  if (is.kind === 'between') return [was.landing ? 'place' : 'drop'];
  if (is.piece.turns !== was.piece.turns) return ['turn'];
  return is.piece.x === was.piece.x ? [] : ['move'];
}

function outcome({ phase, score }: FallingBlocks): Outcome | undefined {
  return phase.kind === 'over' ? { headline: 'GAME OVER', isWin: false, score } : undefined;
}

export const fallingBlocks: Game<FallingBlocks> = {
  name: 'falling-blocks',
  title: 'Falling Blocks',
  summary: 'Turn and slide the falling pieces to fill rows',
  icon,
  drawCover,
  drawPoster,
  playsOn: [colourScreen, colourLeds, monoLeds, anyScreen, 'web'],
  portrait: true,
  fits: ({ width, height }) => width >= wellWidth && height >= shortHeight,
  hasTitleScreen: true,
  controls: [
    {
      needs: ['up', 'down', 'left', 'right', 'a', 'b'],
      help: 'left, right and down move, down twice drops, a and b turn; with up held: a pause, b next piece, right music',
    },
    { needs: ['left', 'right', 'a'], help: 'left and right move, a turns' },
    { needs: ['x', 'a'], help: 'pot x moves, a turns' },
    { needs: ['a', 'b'], help: 'b steps through the columns, a turns' },
    { needs: ['encoder', 'a'], help: 'the encoder moves, a turns' },
  ],
  keys: [
    { keys: ['up', 'w'], command: { type: 'turn' }, label: 'turn' },
    { keys: ['v'], command: { type: 'drop' }, label: 'drop' },
    { keys: ['n'], actions: ['up', 'b'], label: 'next' },
    { keys: ['m'], actions: ['up', 'right'], label: 'music' },
  ],
  keyLabels: ({ stepsWithB }) => ({ turn: 'turn right', a: 'turn right', b: stepsWithB ? 'next column' : 'turn left' }),
  start,
  update,
  draw,
  drawSpare,
  sounds,
  soundNotes: {
    turn: notes(20, 'E5 A5'),
    drop: notes(20, 'G4 D4 G3:2'),
    clear: notes(50, 'D5 F#5 A5 D6:2'),
  },
  outcome,
  status: (state) => `Score ${state.score}, level ${levelOf(state)}, rows ${state.clearedRows}`,
  music: ({ playsMusic, phase }) => (playsMusic && phase.kind !== 'over' ? 'theme' : undefined),
  tuneNotes: { theme: notes(190, theme) },
  wantsPause: (_before, after) => after.asksForPause,
};
