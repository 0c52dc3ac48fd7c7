import type { Game } from '../engine/game.js';
import { loadSprigGame } from '../sprig/game.js';
export const loadConfinedGame = ({ name, text }: { name: string; text: string; fileName: string }): Promise<Game> =>
  loadSprigGame({ name, code: text, explain: (f) => f }) as Promise<Game>;
