// Does a game's slow work, such as the computer's move, away from the game loop.
import { parentPort } from 'node:worker_threads';
import { type Game, gameNamed } from '../../engine/game.js';
import type { Json } from '../../engine/input.js';
import { games } from '../../games/index.js';
import type { Bundle } from '../../own-games/bundle.js';
import { loadForWork } from '../../own-games/index.js';
import { nodeGlobals } from './own-game/node-globals.js';

export interface WorkOrder {
  /** The name of one of our games, or the code of a user's. */
  readonly game: string | Bundle;
  readonly request: Json;
  /** From the options of the run that asks. */
  readonly seed?: number;
  readonly startMs?: number;
}

let latest: { key: string; game: Game } | undefined;

function gameFor({ game, seed, startMs }: WorkOrder): Game {
  if (typeof game === 'string') return gameNamed(game, games);
  const key = `${seed} ${startMs} ${game.code}`;
  if (latest?.key !== key) latest = { key, game: loadForWork(game, nodeGlobals(game), { seed, startMs }) };
  return latest.game;
}

/** An error has a line, which the end of a thread has not. */
function refuseExit(): never {
  throw new Error("work() called process.exit. To finish, return a command, such as { type: 'move' }.");
}

parentPort?.on('message', (order: WorkOrder) => {
  const { exit } = process;
  process.exit = refuseExit;
  try {
    const command = gameFor(order).work?.(order.request, () => performance.now());
    // As a replay will have it. A promise becomes {}, which is no command.
    parentPort?.postMessage(command && JSON.parse(JSON.stringify(command)));
  } finally {
    // Node itself calls it after an error.
    process.exit = exit;
  }
});
