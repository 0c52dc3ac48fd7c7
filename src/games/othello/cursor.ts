import { axes, type Axis, type Button, type Turn } from '../../core/controls.js';
import type { Input } from '../../engine/input.js';
import { boardSize, numberOf, placeOf, type Square, squareAt } from './squares.js';
import { isOurTurn, type Othello, type Pot, withTicks } from './state.js';

const potCounts = 1023;
/** How far a pot must go past the edge of its band to leave it: more than noise can. */
const hysteresis = 6 / potCounts;
/** Within one band, a turn this large takes the cursor back from the buttons. */
const deliberateTurn = 24 / potCounts;

const onBoard = (line: number): number => Math.max(0, Math.min(boardSize - 1, line));
const bandOf = (value: number): number => onBoard(Math.floor(value * boardSize));

/** The pot's new place, or nothing if it has not moved. */
function turned(pot: Pot | undefined, value: number | undefined): Pot | undefined {
  if (value === undefined) return undefined;
  if (!pot || pot.band < bandOf(value - hysteresis) || pot.band > bandOf(value + hysteresis)) {
    return { band: bandOf(value), value };
  }
  return Math.abs(value - pot.value) >= deliberateTurn ? { band: pot.band, value } : undefined;
}

/** The blink starts again, lit, so the move shows on this very tick. */
export function withCursor(state: Othello, cursor: Square): Othello {
  return withTicks({ ...state, cursor, isParked: false, refusal: undefined }, { cursor: 0, flash: 0 });
}

/** Follows the pots and the direction buttons. On each axis, whichever moved last has the cursor. */
function followInput(state: Othello, input: Input): Othello {
  let { pots } = state;
  const follow = (axis: Axis, line: number, back: Button, forward: Button): number => {
    const pot = turned(pots[axis], input[axis]);
    if (pot) pots = { ...pots, [axis]: pot };
    // Opposite buttons held together are a gesture, and their repeats must not walk the cursor.
    const steps = input.held.has(back) && input.held.has(forward) ? input.pressed : input.repeated;
    return onBoard((pot?.band ?? line) + Number(steps.has(forward)) - Number(steps.has(back)));
  };
  const [x, y] = placeOf(state.cursor);
  const cursor = squareAt(follow('x', x, 'left', 'right'), follow('y', y, 'up', 'down'));
  return cursor === state.cursor ? { ...state, pots } : withCursor({ ...state, pots }, cursor);
}

const directions: readonly Button[] = ['up', 'down', 'left', 'right'];

export function steer(state: Othello, input: Input): Othello {
  if (input.turn) return withCursor(state, nextLegalMove(state, input.turn));
  const followed = followInput(state, input);
  if (!state.isParked) return followed;
  const { pots } = followed;
  if (directions.some((button) => input.repeated.has(button))) return followInput({ ...state, pots }, input);

  const [x, y] = placeOf(state.cursor);
  const aimed = squareAt(pots.x?.band ?? x, pots.y?.band ?? y);
  // Both pots take over together, or the one that was not turned would point at the wrong line.
  const isTurned = axes.some((axis) => state.pots[axis] && state.pots[axis] !== pots[axis]);
  if (isTurned) return withCursor({ ...state, pots }, aimed);
  // After our first move it stays put, or a second press would play for the other side.
  const isFirstMove = isOurTurn(state) && state.moves.length <= Number(state.setup.opponent !== 'person');
  const legal = [aimed, state.cursor, ...state.legal].find((square) => state.legal.includes(square));
  return { ...state, pots, cursor: isFirstMove && legal ? legal : state.cursor };
}

/** The next legal move after the cursor in reading order, or the one before, and round again. */
export function nextLegalMove({ legal, cursor }: Othello, way: Turn = 1): Square {
  const inOrder = way > 0 ? legal : legal.toReversed();
  return inOrder.find((square) => way * (numberOf(square) - numberOf(cursor)) > 0) ?? inOrder[0] ?? cursor;
}
