import type { Port, PortInfo, PortProvider } from '../base/port.js';
import { stockBaudRate } from './firmata.js';
import type { Greeting } from './greeting.js';
import { bootloaderMs, handshake } from './handshake.js';
import { openingError } from './port-errors.js';
import { knownBoard, likelyBoards } from './usb-ids.js';

// Ports with known USB ids get this head start, and every port has still been tried within ten seconds.
const headStartMs = 2500;

export interface OpenBoard {
  readonly port: Port;
  readonly greeting: Greeting;
}

/** Opens one port and shakes hands. Rejects with a BoardError, having closed the port. */
export async function openBoard(provider: PortProvider, path: string, signal: AbortSignal): Promise<OpenBoard> {
  signal.throwIfAborted();
  const port = await provider.open(path, stockBaudRate).catch((cause: unknown) => {
    throw openingError(path, cause);
  });
  try {
    return { port, greeting: await handshake(port, provider.clock, { quietMs: bootloaderMs, signal }) };
  } catch (error) {
    await port.close();
    throw error;
  }
}

/**
 * Tries every port that looks like a board, side by side so that a silent one hides no other, and keeps the first to
 * answer. Undefined when none looks like one; when none answers, it rejects as the likeliest did.
 */
export async function findBoard(
  provider: PortProvider,
  ports: readonly PortInfo[],
  signal: AbortSignal,
): Promise<OpenBoard | undefined> {
  const candidates = likelyBoards(ports);
  if (candidates.length === 0) return undefined;

  const search = new AbortController();
  const stop = (): void => search.abort(signal.reason);
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();
  const open = ({ path }: PortInfo): Promise<OpenBoard> => openBoard(provider, path, search.signal);

  const known = candidates.filter(knownBoard).map(open);
  const headStart = new Promise<void>((resolve) => {
    const cancel = provider.clock.after(headStartMs, resolve);
    void Promise.allSettled(known).then(cancel).then(resolve);
  });
  const others = candidates.filter((port) => !knownBoard(port)).map((port) => headStart.then(() => open(port)));
  const attempts = [...known, ...others];
  let found: OpenBoard | undefined;
  try {
    // Aborting at once stops the others before they open their ports.
    found = await Promise.any(attempts.map((attempt) => attempt.then((board) => (search.abort(), board))));
    return found;
  } catch (error) {
    throw error instanceof AggregateError ? error.errors[0] : error;
  } finally {
    signal.removeEventListener('abort', stop);
    for (const result of await Promise.allSettled(attempts)) {
      if (result.status === 'fulfilled' && result.value !== found) await result.value.port.close();
    }
  }
}
