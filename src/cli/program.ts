import { Command, Option } from 'commander';
import { existsSync } from 'node:fs';
import { reasonFor, UsageError } from '../core/errors.js';
import { decodeText, nearest, printable, quoted } from '../core/text.js';
import { commandOf, type Settings } from '../engine/game.js';
import { games } from '../games/index.js';
import { packageVersion } from '../hosts/node/package-files.js';
import { readLimited } from '../hosts/node/read-limited.js';
import { scalings } from '../pictures/request.js';
import type { ExportOptions } from './commands/export.js';
import type { Playing } from './commands/play.js';
import type { ReplayOptions } from './commands/replay.js';
import type { ShowOptions } from './commands/show.js';
import { addHardwareTools } from './hardware-tools.js';
import {
  commonOptions,
  type CommonOptions,
  consoleOptions,
  optionFrom,
  optionsOf,
  playOptions,
  type PlayOptions,
  userPath,
} from './options.js';

/** Settings of npm's own, which an .npmrc puts in the environment whatever was typed. */
const npmsOwn = ['--version', '--yes'];

/**
 * The options that npm has kept for itself. It does that when the `--` is missing, as it is after PowerShell has
 * dropped it, and leaves each behind in the environment.
 */
export function swallowedOptions(flags: readonly string[], env: NodeJS.ProcessEnv): string[] {
  if (env['npm_lifecycle_event'] !== 'start' || env['npm_package_name'] !== 'j5-arcade') return [];
  const names = new Set(Object.keys(env).map((name) => name.toLowerCase()));
  return flags.filter(
    (flag) => !npmsOwn.includes(flag) && names.has(`npm_config_${flag.slice(2).replaceAll('-', '_')}`),
  );
}

function swallowedMessage(swallowed: readonly string[]): string {
  return (
    `npm kept ${swallowed.join(' and ')} for itself. Put "--" before the arguments: npm start -- othello ${swallowed[0]} ...\n` +
    'In PowerShell, which drops the "--", run: npm.cmd start -- ...'
  );
}

// Each command is loaded when it is run, so that `--help` does not wait for Johnny-Five.
const play = async (options: PlayOptions, playing?: Playing): Promise<void> =>
  (await import('./commands/play.js')).play(options, playing);

function withOptions(command: Command, options: readonly Option[]): Command {
  for (const option of [...options, ...commonOptions()]) command.addOption(option);
  return command;
}

function addGames(program: Command): void {
  program.commandsGroup('Games:');
  for (const game of games) {
    const command = program.command(commandOf(game)).description(game.summary ?? '');
    const { words } = game.commandLine ?? {};
    withOptions(command, [...optionsOf(game), ...playOptions()]);
    if (words) command.argument(`<${words.name}...>`);
    command.action(() => play(command.opts<PlayOptions>(), { game, settings: words?.read(command.args) }));
  }
}

const largestTextBytes = 1_000_000;

function readUserText(name: string): string | undefined {
  if (name.trim() === '' || !existsSync(userPath(name))) return undefined;
  try {
    const bytes = readLimited(userPath(name), largestTextBytes);
    if (bytes.length > largestTextBytes)
      throw new Error('it is over 1 MB. Copy the part that you want to another file');
    return decodeText(bytes);
  } catch (cause) {
    throw new UsageError(`Cannot read ${quoted(name)}: ${reasonFor(cause)}.`, { cause });
  }
}

const commandNames = (program: Command): string[] => program.commands.map((command) => command.name());

function addTools(program: Command): void {
  const tool = (usage: string, description: string, options: readonly Option[] = []): Command =>
    withOptions(program.command(usage).description(description), options);

  program.commandsGroup('Tools:');
  tool('list [words...]', 'Print the games and their controls, or search your own').action(
    async (words: string[], { dataDir }: CommonOptions) => (await import('./commands/list.js')).list(words, dataDir),
  );
  tool('add <files...>', 'Keep games of your own, or a folder of them, in the menu').action(
    async (files: string[], { dataDir }: CommonOptions) =>
      (await import('./commands/keep.js')).add(files.map(userPath), dataDir, commandNames(program)),
  );
  tool('remove <names...>', 'Take a game that you added out of the menu').action(
    async (names: string[], { dataDir }: CommonOptions) => (await import('./commands/keep.js')).remove(names, dataDir),
  );
  tool('scores [game]', 'Print the high scores').action(async (game: string | undefined, options: CommonOptions) =>
    (await import('./commands/scores.js')).scores({ ...options, game }),
  );
  addHardwareTools(tool);
  tool('export', 'Write the whole console as one page that needs no server', [
    new Option('--rig <name-or-file>', 'the rig that it starts with'),
  ])
    .argument('<page>', 'such as arcade.html', userPath)
    .argument('[games...]', 'games of your own to put in it, or a folder of them')
    .action(async (path: string, files: string[], options: ExportOptions) =>
      (await import('./commands/export.js')).exportPage(path, files.map(userPath), options),
    );
  tool('replay', 'Play a file that --record wrote, or draw it as a GIF', [
    new Option('--gif <file>', 'draw it as an animation, with no board').argParser(userPath),
    new Option('--game <file>', 'the game that was played, or its folder, if it is your own').argParser(userPath),
    ...consoleOptions(),
  ])
    .argument('<file>', 'the replay', userPath)
    .action(async (path: string, options: ReplayOptions) =>
      (await import('./commands/replay.js')).replay(path, options),
    );
  tool('show', 'Show a PNG, a JPEG or an animated GIF', [
    optionFrom({
      flags: '--scaling <how>',
      description: 'blend pixels or keep them square (default: crisp for pixel art)',
      choices: scalings,
    }),
    ...consoleOptions(),
  ])
    .argument('<file>', 'the picture')
    .action(async (path: string, options: ShowOptions) => (await import('./commands/show.js')).show(path, options));
  tool('new <name>', 'Write a small game of your own to NAME.js or NAME.ts').action(async (name: string) =>
    (await import('./commands/new.js')).newGame(name),
  );
  for (const { usage, alias, description, options, run } of games.flatMap(
    ({ commandLine }) => commandLine?.tools ?? [],
  )) {
    tool(usage, description, options.map(optionFrom))
      .alias(alias)
      .allowUnknownOption()
      .action((words: string[], settings: Settings) =>
        run(words, settings, console.log, () => performance.now(), readUserText),
      );
  }
}

function unknownCommand(word: string, known: readonly string[]): UsageError {
  const file = ['.ts', '.js'].map((ending) => word + ending).find((name) => existsSync(userPath(name)));
  const meant = file ?? nearest(word, known);
  const fix = meant ? `Did you mean ${quoted(meant)}?` : 'Run "j5-arcade --help" to list them.';
  return new UsageError(`There is no game or command ${quoted(word)}. ${fix}`);
}

/** Words that are no command: a game's file, a game that has been added, or files and folders for the menu. */
async function playWords(words: readonly string[], options: PlayOptions, program: Command): Promise<void> {
  const [word, ...others] = words;
  if (word === undefined) return play(options);
  if (/\.(png|jpe?g|gif)$/i.test(word)) {
    throw new UsageError(`There is no game or command ${quoted(word)}. Did you mean ${quoted(`show ${word}`)}?`);
  }
  const isPath = /[/\\.*]/.test(word);
  if (!isPath) {
    const { KeptGames } = await import('../hosts/node/menu/kept-games.js');
    const kept = new KeptGames(options.dataDir).names;
    const listed = kept.find((name) => name.toLowerCase() === words.join(' ').toLowerCase());
    if (listed !== undefined) return play(options, { listed });
    if (!existsSync(userPath(word))) throw unknownCommand(word, [...commandNames(program), ...kept]);
  }
  const { isFolder, isScriptName } = await import('../hosts/node/menu/find-games.js');
  const path = userPath(word);
  const isOneGame = others.length === 0 && isScriptName(word) && !word.includes('*') && !isFolder(path);
  if (isOneGame) return (await import('./commands/play.js')).playOwnGame(path, options);
  if (others.length === 0 && !word.includes('*') && !existsSync(path) && !/[/\\]$/.test(word)) {
    throw unknownCommand(word, commandNames(program));
  }
  return play(options, { paths: words.map(userPath) });
}

function buildProgram(): Command {
  const program = new Command('j5-arcade')
    .description('An Arduino games console whose games run on your laptop. With no game, it opens a menu of them.')
    .usage('[game, tool, ./your-game.js or ./folder] [options]')
    .version(packageVersion())
    .exitOverride()
    .enablePositionalOptions()
    .helpCommand(false)
    // Without the other spellings of a name, or the "[options]" that every command has.
    .configureHelp({ subcommandTerm: (command) => `${command.name()} ${command.usage()}`.replace(' [options]', '') })
    .configureOutput({
      outputError: (text, write) => write(`${text.trimEnd().split('\n').map(printable).join(' ')}\n`),
    })
    .showHelpAfterError('Add --help to see what it takes.');
  addGames(program);
  addTools(program);
  return withOptions(program, playOptions())
    .argument('[files...]')
    .action((words: string[], options: PlayOptions) => playWords(words, options, program));
}

/** Options may come before the command, and the command in any case or as two words. Commander wants it first and exact. */
function commandFirst(args: readonly string[], program: Command, options: readonly Option[]): string[] {
  const takesValue = (arg: string | undefined): boolean =>
    options.some(({ long, required }) => required && long === arg);
  const at = args.findIndex((arg, index) => !arg.startsWith('-') && !takesValue(args[index - 1]));
  const word = args[at]?.toLowerCase();
  if (word === 'help') return commandFirst([...args.toSpliced(at, 1), '--help'], program, options);
  const names = commandNames(program);
  const hyphenated = `${word}-${args[at + 1]?.toLowerCase()}`;
  if (names.includes(hyphenated)) return [hyphenated, ...args.toSpliced(at, 2)];
  return word !== undefined && names.includes(word) ? [word, ...args.toSpliced(at, 1)] : [...args];
}

/** Runs one command line. A wrong call is a UsageError, or a CommanderError that has already been printed. */
export async function runProgram(args: readonly string[], env: NodeJS.ProcessEnv = process.env): Promise<void> {
  const program = buildProgram();
  const options = [program, ...program.commands].flatMap((command) => command.options);
  const flags = new Set(options.flatMap(({ long }) => long ?? []));
  const swallowed = swallowedOptions([...flags], env);
  if (swallowed.length > 0) throw new UsageError(swallowedMessage(swallowed));
  await program.parseAsync(commandFirst(args, program, options), { from: 'user' });
}
