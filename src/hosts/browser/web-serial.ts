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

export interface Serial extends EventTarget {
  /** Shows the chooser. A worker does not have it. */
  requestPort(): Promise<SerialPort>;
  /** Only those that the user has chosen, and that are plugged in. */
  getPorts(): Promise<SerialPort[]>;
}

/** Undefined in a browser that lacks it, and on a page that came over plain http. */
export const webSerial = (): Serial | undefined => (navigator as { serial?: Serial }).serial;

/** How the page tells its worker which port was chosen, since a SerialPort cannot be sent. */
export interface ChosenPort extends UsbIds {
  /** Its place among the granted ports that have these ids. */
  readonly place: number;
}

export const haveSameIds = (a: UsbIds, b: UsbIds): boolean =>
  a.usbVendorId === b.usbVendorId && a.usbProductId === b.usbProductId;
