// A worker for what would hold the game up: the computer's move, and decoding a picture.
import { expose } from 'comlink';
import { gameNamed } from '../../engine/game.js';
import type { Json } from '../../engine/input.js';
import { games } from '../../games/index.js';
import { readPictures } from '../../pictures/index.js';

const slowWork = {
  work: (name: string, request: Json) => gameNamed(name, games).work?.(request, () => performance.now()),
  readPictures,
};
export type SlowWork = typeof slowWork;

expose(slowWork);
