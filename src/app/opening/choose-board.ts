// Which board a game is played on: a real one, flashed first if it needs that and the user agrees, or the virtual Uno.
import { type BoardName, boards, defaultBoard } from '../../boards/index.js';
import { ArcadeError } from '../../core/errors.js';
import { isNetworkAddress } from '../../core/network-address.js';
import { listed, printable } from '../../core/text.js';
import { rigToEmulate } from '../../emulator/stand-in.js';
import type { OpenBoard } from '../../link/connection/find-board.js';
import { blamesFirmware, BoardError } from '../../link/connection/port-errors.js';
import { stockBaudRate } from '../../link/firmata/protocol.js';
import { partsNeeding, type Rig } from '../../rig/rig.js';
import type { Notify } from '../../store/storage.js';
import { askForRig, defaultRig } from './choose-rig.js';
import { flash } from './flash.js';
import {
  type BoardOptions,
  closeAtEnd,
  type OpeningContext,
  type NoBoard,
  type OpenedBoard,
  openCommandBoard,
  openVirtualBoard,
  virtualFirmware,
} from './open-board.js';
import { boardsOn, rigOnBoard, withBoardNamed } from './which-board.js';

export interface ChosenBoard extends OpenedBoard {
  readonly rig: Rig;
  /** Whether the rig has been moved from its own board to a virtual one of another kind. */
  readonly isStandIn?: boolean;
  /** Why it is the virtual Uno, when that was not asked for. */
  readonly noBoard?: NoBoard;
}

/** After a flash. Only that port is opened, since another search would reset its neighbours again. */
async function reopen(port: string, options: BoardOptions, context: OpeningContext): Promise<OpenedBoard | NoBoard> {
  const found = await openCommandBoard({ ...options, port }, context);
  if (!('board' in found)) return { ...found, ports: await context.host.ports.list() };
  return { ...found, source: { ...found.source, isNamed: options.port !== undefined } };
}

/**
 * Opens a real board. One that fails for want of Firmata is offered it, and then tried once more.
 * `suspend` clears the screen for that, where a game is on it.
 */
export async function openOrFlash(
  options: BoardOptions,
  rig: Rig | undefined,
  context: OpeningContext,
  suspend = (ask: () => Promise<boolean>): Promise<boolean> => ask(),
): Promise<OpenedBoard | NoBoard> {
  const { dialogue } = context;
  const opened = await openCommandBoard(options, context);
  if ('board' in opened) return opened;
  const found = await withBoardNamed(opened, rig, context.host.ports);
  // What flash writes talks at the stock rate.
  if (options.baud && options.baud !== stockBaudRate) return found;
  if (!dialogue.isInteractive || !(found.problem instanceof BoardError)) return found;
  const { path, problem, details } = found.problem;
  if (!blamesFirmware(problem) || isNetworkAddress(path) || details.otherBoard) return found;

  const fault = details.query
    ? `runs a Firmata that leaves the ${details.query} query unanswered`
    : 'is not running Firmata, which the games need';
  const offer = (): Promise<boolean> => {
    dialogue.print(`The board on ${printable(path)} ${fault}.`);
    return flash({ port: path, wait: options.wait, board: rig?.board ?? defaultBoard, async release() {} }, context);
  };
  try {
    if (!(await suspend(offer))) return found;
  } catch (error) {
    if (error instanceof ArcadeError) return { ...found, problem: error };
    throw error;
  }
  return reopen(path, options, context);
}

/** Whether nothing that is known of the board rules out the firmware for the rig's. */
function mayTakeFirmware({ port }: OpenBoard, possible: readonly BoardName[], rig: Rig): boolean {
  const { processor, firmware } = boards[rig.board];
  const isSure = possible.every((board) => boards[board].processor === processor);
  return isSure && firmware.stock !== undefined && !isNetworkAddress(port.path);
}

/** Offers the stock firmware to a board whose own cannot drive the rig. Gives whether its port has been closed. */
async function offerUpgrade(
  board: OpenBoard,
  possible: readonly BoardName[],
  rig: Rig,
  { wait }: BoardOptions,
  context: OpeningContext,
  notify: Notify,
): Promise<boolean> {
  const { dialogue } = context;
  const { port, boardInfo } = board;
  const undriven = boardInfo.hasPixels ? [] : partsNeeding(rig, 'node-pixel');
  if (undriven.length === 0 || !dialogue.isInteractive || !mayTakeFirmware(board, possible, rig)) return false;
  dialogue.print(`The board runs ${boardInfo.firmwareName}, which cannot drive the rig's ${listed(undriven)}.`);
  try {
    return await flash({ port: port.path, wait, board: rig.board, release: () => port.close() }, context);
  } catch (error) {
    if (!(error instanceof ArcadeError)) throw error;
    // The old firmware is still there if nothing was written. If not, the virtual Uno stands in.
    notify(error.message);
    await port.close();
    return true;
  }
}

/**
 * The board to play on and how it is wired, asking whatever must be asked before any pin is driven. That is the named
 * port, the virtual Uno if that is asked for, and otherwise a plugged-in board or failing that the virtual one.
 */
export async function chooseBoard(
  options: BoardOptions,
  known: Rig | undefined,
  context: OpeningContext,
  notify: Notify,
): Promise<ChosenBoard> {
  const { host } = context;
  async function useVirtual(given: Rig, noBoard?: NoBoard): Promise<ChosenBoard> {
    if (noBoard && options.port !== undefined) throw noBoard.problem;
    const rig = rigToEmulate(given, notify);
    const opened = await openVirtualBoard(options, rig, context);
    closeAtEnd(opened, context);
    return { ...opened, rig, noBoard, isStandIn: rig !== given };
  }

  // A wrong --firmware is reported before any board is reset.
  virtualFirmware(host, options, known);
  if (options.virtual) return useVirtual(known ?? defaultRig(host));
  const found = await openOrFlash(options, known, context);
  if (!('board' in found)) return useVirtual(known ?? defaultRig(host), found);
  closeAtEnd(found, context);

  if (options.firmware !== undefined) {
    notify('--firmware chooses only what a virtual board runs. To change this board\'s, see "j5-arcade flash".');
  }
  const { path } = found.board.port;
  const possible = await boardsOn(found);
  const rig = known ? rigOnBoard(known, possible) : await askForRig(path, possible, context, notify);
  if (!(await offerUpgrade(found.board, possible, rig, options, context, notify))) return { ...found, rig };
  const upgraded = await reopen(path, options, context);
  if (!('board' in upgraded)) return useVirtual(rig, upgraded);
  closeAtEnd(upgraded, context);
  return { ...upgraded, rig };
}
