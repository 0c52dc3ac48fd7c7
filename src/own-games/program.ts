// What a user's game is to the engine, whether its code runs here or in a sandbox.
import { quoted } from '../core/text.js';
import { type Game, Refusal } from '../engine/game.js';
import { hashOf, type Instance, type Program, type RunContext } from '../engine/program.js';
import { soundNames, tuneNames } from '../engine/sounds.js';
import { games } from '../games/index.js';
import type { LoadedFile } from './instance.js';
import { located, type Place, type Places, type Warn } from './mistakes.js';
import type { Outline } from './outline.js';
import { ignoresSize, slipsIn } from './slips.js';
import { warner } from './warnings.js';

export interface Runner {
  instance(file: LoadedFile, context: RunContext, warn: Warn): Instance;
  /** Hears of each warning that the player is given. */
  onWarning?(place: Place, message: string): void;
}

/** `game` and `outline` are those of a copy that is never played. */
export function programOf(game: Game, outline: Outline, places: Places, runner: Runner): Program {
  // It would share that game's high scores and its save.
  if (games.some(({ name }) => name === game.name)) {
    const fix = outline.given.includes('name') ? 'Give yours another name.' : 'Give your file another name.';
    throw new Refusal(`There is a game called ${quoted(game.name)} already. ${fix}`);
  }
  const { source } = places;
  const slips = slipsIn(game, outline, places);
  const file: LoadedFile = {
    script: source.script,
    ignoresSize: ignoresSize(game, outline, source),
    readsState: /\bstate\./.test(places.text),
    names: { sound: soundNames({ game, games }), tune: tuneNames({ game, games }) },
  };
  const warnIn = warner<RunContext>((message, clue, context) => {
    const place = places.of(clue);
    context.notify(located(place, message));
    runner.onWarning?.(place, message);
  });
  return {
    // Of what the user wrote, so that it does not depend on what compiled it, or on an editor's line endings.
    source: hashOf(places.texts.join('\n').replaceAll('\r\n', '\n')).toString(16),
    ignoresClock: !/\bDate\b/.test(source.bundle.code),
    instance(context) {
      const warn = warnIn(context);
      for (const { message, place } of slips) warn(message, { place });
      return runner.instance(file, context, warn);
    },
  };
}
