// As much of Web Serial (https://wicg.github.io/serial/) as we use. TypeScript's DOM types do not have it.

export interface UsbIds {
  readonly usbVendorId?: number;
  readonly usbProductId?: number;
}

export interface SerialPort extends EventTarget {
  /** Null while it is closed, and once the device has gone. After any other error it is a new stream. */
  readonly readable: ReadableStream<Uint8Array> | null;
  readonly writable: WritableStream<Uint8Array> | null;
  getInfo(): UsbIds;
  open(options: { baudRate: number; bufferSize: number }): Promise<void>;
  setSignals(signals: { dataTerminalReady: boolean; requestToSend: boolean }): Promise<void>;
  /** Refuses while a stream is locked, and throws away what has not been sent. */
  close(): Promise<void>;
}

export interface Serial {
  /** Only those that the user has chosen, and that are plugged in. */
  getPorts(): Promise<SerialPort[]>;
}
