// What is below `navigator.serial`: the browser's permissions, the system's port, and a cable to an emulated board.
import { sleep } from '../../../src/core/clock.js';
import type { UartPort } from '../../../src/core/port.js';
import type { VirtualUno } from '../../../src/emulator/virtual-uno.js';
import {
  type DeviceInfo,
  navigatorSerial,
  type ReadError,
  type SerialSystem,
  type SystemEvent,
} from './navigator-serial.js';

/** Carries the bytes between the system and the board's adapter. */
export interface Cable {
  write(bytes: Uint8Array): void;
  /** Whether all that was written has reached the adapter. */
  isEmpty(): boolean;
  close(): Promise<void>;
}

export type MakeCable = (adapter: UartPort, receive: (bytes: Uint8Array) => void) => Promise<Cable>;

const directCable: MakeCable = async (adapter, receive) => {
  adapter.listen({ data: receive, lost() {} });
  return { write: (bytes) => adapter.write(bytes), isEmpty: () => true, close: async () => {} };
};

export class Computer implements SerialSystem {
  /** Whether the user picks the board in the chooser, or cancels. */
  picksBoard = true;
  /** As by another program. */
  isBusy = false;
  /** A board whose reset capacitor has been taken off has none. */
  hasAutoReset = true;
  /** Asking the board for its rate holds up every chunk, which a benchmark cannot afford. */
  watchesRates = true;
  refusedRates: number[] = [];
  /** Each opening, and what was written during it. */
  readonly openings: { baudRate: number; written: number[] }[] = [];
  /** Bytes that were written at a rate which the board's UART was not set to. */
  bytesAtWrongRate = 0;
  readonly listeners = new Set<(event: SystemEvent) => void>();
  #device: (DeviceInfo & { hasSerialNumber: boolean }) | undefined;
  #plugs = 0;
  #isGranted = false;
  #isDtrAsserted = false;
  #open: { adapter: UartPort; cable: Cable } | undefined;

  private constructor(
    readonly uno: VirtualUno,
    private readonly makeCable: MakeCable,
  ) {}

  static async with(uno: VirtualUno, makeCable = directCable): Promise<Computer> {
    const computer = new Computer(uno, makeCable);
    await computer.plug();
    return computer;
  }

  get isOpen(): boolean {
    return this.#open !== undefined;
  }

  /** A `navigator.serial` in this thread. */
  serial(hasGesture?: () => boolean) {
    const { serial, hear } = navigatorSerial(this, hasGesture);
    this.listeners.add(hear);
    return serial;
  }

  async plug(): Promise<void> {
    this.uno.faults.plug();
    const [{ vendorId, productId, serialNumber }] = await this.uno.list();
    const ids = { usbVendorId: parseInt(vendorId, 16), usbProductId: parseInt(productId, 16) };
    this.#device = { token: ++this.#plugs, ...ids, hasSerialNumber: serialNumber !== undefined };
    this.#tell({ kind: 'connect' });
  }

  async unplug(): Promise<void> {
    this.uno.faults.unplug();
    this.#tell({ kind: 'disconnect' });
    // Except on Windows, Chromium remembers a device only by its serial number, and a CH340 has none.
    this.#isGranted &&= this.#device?.hasSerialNumber ?? false;
    this.#device = undefined;
    await this.release();
  }

  failRead(name: ReadError): void {
    this.#tell({ kind: 'error', name });
  }

  /** Closes the port, as the browser does when its page or worker has gone. */
  async release(): Promise<void> {
    const open = this.#open;
    this.#open = undefined;
    this.#isDtrAsserted = false;
    // Setting the rate throws away what the adapter still holds.
    await Promise.allSettled([open?.adapter.setBaudRate(open.adapter.baudRate)]);
    await open?.adapter.close();
    await open?.cable.close();
  }

  async granted(): Promise<DeviceInfo[]> {
    return this.#device && this.#isGranted ? [this.#device] : [];
  }

  async choose(): Promise<DeviceInfo | undefined> {
    if (!this.picksBoard || !this.#device) return undefined;
    this.#isGranted = true;
    return this.#device;
  }

  async open(token: number, baudRate: number): Promise<void> {
    const isRefused = this.isBusy || this.#open || !this.#isGranted || this.refusedRates.includes(baudRate);
    if (isRefused || token !== this.#device?.token) throw new Error('It cannot be opened.');
    const adapter = this.uno.openBridge();
    await adapter.setBaudRate(baudRate);
    let isListening = false;
    const cable = await this.makeCable(adapter, (bytes) => isListening && this.#receive(bytes, adapter));
    this.#open = { adapter, cable };
    this.openings.push({ baudRate, written: [] });
    await this.setDtr(token, true);
    isListening = true;
  }

  async write(token: number, bytes: number[]): Promise<void> {
    const { adapter, cable } = this.#opened(token);
    this.openings.at(-1)?.written.push(...bytes);
    if (this.#isMismatched(adapter)) this.bytesAtWrongRate += bytes.length;
    cable.write(Uint8Array.from(bytes));
  }

  async drain(token: number): Promise<void> {
    while (!this.#opened(token).cable.isEmpty() || this.uno.stats.bytesWaiting > 0) await sleep(this.uno.clock, 1);
    // The last byte is still on the wire.
    await sleep(this.uno.clock, 1);
  }

  /** The capacitor passes on only the edge. */
  async setDtr(token: number, isAsserted: boolean): Promise<void> {
    const { adapter } = this.#opened(token);
    if (isAsserted && !this.#isDtrAsserted && this.hasAutoReset) await adapter.resetBoard();
    this.#isDtrAsserted = isAsserted;
  }

  async close(token: number): Promise<void> {
    if (token === this.#device?.token) await this.release();
  }

  #opened(token: number) {
    if (!this.#open || token !== this.#device?.token) throw new Error('The device has gone.');
    return this.#open;
  }

  #isMismatched({ baudRate }: UartPort): boolean {
    if (!this.watchesRates) return false;
    const { baudRate: boardRate } = this.uno.stats;
    return boardRate > 0 && Math.abs(boardRate / baudRate - 1) > 0.05;
  }

  /** The emulator garbles what comes at the wrong rate. Some systems report that as well. */
  #receive(bytes: Uint8Array, adapter: UartPort): void {
    if (adapter !== this.#open?.adapter) return;
    this.#tell({ kind: 'bytes', bytes: [...bytes] });
    queueMicrotask(
      () => adapter === this.#open?.adapter && this.#isMismatched(adapter) && this.failRead('FramingError'),
    );
  }

  #tell(news: object): void {
    if (!this.#device || !this.#isGranted) return;
    for (const listener of this.listeners) listener({ ...news, device: this.#device } as SystemEvent);
  }
}
