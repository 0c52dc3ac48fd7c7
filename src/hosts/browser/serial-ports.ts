// The ports that the user has granted to the page. Web Serial gives them no names and no serial numbers.
import { type Clock, wallClock } from '../../core/clock.js';
import type { PortInfo, PortProvider, UartPort } from '../../core/port.js';
import { WebSerialPort } from './serial-port.js';
import { type ChosenPort, haveSameIds, type Serial, type SerialPort, type UsbIds } from './web-serial.js';

const inHex = (id: number | undefined): string | undefined => id?.toString(16).padStart(4, '0');

interface Named {
  readonly path: string;
  readonly ids: UsbIds;
  /** Undefined while it is unplugged. */
  serial: SerialPort | undefined;
}

export class WebSerialPorts implements PortProvider {
  /** The one that was opened last comes first. */
  #named: Named[] = [];

  /** `serial` is undefined in a browser that has no Web Serial. */
  constructor(
    private readonly serial: Serial | undefined,
    readonly clock: Clock = wallClock,
  ) {}

  async list(): Promise<PortInfo[]> {
    await this.#look();
    return this.#named
      .filter(({ serial }) => serial)
      .map(({ path, ids }) => ({ path, vendorId: inHex(ids.usbVendorId), productId: inHex(ids.usbProductId) }));
  }

  /** Undefined if it has been unplugged since. */
  async pathOf(chosen: ChosenPort): Promise<string | undefined> {
    const port = (await this.#look()).filter((each) => haveSameIds(each.getInfo(), chosen))[chosen.place];
    return port && this.#named.find(({ serial }) => serial === port)?.path;
  }

  async open(path: string, baudRate: number): Promise<UartPort> {
    const missing = (): Error => Object.assign(new Error('No such device'), { code: 'ENOENT' });
    await this.#look();
    const named = this.#named.find((each) => each.path === path);
    const serial = named?.serial;
    if (!serial) throw missing();
    this.#named = [named, ...this.#named.filter((other) => other !== named)];
    try {
      return await WebSerialPort.open(serial, this.clock, path, baudRate);
    } catch (error) {
      // The browser gives the same error whatever the reason.
      throw (await this.#look()).includes(serial) ? error : missing();
    }
  }

  /** A device that is plugged in again is a new object. It takes the name of one with its ids that has gone. */
  async #look(): Promise<SerialPort[]> {
    // It refuses where a policy forbids Web Serial, and the Connect button then says so.
    const ports = (await this.serial?.getPorts().catch(() => [])) ?? ([] as SerialPort[]);
    for (const named of this.#named) named.serial = ports.find((port) => port === named.serial);
    for (const serial of ports.filter((port) => !this.#named.some((named) => named.serial === port))) {
      const ids = serial.getInfo();
      const vacant = this.#named.find((named) => !named.serial && haveSameIds(named.ids, ids));
      if (vacant) vacant.serial = serial;
      else this.#named.push({ path: `USB port ${this.#named.length + 1}`, ids, serial });
    }
    return ports;
  }
}
