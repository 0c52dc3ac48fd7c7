import { legalMoves, playThrough } from '../../games/othello/rules.js';
import type { Referee } from '../../peer/match.js';

export const referee: Referee = (moves) => {
  const { movers, position } = playThrough(moves);
  return movers.length === moves.length ? { movers, isOver: legalMoves(position).length === 0 } : undefined;
};
