import { randomInt } from 'node:crypto';
import { accessSync, constants, statSync } from 'node:fs';
import { keepRecording, loadUnfinished, startGame, startReplay } from '../../app/begin.js';
import type { ArcadeConsole } from '../../app/console.js';
import { InputSource } from '../../app/input.js';
import { chooseBoard } from '../../app/opening/choose-board.js';
import { chosenRig } from '../../app/opening/choose-rig.js';
import { openConsole } from '../../app/opening/open-console.js';
import { VirtualFallback } from '../../app/opening/virtual-fallback.js';
import { wallClock } from '../../core/clock.js';
import { UsageError } from '../../core/errors.js';
import { Lifetime } from '../../core/lifetime.js';
import { listed, printable, quoted } from '../../core/text.js';
import type { Game, Settings } from '../../engine/game.js';
import type { Recording } from '../../engine/recording.js';
import { MenuGames } from '../../hosts/node/menu/menu-games.js';
import { GameFile } from '../../hosts/node/own-game/game-file.js';
import { packageFile } from '../../hosts/node/package-files.js';
import { checkReplayTarget, writeReplay } from '../../hosts/node/replay-file.js';
import { userFolder } from '../../hosts/node/storage.js';
import * as library from '../../index.js';
import { explainFailure } from '../../own-games/index.js';
import { openOtherBoard, type OtherBoard } from '../../peer/open.js';
import { playAgainst } from '../../peer/play.js';
import { replScope } from '../../repl/globals.js';
import { displaysOfRig, type Rig } from '../../rig/rig.js';
import { FrontEnd } from '../../ui/terminal/front-end.js';
import { openBrowser, serveWebView } from '../../ui/web/web-view.js';
import { commandContext, quitOnSignals } from '../context.js';
import { describeFailure } from '../failure.js';
import { largestSeed, type PlayOptions, settingsFrom } from '../options.js';

/** What to open on. With none of these it is the menu. */
export interface Playing {
  readonly game?: Game;
  /** For a game that must know the displays first. */
  makeGame?(arcade: ArcadeConsole): Promise<Game>;
  readonly settings?: Settings;
  readonly recording?: Recording;
  /** Where a user's own game comes from. */
  readonly file?: GameFile;
  /** Why that file gave no game. */
  readonly mistake?: unknown;
  /** Files and folders of games for the menu. */
  readonly paths?: readonly string[];
  /** The name of one of the user's games in the menu. */
  readonly listed?: string;
  /** For a game between two boards. */
  readonly otherBoard?: OtherBoard;
}

function checkDisplay({ display }: PlayOptions, rig: Rig): void {
  const ids = [...displaysOfRig(rig).map(({ id }) => id), 'web'];
  if (display === undefined || ids.includes(display)) return;
  throw new UsageError(
    `The rig ${quoted(rig.name)} has no ${display}. Use --display ${listed(ids)}, or another --rig.`,
  );
}

function checkScript({ load }: PlayOptions): void {
  if (load === undefined) return;
  let cause: unknown;
  try {
    accessSync(load, constants.R_OK);
    if (!statSync(load).isDirectory()) return;
  } catch (error) {
    cause = error;
  }
  throw new UsageError(`Cannot read ${printable(load)}. Give --load a JavaScript or TypeScript file.`, { cause });
}

async function begin(
  arcade: ArcadeConsole,
  { game, settings, recording, file, mistake, otherBoard, listed }: Playing,
  { resume, record }: PlayOptions,
  lifetime: Lifetime,
): Promise<void> {
  const { engine, setup } = arcade;
  if (recording) {
    for (const recorded of recording) await engine.catalogue.load(recorded.game);
    return startReplay(arcade, recording);
  }
  if (record !== undefined) lifetime.atEnd(keepRecording(arcade, record, writeReplay), { hasTimeLimit: false });
  if (otherBoard) return playAgainst(otherBoard, arcade);
  if (file) {
    // Files are saved by the wall's clock, whether or not the board's is running.
    lifetime.atEnd(file.follow(engine, wallClock, setup.notify));
    arcade.on('tick', ({ failure }) => failure && setup.notify('Waiting for the next save.'));
  }
  if (mistake) return engine.fail(mistake);
  const chosen = listed === undefined ? game : await engine.catalogue.load(listed);
  if (resume && !chosen) await loadUnfinished(arcade);
  startGame(arcade, { game: chosen, settings, resume });
}

async function playUntilQuit(options: PlayOptions, playing: Playing, lifetime: Lifetime): Promise<void> {
  const { stdin, stdout, stderr, env } = process;
  const frontEnd = new FrontEnd({
    ...{ stdin, stdout, stderr, env },
    view: () => arcade.view,
    send: (message) => keyboard.send(message),
    onQuit: () => lifetime.quit(),
  });
  const notify = (message: string): void => frontEnd.notice(message);
  quitOnSignals(lifetime, process, () => frontEnd.isSigintAnEcho);
  lifetime.atEnd(() => frontEnd.close());

  checkScript(options);
  if (options.record !== undefined) checkReplayTarget(options.record);
  const menuGames = new MenuGames(options.dataDir, playing.paths ?? [], notify);
  const { host, dialogue } = commandContext(options, lifetime);
  const { storage } = host;
  const known = await chosenRig(host, options, notify);
  if (known) checkDisplay(options, known);
  const settings = settingsFrom(options);
  const twoBoards = { settings, clock: wallClock, storage, lifetime, notify };
  const otherBoard = await openOtherBoard(playing.game, options, twoBoards);
  const opening = { host, lifetime, dialogue: { ...dialogue, isInteractive: frontEnd.isInteractive } };
  if (frontEnd.isInteractive && !options.virtual) stdout.write('Looking for a board...\n');
  const chosen = await chooseBoard(options, known, opening, notify);
  const { uno, noBoard, rig, isStandIn } = chosen;
  checkDisplay(options, rig);

  const { seed = randomInt(largestSeed), classic, display } = options;
  const ownGame = playing.file?.game;
  const arcade: ArcadeConsole = await openConsole(chosen, opening, {
    ...{ seed, classic, display, notify },
    settings: { ...settings, ...otherBoard?.rules.settings },
    ownGame,
    // The file that is being worked on takes the place of a copy that was added.
    listings: menuGames.listings.filter(({ name }) => name !== ownGame?.name),
    records: options.record !== undefined,
    isMuted: options.mute,
    print: (line) => frontEnd.print(line),
    ask: frontEnd.isInteractive ? (question, withdrawn) => frontEnd.offer(question, withdrawn) : undefined,
    onFailure: (error) => notify(describeFailure(explainFailure(error, arcade.engine), options.debug ?? false)),
  });
  const keyboard = new InputSource(arcade, 'terminal');
  const isRigKnown = known !== undefined;
  if (noBoard)
    new VirtualFallback(noBoard, {
      ...opening,
      arcade,
      frontEnd,
      notify,
      wait: options.wait,
      baud: options.baud,
      isRigKnown,
      isStandIn,
    });

  const game = (await playing.makeGame?.(arcade)) ?? playing.game;
  lifetime.atEnd(menuGames.follow(arcade, wallClock));
  await begin(arcade, { ...playing, game, otherBoard }, options, lifetime);
  const stopServing = await serveWebView(arcade, {
    ...options,
    folder: packageFile('dist', 'web'),
    openBrowser: frontEnd.isInteractive ? openBrowser : undefined,
  });
  lifetime.atEnd(stopServing);
  arcade.start();
  frontEnd.start({
    ...replScope(arcade, {
      log: (text) => console.log(text),
      inject: (values) => frontEnd.inject(values),
      quit: () => lifetime.quit(),
      files: host.files,
      library,
    }),
    startAt: !uno && arcade.parts.controls.length > 0 ? 'prompt' : 'game',
    load: options.load,
  });
  await lifetime.ended;
}

/** Plays a game, or opens the menu, until the user quits. */
export function play(options: PlayOptions, playing: Playing = {}): Promise<void> {
  // So that paths typed at the prompt start where the user is.
  process.chdir(userFolder());
  const lifetime = new Lifetime();
  return lifetime.run(() => playUntilQuit(options, playing, lifetime));
}

/** Plays a user's own game. A file with a mistake in it still opens the console, which waits for the next save. */
export async function playOwnGame(path: string, options: PlayOptions): Promise<void> {
  const file = new GameFile(path);
  const loaded = await file.load().then(
    (game) => ({ game }),
    (mistake: unknown) => ({ mistake }),
  );
  return play(options, { file, ...loaded });
}
