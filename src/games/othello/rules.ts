import { afterMove, type Bitboards, highBit, lowBit, movesOf } from './bitboard.js';
import { type Grid, gridOf, numberOf, type Square, squareNumbered } from './squares.js';

export const sides = ['red', 'blue'] as const;
export type Side = (typeof sides)[number];

export const discs = { red: 'R', blue: 'B' } as const;
export const empty = '.';

export interface Position {
  /** `R`, `B` or `.` for each square. */
  readonly board: Grid;
  readonly turn: Side;
}

const openingDiscs: Record<Square, string> = { d5: discs.red, e4: discs.red, d4: discs.blue, e5: discs.blue };
export const openingPosition: Position = { board: gridOf((square) => openingDiscs[square] ?? empty), turn: 'red' };

export const opponent = (side: Side): Side => (side === 'red' ? 'blue' : 'red');

export function bitboardsOf({ board, turn }: Position): Bitboards {
  const cells = [...board.join('')];
  const half = (side: Side, bit: (index: number) => number): number =>
    cells.reduce((bits, cell, index) => (cell === discs[side] ? bits | bit(index) : bits), 0);
  return [half(turn, lowBit), half(turn, highBit), half(opponent(turn), lowBit), half(opponent(turn), highBit)];
}

function boardOf([ownLow, ownHigh, otherLow, otherHigh]: Bitboards, turn: Side): Grid {
  return gridOf((square) => {
    const index = numberOf(square);
    if ((ownLow & lowBit(index)) | (ownHigh & highBit(index))) return discs[turn];
    return (otherLow & lowBit(index)) | (otherHigh & highBit(index)) ? discs[opponent(turn)] : empty;
  });
}

/** In reading order. */
export function legalMoves(position: Position): Square[] {
  return movesOf(bitboardsOf(position)).map(squareNumbered);
}

/**
 * The position after a move, or nothing if it is illegal. A player who cannot reply passes at once, so the side whose
 * turn it is has no move only when the game is over.
 */
export function play(position: Position, square: Square): Position | undefined {
  const before = bitboardsOf(position);
  if (!movesOf(before).map(squareNumbered).includes(square)) return undefined;
  const after = afterMove(before, numberOf(square));
  const next = opponent(position.turn);
  return { board: boardOf(after, next), turn: movesOf(after).length > 0 ? next : position.turn };
}

/** Plays from the opening as far as the moves are legal. `before` has the position that each one that was is played in. */
export function playThrough(moves: readonly Square[]): { position: Position; before: Position[]; movers: Side[] } {
  let position = openingPosition;
  const before: Position[] = [];
  for (const square of moves) {
    const next = play(position, square);
    if (!next) break;
    before.push(position);
    position = next;
  }
  return { position, before, movers: before.map(({ turn }) => turn) };
}

export interface Score {
  readonly red: number;
  readonly blue: number;
  readonly turn: Side;
}

export function scoreOf({ board, turn }: Position): Score {
  const count = (side: Side): number => board.join('').split(discs[side]).length - 1;
  return { red: count('red'), blue: count('blue'), turn };
}

/** The side with more discs, if there is one. */
export function leader(position: Position): Side | undefined {
  const score = scoreOf(position);
  return sides.find((side) => score[side] > score[opponent(side)]);
}
