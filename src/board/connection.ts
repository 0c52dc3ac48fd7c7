import { EventEmitter } from 'node:events';
import type { Port, PortProvider } from '../base/port.js';
import { findBoard, openBoard, type OpenBoard } from './find-board.js';
import { isSysex, stockBaudRate, Sysex, type Message } from './firmata.js';
import type { Greeting } from './greeting.js';
import { bootloaderMs, handshake } from './handshake.js';
import { Link } from './link.js';
import { lineFor, negotiate } from './negotiate.js';
import { RelayClock } from './relay-clock.js';

const retryMs = 400;
// A board that has reset answers within this time. One that has hung needs its port opened again, which resets it.
const restartMs = 4000;

/** `hung` is silence straight after a message that a stuck I2C bus never lets the firmware finish. */
export type Loss = 'unplugged' | 'silent' | 'hung' | 'reset';

interface ConnectionEvents {
  lost: [loss: Loss];
  /** `hasRebooted` tells a board that reset by itself from one that was only out of reach. */
  back: [hasRebooted: boolean];
}

export interface BoardSource {
  readonly provider: PortProvider;
  /** Whether the user named the port. A board that was found may come back under another name. */
  readonly isNamed: boolean;
}

/** Keeps the link attached to a board, through unplugging, silence and resets. */
export class Connection extends EventEmitter<ConnectionEvents> {
  readonly clock: RelayClock;
  readonly link: Link;
  /** Firmware reports that the user's program has asked for. Any other means that the board has reset. */
  firmwareQueries = 0;
  #source: BoardSource;
  #port: Port;
  #attempt = new AbortController();
  #recovery: Promise<void> = Promise.resolve();

  private constructor(source: BoardSource, port: Port) {
    super();
    this.#source = source;
    this.#port = port;
    this.clock = new RelayClock(source.provider.clock);
    this.link = new Link(this.clock);
    this.link.on('silent', () => this.#lose(this.link.isRiskingHang ? 'hung' : 'silent'));
    this.link.on('message', (message) => this.#watchForReset(message));
  }

  /** Takes over a board that has shaken hands. */
  static async to(source: BoardSource, board: OpenBoard, signal: AbortSignal): Promise<Connection> {
    const connection = new Connection(source, board.port);
    await connection.#attach(board, signal).catch(async (error: unknown) => {
      await board.port.close();
      throw error;
    });
    return connection;
  }

  get path(): string {
    return this.#port.path;
  }

  /** Carries on with another board, such as a real one in place of the virtual one. */
  async moveTo(source: BoardSource, board: OpenBoard): Promise<void> {
    await this.close();
    this.#source = source;
    this.#port = board.port;
    this.#attempt = new AbortController();
    this.clock.follow(source.provider.clock);
    await this.#attach(board, this.#attempt.signal).catch(() => this.#lose('unplugged'));
  }

  async close(): Promise<void> {
    this.#attempt.abort();
    this.link.detach();
    await this.#port.close();
    await this.#recovery;
  }

  async #attach(board: OpenBoard, signal: AbortSignal): Promise<void> {
    const { port } = board;
    const greeting = await this.#confirmedGreeting(board, signal);
    const dialect = await negotiate({ port, greeting }, this.clock, signal, this.link.dialect);
    signal.throwIfAborted();
    this.firmwareQueries = 0;
    const line = lineFor(dialect, port, this.link);
    this.link.attach((bytes) => line.write(bytes), greeting, dialect);
    line.listen({ data: (bytes) => this.link.receive(bytes), lost: () => this.#lose('unplugged') });
  }

  /** Noise can spoil any report, so a board that seems to have changed is believed only when it says the same twice. */
  async #confirmedGreeting({ port, greeting }: OpenBoard, signal: AbortSignal): Promise<Greeting> {
    let [before, latest] = [this.link.greeting, greeting];
    while (before && String(before.reports) !== String(latest.reports)) {
      [before, latest] = [latest, await handshake(port, this.clock, { quietMs: 0, signal })];
    }
    return { ...latest, hasJustBooted: greeting.hasJustBooted };
  }

  #watchForReset(message: Message): void {
    if (!isSysex(message, Sysex.firmware)) return;
    if (this.firmwareQueries > 0) this.firmwareQueries--;
    else this.#lose('reset');
  }

  #lose(loss: Loss): void {
    if (this.#attempt.signal.aborted) return;
    this.#attempt.abort();
    this.#attempt = new AbortController();
    this.link.detach();
    this.emit('lost', loss);
    this.#recovery = this.#recover(loss, this.#attempt.signal);
  }

  async #recover(loss: Loss, signal: AbortSignal): Promise<void> {
    // Opening the port again would restart a board that is already half-way through starting.
    if (loss === 'silent' || loss === 'reset') {
      const board = await this.#tryToAttach(() => this.#greetAgain(loss, signal), signal);
      if (board) return void this.emit('back', loss === 'reset' || this.#hasJustBooted(board));
    }
    while (!signal.aborted) {
      await this.#port.close();
      if (await this.#tryToAttach(() => this.#openAgain(signal), signal)) return void this.emit('back', false);
      if (!signal.aborted) await this.#waitToRetry(signal);
    }
  }

  #waitToRetry(signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const cancel = this.clock.after(retryMs, finish);
      signal.addEventListener('abort', finish);
      function finish(): void {
        cancel();
        signal.removeEventListener('abort', finish);
        resolve();
      }
    });
  }

  #hasJustBooted({ greeting }: OpenBoard): boolean {
    return this.link.dialect.hasJustBooted ?? greeting.hasJustBooted;
  }

  async #tryToAttach(reach: () => Promise<OpenBoard | undefined>, signal: AbortSignal): Promise<OpenBoard | undefined> {
    try {
      const board = await reach();
      if (!board) return undefined;
      this.#port = board.port;
      await this.#attach(board, signal);
      return signal.aborted ? undefined : board;
    } catch {
      // Whatever stands in the way, the user has been told that the board is lost, and we try again.
      await this.#port.close();
      return undefined;
    }
  }

  async #greetAgain(loss: Loss, signal: AbortSignal): Promise<OpenBoard> {
    const port = this.#port;
    if (this.link.dialect.baudRate !== stockBaudRate) await port.setBaudRate(stockBaudRate);
    // Most of the bootloader's time has already gone in noticing the silence.
    const quietMs = loss === 'reset' ? 0 : bootloaderMs / 4;
    return { port, greeting: await handshake(port, this.clock, { quietMs, giveUpMs: restartMs, signal }) };
  }

  async #openAgain(signal: AbortSignal): Promise<OpenBoard | undefined> {
    const { provider, isNamed } = this.#source;
    return isNamed ? openBoard(provider, this.path, signal) : findBoard(provider, await provider.list(), signal);
  }
}
