import type { PortProvider } from '../base/port.js';
import type { Rig } from '../rig/rig.js';
import { defaultRig } from './choose-rig.js';
import { firmwareFile } from './firmware-file.js';
import type { Lifetime } from './lifetime.js';
import { userFolder, type BoardOptions } from './options.js';
import { reachAnyBoard, reachNamedBoard, reachVirtualBoard, type NoBoard, type ReachedBoard } from './reach-board.js';

export interface ChosenBoard extends ReachedBoard {
  /** Why it is the virtual Uno, when that was not asked for. */
  readonly noBoard?: NoBoard;
}

/** The named port, the virtual Uno if that is asked for, and otherwise a plugged-in board or failing that the virtual one. */
export async function chooseBoard(
  options: BoardOptions,
  rig: Rig | undefined,
  { provider, lifetime }: { provider: PortProvider; lifetime: Lifetime },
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
  if (options.port !== undefined) return keep(await reachNamedBoard(provider, options.port, signal));
  const found = await reachAnyBoard(provider, signal);
  return 'board' in found ? keep(found) : { ...(await virtual()), noBoard: found };
}
