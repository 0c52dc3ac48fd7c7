import type { Clock } from '../../base/clock.js';
import type { Port } from '../../base/port.js';
import { Status, stockBaudRate, versionQuery, type Message } from '../firmata.js';
import { readerFromBoard } from '../message-reader.js';
import { decodeReport, identityQuery, protocolVersion, type Report } from './codec.js';
import { open, ping, resume } from './commands.js';
import { ArcadeDialect } from './dialect.js';

// Both divide the board's clock exactly. At the starting rate the sketch still gives sound, the remote and bulk writes.
const baudRates = [500_000, 250_000, stockBaudRate];
const replyMs = 250;
const identityTries = 3;
// For the sketch to send its last bytes at the old rate and switch.
const switchMs = 3;
// The sketch gives up on a new rate after 400 ms.
const trialOverMs = 450;
// Several USB packets' worth, in runs of every length.
const testPattern = Array.from({ length: 128 }, (_, index) => (index * 73) & 0xff);

/** Questions and answers on a port that nothing else is using yet. */
class Interview {
  #hear: ((message: Message) => void) | undefined;
  #stop: ((reason: unknown) => void) | undefined;
  #loss: Error | undefined;

  constructor(
    private readonly port: Port,
    private readonly clock: Clock,
    private readonly signal: AbortSignal,
  ) {
    const reader = readerFromBoard();
    port.listen({
      data: (bytes) => reader.read(bytes).forEach((message) => this.#hear?.(message)),
      lost: (cause) => {
        this.#loss = cause;
        this.#stop?.(cause);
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

  async pause(durationMs: number): Promise<void> {
    await this.ask([], () => false, durationMs);
  }
}

type Identity = Extract<Report, { kind: 'identity' }>;

/** Every firmware answers the version query, so an identity that has not come before that answer is not coming. */
async function identify(interview: Interview): Promise<Identity | undefined> {
  let identity: Identity | undefined;
  const isOver = (message: Message): boolean => {
    const report = decodeReport(message);
    if (report?.kind === 'identity') identity = report;
    return message[0] === Status.version;
  };
  // Asked twice, so that one spoilt byte does not hide the sketch.
  const question = [...identityQuery, ...identityQuery, ...versionQuery];
  for (let tries = 0; tries < identityTries && !identity; tries++) {
    if (await interview.ask(question, isOver)) break;
  }
  return identity;
}

function isSoundStatus(message: Message): boolean {
  const report = decodeReport(message);
  return report?.kind === 'status' && !report.status.hasLost;
}

async function tryRate(interview: Interview, port: Port, dialect: ArcadeDialect): Promise<boolean> {
  if (!(await interview.ask([Status.endSysex, ...dialect.frame(open(dialect.baudRate))], isSoundStatus))) return false;
  const isFaster = dialect.baudRate !== stockBaudRate;
  // An adapter may refuse a rate outright, as well as garble it.
  const isSet =
    !isFaster ||
    (await port.setBaudRate(dialect.baudRate).then(
      () => true,
      () => false,
    ));
  if (!isSet) return false;
  await interview.pause(switchMs);
  // The first bytes clear away whatever the switch itself looked like.
  const test = [dialect.idleByte, Status.endSysex, ...dialect.frame(ping(isFaster ? testPattern : []))];
  return interview.ask(test, isSoundStatus);
}

/** If the board runs our sketch, starts a session at the fastest rate that works both ways. */
export async function upgrade(port: Port, clock: Clock, signal: AbortSignal): Promise<ArcadeDialect | undefined> {
  const interview = new Interview(port, clock, signal);
  const identity = await identify(interview);
  if (identity?.version !== protocolVersion) return undefined;
  for (const baudRate of baudRates) {
    const dialect = new ArcadeDialect(baudRate, !identity.hasBeenOpened);
    if (await tryRate(interview, port, dialect)) {
      port.write(Uint8Array.from(dialect.frame(resume)));
      return dialect;
    }
    await port.setBaudRate(stockBaudRate);
    await interview.pause(trialOverMs);
  }
  return undefined;
}
