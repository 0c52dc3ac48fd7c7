// Does a game's slow work, such as the computer's move, away from the game loop.
import { parentPort } from 'node:worker_threads';
import type { Json } from '../../engine/input.js';
import { gameNamed } from '../../engine/playable.js';
import { games } from '../../games/index.js';

export interface WorkOrder {
  readonly game: string;
  readonly request: Json;
}

parentPort?.on('message', ({ game, request }: WorkOrder) => {
  parentPort?.postMessage(gameNamed(game, games).work?.(request, () => performance.now()));
});
