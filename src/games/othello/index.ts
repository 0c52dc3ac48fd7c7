import { notes } from '../../core/note.js';
import {
  anyScreen,
  colourLeds,
  colourScreen,
  type Game,
  idleButtons,
  type KeyLabels,
  monoLeds,
  type TwoBoardRules,
} from '../../engine/game.js';
import { opponentModes, opponentOptions } from '../opponent.js';
import { analyseTool } from './analyse-tool.js';
import { news, outcome, sounds, status } from './commentary.js';
import { answerRequest, requestMove } from './computer/levels.js';
import { drawCover, icon } from './cover.js';
import { draw, drawSpare } from './draw.js';
import { coordinates } from './layout.js';
import { drawPoster } from './poster.js';
import { legalMoves, playThrough, sides } from './rules.js';
import { boardSize } from './squares.js';
import { type Othello, start } from './state.js';
import { update } from './update.js';

const colourOption = {
  flags: '--colour <colour>',
  description: 'your colour, against the computer or as host; red moves first',
  choices: sides,
};

const twoBoards: TwoBoardRules<Othello> = {
  settings: { remote: true },
  conflicts: { host: ['cpu'], join: ['cpu', 'colour'] },
  hostSide: ({ colour }) => sides.find((side) => side === colour),
  referee(moves) {
    const { movers, position } = playThrough(moves);
    return movers.length === moves.length ? { movers, isOver: legalMoves(position).length === 0 } : undefined;
  },
  shown: ({ round, moves, setup, linked }) => ({ round, moves, colour: setup.colour, linked }),
};

function keyLabels(state: Othello): KeyLabels {
  if (outcome(state)) return { ...idleButtons, hint: false, undo: false };
  const { setup } = state;
  const isLocal = setup.opponent !== 'remote';
  const undo = isLocal && 'undo';
  return { a: 'place', b: setup.hasArrows ? undo : 'next legal move', undo, hint: isLocal && 'hint' };
}

export const othello: Game<Othello> = {
  name: 'othello',
  title: 'Othello',
  summary: 'Trap discs to turn them to your colour',
  icon,
  drawCover,
  drawPoster,
  playsOn: [colourLeds, colourScreen, anyScreen, monoLeds, 'web'],
  fits: ({ width, height }) => width >= boardSize && height >= boardSize,
  turnBased: true,
  modes: opponentModes,
  commandLine: { options: [colourOption, ...opponentOptions], tools: [analyseTool] },
  twoBoards,
  controls: [
    {
      needs: ['up', 'down', 'left', 'right', 'a', 'b'],
      help: 'arrows choose a square, a places, b takes back',
      helpFor: ({ remote }) => (remote ? 'arrows choose a square, a places' : undefined),
    },
    { needs: ['x', 'y', 'a'], help: 'pots choose a square, a places' },
    { needs: ['up', 'down', 'left', 'right', 'a'], help: 'arrows choose a square, a places' },
    { needs: ['a', 'b'], help: 'b steps through the legal moves, a places' },
    { needs: ['encoder', 'a'], help: 'the encoder steps through the legal moves, a places' },
  ],
  keys: [
    { keys: ['h'], command: { type: 'hint' }, label: 'hint' },
    { keys: ['u'], command: { type: 'undo' }, label: 'undo' },
  ],
  keyLabels,
  coordinates,
  revision: 1,
  start,
  update,
  draw,
  drawSpare,
  status,
  outcome,
  // The computer's opening move is not the player's.
  hasProgress: ({ moves, setup }) => moves.length > Number(setup.opponent === 'computer' && setup.colour === 'blue'),
  sounds,
  soundNotes: {
    flip: notes(20, 'B5 G5'),
    illegal: notes(60, 'D#3 - D#3'),
  },
  news,
  request: requestMove,
  work: answerRequest,
};
