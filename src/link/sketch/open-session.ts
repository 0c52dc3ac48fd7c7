import type { Clock } from '../../core/clock.js';
import { reopensToChangeRate, type UartPort } from '../../core/port.js';
import { bootloaderMs } from '../connection/handshake.js';
import { BoardError } from '../connection/port-errors.js';
import { readerFromBoard } from '../firmata/message-reader.js';
import { isSysex, type Message, Status, stockBaudRate, Sysex, sysex } from '../firmata/protocol.js';
import { decodeReport, decodeStatus, identityQuery, protocolVersion, type Report, Revision } from './codec.js';
import { open, ping } from './commands.js';
import { ArcadeDialect, paddedFrame } from './dialect.js';

// Both divide the board's clock exactly.
const fastRates = [500_000, 250_000];
const replyMs = 250;
const identityTries = 8;
// For the sketch to send its last bytes at the old rate and switch.
const switchMs = 3;
// The sketch gives up on a new rate after 400 ms.
const trialOverMs = 450;
// It gives a host that reopens its port 3 s, and then announces itself at the starting rate.
const reopenedTrialOverMs = 3200;
// Several USB packets' worth, in runs of every length.
const testPattern = Array.from({ length: 128 }, (_, index) => (index * 73) & 0xff);
// It takes this many intact frames in a row at the starting rate to show that the line itself is clean.
const controlFrames = 4;
const mostNoisyTries = 3;

/** Questions and answers on a port that nothing else is using yet. */
class Requester {
  #hear: ((message: Message) => void) | undefined;
  #stop: ((reason: unknown) => void) | undefined;
  #loss: Error | undefined;

  constructor(
    readonly port: UartPort,
    private readonly clock: Clock,
    private readonly signal: AbortSignal,
  ) {
    const reader = readerFromBoard();
    port.listen({
      data: (bytes) => reader.read(bytes).forEach((message) => this.#hear?.(message)),
      lost: (cause) => {
        this.#loss = new BoardError('unplugged', port.path, cause);
        this.#stop?.(this.#loss);
      },
    });
  }

  /** Sends bytes, and says whether a message that ends the wait came in time. */
  async ask(bytes: Message, isAnswer: (message: Message) => boolean, limitMs = replyMs): Promise<boolean> {
    this.signal.throwIfAborted();
    if (this.#loss) throw this.#loss;
    const abort = (): void => this.#stop?.(this.signal.reason);
    let cancelTimer = (): void => undefined;
    try {
      return await new Promise<boolean>((resolve, reject) => {
        this.#stop = reject;
        this.#hear = (message) => void (isAnswer(message) && resolve(true));
        this.signal.addEventListener('abort', abort);
        cancelTimer = this.clock.after(limitMs, () => resolve(false));
        if (bytes.length > 0) this.port.write(Uint8Array.from(bytes));
      });
    } finally {
      cancelTimer();
      this.signal.removeEventListener('abort', abort);
      this.#hear = this.#stop = undefined;
    }
  }

  /** Goes back to the rate that the port was opened at, which it can refuse only by having gone. */
  async restoreBaudRate(): Promise<void> {
    await this.port.setBaudRate(stockBaudRate).catch((cause: unknown) => {
      throw this.#loss ?? new BoardError('unplugged', this.port.path, cause);
    });
  }

  async pause(durationMs: number): Promise<void> {
    await this.ask([], () => false, durationMs);
  }
}

type Identity = Extract<Report, { kind: 'identity' }>;

/**
 * Every firmware answers a pin-state query, so an identity that has not come before that answer is not coming. The
 * handshake never asks one, so no late answer of its own can be taken for this.
 */
async function identify(requester: Requester, isExpected: boolean): Promise<Identity | undefined> {
  let identity: Identity | undefined;
  const isOver = (message: Message): boolean => {
    const report = decodeReport(message);
    if (report?.kind === 'identity') identity = report;
    return isSysex(message, Sysex.pinState);
  };
  // Asked twice, so that one spoilt byte does not hide the sketch.
  const question = [...identityQuery, ...identityQuery, ...sysex(Sysex.pinStateQuery, 0)];
  let answers = 0;
  for (let tries = 0; tries < identityTries; tries++) {
    if (await requester.ask(question, isOver)) answers++;
    // Three bytes alone reach even a board whose rate is too far out to read a run of them.
    else if (!identity && (await requester.ask(identityQuery, isOver))) answers++;
    if (identity) return identity;
    // Noise must not demote a board that had the sketch a moment ago.
    if (answers === (isExpected ? identityTries : 1)) break;
  }
  // A board that has said nothing has not said that it is stock.
  if (answers === 0) throw new BoardError('noisy', requester.port.path);
  return undefined;
}

const isCleanStatus = (message: Message): boolean => decodeStatus(message)?.hasLost === false;

/** Opens a session at this rate, and sends test frames. If that fails, both ends are back at the starting rate. */
async function tryRate(requester: Requester, revision: number, baudRate: number, testFrames = 1): Promise<boolean> {
  const { port } = requester;
  // The first byte ends whatever noise, or the switch itself, seemed to begin.
  const ask = (frame: Message): Promise<boolean> => requester.ask([Status.endSysex, ...frame], isCleanStatus);
  const reopens = reopensToChangeRate(port) && baudRate !== stockBaudRate;

  let isWorking = await ask(paddedFrame(0, open(baudRate, revision, reopens), stockBaudRate));
  // An adapter may refuse a rate outright, as well as garble it.
  if (isWorking) await port.setBaudRate(baudRate).catch(() => (isWorking = false));
  // The sketch speaks when the bootloader has finished. If it does not, reopening has not reset this board.
  if (isWorking && reopens) await requester.ask([], isCleanStatus, bootloaderMs);
  await requester.pause(switchMs);
  for (let sent = 0; isWorking && sent < testFrames; sent++)
    isWorking = await ask(paddedFrame(0, ping(testPattern), baudRate));
  if (isWorking) return true;
  await requester.restoreBaudRate();
  if (reopens) await requester.ask([], (message) => isSysex(message, Sysex.firmware), reopenedTrialOverMs);
  else await requester.pause(trialOverMs);
  return false;
}

/** A rate is given up only if it fails on both sides of a clean run at the starting rate: passing noise costs no speed. */
async function holdsRate(requester: Requester, revision: number, baudRate: number): Promise<boolean> {
  for (let tries = 0; tries < mostNoisyTries; tries++) {
    if (await tryRate(requester, revision, baudRate)) return true;
    if (await tryRate(requester, revision, stockBaudRate, controlFrames)) return tryRate(requester, revision, baudRate);
  }
  // The first revision starts at 57,143 baud, at which it cannot read a genuine Uno's USB chip.
  throw new BoardError(revision === Revision.first ? 'unreadable' : 'noisy', requester.port.path);
}

/** If the board runs our sketch, opens a session at the fastest rate that works both ways. */
export async function openSession(
  port: UartPort,
  clock: Clock,
  signal: AbortSignal,
  isExpected = false,
): Promise<ArcadeDialect | undefined> {
  const requester = new Requester(port, clock, signal);
  const identity = await identify(requester, isExpected);
  if (identity?.version !== protocolVersion) return undefined;
  const { revision, hasBeenOpened, slowerByPercent } = identity;
  // An older sketch forgets the new rate when the port is reopened.
  const canChangeRate = !reopensToChangeRate(port) || revision >= Revision.reopening;
  // At the starting rate the sketch still gives sound, the remote and bulk writes.
  for (const baudRate of [...(canChangeRate ? fastRates : []), stockBaudRate]) {
    if (!(await holdsRate(requester, revision, baudRate))) continue;
    return new ArcadeDialect(baudRate, port.bytesPerSecond / 1000, !hasBeenOpened, revision, slowerByPercent);
  }
  throw new BoardError('noisy', port.path);
}
