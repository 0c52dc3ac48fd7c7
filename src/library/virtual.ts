import { checkOptionNames, refuse } from '../core/checks.js';
import { rigToEmulate } from '../emulator/stand-in.js';
import type { VirtualUno as Uno } from '../emulator/virtual-uno.js';
import type { DisplayName } from '../engine/game.js';
import { firmwareFile, loadRig } from '../hosts/node/rig-files.js';
import { startVirtualUno } from '../hosts/node/virtual-uno.js';
import { rigFromObject } from '../rig/read.js';

export interface VirtualUnoOptions {
  /** Its board and its parts: a shipped rig's name, a rig file, or an object with a rig file's keys. */
  readonly rig?: string | object;
  /** `'stock'` (the default), `'arcade'`, or the path of a .hex file that was built for its board. */
  readonly firmware?: string;
  /** Its USB chip: `'16u2'` (the default) as on a genuine Uno, `'ch340'` as on most clones, or `'ftdi'`. A Leonardo has none. */
  readonly adapter?: '16u2' | 'ch340' | 'ftdi';
  /** `'realtime'`, the default, runs by itself. In `'stepped'`, time passes only while something waits for it. */
  readonly pace?: 'realtime' | 'stepped';
  /** Decides the noise, the floating pins and what the chips hold at power-on. */
  readonly seed?: number;
  /** Hears which board stands in, if the rig's is not emulated. Default: `console.warn`. */
  readonly onNotice?: (message: string) => void;
}

/** An emulated Uno, Nano, Mega or Leonardo that runs real firmware, with a model of each of a rig's parts on its pins. */
export type VirtualUno = Pick<
  Uno,
  | 'stop'
  | 'run'
  | 'until'
  | 'drivePin'
  | 'setAnalog'
  | 'pin'
  | 'onEdge'
  | 'setButton'
  | 'tapButton'
  | 'setPot'
  | 'setJoystick'
  | 'turnEncoder'
  | 'setTilt'
  | 'sendRemote'
  | 'picture'
  | 'buzzerHertz'
  | 'faults'
> & {
  /** Inside the listener, `picture(display)` is the picture of that moment. */
  onPicture(listener: (display: Exclude<DisplayName, 'web'>, atMs: number) => void): () => void;
};

/** Starts the rig's board, or an Uno. Pass it to `connect({ virtual })` for a Johnny-Five board, and `stop()` it at the end. */
export async function virtualUno(options: VirtualUnoOptions = {}): Promise<VirtualUno> {
  checkOptionNames('virtualUno', options, ['rig', 'firmware', 'adapter', 'pace', 'seed', 'onNotice']);
  const { rig: wiring, firmware = 'stock', adapter, pace, seed, onNotice = console.warn } = options;
  if (typeof onNotice !== 'function') refuse('"onNotice"', 'a function', onNotice);
  if (typeof firmware !== 'string') refuse('The firmware', "'stock', 'arcade' or a path", firmware);
  const folder = process.cwd();
  const given = typeof wiring === 'string' ? loadRig(wiring, folder) : wiring && rigFromObject(wiring, 'virtualUno');
  const rig = given && rigToEmulate(given, onNotice);
  // The rigs that it reads name no other displays than the published ones.
  return startVirtualUno({
    rig,
    firmware: firmwareFile(firmware, folder, rig?.board),
    adapter,
    pace,
    seed,
  }) as Promise<VirtualUno>;
}
