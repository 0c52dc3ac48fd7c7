import type { PortProvider } from '../../base/port.js';
import type { BoardError } from '../../board/port-errors.js';
import type { Rig } from '../../rig/rig.js';
import { defaultRig } from './choose-rig.js';
import { firmwareFile } from '../../rig/firmware-file.js';
import type { Lifetime } from '../lifetime.js';
import { userFolder, type BoardOptions } from '../options.js';
import { reachRealBoard, reachVirtualBoard, type NoBoard, type ReachedBoard } from './reach-board.js';

export interface ChosenBoard extends ReachedBoard {
  /** Why it is the virtual Uno, when that was not asked for. */
  readonly noBoard?: NoBoard;
}

export interface BoardContext {
  readonly provider: PortProvider;
  readonly lifetime: Lifetime;
  /** A chance to put a board right, after which it is tried once more. */
  mend?(problem: BoardError): Promise<boolean>;
}

/** The named port, the virtual Uno if that is asked for, and otherwise a plugged-in board or failing that the virtual one. */
export async function chooseBoard(
  options: BoardOptions,
  rig: Rig | undefined,
  { provider, lifetime, mend }: BoardContext,
): Promise<ChosenBoard> {
  const { signal } = lifetime;
  const firmware = firmwareFile(options.firmware ?? 'stock', userFolder(), rig?.board === 'nano' ? 'nano' : 'uno');
  const keep = (reached: ReachedBoard): ReachedBoard => {
    lifetime.atEnd(() => reached.uno?.stop());
    lifetime.atEnd(() => reached.board.port.close());
    return reached;
  };
  const virtual = async (): Promise<ReachedBoard> =>
    keep(await reachVirtualBoard(rig ?? defaultRig(), firmware, signal));

  if (options.virtual) return virtual();
  const reach = (): Promise<ReachedBoard | NoBoard> => reachRealBoard(provider, options.port, signal);
  let found = await reach();
  if (!('board' in found) && found.problem && (await mend?.(found.problem))) found = await reach();
  if ('board' in found) return keep(found);
  if (options.port !== undefined) throw found.problem;
  return { ...(await virtual()), noBoard: found };
}
