// All that the console needs of the place where it runs. Each folder in src/hosts fills it in.
import type { BoardName } from '../boards/index.js';
import type { ReadFile } from '../core/intel-hex.js';
import type { PortProvider } from '../core/port.js';
import type { VirtualUno } from '../emulator/virtual-uno.js';
import type { WorkRequest } from '../engine/game-run.js';
import type { Command } from '../engine/input.js';
import type { Animation, PictureRequest } from '../pictures/request.js';
import type { Rig } from '../rig/rig.js';
import type { Notify, Storage } from '../store/storage.js';

export interface Host {
  readonly ports: PortProvider;
  readonly storage: Storage;
  readonly workers: Workers;
  readonly assets: Assets;
  readonly files: NamedFiles;
  /** The operating system, as Node names it. A command for the user to paste is quoted for its shell. */
  readonly platform: string;
}

/** What runs away from the game loop. Whoever starts one stops it. */
export interface Workers {
  game(): GameWorker;
  /** `firmware` is a path from `files.firmware`. */
  virtualUno(options: { readonly rig?: Rig; readonly firmware?: string }): Promise<VirtualUno>;
}

/** Does a game's slow work, such as finding the computer's move. */
export interface GameWorker {
  /** Abandons any earlier work, whose promise may never settle. */
  run(work: WorkRequest): Promise<Command>;
  close(): void;
}

/** The files that ship with the package, by paths such as `hardware/console.yaml`. */
export interface Assets {
  read(path: string): Uint8Array;
}

/** What `--rig` and `--firmware` name: a file that ships with the package, or the user's. A wrong name is a UsageError. */
export interface NamedFiles {
  rig(nameOrPath: string, notify?: Notify): Rig;
  /** The path of the .hex file that "stock", "arcade" or a path means. */
  firmware(nameOrPath: string, board: BoardName): string;
  /** A PNG, a JPEG or a GIF, decoded away from the game loop. */
  picture(path: string, request: PictureRequest): Promise<Animation>;
  readonly read: ReadFile;
}
