// A stand-in for `navigator.serial`, written from https://wicg.github.io/serial/. It runs in Node, a page or a worker.
// Where the specification leaves a choice, it does what Chromium does, or else whatever is hardest on its user.

export interface DeviceInfo {
  /** New each time that it is plugged in. */
  readonly token: number;
  readonly usbVendorId?: number;
  readonly usbProductId?: number;
}

/** The browser's and the operating system's side. A call that cannot be done rejects. */
export interface SerialSystem {
  granted(): Promise<DeviceInfo[]>;
  /** Shows the chooser, and gives what the user picked. */
  choose(): Promise<DeviceInfo | undefined>;
  open(token: number, baudRate: number): Promise<void>;
  write(token: number, bytes: number[]): Promise<void>;
  /** Waits until what has been written has left. */
  drain(token: number): Promise<void>;
  setDtr(token: number, isAsserted: boolean): Promise<void>;
  /** Throws away what has not left. */
  close(token: number): Promise<void>;
}

export type ReadError = 'BufferOverrunError' | 'BreakError' | 'FramingError' | 'ParityError' | 'UnknownError';

export type SystemEvent =
  | { kind: 'connect' | 'disconnect'; device: DeviceInfo }
  | { kind: 'bytes'; device: DeviceInfo; bytes: number[] }
  | { kind: 'error'; device: DeviceInfo; name: ReadError };

const mostBufferBytes = 16 * 1024 * 1024;
const failure = (name: string, message: string) => new DOMException(message, name);
const deviceLost = () => failure('NetworkError', 'The device has been lost.');

class SerialPort extends EventTarget {
  connected = true;
  #state: 'closed' | 'opening' | 'opened' | 'closing' = 'closed';
  #bufferSize = 0;
  #readable: ReadableStream | null = null;
  #writable: WritableStream | null = null;
  #source: ReadableByteStreamController | undefined;
  #isReadFatal = false;
  #isWriteFatal = false;
  /** What came while there was no stream to take it. */
  #waiting: number[] = [];
  readonly #system: SerialSystem;
  readonly #device: DeviceInfo;

  constructor(system: SerialSystem, device: DeviceInfo) {
    super();
    this.#system = system;
    this.#device = device;
  }

  getInfo() {
    const { usbVendorId, usbProductId } = this.#device;
    return usbVendorId === undefined ? {} : { usbVendorId, usbProductId };
  }

  async open({ baudRate, dataBits = 8, stopBits = 1, parity = 'none', flowControl = 'none', bufferSize = 255 }) {
    if (this.#state !== 'closed') throw failure('InvalidStateError', 'The port is already open.');
    if (!(baudRate > 0)) throw new TypeError('The baud rate must be greater than zero.');
    if (!(bufferSize > 0 && bufferSize <= mostBufferBytes)) throw new TypeError('The buffer size is out of range.');
    if ([dataBits, stopBits, parity, flowControl].join() !== '8,1,none,none') throw new TypeError('Boards use 8N1.');
    this.#state = 'opening';
    this.#waiting = [];
    try {
      await this.#system.open(this.#device.token, baudRate);
    } catch {
      this.#state = 'closed';
      throw failure('NetworkError', 'Failed to open serial port.');
    }
    this.#state = 'opened';
    this.#bufferSize = bufferSize;
  }

  get readable() {
    if (this.#readable || this.#state !== 'opened' || this.#isReadFatal) return this.#readable;
    const source: UnderlyingByteSource = {
      type: 'bytes',
      start: (controller) => void (this.#source = controller),
      pull: () => (this.connected ? this.#receive(this.#waiting.splice(0)) : this.#failRead(deviceLost())),
      cancel: async () => {
        this.#source = undefined;
        await this.#system.granted();
        this.#waiting = [];
        this.#readable = null;
      },
    };
    return (this.#readable = new ReadableStream(source, { highWaterMark: this.#bufferSize }));
  }

  get writable() {
    if (this.#writable || this.#state !== 'opened' || this.#isWriteFatal) return this.#writable;
    const { token } = this.#device;
    const orLost = (work: Promise<void>, signal: AbortSignal) =>
      new Promise<void>((resolve, reject) => {
        const abort = () => reject(signal.reason);
        signal.addEventListener('abort', abort);
        const fail = () => {
          this.#isWriteFatal = true;
          this.#writable = null;
          reject(deviceLost());
        };
        void work.then(resolve, fail).finally(() => signal.removeEventListener('abort', abort));
      });
    let signal: AbortSignal;
    const sink: UnderlyingSink = {
      start: (controller) => void (signal = controller.signal),
      // The chunk is copied only now, and not when it was queued.
      write(chunk) {
        if (!ArrayBuffer.isView(chunk)) throw new TypeError('Only bytes can be written.');
        return orLost(
          system.write(token, [...new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength)]),
          signal,
        );
      },
      close: () => orLost(system.drain(token), signal).finally(() => (this.#writable = null)),
      abort: () => void (this.#writable = null),
    };
    const system = this.#system;
    return (this.#writable = new WritableStream(sink, { highWaterMark: 1 }));
  }

  async setSignals({ dataTerminalReady, requestToSend, break: isBreak }: Record<string, boolean> = {}) {
    if (this.#state !== 'opened') throw failure('InvalidStateError', 'The port is closed.');
    if ((dataTerminalReady ?? requestToSend ?? isBreak) === undefined) throw new TypeError('No signal was given.');
    if (dataTerminalReady === undefined) return;
    await this.#system.setDtr(this.#device.token, dataTerminalReady).catch(() => {
      throw failure('NetworkError', 'Failed to set control signals.');
    });
  }

  async close() {
    if (this.#state !== 'opened') throw failure('InvalidStateError', 'The port is already closed.');
    if (this.#readable?.locked || this.#writable?.locked) throw new TypeError('Cannot cancel a locked stream');
    this.#state = 'closing';
    await Promise.all([this.#readable?.cancel(), this.#writable?.abort()]);
    await this.#system.close(this.#device.token);
    this.#state = 'closed';
    this.#isReadFatal = this.#isWriteFatal = false;
  }

  static hear(port: SerialPort, event: SystemEvent) {
    if (event.kind === 'bytes') port.#receive(event.bytes);
    else if (event.kind === 'error') port.#failRead(failure(event.name, 'The port could not be read.'));
    else if (!(port.connected = event.kind === 'connect')) port.#failRead(deviceLost());
  }

  #receive(bytes: number[]) {
    if (bytes.length === 0 || this.#state === 'closed') return;
    if (!this.#source) return void this.#waiting.push(...bytes);
    const all = [...this.#waiting.splice(0), ...bytes];
    if (all.length > (this.#source.desiredSize ?? 0)) return this.#failRead(failure('BufferOverrunError', 'Overrun.'));
    this.#source.enqueue(Uint8Array.from(all));
  }

  /** Whatever the stream held, and had not been read, is lost with it. */
  #failRead(error: DOMException) {
    if (!this.#source) return;
    this.#isReadFatal = error.name === 'NetworkError';
    this.#source.error(error);
    this.#source = undefined;
    this.#readable = null;
  }
}

/** `hasGesture` is left out in a worker, which has no `requestPort`. Give `hear` all that the system tells of. */
export function navigatorSerial(system: SerialSystem, hasGesture?: () => boolean) {
  const ports = new Map<number, SerialPort>();
  const portOf = (device: DeviceInfo): SerialPort => {
    const port = ports.get(device.token) ?? new SerialPort(system, device);
    ports.set(device.token, port);
    return port;
  };
  async function requestPort() {
    if (!hasGesture?.())
      throw failure('SecurityError', 'Must be handling a user gesture to show a permission request.');
    const device = await system.choose();
    if (!device) throw failure('NotFoundError', 'No port selected by the user.');
    return portOf(device);
  }
  const getPorts = async () => (await system.granted()).map(portOf);
  const serial = Object.assign(new EventTarget(), { getPorts }, hasGesture && { requestPort });

  function hear(event: SystemEvent): void {
    const port = portOf(event.device);
    SerialPort.hear(port, event);
    if (event.kind !== 'connect' && event.kind !== 'disconnect') return;
    port.dispatchEvent(new Event(event.kind));
    // It bubbles, which only the DOM's own objects can do by themselves.
    serial.dispatchEvent(Object.defineProperty(new Event(event.kind), 'target', { value: port }));
  }
  return { serial, hear };
}
