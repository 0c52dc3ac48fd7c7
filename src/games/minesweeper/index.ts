import { notes } from '../../core/note.js';
import {
  anyScreen,
  colourLeds,
  colourScreen,
  type Game,
  type Settings,
  idleButtons,
  type KeyLabels,
  monoLeds,
  type Outcome,
} from '../../engine/game.js';
import type { Screen } from '../../graphics/frame.js';
import { inCharacters } from './characters.js';
import { drawCover, icon, sizeIcons } from './cover.js';
import { draw } from './draw.js';
import { Mark, sizes } from './field.js';
import { layoutOf, Pitch } from './layout.js';
import { type Minesweeper, start, update } from './play.js';
import { drawPoster } from './poster.js';
import { answerRequest, countOf, isFinished, requestMines, secondsOf } from './rules.js';
import { statusOf, viewOf } from './view.js';

function outcome({ board }: Minesweeper): Outcome | undefined {
  if (board.face === 'cleared') return { headline: 'Cleared', keepsPicture: true };
  if (board.face !== 'won') return undefined;
  return { headline: 'Won', isWin: true, score: secondsOf(board), isTime: true, table: board.size, keepsPicture: true };
}

function sounds({ board: before }: Minesweeper, { board: after }: Minesweeper): string[] {
  if (before.marks === after.marks) return [];
  if (countOf(after, Mark.hit) > countOf(before, Mark.hit)) return ['boom'];
  if (isFinished(after)) return [after.face === 'won' ? 'win' : 'level'];
  return [countOf(after, Mark.flag) === countOf(before, Mark.flag) ? 'dig' : 'flag'];
}

function keyLabels({ board, buttonB }: Minesweeper): KeyLabels {
  if (isFinished(board)) return idleButtons;
  return buttonB === 'steps' ? { a: 'dig (hold to flag)', b: 'next cell' } : {};
}

/** Unless told otherwise, it fills a screen that can show the intermediate board's digits. */
function settingsOn(screens: readonly Screen[], settings: Settings, classic: boolean): Settings {
  const showsDigits = screens.some((screen) => (layoutOf(sizes.intermediate, screen)?.pitch ?? 0) >= Pitch.digits);
  return showsDigits && !classic && settings.size === undefined ? { size: 'intermediate' } : {};
}

export const minesweeper: Game<Minesweeper> = {
  name: 'minesweeper',
  title: 'Minesweeper',
  summary: 'Clear the field by logic alone',
  icon,
  drawCover,
  drawPoster,
  playsOn: ['web', colourScreen, anyScreen, colourLeds, monoLeds],
  turnBased: true,
  modes: [
    { label: 'Beginner', settings: { size: 'beginner' }, icon: sizeIcons.beginner },
    { label: 'Intermediate', settings: { size: 'intermediate' }, icon: sizeIcons.intermediate },
    { label: 'Expert', settings: { size: 'expert' }, icon: sizeIcons.expert },
  ],
  commandLine: {
    options: [{ flags: '--size <size>', description: 'the board', choices: ['beginner', 'intermediate', 'expert'] }],
  },
  controls: [
    { needs: ['up', 'down', 'left', 'right', 'a', 'b'], help: 'directions move, a digs, b flags' },
    { needs: ['x', 'y', 'a', 'b'], help: 'pots move, a digs, b flags' },
    { needs: ['up', 'down', 'left', 'right', 'a'], help: 'directions move, a digs, a long press flags' },
    { needs: ['x', 'y', 'a'], help: 'pots move, a digs, a long press flags' },
    { needs: ['a', 'b'], help: 'b steps to the next cell, a digs, a long press flags' },
    { needs: ['encoder', 'a', 'b'], help: 'the encoder steps through the cells, a digs, b flags' },
    { needs: ['encoder', 'a'], help: 'the encoder steps through the cells, a digs, a long press flags' },
  ],
  keys: [
    { keys: ['e', 'enter', 'space'], actions: ['a'], label: 'dig' },
    { keys: ['f', 'x'], actions: ['b'], label: 'flag' },
  ],
  keyLabels,
  fits: (screen) => layoutOf(sizes['8x8'], screen) !== undefined,
  canShow: (state, screen) => layoutOf(viewOf(state), screen) !== undefined,
  settingsOn,
  revision: 1,
  hasProgress: ({ board }) => countOf(board, Mark.covered) < board.marks.length,
  start,
  update,
  draw,
  drawSpare: draw,
  status: (state) => statusOf(viewOf(state)),
  outcome,
  sounds,
  soundNotes: {
    flag: notes(25, 'F#5 C#6'),
    dig: notes(18, 'D4 A3'),
    boom: notes(35, 'F3 B2 D#3 A2 C#3 G2 E2:5'),
  },
  request: ({ board }) => requestMines(board),
  work: answerRequest,
  view: viewOf,
  inCharacters: (state) => inCharacters(viewOf(state)),
  viewCommands: ['dig', 'flag'],
};
