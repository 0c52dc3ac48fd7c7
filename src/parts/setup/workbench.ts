import type { Pin } from '../../boards/profile.js';
import { type Clock, sleep } from '../../core/clock.js';
import { ArcadeError } from '../../core/errors.js';
import { Frame } from '../../graphics/frame.js';
import type { BoardInfo } from '../../link/connection/board-info.js';
import type { Connection } from '../../link/connection/connection.js';
import { pinsWithMode } from '../../link/connection/identify.js';
import { linkBoard, type LinkedBoard } from '../../link/firmata/linked-board.js';
import {
  analogReadingOf,
  bitOf,
  fromSevenBits,
  PinMode,
  portOf,
  reportAnalog,
  Status,
  statusOf,
  sysex,
  Sysex,
} from '../../link/firmata/protocol.js';
import type { Link } from '../../link/link.js';
import type { Lane } from '../../link/scheduling/lanes.js';
import type { Job, Wire } from '../../link/scheduling/wire.js';
import { type Chip, Display } from '../common/display.js';
import { probeI2c } from '../common/i2c-probe.js';
import { fullCounts } from '../common/pot-filter.js';

/** The games' own driver on a display whose wiring may be a guess, so it can be taken off the link again. */
export class TrialDisplay extends Display {
  #isRetired = false;

  /** Draws a picture, and gives it back once the board has confirmed it. */
  async draw(paint: (frame: Frame) => void): Promise<Frame> {
    const frame = new Frame(this.chip.screen);
    paint(frame);
    this.show(frame);
    await this.idle();
    return frame;
  }

  async retire(): Promise<void> {
    this.darken();
    // A board that has gone cannot be asked to do any more.
    await this.idle().catch(() => {});
    this.#isRetired = true;
  }

  override lane(): Lane | undefined {
    return this.#isRetired ? undefined : super.lane();
  }
}

/** Long enough to open the port again and for the firmware to start. */
const comeBackMs = 10_000;
const lookAgainMs = 50;

const boardLost = (): Error => new ArcadeError('The board has stopped answering. Check its cable.');

/** A board with no game on it, for trying one thing at a time. */
export class Workbench {
  readonly link: Link;
  readonly clock: Clock;
  readonly #portLevels = new Map<number, number>();
  readonly #channelCounts = new Map<number, number>();
  #linked: Promise<LinkedBoard> | undefined;
  #display: TrialDisplay | undefined;
  #work: { readonly job: Job; done(): void } | undefined;
  #isClosed = false;

  constructor(
    private readonly connection: Connection,
    readonly boardInfo: BoardInfo,
  ) {
    this.link = connection.link;
    this.clock = connection.clock;
    this.link.add({
      name: 'workbench',
      lane: () => this.#work && 'main',
      writePiece: () => this.#work?.job.next().done && this.#work.done(),
    });
    this.link.on('message', (message) => {
      const reading = analogReadingOf(message);
      if (reading) this.#channelCounts.set(reading.channel, reading.counts);
      if (statusOf(message) === Status.digitalPort)
        this.#portLevels.set((message[0] ?? 0) & 0x0f, fromSevenBits(message.slice(1)));
    });
  }

  /** Johnny-Five's board, for the components that need one. */
  johnnyFive(notify: (message: string) => void): Promise<LinkedBoard> {
    return (this.#linked ??= linkBoard(this.connection, notify));
  }

  /** Writes a piece, and waits until the board has acted on it. */
  async send(write: (wire: Wire) => void): Promise<void> {
    const { link } = this;
    await this.whenConnected();
    await new Promise<void>((resolve, reject) => {
      const fail = (): void => reject(boardLost());
      link.once('detached', fail);
      link.sendUrgent(() => {
        write(link.wire);
        link.wire.whenArrived(() => (link.off('detached', fail), resolve()));
      });
    });
  }

  /** Writes a long job as the link has room for it, and waits until the board has acted on it. */
  async run(job: Job): Promise<void> {
    const { link } = this;
    await this.whenConnected();
    await new Promise<void>((resolve, reject) => {
      const fail = (): void => ((this.#work = undefined), reject(boardLost()));
      const done = (): void => {
        this.#work = undefined;
        link.wire.whenArrived(() => (link.off('detached', fail), resolve()));
      };
      link.once('detached', fail);
      this.#work = { job, done };
      link.wake();
    });
  }

  can(pin: Pin, mode: number): boolean {
    return this.boardInfo.pins[pin]?.supportedModes.includes(mode) ?? false;
  }

  /** Puts those of the pins that have the mode into it. An analog pin then reports its readings. */
  setModes(pins: readonly Pin[], mode: number): Promise<void> {
    return this.send((wire) => {
      for (const pin of pins.filter((other) => this.can(other, mode))) {
        const channel = this.boardInfo.pins[pin]?.analogChannel;
        wire.send([Status.pinMode, pin, mode]);
        if (channel !== undefined) wire.send(reportAnalog(channel, mode === PinMode.analog));
      }
    });
  }

  /** By way of being inputs, since a pin with its pull-up on would become a high output. */
  driveLow(pins: readonly Pin[]): Promise<void> {
    return this.send((wire) => {
      for (const pin of pins)
        for (const mode of [PinMode.input, PinMode.output]) wire.send([Status.pinMode, pin, mode]);
    });
  }

  /** Makes these pins plain inputs. If the board has gone, they will be when it is back, perhaps with its wires moved. */
  async release(pins: readonly Pin[]): Promise<void> {
    for (const pin of pins)
      if (this.can(pin, PinMode.input)) this.link.wire.setup.remember([Status.pinMode, pin, PinMode.input]);
    if (this.link.isUp) await this.setModes(pins, PinMode.input).catch(() => {});
  }

  /** Leaves pins to a driver. The link would otherwise go on reminding the board that they are inputs. */
  handOver(pins: readonly (Pin | undefined)[]): void {
    for (const pin of pins) if (pin !== undefined) this.link.wire.setup.modes.delete(pin);
  }

  /** Keeps `isHigh` up to date for these pins. */
  watchLevels(pins: readonly Pin[]): Promise<void> {
    return this.send((wire) => {
      for (const port of new Set(pins.map(portOf))) wire.send([Status.reportDigital | port, 1]);
    });
  }

  isHigh(pin: Pin): boolean {
    return ((this.#portLevels.get(portOf(pin)) ?? 0) & bitOf(pin)) !== 0;
  }

  /** An analog pin's last reading, as the board gives it, and the highest that it can give. */
  reading(pin: Pin): { counts: number; of: number } | undefined {
    const { analogChannel = NaN, fullCounts: of = fullCounts } = this.boardInfo.pins[pin] ?? {};
    const counts = this.#channelCounts.get(analogChannel);
    // An ESP8266 can give 1024.
    return counts === undefined ? undefined : { counts: Math.min(counts, of), of };
  }

  /** The same, from 0 to 1023 whatever the board's resolution. */
  counts(pin: Pin): number | undefined {
    const reading = this.reading(pin);
    return reading && Math.round((reading.counts * fullCounts) / reading.of);
  }

  /** SDA and SCL, or none if the firmware has no I2C. */
  get i2cPins(): Pin[] {
    return pinsWithMode(this.boardInfo, PinMode.i2c);
  }

  /** Those of the I2C addresses at which something answers. */
  async scanI2c(addresses: readonly number[]): Promise<number[]> {
    const found: number[] = [];
    await this.send((wire) => wire.send(sysex(Sysex.i2cConfig, 0, 0)));
    for (const address of addresses) {
      await this.send(() => probeI2c(this.link, address, (isThere) => isThere && found.push(address))).catch(
        (cause: unknown) => {
          const fix = 'Check the power to each I2C part, and that neither SDA nor SCL touches ground.';
          throw this.link.isRiskingHang ? new ArcadeError(`The I2C bus is stuck. ${fix}`, { cause }) : cause;
        },
      );
    }
    return found;
  }

  /** Starts to drive a display, in place of any other. */
  async drive(id: string, makeChip: () => Chip): Promise<TrialDisplay> {
    await this.darken();
    await this.whenConnected();
    return (this.#display = new TrialDisplay(id, makeChip(), this.link));
  }

  async darken(): Promise<void> {
    await this.#display?.retire();
    this.#display = undefined;
  }

  /** Leaves the displays dark. Whatever is still under way fails at its next step. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.darken();
    await this.connection.close();
  }

  /** A user who is fixing a wire may have unplugged the board to do it. */
  async whenConnected(): Promise<void> {
    const deadlineMs = this.clock.now() + comeBackMs;
    while (!this.link.isUp && !this.#isClosed && this.clock.now() < deadlineMs) await sleep(this.clock, lookAgainMs);
    if (!this.link.isUp || this.#isClosed) throw boardLost();
  }
}
