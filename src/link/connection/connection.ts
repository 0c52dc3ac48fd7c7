import { EventEmitter } from 'events';
import { isUart, type Port, reopensToChangeRate } from '../../core/port.js';
import { runsSketch, stockDialect } from '../dialect.js';
import { isSysex, type Message, Status, stockBaudRate, Sysex } from '../firmata/protocol.js';
import { Link } from '../link.js';
import { openSession } from '../sketch/open-session.js';
import { ReliableChannel } from '../sketch/reliable-channel.js';
import type { BoardInfo } from './board-info.js';
import type { BoardSource, OpenBoard } from './find-board.js';
import { bootloaderMs, handshake } from './handshake.js';
import { BoardError } from './port-errors.js';
import { locatePort, type PortLocation, reconnect, type ReconnectHandler } from './reconnect.js';
import { SwitchableClock } from './switchable-clock.js';

// A board that has reset answers within this time. One that has hung needs its port opened again, which resets it.
const restartMs = 4000;

/** `hung` is silence straight after a message that a stuck I2C bus never lets the firmware finish. */
export type Loss = 'unplugged' | 'silent' | 'hung' | 'reset';

interface ConnectionEvents {
  lost: [loss: Loss];
  /** `hasRebooted` tells a board that reset by itself from one that was only out of reach. */
  back: [hasRebooted: boolean];
  /** For good, and not to move to another board. */
  closed: [];
}

/** Keeps the link attached to a board, through unplugging, silence and resets. */
export class Connection extends EventEmitter<ConnectionEvents> {
  readonly clock: SwitchableClock;
  readonly link: Link;
  /** Firmware reports that the user's program has asked for. Any other means that the board has reset. */
  firmwareQueries = 0;
  /** Decides on a board that turns up in place of this one. With none, only the same board is taken back. */
  reconnectHandler: ReconnectHandler | undefined;
  #source: BoardSource;
  #location: PortLocation;
  #port: Port;
  #attempt = new AbortController();
  #recovery: Promise<void> = Promise.resolve();

  private constructor(source: BoardSource, location: PortLocation, port: Port) {
    super();
    this.#source = source;
    this.#location = location;
    this.#port = port;
    this.clock = new SwitchableClock(source.provider.clock);
    this.link = new Link(this.clock);
    this.link.on('silent', () => this.#lose(this.link.isRiskingHang ? 'hung' : 'silent'));
    this.link.on('message', (message) => this.#watchForReset(message));
  }

  /** Takes over a board that has shaken hands. */
  static async to(source: BoardSource, board: OpenBoard, signal: AbortSignal): Promise<Connection> {
    const connection = new Connection(source, await locatePort(source, board.port.path), board.port);
    await connection.#attach(board, signal).catch(async (error: unknown) => {
      await board.port.close();
      throw error;
    });
    return connection;
  }

  get path(): string {
    return this.#port.path;
  }

  /** Whether opening its port again restarts the board. Over native USB or the network it does not. */
  get canRestartBoard(): boolean {
    return isUart(this.#port);
  }

  get reopensToChangeRate(): boolean {
    return reopensToChangeRate(this.#port);
  }

  /** Carries on with another board, such as a real one in place of the virtual one. */
  async moveTo(source: BoardSource, board: OpenBoard): Promise<void> {
    const location = await locatePort(source, board.port.path);
    await this.#release();
    this.#source = source;
    this.#location = location;
    this.#port = board.port;
    this.#attempt = new AbortController();
    this.clock.follow(source.provider.clock);
    await this.#attach(board, this.#attempt.signal).catch(() => this.#lose('unplugged'));
  }

  async close(): Promise<void> {
    const wasUp = this.link.isUp;
    await this.#release();
    if (wasUp) this.emit('closed');
  }

  async #release(): Promise<void> {
    this.#attempt.abort();
    this.link.detach();
    await this.#port.close();
    await this.#recovery;
  }

  async #attach(board: OpenBoard, signal: AbortSignal, check?: (boardInfo: BoardInfo) => void): Promise<void> {
    const { port } = board;
    const boardInfo = await this.#confirmedBoardInfo(board, signal);
    check?.(boardInfo);
    signal.throwIfAborted();
    // Our sketch goes by the name of node-pixel's firmware, so it has to be asked. Its sessions are for a serial line.
    const mayBeSketch = boardInfo.hasPixels && isUart(port) && port.baudRate === stockBaudRate;
    const sketch = mayBeSketch ? await openSession(port, this.clock, signal, runsSketch(this.link)) : undefined;
    // A board that does not reset on opening, such as a Leonardo, still has the last program's pin modes.
    if (!sketch && !boardInfo.hasJustBooted) port.write(Uint8Array.of(Status.systemReset));
    signal.throwIfAborted();
    this.firmwareQueries = 0;
    const line = sketch ? new ReliableChannel(port, this.link, sketch) : port;
    this.link.attach((bytes) => line.write(bytes), boardInfo, sketch ?? stockDialect(port));
    line.listen({ data: (bytes) => this.link.receive(bytes), lost: () => this.#lose('unplugged') });
  }

  /** Noise can spoil any report, so a board that seems to have changed is believed only when it says the same twice. */
  async #confirmedBoardInfo({ port, boardInfo }: OpenBoard, signal: AbortSignal): Promise<BoardInfo> {
    let [before, latest] = [this.link.boardInfo, boardInfo];
    while (before && String(before.reports) !== String(latest.reports)) {
      [before, latest] = [latest, await handshake(port, this.clock, { quietMs: 0, signal })];
    }
    return { ...latest, hasJustBooted: boardInfo.hasJustBooted };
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
    let wasUnplugged = loss === 'unplugged';
    // Opening the port again would restart a board that is already half-way through starting.
    if (loss === 'silent' || loss === 'reset') {
      const board = await this.#handshakeAgain(loss, signal).catch((error: unknown) => {
        // The user has been told that the board is lost, and the search below names whatever still stands in the way.
        if (error instanceof BoardError && error.problem === 'unplugged') wasUnplugged = true;
      });
      if (board && !signal.aborted) return void this.emit('back', loss === 'reset' || this.#hasJustBooted(board));
    }
    await this.#port.close();
    const isBack = await reconnect({
      source: this.#source,
      location: this.#location,
      boardInfo: this.link.boardInfo,
      wasUnplugged,
      signal,
      reconnectHandler: () => this.reconnectHandler,
      attach: (board, check) => this.#attachAnew(board, signal, check),
    });
    if (isBack) this.emit('back', false);
  }

  #hasJustBooted({ boardInfo }: OpenBoard): boolean {
    return this.link.dialect.hasJustBooted ?? boardInfo.hasJustBooted;
  }

  async #attachAnew(board: OpenBoard, signal: AbortSignal, check: (boardInfo: BoardInfo) => void): Promise<void> {
    const before = { port: this.#port, location: this.#location };
    try {
      this.#port = board.port;
      this.#location = await locatePort(this.#source, board.port.path);
      await this.#attach(board, signal, check);
    } catch (error) {
      this.#port = before.port;
      this.#location = before.location;
      await board.port.close();
      throw error;
    }
  }

  /** Takes the board back on the port that is still open. */
  async #handshakeAgain(loss: Loss, signal: AbortSignal): Promise<OpenBoard> {
    const port = this.#port;
    // Our sketch goes back to the rate that it starts at.
    const isFast = isUart(port) && runsSketch(this.link) && port.baudRate !== stockBaudRate;
    if (isFast) await port.setBaudRate(stockBaudRate);
    // Most of the bootloader's time has already gone in noticing the silence.
    const bootLeftMs = loss === 'reset' || !isUart(port) ? 0 : bootloaderMs / 4;
    const quietMs = isFast && reopensToChangeRate(port) ? bootloaderMs : bootLeftMs;
    const board = { port, boardInfo: await handshake(port, this.clock, { quietMs, giveUpMs: restartMs, signal }) };
    await this.#attach(board, signal, (boardInfo) => this.reconnectHandler?.check?.(boardInfo));
    return board;
  }
}
