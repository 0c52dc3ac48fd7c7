import { notes } from '../../core/note.js';
import {
  anyScreen,
  colourLeds,
  colourScreen,
  type Game,
  type KeyLabels,
  monoLeds,
  type Outcome,
  type Settings,
} from '../../engine/game.js';
import { opponentModes, opponentOptions } from '../opponent.js';
import { drawCover, icon } from './cover.js';
import { draw, drawScore } from './draw.js';
import { drawPoster } from './poster.js';
import { type Pong, start, update, winnerOf, winningPoints } from './rules.js';

const leastPixels = 6;
const scoreEachPoint = 100;

function outcome(state: Pong): Outcome | undefined {
  if (state.phase !== 'over') return undefined;
  const { computer, points } = state;
  const hasLeftWon = winnerOf(state) === 'left';
  if (!computer) {
    return {
      headline: hasLeftWon ? 'Left wins' : 'Right wins',
      isWin: true,
      score: state.longestRally,
      table: 'longest rally',
    };
  }
  // Any win outranks any loss, and a wider win a narrower one.
  const earned = hasLeftWon ? winningPoints + points.left - points.right : Math.min(points.left, winningPoints);
  return {
    headline: hasLeftWon ? 'Won' : 'Lost',
    isWin: hasLeftWon,
    score: earned * scoreEachPoint,
    table: computer.level,
  };
}

function sounds(before: Pong, after: Pong): string[] {
  if (after.returns > before.returns) return ['bounce'];
  if (after.phase === before.phase) return after.ball.speedY * before.ball.speedY < 0 ? ['move'] : [];
  const isComputerPoint = after.computer !== null && after.points.right > before.points.right;
  if (after.phase === 'point') return [isComputerPoint ? 'miss' : 'point'];
  if (after.phase === 'over') return [after.computer && winnerOf(after) === 'right' ? 'lose' : 'win'];
  return [];
}

function status({ computer, points }: Pong): string {
  return computer
    ? `You ${points.left}, computer (${computer.level}) ${points.right}`
    : `Left ${points.left}, right ${points.right}`;
}

function keyLabels({ computer }: Pong): KeyLabels {
  const [left, right] = computer ? ['your paddle', 'your paddle'] : ['left paddle', 'right paddle'];
  const [a, b] = [`${right} up`, `${right} down`];
  return { up: `${left} up`, down: `${left} down`, a, b, 'player2.up': a, 'player2.down': b };
}

const againstComputer = (help: string) => (settings: Settings) => (settings.cpu ? help : undefined);
const byButtons = againstComputer('up and down move your paddle');
const byEncoder = againstComputer('the encoder moves your paddle');
const byPot = againstComputer('pot x moves your paddle');

export const pong: Game<Pong> = {
  name: 'pong',
  title: 'Pong',
  summary: 'Bat and ball for two, or against the computer',
  icon,
  drawCover,
  drawPoster,
  playsOn: [colourScreen, anyScreen, colourLeds, monoLeds, 'web'],
  fits: ({ width, height }) => Math.min(width, height) >= leastPixels,
  modes: opponentModes,
  commandLine: { options: opponentOptions },
  controls: [
    {
      needs: ['up', 'down', 'player2.up', 'player2.down'],
      help: "up and down move the left paddle, and the second player's move the right",
      helpFor: byButtons,
    },
    {
      needs: ['encoder', 'player2.up', 'player2.down'],
      help: "the encoder moves the left paddle, and the second player's up and down the right",
      helpFor: byEncoder,
    },
    {
      needs: ['up', 'down', 'a', 'b'],
      help: 'up and down move the left paddle, a and b the right',
      helpFor: byButtons,
    },
    { needs: ['x', 'y'], help: 'pot x moves the left paddle, pot y the right', helpFor: byPot },
    { needs: ['up', 'down'], help: 'up and down move the left paddle; add --cpu for an opponent', helpFor: byButtons },
    {
      needs: ['a', 'b'],
      help: 'with --cpu, a and b move your paddle up and down',
      helpFor: againstComputer('a and b move your paddle up and down'),
    },
    { needs: ['x'], help: 'pot x moves the left paddle; add --cpu for an opponent', helpFor: byPot },
    { needs: ['encoder'], help: 'the encoder moves the left paddle; add --cpu for an opponent', helpFor: byEncoder },
  ],
  keys: [
    { keys: ['w'], actions: ['up'], label: 'left paddle' },
    { keys: ['s'], actions: ['down'], label: 'left paddle' },
    { keys: ['up'], actions: ['player2.up'], label: 'right paddle' },
    { keys: ['down'], actions: ['player2.down'], label: 'right paddle' },
  ],
  keyLabels,
  usesGestures: ['hold-a'],
  // With no `b`, an encoder's switch is of no use to a paddle, and is the only way to the pause menu.
  gesturesOn: (rig) => (rig.includes('encoder') && !rig.includes('b') ? [] : undefined),
  start,
  update,
  draw,
  drawSpare: drawScore,
  status,
  outcome,
  sounds,
  soundNotes: {
    bounce: notes(30, 'C5'),
    point: notes(60, 'G5 D6:2'),
  },
};
