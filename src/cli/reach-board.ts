import { ArcadeError } from '../base/errors.js';
import type { PortInfo, PortProvider } from '../base/port.js';
import { printable } from '../base/text.js';
import type { BoardSource } from '../board/connection.js';
import { findBoard, openBoard, type OpenBoard } from '../board/find-board.js';
import { BoardError } from '../board/port-errors.js';
import type { Rig } from '../rig/rig.js';
import { VirtualUno } from '../virtual/virtual-uno.js';

/** A board that has shaken hands. None of its pins has been driven. */
export interface ReachedBoard {
  readonly source: BoardSource;
  readonly board: OpenBoard;
  /** Only for the virtual one, which the caller stops. */
  readonly uno?: VirtualUno;
}

export interface NoBoard {
  readonly ports: readonly PortInfo[];
  /** What was wrong with the port that looked most like a board. */
  readonly problem?: BoardError;
}

export async function reachNamedBoard(
  provider: PortProvider,
  path: string,
  signal: AbortSignal,
): Promise<ReachedBoard> {
  return { source: { provider, isNamed: true }, board: await openBoard(provider, path, signal) };
}

export async function reachAnyBoard(provider: PortProvider, signal: AbortSignal): Promise<ReachedBoard | NoBoard> {
  const ports = await provider.list();
  try {
    const board = await findBoard(provider, ports, signal);
    return board ? { source: { provider, isNamed: false }, board } : { ports };
  } catch (error) {
    if (error instanceof BoardError) return { ports, problem: error };
    throw error;
  }
}

/** `firmware` is the path of a .hex file. */
export async function reachVirtualBoard(rig: Rig, firmware: string, signal: AbortSignal): Promise<ReachedBoard> {
  const uno = await VirtualUno.start({ rig, firmware });
  try {
    const [port] = await uno.list();
    return { source: { provider: uno, isNamed: false }, board: await openBoard(uno, port?.path ?? '', signal), uno };
  } catch (cause) {
    await uno.stop();
    if (!(cause instanceof BoardError)) throw cause;
    throw new ArcadeError(`${printable(firmware)} does not speak Firmata at 57600 baud. Use "--firmware stock".`, {
      cause,
    });
  }
}

const mostPortsNamed = 4;

export function noBoardBanner({ ports, problem }: NoBoard): string[] {
  const paths = ports.slice(0, mostPortsNamed).map(({ path }) => printable(path));
  if (ports.length > mostPortsNamed) paths.push(`${ports.length - mostPortsNamed} more`);
  return [
    `No board found, so this is the virtual Uno. Ports seen: ${paths.join(', ') || 'none'}.`,
    problem?.message ?? 'Likely causes: not plugged in, a charge-only cable, or no CH340 driver.',
  ];
}
