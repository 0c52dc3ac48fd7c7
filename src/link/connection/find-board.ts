import type { Clock } from '../../core/clock.js';
import { isNetworkAddress } from '../../core/network-address.js';
import { asNativeUsb, isUart, type Port, type PortInfo, type PortProvider } from '../../core/port.js';
import { stockBaudRate, usualBaudRates } from '../firmata/protocol.js';
import type { BoardInfo } from './board-info.js';
import { bootloaderMs, handshake, type HandshakeOptions } from './handshake.js';
import { blamesFirmware, BoardError, openingError } from './port-errors.js';
import { areTwins, likelyBoards, portNamed } from './port-list.js';
import { hasNativeUsb, isKnownProduct, otherBoardOn, usualBaudRateOn } from './usb-ids.js';

// Ports with known USB ids get this head start, so that a doubtful one is often never opened.
const headStartMs = 2500;
// Time for a bootloader, and for Firmata to blink its version.
const secondRateMs = 6000;

/** Which rate last worked on each port, so that it is tried first. */
export interface BaudRateMemory {
  recall(port: PortInfo): Promise<number | undefined>;
  remember(port: PortInfo, baudRate: number): Promise<void>;
}

export interface OpenOptions {
  /** How long the board may take to answer, where the user has said. */
  readonly waitMs?: number;
  /** The only rate to try, where the user has said. */
  readonly baudRate?: number;
  readonly baudRates?: BaudRateMemory;
}

export interface BoardSource extends OpenOptions {
  readonly provider: PortProvider;
  /** Whether the user named the port. A board that was found may come back under another name. */
  readonly isNamed: boolean;
}

export interface OpenBoard {
  readonly port: Port;
  readonly boardInfo: BoardInfo;
}

/** `--wait` and `wait` are in seconds. */
export const waitMsOf = ({ wait }: { readonly wait?: number }): number | undefined => wait && wait * 1000;

/** Opens a port, or if it is busy the same chip's other name. Rejects with a BoardError. */
export async function openPort(
  provider: PortProvider,
  path: string,
  baudRate: number,
  signal?: AbortSignal,
): Promise<Port> {
  try {
    return await provider.open(path, baudRate, signal);
  } catch (cause) {
    signal?.throwIfAborted();
    const error = openingError(path, cause);
    if (error.problem !== 'busy') throw error;
    const ports = await provider.list();
    const port = await portNamed(provider, path, ports);
    const twin = port && ports.find((other) => areTwins(port, other));
    if (!twin) throw error;
    return provider.open(twin.path, baudRate).catch(() => Promise.reject(error));
  }
}

/** For a port that could not try its second rate during the handshake. If this fails too, the first failure stands. */
async function reopenAtOtherRate(
  port: Port,
  listing: PortInfo | undefined,
  clock: Clock,
  options: HandshakeOptions,
  failure: unknown,
): Promise<BoardInfo> {
  const { otherBaudRate, giveUpMs = secondRateMs, signal } = options;
  const problem = failure instanceof BoardError ? failure.problem : undefined;
  // Reset by the opening, Firmata announces itself at any rate. Only behind an adapter may a board not have been reset.
  const isInDoubt = problem === 'garbled' || (problem === 'silent' && !(listing && usualBaudRateOn(listing)));
  if (!isUart(port) || !port.reopensToChangeRate || !otherBaudRate || !isInDoubt) throw failure;
  const firstRate = port.baudRate;
  try {
    await port.setBaudRate(otherBaudRate);
    return await handshake(port, clock, { ...options, giveUpMs, otherBaudRate: firstRate });
  } catch (error) {
    signal.throwIfAborted();
    throw error instanceof BoardError && !['silent', 'garbled'].includes(error.problem) ? error : failure;
  }
}

/** Opens one port and shakes hands. Rejects with a BoardError, having closed the port. */
export async function openBoard(
  provider: PortProvider,
  path: string,
  signal: AbortSignal,
  { waitMs, baudRate, baudRates }: OpenOptions = {},
): Promise<OpenBoard> {
  signal.throwIfAborted();
  const opened = await openPort(provider, path, baudRate ?? stockBaudRate, signal);
  let listing: PortInfo | undefined;
  try {
    // Only now, so that it is looked up while the board starts.
    listing = (await portNamed(provider, path, await provider.list())) ?? { path };
    const port = hasNativeUsb(listing) ? asNativeUsb(opened) : opened;
    if (isUart(port) && !baudRate) {
      const likelyRate = (await baudRates?.recall(listing)) ?? usualBaudRateOn(listing) ?? port.baudRate;
      // If the adapter now refuses it, both usual rates are tried as if nothing had been known.
      if (likelyRate !== port.baudRate) await Promise.allSettled([port.setBaudRate(likelyRate)]);
    }
    const otherBaudRate = isUart(port) && !baudRate ? usualBaudRates.find((rate) => rate !== port.baudRate) : undefined;
    // Opening resets only a board behind a serial line, so no other has a bootloader to keep quiet for.
    const mayBeBooting = Number.isFinite(port.bytesPerSecond);
    const options = { quietMs: mayBeBooting ? bootloaderMs : 0, giveUpMs: waitMs, mayBeBooting, otherBaudRate, signal };
    const boardInfo = await handshake(port, provider.clock, options).catch((error: unknown) =>
      reopenAtOtherRate(port, listing, provider.clock, options, error),
    );
    if (isUart(port) && otherBaudRate === port.baudRate) await baudRates?.remember(listing, port.baudRate);
    return { port, boardInfo };
  } catch (error) {
    await opened.close();
    if (!(error instanceof BoardError && blamesFirmware(error.problem)) || isNetworkAddress(path)) throw error;
    const details = {
      ...error.details,
      baudRate,
      hasNativeUsb: hasNativeUsb(listing),
      otherBoard: otherBoardOn(listing),
    };
    throw new BoardError(error.problem, error.path, error.cause, details);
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
  options?: OpenOptions,
): Promise<OpenBoard | undefined> {
  const candidates = likelyBoards(ports);
  if (candidates.length === 0) return undefined;

  const search = new AbortController();
  const stop = (): void => search.abort(signal.reason);
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();
  const open = ({ path }: PortInfo): Promise<OpenBoard> => openBoard(provider, path, search.signal, options);

  const known = candidates.filter(isKnownProduct).map(open);
  const headStart = new Promise<void>((resolve) => {
    const cancel = provider.clock.after(headStartMs, resolve);
    void Promise.allSettled(known).then(cancel).then(resolve);
  });
  const others = candidates.filter((port) => !isKnownProduct(port)).map((port) => headStart.then(() => open(port)));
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
