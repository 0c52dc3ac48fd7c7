// The game asks for a move, and the answer comes back as a command.
import type { Command, Json } from '../../../engine/input.js';
import { bitboardsOf, playThrough } from '../rules.js';
import { movesIn, squareNumbered } from '../squares.js';
import { isComputersTurn, levels, type Othello } from '../state.js';
import { chooseMove } from './levels.js';

/** The rest of the second is for starting a worker and bringing the answer back. */
const thinkingMs = 800;

export function requestMove(state: Othello): Json | undefined {
  const { best, moves, seed, setup, wantsHint } = state;
  if (best !== null || !(wantsHint || isComputersTurn(state))) return undefined;
  return { after: moves.join(''), level: wantsHint ? 'hard' : setup.level, seed: seed + moves.length };
}

export function answerRequest(request: Json, now: () => number): Command {
  const deadline = now() + thinkingMs;
  const fields = new Map(Object.entries(request ?? {}));
  const after = String(fields.get('after'));
  const level = levels.find((name) => name === fields.get('level')) ?? 'medium';
  const boards = bitboardsOf(playThrough(movesIn(after)).position);
  const move = chooseMove(boards, level, Number(fields.get('seed')), { isOutOfTime: () => now() >= deadline });
  return { type: 'best', after, square: move === undefined ? null : squareNumbered(move) };
}
