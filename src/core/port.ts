import type { Clock } from './clock.js';

export interface PortListener {
  data(bytes: Uint8Array): void;
  /** The cable was pulled. Not called for `close()`. */
  lost(cause: Error): void;
}

/** An open way to a board. */
export interface Port {
  readonly path: string;
  /**
   * What it can be counted on to carry at present. The link sends no faster. It is Infinity where the board takes
   * bytes only as it is ready for them, as over TCP or native USB, and the link then goes by the board's replies.
   */
  readonly bytesPerSecond: number;
  /** Queues bytes. Nothing says when they leave, so callers count them against the clock. */
  write(bytes: Uint8Array): void;
  /** Replaces the listener. Bytes that came while there was none are handed to it. */
  listen(listener: PortListener): void;
  close(): Promise<void>;
}

/** A serial port: a USB adapter, a pseudo-terminal, or the virtual Uno's. */
export interface UartPort extends Port {
  readonly baudRate: number;
  /** Set where `setBaudRate` can only close the port and open it again, which resets an Uno. */
  readonly reopensToChangeRate?: boolean;
  setBaudRate(baudRate: number): Promise<void>;
  /** Pulses DTR, which resets an Uno or a Nano into its bootloader. Rejects where the port has no such line. */
  resetBoard(): Promise<void>;
}

export const isUart = (port: Port): port is UartPort => 'setBaudRate' in port;

export const reopensToChangeRate = (port: Port): boolean => isUart(port) && port.reopensToChangeRate === true;

/** A board with native USB shows up as a serial port, but its baud rate means nothing and DTR does not reset it. */
export const asNativeUsb = (port: Port): Port => ({
  path: port.path,
  bytesPerSecond: Infinity,
  write: (bytes) => port.write(bytes),
  listen: (listener) => port.listen(listener),
  close: () => port.close(),
});

/** At 1,200 baud, a board with native USB would restart into its bootloader. */
export const baudRange = { least: 2400, most: 4_000_000 } as const;

/** Start and stop bits make each byte cost ten bits. */
export const bitsPerUartByte = 10;
// A genuine Uno's USB chip copies each byte in software, and may be no quicker than this.
const adapterBytesPerSecond = 46_800;

/** What a serial line can be counted on to carry, through any adapter. */
export const uartBytesPerSecond = (baudRate: number): number =>
  Math.min(adapterBytesPerSecond, baudRate / bitsPerUartByte);

export interface PortInfo {
  readonly path: string;
  readonly vendorId?: string;
  readonly productId?: string;
  readonly manufacturer?: string;
  readonly pnpId?: string;
  readonly serialNumber?: string;
  /** The USB socket. Linux lists none. */
  readonly locationId?: string;
}

/** As much of an `AbortSignal` as a port needs. The package's types lean on neither Node's nor the DOM's. */
export interface Cancellation {
  addEventListener(type: 'abort', listener: () => void): void;
  removeEventListener(type: 'abort', listener: () => void): void;
}

/** Where ports come from, and the clock that they run by. */
export interface PortProvider {
  readonly clock: Clock;
  /** Where `tcp://` addresses are opened, if not here. */
  readonly network?: PortProvider;
  list(): Promise<PortInfo[]>;
  /** Where a path leads once symlinks are followed. Undefined if nothing is there, or if ports are not files. */
  realPath?(path: string): Promise<string | undefined>;
  /**
   * Opening resets an Uno. Only a serial port heeds the rate, and only a network, which can be slow to answer, the
   * signal. Rejects with the system's own error.
   */
  open(path: string, baudRate: number, signal?: Cancellation): Promise<Port>;
}
