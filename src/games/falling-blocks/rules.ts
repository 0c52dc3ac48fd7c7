import type { GameOptions } from '../../engine/game.js';
import { type Input, ticksPerSecond } from '../../engine/input.js';
import { hasFinePixels, hasSeen, isSlow } from '../display.js';
import { gravity } from './pace.js';
import { deal, entering, moved, type Piece, type Shape, squaresOf } from './pieces.js';
import { type Falling, type FallingBlocks, levelOf } from './state.js';
import { steered, withPot, withSwitches } from './steering.js';
import * as wells from './well.js';

const pointsForRows = [0, 100, 300, 500, 800];
const slideTicks = ticksPerSecond / 2;
const betweenTicks = 6;
const blinkTicks = 5;
// Darkening a row rewrites every column of a matrix, so a slow display does it just once.
const blinks = { slow: 1, fast: 5 };
const nextFlash = { periodTicks: 30, litTicks: 18 };
/** The next piece's two rows and a gap. */
const nextPieceRows = 3;
const moduleRows = 8;

function wellHeight({ screen, classic }: GameOptions): number {
  if (hasFinePixels(screen) && !classic) return wells.shortHeight;
  return Math.max(wells.shortHeight, Math.min(wells.fullHeight, screen.height));
}

function newFalling(shape: Shape, tick: number): Falling {
  const piece = entering(shape);
  return {
    kind: 'falling',
    piece,
    fellTick: tick,
    shiftedTick: tick,
    downTick: null,
    landing: null,
    wasDropped: false,
  };
}

export function start(options: GameOptions): FallingBlocks {
  const { classic, speed, controls } = options;
  const [first, firstDealer] = deal({ seed: options.seed, bag: [] }, classic);
  const [next, dealer] = deal(firstDealer, classic);
  const hasArrows = controls.includes('encoder') || (controls.includes('left') && controls.includes('right'));
  return {
    classic,
    speed,
    stepsWithB: !hasArrows && !controls.includes('x'),
    well: wells.emptyWell(wellHeight(options)),
    phase: newFalling(first, 0),
    next,
    dealer,
    score: 0,
    clearedRows: 0,
    potColumn: null,
    followsPot: !hasArrows,
    showsNext: true,
    isNextLit: false,
    playsMusic: true,
    asksForPause: false,
  };
}

const topOf = (piece: Piece): number => Math.min(...squaresOf(piece).map(({ y }) => y));

function bringNext(state: FallingBlocks, tick: number): FallingBlocks {
  const phase = newFalling(state.next, tick);
  if (!wells.fits(state.well, phase.piece)) return { ...state, isNextLit: false, phase: { kind: 'over' } };
  const [next, dealer] = deal(state.dealer, state.classic);
  return { ...state, phase, next, dealer, isNextLit: false };
}

function lock(state: FallingBlocks, piece: Piece, tick: number): FallingBlocks {
  const well = wells.withPiece(state.well, piece);
  if (well.some(wells.isFull)) {
    // One more than the blinks, so that the completed row is seen first.
    const blinksLeft = blinks[isSlow(state.speed) ? 'slow' : 'fast'] + 1;
    return { ...state, well, phase: { kind: 'clearing', blinksLeft, sinceTick: tick } };
  }
  return { ...state, well, phase: topOf(piece) < 0 ? { kind: 'over' } : { kind: 'between', sinceTick: tick } };
}

function clearRows(state: FallingBlocks, tick: number): FallingBlocks {
  const rows = state.well.filter(wells.isFull).length;
  return {
    ...state,
    well: wells.withoutFullRows(state.well),
    score: state.score + (pointsForRows[rows] ?? 0) * levelOf(state),
    clearedRows: state.clearedRows + rows,
    phase: { kind: 'between', sinceTick: tick },
  };
}

function pulledDown(state: FallingBlocks, falling: Falling, input: Input): Falling {
  const { tick } = input;
  // The first piece waits while a slow display changes over from the title.
  if (!hasSeen(input, 0, state.speed)) return { ...falling, fellTick: tick };
  const { rows, ticks } = gravity(levelOf(state), state.speed);
  if (tick - falling.fellTick < ticks) return falling;
  return { ...falling, piece: wells.pushed(state.well, falling.piece, 0, 1, rows), fellTick: tick };
}

/**
 * One write to a matrix carries a column for every module. So on a slow one the next piece flashes in time with the
 * steps of the falling piece, once that has left the top module, and rides along with them.
 */
function isNextLit(state: FallingBlocks, { piece, fellTick }: Falling, tick: number): boolean {
  if (wells.headroom(state.well) < nextPieceRows || topOf(piece) < nextPieceRows) return false;
  if (!isSlow(state.speed)) return tick % nextFlash.periodTicks < nextFlash.litTicks;
  const hasSteppedBelowTopModule =
    fellTick === tick && state.phase.kind === 'falling' && topOf(state.phase.piece) >= moduleRows;
  return state.isNextLit !== hasSteppedBelowTopModule;
}

/** Only landing lower than before renews the time to slide, so a piece cannot be kept in play for ever. */
function landingOf(
  state: FallingBlocks,
  { piece, landing }: Falling,
  isResting: boolean,
  input: Input,
): Falling['landing'] {
  if (isResting && (!landing || piece.y > landing.y)) return { y: piece.y, tick: input.tick, seenTicks: 0 };
  if (!landing || !hasSeen(input, landing.tick, state.speed)) return landing;
  return { ...landing, seenTicks: landing.seenTicks + 1 };
}

function fall(state: FallingBlocks, before: Falling, input: Input): FallingBlocks {
  const falling = pulledDown(state, steered(state, before, input), input);
  const isResting = !wells.fits(state.well, moved(falling.piece, 0, 1));
  const landing = landingOf(state, falling, isResting, input);
  const hasSlidEnough = isResting && landing !== null && landing.seenTicks >= slideTicks;
  if (falling.wasDropped || hasSlidEnough) return lock(state, falling.piece, input.tick);
  return { ...state, phase: { ...falling, landing }, isNextLit: isNextLit(state, falling, input.tick) };
}

export function update(before: FallingBlocks, input: Input): FallingBlocks {
  const { phase, speed } = before;
  if (phase.kind === 'over') return before;
  const state = withPot(withSwitches(before, input), input);
  if (phase.kind === 'falling') return fall(state, phase, input);

  const { tick } = input;
  const leastTicks = phase.kind === 'between' ? betweenTicks : blinkTicks;
  if (tick - phase.sinceTick < leastTicks || !hasSeen(input, phase.sinceTick, speed)) return state;
  if (phase.kind === 'between') return bringNext(state, tick);
  if (phase.blinksLeft === 1) return clearRows(state, tick);
  return { ...state, phase: { ...phase, blinksLeft: phase.blinksLeft - 1, sinceTick: tick } };
}
