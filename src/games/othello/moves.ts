// What a move, or taking one back, does to the game. Only the square itself is redrawn: `animate` does the rest.
import { cursorHalfTicks, isDotLit, refuse } from './blinking.js';
import { withCursor } from './cursor.js';
import { isMonoDots } from './layout.js';
import { empty, legalMoves, play, playThrough, type Position } from './rules.js';
import { cellAt, type Square, withCell } from './squares.js';
import { inPhase, isOurTurn, type Othello, withTicks } from './state.js';

function arriveAt(state: Othello, position: Position, moves: readonly Square[], changed: Square): Othello {
  const legal = legalMoves(position);
  const shown = withCell(state.shown, changed, cellAt(position.board, changed));
  const next = { ...state, ...position, moves, legal, shown, wantsHint: false, best: null, refusal: undefined };
  return withTicks(inPhase(next, legal.length > 0 ? 'playing' : 'final'), { sinceMove: 0 });
}

/** Plays for whoever's turn it is. An illegal move changes nothing. */
export function withMove(state: Othello, square: Square): Othello {
  const position = play(state, square);
  if (!position) return state;
  const next = arriveAt(state, position, [...state.moves, square], square);
  return next.phase === 'playing' && next.turn === state.turn ? inPhase(next, 'pass') : next;
}

/** Jumps to the end of a whole game so far, if it is legal and goes beyond this one. */
export function withMoves(state: Othello, moves: readonly Square[]): Othello {
  const last = moves.at(-1);
  if (last === undefined || moves.length <= state.moves.length) return state;
  const earlier = moves.slice(0, -1);
  const { position, movers } = playThrough(earlier);
  if (movers.length < earlier.length || !play(position, last)) return state;
  return withMove({ ...state, ...position, moves: earlier }, last);
}

/** The player's press. The cursor goes dark for half a blink, so that the new disc is seen. */
export function placeAtCursor(state: Othello): Othello {
  const { board, cursor, legal } = state;
  if (!isOurTurn(state)) return refuse(state, 'not your turn');
  if (cellAt(board, cursor) !== empty) return refuse(state, `${cursor} is taken`);
  if (!legal.includes(cursor)) return refuse(state, `${cursor} would flip nothing`);
  const { screen } = state.setup;
  const placed = withTicks(withMove(state, state.cursor), { cursor: -cursorHalfTicks(state, screen), flash: 0 });
  // On a matrix a disc can look just like the cursor before it. Then it is the other half of the blink that shows.
  const looksSame = isDotLit(placed, screen, state.cursor) === isDotLit(state, screen, state.cursor);
  return isMonoDots(screen) && looksSame ? withTicks(placed, { cursor: 0 }) : placed;
}

/** Back to before the last move made at this board, with the cursor on it. */
export function takeBack(state: Othello): Othello {
  const { opponent, colour } = state.setup;
  const { before } = playThrough(state.moves);
  const kept = before.findLastIndex(({ turn }) => opponent === 'person' || turn === colour);
  const [square, position] = [state.moves[kept], before[kept]];
  if (opponent === 'remote') return refuse(state, 'no undo between two boards');
  if (square === undefined || !position) return refuse(state, 'nothing to undo');
  const moves = state.moves.slice(0, kept);
  return withCursor(arriveAt(state, position, moves, square), square);
}
