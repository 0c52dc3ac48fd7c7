// `add` and `remove`.
import { type GameSource, isNamedAfter, stemOf, withNames } from '../../app/game-sources.js';
import { ArcadeError, messageOf, reasonFor, UsageError } from '../../core/errors.js';
import { listed, nearest, printable, quoted } from '../../core/text.js';
import { commandOf, titleOf } from '../../engine/game.js';
import { games } from '../../games/index.js';
import { findGames, isScriptName, mostGames } from '../../hosts/node/menu/find-games.js';
import { copyOf, KeptGames, type NamedSource } from '../../hosts/node/menu/kept-games.js';
import { GameFile } from '../../hosts/node/own-game/game-file.js';
import { sprigName } from '../../sprig/header.js';
import { describeFailure } from '../failure.js';

const mostToldOneByOne = 12;
const progressEvery = 100;
const say = (line: string): void => console.log(printable(line));

function load(path: string, name: string): Promise<GameFile> {
  const file = new GameFile(path);
  file.name = name;
  return file.load().then(() => file);
}

/** Gives what to tell the user. */
async function keep(kept: KeptGames, source: NamedSource, commands: readonly string[]): Promise<string> {
  const { name, path } = source;
  const { game, paths } = await load(path, name);
  const title = game ? titleOf(game) : source.title;
  const copy = await copyOf({ ...source, title }, paths);
  if (await kept.has(copy)) return `${quoted(title)} is in the menu already.`;
  const check = (copied: string): Promise<unknown> =>
    load(copied, name).catch((cause: unknown) => {
      const fix = 'Have it import every file that it needs.';
      throw new ArcadeError(`A copy of ${path} does not work by itself. ${fix}\n${messageOf(cause)}`, { cause });
    });
  try {
    const older = await kept.add(name, copy, source.ownName === sprigName(path) ? undefined : check);
    const isTypable = /^[\w-]+$/.test(name) && !commands.includes(name.toLowerCase());
    const how = isTypable ? `Choose it in the menu, or run: j5-arcade ${name}` : 'Choose it in the menu.';
    if (!older) return `Added ${quoted(title)}. ${how}`;
    return `Replaced ${quoted(title)}. The old one is in ${older}: to have both, give one another title.`;
  } catch (cause) {
    if (cause instanceof ArcadeError) throw cause;
    throw new KeepingError(printable(`Cannot write to ${kept.folder}: ${reasonFor(cause)}.`), { cause });
  }
}

/** It would stop every other game too. */
class KeepingError extends ArcadeError {}

/** A different game may have the name already. It is taken for a newer version only if the titles agree too. */
function namedBeside(others: readonly NamedSource[], sources: readonly GameSource[]): NamedSource[] {
  const titles = new Map(others.map(({ name, title }) => [name.toLowerCase(), title]));
  const named = withNames(sources);
  const taken = new Set(named.map(({ name }) => name.toLowerCase()));
  return named.map((source) => {
    const isFree = (name: string): boolean => {
      const title = titles.get(name.toLowerCase());
      // A game with no title goes by its file's name, and its copy by the game's.
      const isUntitled = source.isUntitled ?? source.title === stemOf(source.path);
      return title === undefined || title === source.title || (title === name && isUntitled);
    };
    let { name } = source;
    for (let count = 2; !isFree(name) || (name !== source.name && taken.has(name)); count++) {
      name = `${source.name}-${count}`;
    }
    taken.add(name.toLowerCase());
    return { ...source, name };
  });
}

/** Copies games into the data folder. One that is broken is reported, and does not stop the rest. */
export async function add(paths: readonly string[], dataDir: string, commands: readonly string[]): Promise<void> {
  const kept = new KeptGames(dataDir);
  const before = kept.list(console.error);
  const sources = namedBeside(before, findGames(paths, console.error));
  if (new Set([...before, ...sources].map(({ name }) => name)).size > mostGames) {
    throw new UsageError(`The menu takes ${mostGames} games, and has ${before.length}. Remove some, or add fewer.`);
  }
  let failures = 0;
  for (const [done, source] of sources.entries()) {
    if (done % progressEvery === 0 && sources.length > progressEvery)
      say(`Trying and copying: ${done} of ${sources.length}...`);
    try {
      const news = await keep(kept, source, commands);
      if (sources.length <= mostToldOneByOne || news.startsWith('Replaced')) say(news);
    } catch (error) {
      if (error instanceof KeepingError) throw error;
      failures++;
      console.error(describeFailure(error, false));
    }
  }
  const count = sources.length - failures;
  if (sources.length > mostToldOneByOne) say(`${count} games are in the menu. "j5-arcade list" shows them.`);
  if (failures === 0) return;
  throw new ArcadeError(
    sources.length === 1 ? 'It was not added.' : `${failures} of the ${sources.length} games were not added.`,
  );
}

function keptCalled(word: string, all: readonly NamedSource[]): NamedSource {
  const typed = word.toLowerCase();
  const ways: ((game: NamedSource) => boolean)[] = [
    ({ name }) => name.toLowerCase() === typed,
    ({ title }) => title.toLowerCase() === typed,
    ({ name }) => [stemOf(typed), sprigName(word)].includes(name.toLowerCase()),
    ({ name }) => isScriptName(word) && isNamedAfter(name, word),
  ];
  const [found, ...others] = ways.map((way) => all.filter(way)).find(({ length }) => length > 0) ?? [];
  if (found && others.length === 0) return found;
  if (found) {
    const names = [found, ...others].slice(0, mostToldOneByOne).map(({ name }) => quoted(name));
    throw new UsageError(`Several games are called ${quoted(word)}. Name one: ${listed(names)}.`);
  }
  const ours = games.find((game) => [commandOf(game), titleOf(game).toLowerCase()].includes(typed));
  if (ours) throw new UsageError(`${titleOf(ours)} is built in, and cannot be removed.`);
  const names = all.map(({ name }) => name);
  const meant = nearest(word, names);
  const fix = meant ? `Did you mean ${quoted(meant)}?` : '"j5-arcade list" shows those that you have.';
  throw new UsageError(`You have added no game called ${quoted(word)}. ${fix}`);
}

export async function remove(words: readonly string[], dataDir: string): Promise<void> {
  const kept = new KeptGames(dataDir);
  const all = kept.list(console.error);
  for (const { name, title } of new Set(words.map((word) => keptCalled(word, all)))) {
    const place = await kept.remove(name).catch((cause: unknown) => {
      throw new ArcadeError(printable(`Cannot remove ${name} from ${kept.folder}: ${reasonFor(cause)}.`), { cause });
    });
    say(`Removed ${quoted(title)}. Its scores are kept, and its file is in ${place}.`);
  }
}
