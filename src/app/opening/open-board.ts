// Opening a real or a virtual board, as a game, the tools and the library all do.
import { type BoardName, emulatedBoard } from '../../boards/index.js';
import type { Dialogue } from '../../core/dialogue.js';
import { ArcadeError, UsageError } from '../../core/errors.js';
import type { Lifetime } from '../../core/lifetime.js';
import { isNetworkAddress, parseNetworkAddress } from '../../core/network-address.js';
import type { PortInfo, PortProvider } from '../../core/port.js';
import { printable } from '../../core/text.js';
import type { VirtualUno } from '../../emulator/virtual-uno.js';
import {
  type BaudRateMemory,
  type BoardSource,
  findBoard,
  openBoard,
  type OpenBoard,
  waitMsOf,
} from '../../link/connection/find-board.js';
import { BoardError } from '../../link/connection/port-errors.js';
import { usualBaudRates } from '../../link/firmata/protocol.js';
import type { Rig } from '../../rig/rig.js';
import { BaudRates } from '../../store/baud-rates.js';
import type { Host } from '../host.js';

export interface BoardOptions {
  readonly port?: string;
  readonly virtual?: boolean;
  /** "stock", "arcade" or a .hex file. */
  readonly firmware?: string;
  /** A shipped rig's name, or a file. */
  readonly rig?: string;
  /** How many seconds a slow board may take to answer. */
  readonly wait?: number;
  /** The only baud rate to try. */
  readonly baud?: number;
}

export interface FlashChoice {
  readonly board: BoardName;
  readonly firmware?: string;
}

/** As much talk as opening a board can take. */
export type BoardDialogue = Pick<
  Dialogue,
  'isInteractive' | 'print' | 'progressBar' | 'confirm' | 'confirmDestructive' | 'choose'
>;

/** Where a command runs, who answers its questions, and when it ends. */
export interface OpeningContext {
  readonly host: Host;
  readonly dialogue: BoardDialogue;
  /** Given where no command line can say. `isSure` is whether the port's USB ids name the board. */
  askWhatToFlash?(likely: BoardName, isSure: boolean): Promise<FlashChoice>;
  readonly lifetime: Pick<Lifetime, 'signal' | 'atEnd'>;
}

export interface CommandContext extends OpeningContext {
  readonly dialogue: Dialogue;
}

/** A board that has shaken hands. None of its pins has been driven. */
export interface OpenedBoard {
  readonly source: BoardSource;
  readonly board: OpenBoard;
  /** Only for the virtual one. */
  readonly uno?: VirtualUno;
}

export interface NoBoard {
  readonly ports: readonly PortInfo[];
  /** What was wrong with the port that looked most like a board, or with flashing it. */
  readonly problem?: ArcadeError;
}

/** The board on the named port, or with none named whichever is plugged in. */
export async function openRealBoard(
  local: PortProvider,
  { port, wait, baud }: BoardOptions,
  signal: AbortSignal,
  baudRates?: BaudRateMemory,
): Promise<OpenedBoard | NoBoard> {
  const isNamed = port !== undefined;
  const isOnNetwork = isNamed && isNetworkAddress(port);
  if (isOnNetwork) parseNetworkAddress(port);
  if (isOnNetwork && baud) throw new UsageError('A board on the network has no baud rate. Leave that out.');
  const provider = (isOnNetwork && local.network) || local;
  const source = { provider, isNamed, waitMs: waitMsOf({ wait }), baudRate: baud, baudRates };
  const ports = isNamed ? [] : await provider.list();
  try {
    const board = await (isNamed
      ? openBoard(provider, port, signal, source)
      : findBoard(provider, ports, signal, source));
    return board ? { source, board } : { ports };
  } catch (error) {
    if (error instanceof BoardError) return { ports, problem: error };
    throw error;
  }
}

/** The same for a command, which remembers each board's baud rate in the data folder. */
export function openCommandBoard(
  options: BoardOptions,
  { host, dialogue, lifetime }: OpeningContext,
): Promise<OpenedBoard | NoBoard> {
  const baudRates = new BaudRates(host.storage, usualBaudRates, (news) => dialogue.print(news));
  return openRealBoard(host.ports, options, lifetime.signal, baudRates);
}

/** The .hex file that the virtual Uno is to run. */
export const virtualFirmware = (host: Host, { firmware = 'stock' }: BoardOptions, rig: Rig | undefined): string =>
  host.files.firmware(firmware, emulatedBoard(rig?.board));

export async function openVirtualBoard(
  options: BoardOptions,
  rig: Rig,
  { host, lifetime }: OpeningContext,
): Promise<OpenedBoard> {
  const firmware = virtualFirmware(host, options, rig);
  const waitMs = waitMsOf(options);
  const uno = await host.workers.virtualUno({ rig, firmware });
  try {
    const [port] = await uno.list();
    const board = await openBoard(uno, port?.path ?? '', lifetime.signal, { waitMs });
    return { source: { provider: uno, isNamed: false, waitMs }, board, uno };
  } catch (cause) {
    await uno.stop();
    if (!(cause instanceof BoardError)) throw cause;
    const problem = `${printable(firmware)} does not speak Firmata at 57600 baud on the ${uno.title}.`;
    throw new ArcadeError(`${problem} Use "--firmware stock", or a rig for the board that it was built for.`, {
      cause,
    });
  }
}

export function closeAtEnd({ board, uno }: OpenedBoard, { lifetime }: OpeningContext): void {
  lifetime.atEnd(() => uno?.stop());
  lifetime.atEnd(() => board.port.close());
}
