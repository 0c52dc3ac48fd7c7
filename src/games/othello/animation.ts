import { ticksPerSecond } from '../../engine/input.js';
import { random } from '../../engine/random.js';
import type { Screen } from '../../graphics/frame.js';
import { isBigGrid } from '../../graphics/screens.js';
import { letterPicture, openingPicture, openingTicks } from './banners.js';
import { layoutOf } from './layout.js';
import { discs, empty, leader, opponent, scoreOf } from './rules.js';
import { cellAt, distance, type Grid, gridOf, type Square } from './squares.js';
import { inPhase, isOurTurn, newGame, type Othello, withTicks } from './state.js';

/** Flips spread from the new disc, a square further in this time. The longest line takes under 300 ms. */
const ticksPerFlip = 3;
const ticksBeforePassLetter = 15;

const phaseTicks = {
  opening: openingTicks,
  playing: Infinity,
  pass: ticksPerSecond,
  final: 2 * ticksPerSecond,
  letter: 3 * ticksPerSecond,
};

const hasRoomForWords = (screen: Screen): boolean => !layoutOf(screen).isDots && !isBigGrid(screen);

function banner(state: Othello): Grid | undefined {
  const { phase, ticks, turn, setup } = state;
  if (phase === 'opening') return openingPicture(ticks.phase);
  if (phase === 'letter') {
    const winner = leader(state);
    return winner ? letterPicture(discs[winner], discs[winner]) : letterPicture('T', 'W');
  }
  // A larger screen has room to say it in words, beside the board.
  const showsPass = phase === 'pass' && ticks.phase >= ticksBeforePassLetter && !hasRoomForWords(setup.screen);
  return showsPass ? letterPicture('P', discs[opponent(turn)]) : undefined;
}

/** The board with the flips that have not been reached yet left unturned. */
function flippedSoFar({ board, shown, moves, ticks }: Othello): Grid {
  const last = moves.at(-1);
  if (last === undefined) return board;
  const reach = Math.ceil(ticks.sinceMove / ticksPerFlip);
  return gridOf((square) => {
    const disc = cellAt(board, square);
    const was = cellAt(shown, square);
    const isWaiting = disc !== empty && (was === discs.red || was === discs.blue) && distance(last, square) > reach;
    return isWaiting ? was : disc;
  });
}

/** How much of a disc's width shows: it narrows just before it changes colour. */
export function widthWhileTurning({ board, shown, moves, ticks, phase }: Othello, square: Square): number {
  const last = moves.at(-1);
  if (last === undefined || phase === 'letter' || cellAt(shown, square) === cellAt(board, square)) return 1;
  const ticksLeft = (distance(last, square) - 1) * ticksPerFlip + 1 - ticks.sinceMove;
  return Math.max(0.25, Math.min(1, ticksLeft / (ticksPerFlip + 1)));
}

function withGlow(state: Othello): Grid {
  if (state.setup.classic || !isOurTurn(state) || state.phase === 'pass') return state.board;
  const glow = discs[state.turn].toLowerCase();
  return gridOf((square) => (state.legal.includes(square) ? glow : cellAt(state.board, square)));
}

function nextPhase(state: Othello): Othello {
  if (state.phase === 'letter') return newGame({ ...state, seed: random(state.seed)[1], round: state.round + 1 });
  return inPhase(state, state.phase === 'final' ? 'letter' : 'playing');
}

/** One tick of everything that moves by itself. */
export function animate(before: Othello): Othello {
  const { ticks } = before;
  const flipped = flippedSoFar(before);
  const isFlipping = flipped.join('') !== before.board.join('');
  const timed = withTicks(before, {
    // A pass and the final board are timed from the last flip.
    phase: ticks.phase + Number(ticks.phase > 0 || !isFlipping),
    cursor: ticks.cursor + Number(ticks.flash === 0),
    blink: ticks.blink + 1,
    flash: Math.max(0, ticks.flash - 1),
  });
  const state = timed.ticks.phase > phaseTicks[timed.phase] ? nextPhase(timed) : timed;
  const picture = banner(state);
  // Blue's blink is held, or a blue letter would blink on a matrix.
  if (picture) return withTicks({ ...state, shown: picture }, { blink: 0 });
  return isFlipping ? { ...state, shown: flipped } : { ...state, shown: withGlow(state), score: scoreOf(state) };
}
