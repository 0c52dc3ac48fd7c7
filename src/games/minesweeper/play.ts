import type { Axis, Button, Turn } from '../../core/controls.js';
import type { GameOptions } from '../../engine/game.js';
import { clickedScreen, type Command, type Input, ticksPerSecond } from '../../engine/input.js';
import type { Screen } from '../../graphics/frame.js';
import { allCells, type Cell, cellAt, isCovered, placeOf, type SizeName, sizes } from './field.js';
import { cellAtPixel, layoutOf } from './layout.js';
import { type Board, isFinished, makeMove, type Move, newBoard, takeMines, tickClock } from './rules.js';

export interface Minesweeper {
  readonly board: Board;
  readonly screen: Screen;
  /** Left out in games from before big panels had a layout of their own, which decides where a click lands. */
  readonly fillsPanels?: true;
  readonly cursor: Cell;
  /** Since the cursor last moved: it blinks from there. */
  readonly restTicks: number;
  /** Where each pot stood when it was last followed. */
  readonly pots: Readonly<Partial<Record<Axis, number>>>;
  /** `steps` to the next covered cell on a rig with nothing else to move the cursor. */
  readonly buttonB: 'flags' | 'steps' | 'missing';
  /** How long `a` has been down, where it has to flag as well as dig. */
  readonly pressTicks: number | null;
}

const directions: readonly Button[] = ['up', 'down', 'left', 'right'];
const deadZoneCells = 0.25;
/** Longer than this, the player is on the way to the pause menu. */
const longestFlagTicks = 1.5 * ticksPerSecond;
const shortestFlagTicks = 0.4 * ticksPerSecond;

function sizeFor({ settings: { size }, screen }: GameOptions): SizeName {
  if (size === 'intermediate' || size === 'expert') return size;
  return !layoutOf(sizes.beginner, screen) && layoutOf(sizes['8x8'], screen) ? '8x8' : 'beginner';
}

function jobOfB({ controls }: GameOptions): Minesweeper['buttonB'] {
  if (!controls.includes('b')) return 'missing';
  const hasPots = controls.includes('x') && controls.includes('y');
  return hasPots || controls.includes('encoder') || directions.every((button) => controls.includes(button))
    ? 'flags'
    : 'steps';
}

export function start(options: GameOptions): Minesweeper {
  const size = sizeFor(options);
  const { width, height } = sizes[size];
  return {
    board: newBoard(size, options.seed, options.classic),
    screen: options.screen,
    ...((options.revision ?? 0) >= 1 && { fillsPanels: true }),
    cursor: Math.floor(height / 2) * width + Math.floor(width / 2),
    restTicks: 0,
    pots: {},
    buttonB: jobOfB(options),
    pressTicks: null,
  };
}

export function update(state: Minesweeper, input: Input): Minesweeper {
  if (isFinished(state.board)) return state;
  let next = { ...state, board: tickClock(state.board), restTicks: state.restTicks + 1 };
  next = followPot(followPot(next, 'x', input.x), 'y', input.y);
  next = useButtons(input.turn ? stepOn(next, input.turn) : followDirections(next, input), input);
  return input.commands.reduce(obey, next);
}

const pointAt = (state: Minesweeper, cursor = state.cursor): Minesweeper => ({ ...state, cursor, restTicks: 0 });

function act(state: Minesweeper, kind: Move['kind'], cell: Cell | undefined): Minesweeper {
  return cell === undefined ? state : { ...pointAt(state, cell), board: makeMove(state.board, { kind, cell }) };
}

function followPot(state: Minesweeper, axis: Axis, value: number | undefined): Minesweeper {
  if (value === undefined) return state;
  const grid = sizes[state.board.size];
  const bands = axis === 'x' ? grid.width : grid.height;
  const before = state.pots[axis];
  if (before !== undefined && Math.abs(value - before) * bands < deadZoneCells) return state;
  const noted = { ...state, pots: { ...state.pots, [axis]: value } };
  // The cursor starts in the centre wherever the pots were left.
  if (before === undefined) return noted;
  const place = placeOf(grid, state.cursor);
  place[axis] = Math.min(bands - 1, Math.floor(value * bands));
  return pointAt(noted, cellAt(grid, place.x, place.y));
}

function followDirections(state: Minesweeper, { repeated }: Input): Minesweeper {
  if (!directions.some((button) => repeated.has(button))) return state;
  const grid = sizes[state.board.size];
  const stepped = (from: number, back: Button, on: Button, count: number): number =>
    Math.max(0, Math.min(count - 1, from + Number(repeated.has(on)) - Number(repeated.has(back))));
  const { x, y } = placeOf(grid, state.cursor);
  const cursor = cellAt(grid, stepped(x, 'left', 'right', grid.width), stepped(y, 'up', 'down', grid.height));
  // On a two-button rig, all four directions can only mean a keyboard, where F has to flag.
  return { ...pointAt(state, cursor), buttonB: state.buttonB === 'steps' ? 'flags' : state.buttonB };
}

function useButtons(state: Minesweeper, input: Input): Minesweeper {
  const { pressed, repeated } = input;
  if (state.buttonB === 'steps') return timePress(repeated.has('b') ? stepOn(state) : state, input);
  const flagged = pressed.has('b') ? act(state, 'flag', state.cursor) : state;
  if (state.buttonB === 'missing') return timePress(flagged, input);
  return pressed.has('a') ? act(flagged, 'dig', state.cursor) : flagged;
}

/** To the next covered cell in reading order, or the one before, and round again. */
function stepOn(state: Minesweeper, way: Turn = 1): Minesweeper {
  const covered = allCells(sizes[state.board.size]).filter((cell) => isCovered(state.board.marks[cell]));
  if (way < 0) covered.reverse();
  return pointAt(state, covered.find((cell) => way * (cell - state.cursor) > 0) ?? covered[0]);
}

/** With no button to spare for flags, a tap of `a` digs and a long press flags. */
function timePress(state: Minesweeper, { pressed, held }: Input): Minesweeper {
  const { pressTicks } = state;
  if (pressed.has('a')) return { ...state, pressTicks: 1 };
  if (pressTicks === null) return state;
  if (held.has('a')) return { ...state, pressTicks: pressTicks + 1 };
  const released = { ...state, pressTicks: null };
  if (pressTicks > longestFlagTicks) return released;
  return act(released, pressTicks < shortestFlagTicks ? 'dig' : 'flag', state.cursor);
}

function obey(state: Minesweeper, command: Command): Minesweeper {
  const { type, x, y } = command;
  const grid = sizes[state.board.size];
  if (type === 'dig' || type === 'flag') return act(state, type, cellAt(grid, x, y));
  if (type === 'click')
    return act(state, 'dig', cellAtPixel(grid, clickedScreen(command, state.screen), x, y, state.fillsPanels === true));
  return type === 'board' ? { ...state, board: takeMines(state.board, command) } : state;
}
