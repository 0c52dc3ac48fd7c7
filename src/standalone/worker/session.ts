// The console from its start until it quits: what src/cli/commands/play.ts is in Node.
import { startGame } from '../../app/begin.js';
import type { ArcadeConsole } from '../../app/console.js';
import type { Host } from '../../app/host.js';
import { chooseBoard } from '../../app/opening/choose-board.js';
import { chosenRig } from '../../app/opening/choose-rig.js';
import { openConsole } from '../../app/opening/open-console.js';
import { boards, emulatedBoard } from '../../boards/index.js';
import { messageOf } from '../../core/errors.js';
import type { Lifetime } from '../../core/lifetime.js';
import { parseRig } from '../../rig/read.js';
import type { Rig } from '../../rig/rig.js';
import type { Notify } from '../../store/storage.js';
import { keepUpToDate, Tabs } from '../../ui/web/tabs.js';
import type { PageSide, StartOptions } from '../protocol.js';
import { pageDialogue } from './dialogue.js';
import { listGames } from './games.js';

export interface SessionContext {
  readonly host: Host;
  readonly page: PageSide;
  readonly lifetime: Lifetime;
}

/** The saved rig, or else the page's. On the virtual board a wrong one does no harm, so there the console starts anyway. */
async function rigOf({ contents, port }: StartOptions, host: Host, notify: Notify): Promise<Rig | undefined> {
  const forgiven = (error: unknown): undefined => {
    if (port !== undefined) throw error;
    notify(messageOf(error));
  };
  const saved = await chosenRig(host, {}, notify).catch(forgiven);
  try {
    return saved ?? (contents.rig === undefined ? undefined : parseRig(contents.rig, "this page's rig", notify));
  } catch (error) {
    return forgiven(error);
  }
}

/** The console's view goes to `view`, and the player's input comes from it. */
export async function openSession(
  options: StartOptions,
  view: MessagePort,
  { host, page, lifetime }: SessionContext,
): Promise<ArcadeConsole> {
  const notify = (text: string): void => page.log({ text, kind: 'notice' });
  const onFailure = (error: unknown): void => page.log({ text: messageOf(error), kind: 'error' });
  const dialogue = pageDialogue(page);
  const opening = { host, dialogue, lifetime };
  const [rig, listings] = await Promise.all([
    rigOf(options, host, notify),
    listGames(options.contents.games, host.storage, notify),
  ]);
  const { port, firmware = boards[emulatedBoard(rig?.board)].firmware.arcade ? 'arcade' : 'stock' } = options;
  const board = await chooseBoard(port === undefined ? { virtual: true, firmware } : { port }, rig, opening, notify);
  const arcade = await openConsole(board, opening, {
    ...{ listings, notify, onFailure },
    seed: Math.floor(Math.random() * 2 ** 32),
    print: (text) => page.log({ text, kind: 'output' }),
    ask: dialogue.offer,
  });
  try {
    const game = options.game === undefined ? undefined : await arcade.engine.catalogue.load(options.game);
    if (game) startGame(arcade, { game, resume: options.resume && arcade.saves.get(game.name)?.latest !== undefined });
  } catch (error) {
    onFailure(error);
  }
  const tabs = new Tabs(arcade, onFailure);
  const tab = tabs.join((text) => view.postMessage(text));
  view.onmessage = ({ data }: MessageEvent<string>) => tab.receive(data);
  keepUpToDate(tabs, arcade);
  arcade.start();
  return arcade;
}
