// Runs a game that a user wrote. The host reads the file and makes a bundle of it, and all the rest is here.
import { quoted } from '../core/text.js';
import { type Game, type GameOptions, Refusal } from '../engine/game.js';
import { hashOf, type RunContext } from '../engine/program.js';
import { games } from '../games/index.js';
import type { Bundle } from './bundle.js';
import { Copy, type GameHost } from './evaluate.js';
import { OwnInstance } from './instance.js';
import { located, Places, type Warn } from './mistakes.js';
import { checkParameters, ignoresSize, slipsIn } from './slips.js';
import { Source } from './source.js';

const mostWarnings = 10;
const silent = { warn() {}, playSound() {} };
const loaded = new WeakMap<object, { readonly bundle: Bundle; readonly places: Places }>();

/** The code that a user's game was made from, which another thread can run too. Undefined for any other game. */
export const bundleOf = ({ program }: Game): Bundle | undefined => program && loaded.get(program)?.bundle;

/** What a user's game threw, with the place in their files. Undefined for any other game. */
export function mistakeIn({ program }: Game, error: unknown): Error | undefined {
  return program && loaded.get(program)?.places.explain(error);
}

/** Each thing is said once for each time that the file is saved. */
function warner(places: Places): (context: RunContext) => Warn {
  const told = new Set<string>();
  return (context) => (message, place) => {
    if (context.isUnseen() || told.has(message) || told.size >= mostWarnings) return;
    told.add(message);
    context.notify(located(place?.() ?? places.ofError(new Error()), message));
  };
}

/** The game in a bundle. If there is something wrong with it, this throws a `Mistake`. */
export function loadOwnGame(bundle: Bundle, host: GameHost): Game {
  const source = new Source(bundle);
  const places = new Places(source);
  try {
    // This copy is never played. It has the game's name and pictures, for the menu.
    const copy = new Copy(source, host, { seed: 0, tick: () => 0, now: Date.now, isUnseen: () => false }, silent);
    // It would share that game's high scores and its save.
    if (games.some(({ name }) => name === copy.game.name)) {
      const fix = 'name' in copy.exported ? 'Give yours another name.' : 'Give your file another name.';
      throw new Refusal(`There is a game called ${quoted(copy.game.name)} already. ${fix}`);
    }
    checkParameters(copy, places);
    const slips = slipsIn(copy, source, places);
    const file = { source, places, host, ignoresSize: ignoresSize(copy.game, copy, source) };
    const warnIn = warner(places);
    const instance = (context: RunContext): OwnInstance => {
      const warn = warnIn(context);
      for (const { message, place } of slips) warn(message, () => place);
      return new OwnInstance(file, context, warn);
    };
    const program = { source: hashOf(bundle.code).toString(16), ignoresClock: !/\bDate\b/.test(bundle.code), instance };
    loaded.set(program, { bundle, places });
    return { ...copy.game, program };
  } catch (error) {
    throw places.explain(error);
  }
}

/** A copy for `work`. Its top-level variables start as those of the run with these options did. */
export function loadForWork(bundle: Bundle, host: GameHost, { seed = 0, startMs = 0 }: Partial<GameOptions>): Game {
  let isLoading = true;
  const moment = { seed, tick: () => 0, now: () => startMs, isUnseen: () => isLoading };
  const { game, surroundings } = new Copy(new Source(bundle), host, moment, silent);
  isLoading = false;
  surroundings.isReal = true;
  return game;
}
