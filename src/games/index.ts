import type { Game } from '../engine/game.js';
import { canvas } from './canvas/index.js';
import { fallingBlocks } from './falling-blocks/index.js';
import { marquee } from './marquee/index.js';
import { minesweeper } from './minesweeper/index.js';
import { othello } from './othello/index.js';
import { pong } from './pong/index.js';
import { snake } from './snake/index.js';
import { stacker } from './stacker/index.js';

/** In the menu's order. */
export const games: readonly Game[] = [othello, fallingBlocks, stacker, pong, minesweeper, snake, marquee, canvas];
