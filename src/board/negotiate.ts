import type { Clock } from '../base/clock.js';
import { stockDialect, type Dialect } from './dialect.js';
import type { OpenBoard } from './find-board.js';
import { Status } from './firmata.js';

/** Readies a board that has just shaken hands, and says how it is to be spoken to from now on. */
export async function negotiate({ port, greeting }: OpenBoard, clock: Clock, signal: AbortSignal): Promise<Dialect> {
  signal.throwIfAborted();
  // A board that does not reset on opening, such as a Leonardo, still has the last program's pin modes.
  if (!greeting.hasJustBooted) port.write(Uint8Array.of(Status.systemReset));
  void clock;
  return stockDialect;
}
