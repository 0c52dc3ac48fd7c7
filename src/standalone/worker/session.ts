// The console from its start until it quits: what src/cli/commands/play.ts is in Node.
import { startGame } from '../../app/begin.js';
import type { ArcadeConsole } from '../../app/console.js';
import { chooseBoard, type ChosenBoard } from '../../app/opening/choose-board.js';
import { chosenRig } from '../../app/opening/choose-rig.js';
import { openConsole } from '../../app/opening/open-console.js';
import { type BoardName, boards, emulatedBoard } from '../../boards/index.js';
import { messageOf } from '../../core/errors.js';
import type { Lifetime } from '../../core/lifetime.js';
import type { BrowserHost } from '../../hosts/browser/index.js';
import { parseRig } from '../../rig/read.js';
import type { Rig } from '../../rig/rig.js';
import type { Notify } from '../../store/storage.js';
import { keepUpToDate, Tabs } from '../../ui/web/tabs.js';
import type { PageSide, StartOptions } from '../protocol.js';
import { reportBoard } from './board-state.js';
import { type PageDialogue, pageDialogue } from './dialogue.js';
import type { PageGames } from './games.js';
import { askWhatToFlash, ifWiredSo, noteConfirmed, onceConfirmed, preparePort } from './real-board.js';

export interface SessionContext {
  readonly host: BrowserHost;
  readonly page: PageSide;
  readonly lifetime: Lifetime;
  readonly games: PageGames;
}

type Opening = Omit<SessionContext, 'page' | 'games'> & { readonly dialogue: PageDialogue };

/** The saved rig, or else the page's. On the virtual board a wrong one does no harm, so there the console starts anyway. */
async function rigOf(
  { contents, real }: StartOptions,
  { host }: Opening,
  notify: Notify,
): Promise<{ rig?: Rig; isSaved?: boolean }> {
  const forgiven = (error: unknown): undefined => {
    if (real) throw error;
    notify(messageOf(error));
  };
  const saved = await chosenRig(host, {}, notify).catch(forgiven);
  if (saved) return { rig: saved, isSaved: true };
  try {
    return { rig: contents.rig === undefined ? undefined : parseRig(contents.rig, "this page's rig", notify) };
  } catch (error) {
    return { rig: forgiven(error) };
  }
}

async function openBoard(options: StartOptions, opening: Opening, notify: Notify): Promise<ChosenBoard> {
  const { rig, isSaved } = await rigOf(options, opening, notify);
  const { real } = options;
  if (!real) {
    const firmware = boards[emulatedBoard(rig?.board)].firmware.arcade ? (options.firmware ?? 'arcade') : 'stock';
    return chooseBoard({ virtual: true, firmware }, rig, opening, notify);
  }
  const { dialogue, host } = opening;
  const context = {
    ...opening,
    askWhatToFlash: (likely: BoardName, isSure: boolean) => askWhatToFlash(dialogue, likely, isSure),
  };
  try {
    const port = await preparePort(real, host.ports, rig, context);
    const wired = rig && isSaved ? await onceConfirmed(opening, rig) : await ifWiredSo(dialogue, rig);
    const board = await chooseBoard({ port }, wired, context, notify);
    // Without one, the user has just been asked for a rig, and has confirmed that.
    await noteConfirmed(host, wired ?? (await chosenRig(host, {}, notify)));
    return board;
  } finally {
    await dialogue.showUnread();
  }
}

/** The console's view goes to `view`, and the player's input comes from it. */
export async function openSession(
  options: StartOptions,
  view: MessagePort,
  { host, page, lifetime, games }: SessionContext,
): Promise<ArcadeConsole> {
  const notify = (text: string): void => page.log({ text, kind: 'notice' });
  const onFailure = (error: unknown): void => page.log({ text: messageOf(error), kind: 'error' });
  const dialogue = pageDialogue(page);
  const opening = { host, dialogue, lifetime };
  const listings = await games.list();
  const board = await openBoard(options, opening, notify);
  const arcade = await openConsole(board, opening, {
    ...{ listings, notify, onFailure },
    records: true,
    seed: Math.floor(Math.random() * 2 ** 32),
    print: (text) => page.log({ text, kind: 'output' }),
    ask: dialogue.offer,
  });
  try {
    const game =
      options.game === undefined ? undefined : await arcade.engine.catalogue.load(games.listedName(options.game));
    if (game) startGame(arcade, { game, resume: options.resume && arcade.saves.get(game.name)?.latest !== undefined });
  } catch (error) {
    onFailure(error);
  }
  const tabs = new Tabs(arcade, onFailure);
  const tab = tabs.join((text) => view.postMessage(text));
  view.onmessage = ({ data }: MessageEvent<string>) => tab.receive(data);
  keepUpToDate(tabs, arcade);
  reportBoard(arcade, page);
  arcade.start();
  return arcade;
}
