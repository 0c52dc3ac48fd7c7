import { atMost, type Clock, sleep } from '../../core/clock.js';
import { type PortListener, uartBytesPerSecond, type UartPort } from '../../core/port.js';
import type { SerialPort } from './web-serial.js';

// The default of 255 bytes is 5 ms at the sketch's rate, and a game's tick may keep us from reading for longer.
const bufferSize = 65_536;
// As long as avrdude gives the board's reset capacitor to empty.
const resetPulseMs = 250;
// The link keeps far less than this waiting, so only a device that has stopped taking bytes needs it all.
const mostDrainMs = 1000;
const afterErrorsMs = 10;
const mostUnheardChunks = 256;

/** From one `open()` of a SerialPort to its `close()`. */
class Streams {
  #reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  #writer: WritableStreamDefaultWriter<Uint8Array> | undefined;
  #isClosing = false;
  readonly #reading: Promise<void>;

  constructor(
    private readonly serial: SerialPort,
    private readonly clock: Clock,
    private readonly listener: PortListener,
  ) {
    this.#reading = this.#read();
  }

  write(bytes: Uint8Array): void {
    const { writable } = this.serial;
    // A stream that has failed is replaced, unless the device has gone.
    if (writable && !writable.locked) this.#writer = writable.getWriter();
    // A copy, since the stream reads it only when its turn comes. What is lost to a passing error, the link sends again.
    this.#writer?.write(new Uint8Array(bytes)).catch((error: Error) => {
      if (!this.#isClosing && !this.serial.writable) this.listener.lost(error);
    });
  }

  /** Lets what has been written leave first. Each step fails only if the device has gone, which closes it too. */
  async close(): Promise<void> {
    this.#isClosing = true;
    const writer = this.#writer;
    if (writer) {
      await atMost(this.clock, mostDrainMs, Promise.allSettled([writer.close()]));
      await Promise.allSettled([writer.abort()]);
      writer.releaseLock();
    }
    await Promise.allSettled([this.#reader?.cancel(), this.#reading]);
    await Promise.allSettled([this.serial.close()]);
  }

  /** A framing error, a break or an overrun ends the stream, but not the port. A board that resets causes those. */
  async #read(): Promise<void> {
    let failure = new Error('The device has been lost.');
    let errorsInARow = 0;
    while (!this.#isClosing && this.serial.readable) {
      const reader = (this.#reader = this.serial.readable.getReader());
      for (;;) {
        const result = await reader.read().catch((error: Error) => void (failure = error));
        if (!result?.value || this.#isClosing) break;
        errorsInARow = 0;
        // Apart from this loop, which a listener's mistake must not end.
        queueMicrotask(() => this.listener.data(result.value as Uint8Array));
      }
      reader.releaseLock();
      if (!this.#isClosing && errorsInARow++ > 0) await sleep(this.clock, afterErrorsMs);
    }
    if (!this.#isClosing) this.listener.lost(failure);
  }
}

/** A Web Serial port. It stays one port to its user while it is reopened at another rate. */
export class WebSerialPort implements UartPort {
  readonly reopensToChangeRate = true;
  #streams: Streams | undefined;
  #listener: PortListener | undefined;
  #unheard: Uint8Array[] = [];
  #isOver = false;
  #loss: Error | undefined;
  /** The browser refuses to open or close a port while it is doing either. */
  #turn: Promise<unknown> = Promise.resolve();
  readonly #unplugged = (): void => this.#lose(new Error('The device has been lost.'));

  private constructor(
    private readonly serial: SerialPort,
    private readonly clock: Clock,
    readonly path: string,
    public baudRate: number,
  ) {}

  static async open(serial: SerialPort, clock: Clock, path: string, baudRate: number): Promise<WebSerialPort> {
    const port = new WebSerialPort(serial, clock, path, baudRate);
    await port.#open(baudRate);
    // The streams tell of this too, but there are none while it is being reopened.
    serial.addEventListener('disconnect', port.#unplugged);
    return port;
  }

  get bytesPerSecond(): number {
    return uartBytesPerSecond(this.baudRate);
  }

  write(bytes: Uint8Array): void {
    if (!this.#isOver) this.#streams?.write(bytes);
  }

  listen(listener: PortListener): void {
    this.#listener = listener;
    for (const bytes of this.#unheard.splice(0)) listener.data(bytes);
    // The cable may have been pulled while the user was being asked something.
    const loss = this.#loss;
    if (loss) queueMicrotask(() => listener.lost(loss));
  }

  /** If the adapter refuses the rate, the port stays closed until it is given one that it takes. */
  setBaudRate(baudRate: number): Promise<void> {
    return this.#inTurn(async () => {
      if (baudRate !== this.baudRate) await this.#shut();
      if (this.#isOver) throw this.#loss ?? new Error('The port is closed.');
      if (!this.#streams) await this.#open(baudRate);
    });
  }

  async resetBoard(): Promise<void> {
    await this.serial.setSignals({ dataTerminalReady: false, requestToSend: false });
    await sleep(this.clock, resetPulseMs);
    await this.serial.setSignals({ dataTerminalReady: true, requestToSend: true });
  }

  close(): Promise<void> {
    this.#isOver = true;
    this.serial.removeEventListener('disconnect', this.#unplugged);
    return this.#inTurn(() => this.#shut());
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#turn.then(work);
    this.#turn = Promise.allSettled([done]);
    return done;
  }

  async #open(baudRate: number): Promise<void> {
    await this.serial.open({ baudRate, bufferSize });
    this.baudRate = baudRate;
    this.#unheard = [];
    this.#streams = new Streams(this.serial, this.clock, {
      data: (bytes) => this.#hear(bytes),
      lost: (cause) => this.#lose(cause),
    });
  }

  async #shut(): Promise<void> {
    const streams = this.#streams;
    this.#streams = undefined;
    await streams?.close();
  }

  #hear(bytes: Uint8Array): void {
    if (this.#listener) this.#listener.data(bytes);
    else if (this.#unheard.length < mostUnheardChunks) this.#unheard.push(bytes);
  }

  #lose(cause: Error): void {
    if (this.#isOver) return;
    this.#isOver = true;
    this.#loss = cause;
    this.#listener?.lost(cause);
  }
}
