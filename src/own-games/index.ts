// Runs a game that a user wrote. The host reads the file and makes a bundle of it, and all the rest is here.
import type { Engine } from '../engine/engine.js';
import type { Game, GameOptions } from '../engine/game.js';
import type { Bundle } from './bundle.js';
import { copyForMenu, copyForWork, type GameHost } from './evaluate.js';
import { OwnInstance } from './instance.js';
import { Places } from './mistakes.js';
import { outlineOf } from './outline.js';
import { programOf } from './program.js';
import { Source } from './source.js';

const loaded = new WeakMap<object, { readonly bundle: Bundle; readonly places: Places }>();

/** The code that a user's game was made from, which another thread can run too. Undefined for any other game. */
export const bundleOf = ({ program }: Game): Bundle | undefined => program && loaded.get(program)?.bundle;

/** What stopped the engine, with the place in the user's files if the game was theirs. */
export function explainFailure(error: unknown, { phase, game }: Pick<Engine, 'phase' | 'game'>): unknown {
  const program = phase === 'failed' ? game?.program : undefined;
  return (program && loaded.get(program)?.places.explain(error)) ?? error;
}

/** The game in a bundle. If there is something wrong with it, this throws a `Mistake`. */
export function loadOwnGame(bundle: Bundle, host: GameHost): Game {
  const source = new Source(bundle);
  const places = new Places(source);
  try {
    const copy = copyForMenu(source.script, host);
    const program = programOf(copy.game, outlineOf(copy, source.script), places, {
      instance: (file, context, warn) => new OwnInstance(file, host, context, warn),
    });
    loaded.set(program, { bundle, places });
    return { ...copy.game, program };
  } catch (error) {
    throw places.explain(error);
  }
}

/** A copy for `work`, from a bundle that has crossed to another thread. */
export function loadForWork(bundle: Bundle, host: GameHost, options: Partial<GameOptions>): Game {
  return copyForWork(new Source(bundle).script, host, options).game;
}
