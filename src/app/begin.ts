// The ways to start the console off: a new game, a saved one or a replay.
import { ArcadeError, messageOf } from '../core/errors.js';
import { printable } from '../core/text.js';
import type { Game, Settings } from '../engine/game.js';
import type { Recording, Snapshot } from '../engine/recording.js';
import type { ArcadeConsole } from './console.js';

/** The save of that game, or else the newest of any game in the menu. */
function unfinished(
  { engine: { catalogue }, saves }: ArcadeConsole,
  game: string | undefined,
  isAsked: boolean,
): { name: string; saved: Snapshot } | undefined {
  const names =
    game === undefined ? saves.games.filter((name) => catalogue.loaded(name) ?? catalogue.listing(name)) : [game];
  const all = names.flatMap((name) => {
    const saved = saves.get(name)?.latest;
    return saved ? { name, saved } : [];
  });
  // A game that only ran by itself is worth no mention, and comes after any that was played.
  return all.find(({ saved }) => !saved.isUnplayed) ?? (isAsked ? all[0] : undefined);
}

/** Loads the game that `--resume` by itself would carry on, if that is one of the user's. */
export async function loadUnfinished(arcade: ArcadeConsole): Promise<void> {
  const found = unfinished(arcade, undefined, true);
  if (found) await arcade.engine.catalogue.load(found.name);
}

/**
 * Carries on the saved game of that name, or the newest of all, if asked to. Otherwise it mentions that there is one.
 * Says whether a game was resumed.
 */
function resumeOrMention(arcade: ArcadeConsole, game: string | undefined, isAsked: boolean): boolean {
  const {
    engine,
    setup: { notify },
  } = arcade;
  const found = unfinished(arcade, game, isAsked);
  const { catalogue } = engine;
  const called = (name: string): string =>
    printable(catalogue.listing(name)?.title ?? catalogue.loaded(name)?.alias ?? name);
  if (!found) {
    const unlisted = game ? undefined : arcade.saves.games.find((name) => arcade.saves.get(name)?.latest);
    const hint = unlisted ? ` ${called(unlisted)} has one, but is not in the menu: name its file too.` : '';
    if (isAsked) notify(`There is no unfinished game${game ? ` of ${called(game)}` : ''} to resume.${hint}`);
    return false;
  }
  if (!isAsked) {
    const how = game ? 'pause and choose Saved game' : 'choose it in the menu';
    notify(`There is an unfinished game of ${called(found.name)}. Start with --resume to carry it on, or ${how}.`);
    return false;
  }
  try {
    engine.restore(found.saved);
    return true;
  } catch (cause) {
    const message = `The saved game of ${called(found.name)} cannot be resumed. Start without --resume for a new one.`;
    throw new ArcadeError(message, { cause });
  }
}

/** Writes the replay as each game ends, so that a crash loses only the last. Gives what writes it for the last time. */
export function keepRecording(
  arcade: ArcadeConsole,
  path: string,
  writeReplay: (path: string, recording: Recording) => Promise<void>,
): () => Promise<void> {
  const { engine, setup } = arcade;
  const write = (): Promise<void> => writeReplay(path, engine.recording);
  let written = Promise.resolve();
  arcade.on('tick', ({ hasEnded }) => {
    if (hasEnded) written = written.then(write).catch((error: unknown) => setup.notify(messageOf(error)));
  });
  return async () => {
    if (engine.recording.length === 0)
      return setup.notify(`No game was played, so ${printable(path)} was not written.`);
    await (written = written.then(write));
    setup.notify(`Recorded to ${printable(path)}. "j5-arcade replay" plays it.`);
  };
}

/** Starts a replay. A script has no status line, so the end is announced. */
export function startReplay(arcade: ArcadeConsole, recording: Recording): void {
  const { engine, setup } = arcade;
  engine.replay(recording);
  arcade.on('tick', function announceEnd() {
    if (engine.phase !== 'ended') return;
    arcade.off('tick', announceEnd);
    setup.notify('The replay has ended. Restart plays it again.');
  });
}

/** With no game it stays on the menu, unless there is one to resume. */
export function startGame(
  arcade: ArcadeConsole,
  { game, settings, resume = false }: { game?: Game; settings?: Settings; resume?: boolean },
): void {
  const isResumed = resumeOrMention(arcade, game?.name, resume);
  if (game && !isResumed) arcade.engine.play(game, settings);
}
