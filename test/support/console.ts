import { ArcadeConsole, type ConsoleSetup } from '../../src/app/console.js';
import type { VirtualUno, VirtualUnoOptions } from '../../src/emulator/virtual-uno.js';
import { textPicture } from '../../src/graphics/text-picture.js';
import { loadPicture } from '../../src/hosts/node/picture-file.js';
import { firmwareFile, loadRig } from '../../src/hosts/node/rig-files.js';
import { folderStorage } from '../../src/hosts/node/storage.js';
import { startVirtualUno } from '../../src/hosts/node/virtual-uno.js';
import { Connection } from '../../src/link/connection/connection.js';
import { openBoard } from '../../src/link/connection/find-board.js';
import { replScope } from '../../src/repl/globals.js';
import type { Rig } from '../../src/rig/rig.js';

interface Options extends Partial<Omit<ConsoleSetup, 'rig'>> {
  dataDir: string;
  /** Left out, it opens on the menu. */
  game?: unknown;
  rig?: string | Rig;
  /** What is really on the board, if that is not the rig. */
  wired?: Rig;
  firmware?: string;
  adapter?: VirtualUnoOptions['adapter'];
  boot?: VirtualUnoOptions['boot'];
  pace?: VirtualUnoOptions['pace'];
  /** Runs before the port is opened, to switch faults on. */
  prepare?(uno: VirtualUno): void;
}

/** A game's slow work is done on the spot, so that it takes none of a stepped board's time. */
export const inlineWorker = {
  async run({ game, request }) {
    // Its time limit goes by how often it looks, so that it finds the same answer on any computer.
    let nowMs = 0;
    return game.work(request, () => nowMs++);
  },
  close() {},
};

/** The whole console but for its terminal, on a virtual Uno whose time passes only while a test waits on `uno`. */
export async function startConsole({
  game,
  rig = 'console',
  wired,
  firmware = 'stock',
  adapter,
  boot,
  pace = 'stepped',
  prepare,
  dataDir,
  ...setup
}: Options) {
  const wiring = typeof rig === 'string' ? loadRig(rig, '.') : rig;
  const uno = await startVirtualUno({
    rig: wired ?? wiring,
    firmware: firmwareFile(firmware, '.', wiring.board),
    adapter,
    boot,
    pace,
  });
  prepare?.(uno);
  const { signal } = new AbortController();
  const [{ path }] = await uno.list();
  const board = await uno.runUntilSettled(openBoard(uno, path, signal));
  const connection = await uno.runUntilSettled(Connection.to({ provider: uno, isNamed: false }, board, signal));
  const notices: string[] = [];
  const printed: string[] = [];
  const failures: unknown[] = [];
  const arcade = await ArcadeConsole.open({
    rig: wiring,
    connection,
    uno,
    worker: inlineWorker,
    storage: folderStorage(dataDir),
    seed: 1,
    notify: (message) => notices.push(message),
    print: (line) => printed.push(line),
    onFailure: (error) => failures.push(error),
    ...setup,
  });
  if (game) arcade.engine.play(game);
  arcade.start();
  return {
    uno,
    arcade,
    connection,
    notices,
    printed,
    failures,
    /** The prompt's `globals` and the rest of its scope. What they print goes to `printed`. */
    ...replScope(arcade, { log: (text) => printed.push(text), inject() {}, files: { picture: loadPicture } }),
    idle: () => uno.runUntilSettled(arcade.idle()),
    /** What the chip model shows, as text. */
    picture: (name: 'matrix' | 'pixels' | 'oled') =>
      textPicture(uno.picture(name), Math.floor((arcade.shown(name)?.fullLevel ?? 255) / 2)),
    /** Quits as the program does. The last pictures can still be read. */
    async stop() {
      await uno.runUntilSettled(arcade.close().then(() => connection.close())).finally(() => uno.stop());
      await arcade.flush();
    },
  };
}
