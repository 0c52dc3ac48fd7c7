// What every host's `GameWorker` has in common.
import { about } from '../engine/contract.js';
import type { Game } from '../engine/game.js';
import type { Command } from '../engine/input.js';
import { games } from '../games/index.js';

/** Another thread can find such work by the game's name. */
export const isBuiltInWork = (game: Game): boolean =>
  games.some(({ name, work }) => name === game.name && work === game.work);

export function checkedAnswer(game: Game, command: Command | undefined): Command {
  if (typeof command?.type === 'string') return command;
  const message = `${game.name} made a request, so its work() should give a command, such as { type: 'move' }.`;
  throw about(game.work ? 'work' : 'request', new Error(message));
}
