import { atMost, wallClock } from '../../core/clock.js';
import { Connection } from '../../link/connection/connection.js';
import { ArcadeConsole, type ConsoleSetup } from '../console.js';
import type { ChosenBoard } from './choose-board.js';
import type { OpeningContext } from './open-board.js';

// The user's last writes are cut to 10 s of the wire, which they may have to share with the displays.
const mostExitMs = 25_000;

/** The console on a board. When the lifetime ends, its game is saved, its parts go dark and its port is closed. */
export async function openConsole(
  { source, board, uno, rig }: ChosenBoard,
  { host, lifetime }: Pick<OpeningContext, 'host' | 'lifetime'>,
  setup: Omit<ConsoleSetup, 'rig' | 'connection' | 'uno' | 'storage' | 'worker'>,
): Promise<ArcadeConsole> {
  const connection = await Connection.to(source, board, lifetime.signal);
  lifetime.atEnd(() => connection.close());
  const { storage, workers } = host;
  const arcade = await ArcadeConsole.open({ ...setup, rig, connection, uno, storage, worker: workers.game() });
  lifetime.atEnd(() => arcade.flush(), { hasTimeLimit: false });
  lifetime.atEnd(() => arcade.close(), { mayWaitFor: () => atMost(wallClock, mostExitMs, arcade.exit()) });
  return arcade;
}
